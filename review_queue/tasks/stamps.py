"""Telling with one query whether anything has happened to a task."""

from typing import NamedTuple

from sqlalchemy import bindparam, func
from sqlmodel import select

from review_queue.tables import EventRow, FlagRow, TaskRow
from review_queue.tasks.summaries import TaskRef
from review_queue.workspace import Workspace


class Stamp(NamedTuple):
    """A task's stamp changes whenever the task does, or what the checks or people have said of it."""

    revision: str
    last_event: int
    check: int | None
    """Checks, and the readings that are laid over them, leave no event."""
    verdict: str
    open_flags: int
    """Those of its whole domain, since a flag on a clause names no task."""


_LAST_EVENT = select(func.max(EventRow.id)).where(EventRow.task == TaskRow.id).scalar_subquery()
_OPEN_FLAGS = select(func.count()).where(FlagRow.domain == TaskRow.domain, FlagRow.resolved_by == "").scalar_subquery()
_COLUMNS = (TaskRow.revision, _LAST_EVENT, TaskRow.check, TaskRow.verdict, _OPEN_FLAGS)
_STAMP = select(*_COLUMNS).where(  # type: ignore[call-overload]
    TaskRow.domain == bindparam("domain"), TaskRow.name == bindparam("name")
)


def stamp_of(workspace: Workspace, ref: TaskRef) -> Stamp | None:
    """Return a task's stamp, or None if there is no such task."""
    with workspace.read() as tx:
        found = tx.exec(_STAMP, params={"domain": ref.domain, "name": ref.id}).first()
    return Stamp(*found) if found else None
