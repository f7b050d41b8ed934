"""Tasks as the rows of a sheet.

The export starts from a task's JSON, and moves each part that has a column out of it and into its cell. What is left
goes in the last cell, `more`. An import starts from that cell and writes the others over it, so nothing is lost and the
user's edits win.
"""

import json
import zlib
from collections.abc import Sequence
from typing import Literal, TypeAlias

from basics.values import Json, canonical_json
from task_format.call_text import call_text
from task_format.model import Task
from task_format.sheets.cells import MUST_SAY_MARKS, TAG_MARKS, list_text
from task_format.sheets.columns import PROMPT_FIELDS, field_for
from task_format.spellings import with_decimal_point

Layout: TypeAlias = Literal["task", "step"]
"""A layout says what one row holds."""

TEXT_FIELDS = {
    "id": "",
    "domain": "",
    "title": "metadata",
    "tests": "",
    "pressure": "",
    "customer": "",
    **dict.fromkeys(PROMPT_FIELDS, "prompt"),
    "notes": "metadata",
}
"""This maps each field that is plain text to the key of the task that it lies under, if there is one."""
SPOKEN_FIELDS = {"must_say": "must-say", "must_not_say": "must-not-say"}
"""These fields list values that the agent must or must not say. Each comes with the word for one of its entries."""
_MOST_KEPT_COLUMNS = 100


def sheet_rows(tasks: Sequence[Task], layout: Layout = "task") -> list[list[object]]:
    """Return the header and then the rows, for `to_csv` or `to_xlsx`."""
    header = _own_columns(tasks, layout)
    kept = _kept_columns(tasks, header)
    header += [*kept, "more"]
    rows: list[list[object]] = [list(header)]
    for task in tasks:
        task_cells = _task_cells(task, kept)
        for step_cells in _step_cells(task, layout):
            cells = task_cells | step_cells
            rows.append([cells.get(field, "") for field in header])
            # A task's later rows only say which task they belong to.
            task_cells = {"id": task_cells["id"], "domain": task_cells["domain"]}
    return rows


def as_cell(text: str) -> str:
    """Return what a text reads as once it has been in a cell."""
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()


def call_mark(step: Json) -> int:
    """Return a checksum of a step's call, by which it is recognised after steps have been added, moved or removed."""
    return zlib.crc32(canonical_json([step["tool"], step.get("arguments", {})]).encode(errors="replace"))


def _own_columns(tasks: Sequence[Task], layout: Layout) -> list[str]:
    header = list(TEXT_FIELDS)
    header.remove("notes")
    if layout == "task":
        header.append("golden")
    else:
        header += ["step", "tool", "arguments"]
    header.append("must_say")
    if any(task.must_not_say for task in tasks):
        header.append("must_not_say")
    return [*header, "tags", "notes"]


def _step_cells(task: Task, layout: Layout) -> list[dict[str, Json]]:
    """Return the cells that hold the golden path, for each row of the task. There is always at least one row."""
    if layout == "task":
        return [{"golden": "\n".join(call_text(step.tool, step.arguments) for step in task.golden)}]
    rows: list[dict[str, Json]] = []
    for number, step in enumerate(task.golden, 1):
        arguments = json.dumps(step.arguments, ensure_ascii=False)
        rows.append({"step": number, "tool": _tool_cell(step.tool), "arguments": arguments})
    return rows or [{}]


def _tool_cell(name: str) -> str:
    if name.isascii() and name.isidentifier() and name.lower() != "none":
        return name
    # By itself, an odd name would not read back as a tool's.
    return call_text(name, {})


def _kept_columns(tasks: Sequence[Task], header: Sequence[str]) -> list[str]:
    """Return the user's own columns of an imported sheet, but for any that would be read back as something else."""
    columns: dict[str, str] = {}
    for task in tasks:
        kept = task.imported.get("sheet")
        if not isinstance(kept, dict):
            continue
        for title in kept:
            is_plain = _survives_a_cell(title) and title.isprintable() and title.casefold() not in header
            if is_plain and field_for(title) in (None, *header):
                columns.setdefault(title.casefold(), title)
    return list(columns.values())[:_MOST_KEPT_COLUMNS]


def _survives_a_cell(value: Json) -> bool:
    return isinstance(value, str) and value != "" and value == as_cell(value)


def _task_cells(task: Task, kept: Sequence[str]) -> dict[str, Json]:
    more = task.to_json()
    cells = {}
    for field, group in TEXT_FIELDS.items():
        cells[field] = _take_text(more, field, group)
    cells["tags"] = list_text(more.get("metadata", {}).pop("tags", []), TAG_MARKS, ", ")
    for field in SPOKEN_FIELDS:
        cells[field] = _take_spoken_values(more, field)
    cells |= _take_kept_cells(more, kept)
    for step in more.get("golden", ()):
        step["call"] = call_mark(step)
        step.pop("arguments", None)
    left = {key: part for key, part in more.items() if part != {}}
    cells["more"] = json.dumps(left, ensure_ascii=False, separators=(",", ":"))
    return cells


def _take_text(more: Json, field: str, group: str) -> str:
    """Take a text out of `more` and return its cell. Leave in `more` whatever the cell can't keep of it."""
    holder = more.get(group, {}) if group else more
    text = holder.pop(field, None)
    if text is None:
        return ""
    cell = as_cell(text)
    if cell and cell != text and cell in text:
        before, _, after = text.partition(cell)
        more.setdefault("spaces", {})[field] = [before, after]
    elif not _survives_a_cell(text) or (field == "id" and text[0].isdigit()):
        # A spreadsheet may turn the id 007 into 7.
        more.setdefault("exact", {})[field] = text
    return cell


def _take_spoken_values(more: Json, field: str) -> str:
    """Return the cell of values. Their entries stay in `more` too, unless the cell alone gives them all back."""
    entries = more.get(field, ())
    if all(map(_is_told_by_its_cell, entries)):
        more.pop(field, None)
    return list_text([str(entry["value"]) for entry in entries], MUST_SAY_MARKS, "\n")


def _is_told_by_its_cell(entry: Json) -> bool:
    value = entry["value"]
    if entry.keys() != {"value"} or not isinstance(value, str):
        return False
    # An import would take 1E+3 or 12,50 for a spreadsheet's doing, and restore it.
    return "E+" not in value and with_decimal_point(value) == value


def _take_kept_cells(more: Json, kept: Sequence[str]) -> dict[str, str]:
    own = more.get("imported", {}).get("sheet")
    if not isinstance(own, dict):
        return {}
    cells = {}
    for title in kept:
        if _survives_a_cell(own.get(title)):
            cells[title] = own.pop(title)
    if cells and not own:
        del more["imported"]["sheet"]
    return cells
