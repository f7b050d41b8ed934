"""What one side of a conversation has seen so far, to tell whether it made a value up."""

from basics.english.speech import prose_of
from domains.kit import Actor
from trials.results import TurnRecord


class Seen:
    """This holds the texts that one side has been shown. Asking about the same value again costs nothing."""

    def __init__(self, actor: Actor, given: str) -> None:
        self._actor = actor
        self._texts = [given]
        self._folded = [given.casefold()]
        self._found: set[str] = set()

    def add(self, turn: TurnRecord) -> None:
        """Take in the other side's words, or the results of this side's own calls."""
        text = "\n".join(call.result for call in turn.calls if call.ok) if turn.actor == self._actor else turn.text
        if text:
            self._texts.append(text.replace("\\_", "_"))
            self._folded.append(self._texts[-1].casefold())

    def holds(self, value: str) -> bool:
        """Return whether a value has been shown, in any letter case or spelling."""
        if value not in self._found:
            bare = value.lstrip("#").casefold()
            is_there = any(bare in text for text in reversed(self._folded))
            if is_there or any(prose_of(text).find(value) for text in reversed(self._texts)):
                self._found.add(value)
        return value in self._found
