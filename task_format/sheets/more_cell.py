"""Giving back to a task what its export carried in the cell `more`, where the user's edits leave room for it."""

import re
from collections.abc import Sequence

from basics.values import Json
from task_format.restoring import Restorer, whole_digits
from task_format.sheets.exporting import call_mark
from task_format.spellings import with_decimal_point


def with_exported_details(steps: list[Json], exported: Sequence[Json]) -> list[Json]:
    """Return the steps with the ids, asks and pins that they were exported with.

    The user may have added, moved, edited or removed steps. So the details go first to the steps whose call is
    unchanged, and what is left then goes, in order, to edited steps of the same tool.
    """
    unclaimed = list(exported)
    details: dict[int, Json] = {}
    for key in ("call", "tool"):
        for index, step in enumerate(steps):
            if not unclaimed or index in details:
                continue
            wanted = call_mark(step) if key == "call" else step["tool"]
            for candidate in unclaimed:
                if candidate[key] == wanted:
                    unclaimed.remove(candidate)
                    details[index] = dict(candidate)
                    details[index].pop("call", None)
                    break
    return [details.get(index, {}) | step for index, step in enumerate(steps)]


def spoken_value(said: Json, exported: list[Json], restorer: Restorer, noun: str) -> Json:
    """Return the must-say or must-not-say for one value of a cell.

    If the value was exported, its entry comes back whole, and is taken out of `exported`.
    """
    if isinstance(said, dict):
        return said
    for entry in exported:
        if str(entry["value"]) == said or is_same_number(str(entry["value"]), str(said)):
            exported.remove(entry)
            return entry
    if not isinstance(said, str):
        return {"value": said}
    meant = whole_digits(said, f"a {noun}") if "E+" in said else with_decimal_point(said)
    return {"value": restorer.noted(noun, said, meant)}


def is_same_number(exported: str, cell: str) -> bool:
    """Return whether the cell is what a spreadsheet, which keeps 15 digits, makes of a text: 7 is, of 007."""
    if not re.fullmatch(r"[0-9]{1,15}(\.[0-9]+)?", exported):
        return False
    return f"{float(exported):.15g}" == cell
