"""The differences between two revisions of a task, and making the same edit to a third."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

from pydantic import ValidationError

from basics.values import Json, canonical, freeze, sorted_json
from domains.kit.diffs import differences
from review_queue.errors import Conflict
from task_format import Task

_ITEMS = {
    "golden": "step",
    "asks": "ask",
    "facts": "fact",
    "setup": "set-up",
    "must_say": "must-say",
    "must_not_say": "must-not-say",
}
_ITEMS |= {"assertions": "assertion"}
_MOST_WORDS_COMPARED_EXACTLY = 2000
"""In a longer text, common words are passed over, or the comparison would take seconds."""


@dataclass(frozen=True)
class TaskChange:
    place: str
    """In words: "prompt, request", "step 2, payment method id"."""
    before: Json
    after: Json
    """None on a side means absent."""

    @property
    def words(self) -> list[tuple[Literal["same", "removed", "added"], str]]:
        """Return both sides as runs of words, for showing an edit to a text in place."""
        old, new = (str(side if side is not None else "").split() for side in (self.before, self.after))
        runs: list[tuple[Literal["same", "removed", "added"], str]] = []
        matcher = SequenceMatcher(None, old, new, autojunk=len(old) > _MOST_WORDS_COMPARED_EXACTLY)
        for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
            was, now = " ".join(old[old_start:old_end]), " ".join(new[new_start:new_end])
            if tag == "equal":
                runs.append(("same", was))
            else:
                runs += [("removed", was), ("added", now)]
        return [run for run in runs if run[1]]


def changes_between(old: Task, new: Task) -> tuple[TaskChange, ...]:
    """A step that is put in or taken out is one change, not one for each step after it."""
    before, after = (canonical(task.model_dump(mode="json")) for task in (old, new))
    found: list[TaskChange] = []
    for key in Task.model_fields:
        if key in _ITEMS:
            found += _in_list(_ITEMS[key], before[key], after[key])
        else:
            found += _in_value(key, before.get(key), after.get(key))
    return tuple(found)


def merged(base: Task, edited: Task, latest: Task) -> Task:
    """`latest` with the edit that led from `base` to `edited`. Raises `Conflict` where both changed one thing."""
    try:
        return Task.model_validate(_merged(*(task.model_dump(mode="json") for task in (base, edited, latest))))
    except ValidationError:
        raise Conflict("The two edits don't fit together. Make this one by hand.") from None


def _in_value(place: str, old: Json, new: Json) -> Iterator[TaskChange]:
    for path, before, after in differences(old, new):
        parts = [f"item {part + 1}" if isinstance(part, int) else part for part in path if part != "arguments"]
        yield TaskChange(", ".join((place, *parts)).replace("_", " "), freeze(before), freeze(after))


def _in_list(noun: str, old: list[Json], new: list[Json]) -> Iterator[TaskChange]:
    matcher = SequenceMatcher(None, list(map(sorted_json, old)), list(map(sorted_json, new)), autojunk=False)
    for tag, a, b, c, d in matcher.get_opcodes():
        for offset in range(0 if tag == "equal" else max(b - a, d - c)):
            before, after = old[a + offset] if a + offset < b else None, new[c + offset] if c + offset < d else None
            place = f"{noun} {(a if after is None else c) + offset + 1}"
            if before and after and before.get("tool") == after.get("tool"):
                yield from _in_value(place, before, after)
            else:
                yield TaskChange(place, freeze(_brief(before)), freeze(_brief(after)))


def _brief(item: Json) -> Json:
    return item and {key: value for key, value in item.items() if value is not False and value not in ("", {}, [])}


def _merged(base: Json, edited: Json, latest: Json) -> Json:
    if edited in (base, latest):
        return latest
    if latest == base:
        return edited
    sides = (base, edited, latest)
    if all(isinstance(side, dict) for side in sides):
        parts = {key: _merged(*(side.get(key, ...) for side in sides)) for key in {**latest, **edited}}
        return {key: part for key, part in parts.items() if part is not ...}
    if all(isinstance(side, list) for side in sides) and _outline(base) == _outline(edited) == _outline(latest):
        return [_merged(*items) for items in zip(*sides, strict=True)]
    raise Conflict("The same part of the task has been changed since. Make this edit by hand.")


def _outline(items: list[Json]) -> list[Json]:
    """Lists are merged item by item only while they hold the same things in the same order."""
    return [[item.get(key) for key in ("id", "tool", "name")] if isinstance(item, dict) else item for item in items]
