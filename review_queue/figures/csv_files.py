"""Tables as files to download."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from json import dumps

import pandas as pd

from review_queue.store.events import Event
from review_queue.tasks.summaries import TaskSummary
from task_format.sheets import to_csv

_OF_A_TASK = ("domain", "id", "title", "stage", "verdict", "author", "drafted_by", "tests", "outcome", "pressure")
_OF_AN_EVENT = ("at", "who", "action", "domain", "task", "revision", "left", "entered", "detail")


def frame_csv(frame: pd.DataFrame) -> bytes:
    """Safe in a spreadsheet: no text runs as a formula, and numbers stay numbers."""
    return _csv(map(str, frame.columns), frame.astype(object).itertuples(index=False))


def tasks_csv(tasks: Iterable[TaskSummary]) -> bytes:
    names = (*_OF_A_TASK, "tags", "assignee", "revision", "updated", "witness")
    return _csv(names, ([getattr(task, name) for name in names] for task in tasks))


def events_csv(events: Iterable[Event]) -> bytes:
    return _csv(_OF_AN_EVENT, ([getattr(event, name) for name in _OF_AN_EVENT] for event in events))


def _csv(header: Iterable[str], rows: Iterable[Iterable[object]]) -> bytes:
    return to_csv([[name.replace("_", " ") for name in header], *([_cell(value) for value in row] for row in rows)])


def _cell(value: object) -> object:
    if isinstance(value, Mapping):
        return dumps(value, ensure_ascii=False).encode(errors="replace").decode() if value else ""
    if isinstance(value, tuple | list):
        return ", ".join(map(str, value))
    if value is None or value is pd.NA or value != value:
        return ""
    if isinstance(value, datetime):
        return f"{value.astimezone(UTC):%Y-%m-%d %H:%M:%S}"
    return value if isinstance(value, int | float) else str(value)
