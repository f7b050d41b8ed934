"""Taking a reading, or picks among rivals, from what a model wrote."""

from collections.abc import Sequence

from basics.errors import InputError
from trials.batch_files import object_in
from validation.readings import Reading, RivalPick
from validation.readings.files import reading_in
from validation.readings.rivals import Rival

_ANSWER_KEYS = ("writes", "customer_writes", "refused", "answers", "facts", "doubt")
"""A reply can set only these. It can't name its own task or reader, or claim a hash of what it read."""
_NEEDED_KEYS = ("writes", "doubt")


def reading_in_reply(text: str, task: str, reader: str) -> Reading:
    """Return the reading in a model's reply. Raises `InputError` with what is wrong, in words fit for the model."""
    answer = object_in(text)
    if answer is None:
        raise InputError("The reply holds no JSON object.")
    for key in _NEEDED_KEYS:
        if key not in answer:
            raise InputError(f"The reply has no `{key}`.")
    given = {key: answer[key] for key in _ANSWER_KEYS if answer.get(key) is not None or key in _NEEDED_KEYS}
    try:
        return reading_in({**given, "task": task, "reader": reader})
    except InputError as error:
        raise InputError(error.problem) from None


def picks_in_reply(text: str, rivals: Sequence[Rival]) -> tuple[RivalPick, ...]:
    """Return a pick for each rival, in their order. Raises `InputError` unless the reply judges them all."""
    entries = (object_in(text) or {}).get("rivals")
    if not isinstance(entries, list):
        entries = []
    by_number = {}
    for entry in entries:
        if isinstance(entry, dict) and isinstance(entry.get("ruled_out"), bool):
            by_number[str(entry.get("number"))] = entry
    picks = []
    for number, rival in enumerate(rivals, 1):
        entry = by_number.get(str(number))
        if entry is None:
            raise InputError(f"The reply does not say whether alternative {number} is ruled out.")
        # Only a rival that stands is ever replayed, so the calls of the others are not kept.
        writes = () if entry["ruled_out"] else rival.writes
        why = str(entry.get("why") or "")
        picks.append(RivalPick(label=rival.label, writes=writes, ruled_out=entry["ruled_out"], why=why))
    return tuple(picks)
