"""Numbers that calls take from and never give back to, such as seats that no cancellation frees."""

from collections.abc import Iterator
from dataclasses import dataclass

from basics.findings import Finding, Location
from domains.kit import Outcome, diff


@dataclass(frozen=True)
class _Example:
    tool: str
    place: str


class NumberWatcher:
    """A number watcher notes which way calls move the numbers under each top-level field of a table."""

    def __init__(self) -> None:
        self._lowered: dict[str, _Example] = {}
        self._raised: set[str] = set()

    def watch(self, outcome: Outcome) -> None:
        """Note the numbers that a call changed."""
        for change in diff(outcome.before, outcome.after):
            if type(change.before) not in (int, float) or type(change.after) not in (int, float):
                continue
            field = f"{change.table}.{change.path[0]}"
            if change.after > change.before:
                self._raised.add(field)
            else:
                place = f"{'.'.join(map(str, change.path))} in the record {change.id} of {change.table}"
                self._lowered.setdefault(field, _Example(outcome.call.tool, place))

    def notes(self) -> Iterator[Finding]:
        """Yield a note on each field whose numbers only ever fell."""
        for field, example in self._lowered.items():
            if field in self._raised:
                continue
            message = (
                f"{example.tool} lowers {example.place}, and no call was seen to raise such a number. "
                "Goldsmith can't know whether one should, as a cancellation might."
            )
            fix = "If one should, correct that tool, and add a rule on the records at the end (an invariant)."
            yield Finding("number-only-falls", "note", message, fix, tool=example.tool, location=Location(entry=field))
