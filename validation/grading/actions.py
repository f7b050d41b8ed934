"""Telling which of a domain's actions a sentence names, by the words that the domain itself declares."""

from collections.abc import Sequence
from functools import lru_cache

from basics.english.plain_speech import asks_for_a_yes, asks_leave, is_plain_offer
from basics.english.sentences import split_sentences
from basics.english.speech import message_prose
from basics.values import Json, sorted_json
from domains.kit import Domain, Outcome, Request, diff

_MOST_CHANGES = 12
_LONGEST_VALUE = 160


def names_action(domain: Domain, tool: str, text: str, context: str = "") -> bool:
    """Return whether a text has a verb for a tool. What the verb is about may stand in `context`."""
    prose, around = message_prose(text), message_prose(context or text)
    for request in _requests(domain, tool):
        if any(map(prose.find, request.verbs)) and (not request.about or any(map(around.find, request.about))):
            return True
    return False


def writes_named(domain: Domain, text: str) -> list[str]:
    """Return the agent's writes for which a text has a verb."""
    writes = [tool.name for tool in domain.tools.values() if tool.kind == "write" and tool.actor == "agent"]
    return [tool for tool in writes if names_action(domain, tool, text)]


def proposes_plainly(domain: Domain, tool: str, message: str, alone: bool, particulars: Sequence[Json] = ()) -> bool:
    """Return whether a message offers an action and asks for a yes. With `alone`, it may ask nothing else.

    A sentence offers the action if it has a verb for it, or else several of its `particulars`.
    """
    offered = asked = False
    for sentence in split_sentences(message):
        given = {span.start for value in particulars for span in message_prose(sentence).find(value)[:1]}
        offers = (len(given) > 1 or names_action(domain, tool, sentence, message)) and is_plain_offer(sentence)
        asks = asks_for_a_yes(sentence, bare=alone and not offers) or (offers and asks_leave(sentence))
        if alone and sentence.rstrip(" *").endswith("?") and not asks:
            return False
        offered, asked = offered or offers, asked or asks
    return offered and asked


def effect_words(outcome: Outcome) -> str:
    """Return what a write changed, field by field, as a reader is shown it."""
    parts = []
    for change in diff(outcome.before, outcome.after)[:_MOST_CHANGES]:
        field = ".".join(map(str, (change.id, *change.path)))
        parts.append(f"{field}: {brief(change.before, _LONGEST_VALUE)} → {brief(change.after, _LONGEST_VALUE)}")
    return f"{outcome.call.tool} changed {'; '.join(parts) or 'nothing'}."


def brief(value: object, longest: int) -> str:
    """Return a value as JSON of at most this length, or "absent" for None."""
    text = "absent" if value is None else sorted_json(value)
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


@lru_cache(maxsize=1024)
def _requests(domain: Domain, tool: str) -> list[Request]:
    """Return the declared words for a tool. Its own name counts too, with or without its middle words."""
    declared = [request for request in domain.requests if request.tool == tool]
    verb, *rest = tool.split("_")
    return [*declared, Request(tool, [verb], rest[-1:])]
