"""Tasks, replays and previews of sheets as lines of text."""

import json
from collections.abc import Iterator

from basics.values import Json
from domains.kit import Change, diff
from task_format import Task
from task_format.call_text import call_text
from task_format.sheets import Preview
from validation.batch import Member
from validation.replay import Replay


def heading(member: Member) -> str:
    return f"{member.task.id} ({member.domain.name}; {', '.join(filter(None, (member.file, member.place)))})"


def replay_lines(member: Member, replay: Replay) -> Iterator[str]:
    yield f"Task {heading(member)}"
    for number, (step, outcome) in enumerate(zip(member.task.golden, replay.outcomes, strict=True), 1):
        yield f"  {number:>2}. {'ok    ' if outcome.ok else 'FAILED'} {call_text(step.tool, step.arguments)}"
        if outcome.failure:
            meant = " (It is meant to fail.)" if step.fails else ""
            yield f"             {outcome.failure.message}{meant}"
    changes = diff(replay.start, replay.end)
    yield "  Changes:" if changes else "  Nothing changes."
    yield from (f"    {_change_text(change)}" for change in changes)
    yield ""


def preview_lines(preview: Preview) -> Iterator[str]:
    table = preview.table
    yield f"{table.file}: the header is in {table.place(table.header_row)}, and each row is a {preview.layout}."
    width = min(max(len(header) for header in table.header), 40)
    for column in preview.columns:
        sample = brief(column.sample, 50) if column.sample else ""
        yield f"  {column.header:<{width}} -> {column.field:<14} {sample}".rstrip()
    if others := [name for name in table.sheets if name != table.sheet]:
        yield f"Not read: {', '.join(others)}. Name another sheet with --sheet."


def task_line(task: Task) -> str:
    return f"{task.id} ({task.domain}): {', '.join(step.tool for step in task.golden) or 'no steps'}"


def _change_text(change: Change) -> str:
    where = f"{change.table}/{change.id} {'.'.join(map(str, change.path))}".rstrip()
    if change.before is None or change.after is None:
        return f"{where}: removed" if change.after is None else f"{where}: added {brief(change.after)}"
    return f"{where}: {brief(change.before)} -> {brief(change.after)}"


def brief(value: Json, most: int = 160) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= most else f"{text[:most]}..."
