"""Tasks as rows. What has no column goes in the cell `more`, and comes back from there unless an edit replaced it."""

import json
import zlib
from collections.abc import Sequence
from typing import Literal, TypeAlias

from basics.values import Json, canonical_json
from task_format.call_text import call_text
from task_format.model import Task
from task_format.sheets.cells import MUST_SAY_MARKS, TAG_MARKS, list_text
from task_format.sheets.columns import PROMPT_FIELDS, field_for

Layout: TypeAlias = Literal["task", "step"]
"""What one row holds."""

TEXT_FIELDS = {
    **dict.fromkeys(("id", "domain"), ""),
    "title": "metadata",
    **dict.fromkeys(("tests", "pressure", "customer"), ""),
    **dict.fromkeys(PROMPT_FIELDS, "prompt"),
    "notes": "metadata",
}
"""Each field that is plain text, and the key of the task that it lies under, if any."""
_MOST_KEPT = 100


def sheet_rows(tasks: Sequence[Task], layout: Layout = "task") -> list[list[object]]:
    """The header, then the rows: for `to_csv` or `to_xlsx`."""
    steps = ["golden"] if layout == "task" else ["step", "tool", "arguments"]
    header = [field for field in TEXT_FIELDS if field != "notes"]
    header += [*steps, "must_say"]
    if any(task.must_not_say for task in tasks):
        header.append("must_not_say")
    header += ["tags", "notes"]
    kept = _kept_columns(tasks, header)
    header += [*kept, "more"]
    rows: list[list[object]] = [[*header]]
    for task in tasks:
        cells = _cells(task, kept)
        if layout == "task":
            lines: list[Json] = [{"golden": "\n".join(call_text(step.tool, step.arguments) for step in task.golden)}]
        else:
            lines = [
                {"step": number, "tool": _tool(step.tool), "arguments": json.dumps(step.arguments, ensure_ascii=False)}
                for number, step in enumerate(task.golden, 1)
            ]
        for number, line in enumerate(lines or [dict[str, Json]()]):
            shared = {"id": cells["id"], "domain": cells["domain"]} if number else cells
            rows.append([(shared | line).get(field, "") for field in header])
    return rows


def as_cell(text: str) -> str:
    """What a text reads as once it has been in a cell."""
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()


def call_mark(step: Json) -> int:
    """Recognises a step after others have been added, moved or removed."""
    return zlib.crc32(canonical_json([step["tool"], step.get("arguments", {})]).encode(errors="replace"))


def _tool(name: str) -> str:
    return name if name.isascii() and name.isidentifier() and name.lower() != "none" else call_text(name, {})


def _kept_columns(tasks: Sequence[Task], header: Sequence[str]) -> list[str]:
    """The user's own columns of an imported sheet, but for any that would be read back as something else."""
    columns: dict[str, str] = {}
    for task in tasks:
        for title in kept if isinstance(kept := task.imported.get("sheet"), dict) else ():
            is_plain = title and title == as_cell(title) and title.isprintable() and title.casefold() not in header
            if is_plain and field_for(title) in (None, *header):
                columns.setdefault(title.casefold(), title)
    return list(columns.values())[:_MOST_KEPT]


def _cells(task: Task, kept: Sequence[str]) -> dict[str, str]:
    more, cells = task.to_json(), {}
    for field, group in TEXT_FIELDS.items():
        text = (more.get(group, {}) if group else more).pop(field, None)
        cells[field] = cell = as_cell(text or "")
        if cell and cell != text and cell in text:
            before, _, after = text.partition(cell)
            more.setdefault("spaces", {})[field] = [before, after]
        elif text is not None and (cell != text or not text or (field == "id" and text[0].isdigit())):
            more.setdefault("exact", {})[field] = text
    cells["tags"] = list_text(more.get("metadata", {}).pop("tags", []), TAG_MARKS, ", ")
    for field in ("must_say", "must_not_say"):
        entries = more.get(field, ())
        cells[field] = list_text([str(said["value"]) for said in entries], MUST_SAY_MARKS, "\n")
        if all(said.keys() == {"value"} and isinstance(said["value"], str) for said in entries):
            more.pop(field, None)
    if isinstance(own := more.get("imported", {}).get("sheet"), dict):
        for title in kept:
            if isinstance(text := own.get(title), str) and text and text == as_cell(text):
                cells[title] = own.pop(title)
                if not own:
                    del more["imported"]["sheet"]
    for step in more.get("golden", ()):
        step["call"] = call_mark(step)
        step.pop("arguments", None)
    more = {key: part for key, part in more.items() if part != {}}
    return {**cells, "more": json.dumps(more, ensure_ascii=False, separators=(",", ":"))}
