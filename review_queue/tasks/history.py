"""A task's past: its revisions, the differences between them, and going back to one."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise

from sqlmodel import col, select

from review_queue.errors import Conflict, Missing
from review_queue.people.roles import require
from review_queue.store.database import Tx
from review_queue.store.events import Event, events_of
from review_queue.tables import EventRow, TaskRow
from review_queue.tasks import drafts
from review_queue.tasks.revisions import content
from review_queue.tasks.summaries import TaskRef, TaskSummary, summary_of, task_row
from review_queue.tasks.task_changes import TaskChange, changes_between
from review_queue.workspace import Workspace
from task_format import Task

_WRITES = ("created", "edited", "imported", "renamed", "restored", "suggestion accepted")
_PAUSE = timedelta(minutes=10)


@dataclass(frozen=True)
class Revision:
    revision: str
    who: str
    at: datetime
    how: str
    """created, edited, imported, renamed, restored or suggestion accepted."""
    submitted: bool


def revisions(workspace: Workspace, ref: TaskRef, every_save: bool = False) -> list[Revision]:
    """Return a task's revisions, newest first. Of one person's saves with no pause between them, only the last shows.

    With `every_save` they all do. One that was submitted always does.
    """
    with workspace.read() as tx:
        events = _events(tx, task_row(tx, ref))
    submitted = {event.revision for event in events if event.action == "submitted"}
    saves = [
        Revision(e.revision, e.who, e.at, e.action, e.revision in submitted) for e in events if e.action in _WRITES
    ]
    if every_save:
        return saves
    shown = saves[:1]
    for newer, save in pairwise(saves):
        if save.submitted or not _in_one_sitting(save, newer):
            shown.append(save)
    return shown


def _in_one_sitting(save: Revision, newer: Revision) -> bool:
    are_edits = save.how == newer.how == "edited"
    return are_edits and save.who == newer.who and newer.at - save.at <= _PAUSE


def timeline(workspace: Workspace, ref: TaskRef) -> tuple[Event, ...]:
    """Everything that happened to a task but its saves, newest first."""
    with workspace.read() as tx:
        return events_of(tx, [event for event in _events(tx, task_row(tx, ref)) if event.action != "edited"])


def revision(workspace: Workspace, ref: TaskRef, revision: str) -> Task:
    with workspace.read() as tx:
        return _past(tx, task_row(tx, ref), revision)


def changes(workspace: Workspace, ref: TaskRef, old: str, new: str | None = None) -> tuple[TaskChange, ...]:
    """From one revision to another, or to the latest."""
    with workspace.read() as tx:
        row = task_row(tx, ref)
        return changes_between(_past(tx, row, old), _past(tx, row, new or row.revision))


def restore(workspace: Workspace, who: str, ref: TaskRef, revision: str, base: str) -> TaskSummary:
    """Makes an old revision the latest. Like any edit it needs a new review. `base` is the latest as they saw it."""
    with workspace.write() as tx:
        row = task_row(tx, ref)
        require(tx, who, "author", row.domain)
        if base != row.revision:
            raise Conflict(f"{row.editor} has changed task {row.name} since you opened its history.")
        task = _past(tx, row, revision).model_copy(update={"id": row.name})
        if task.revision != row.revision:
            drafts.write(tx, who, "restored", row, task)
        return summary_of(tx, row)


def _events(tx: Tx, row: TaskRow) -> list[EventRow]:
    return list(tx.exec(select(EventRow).where(EventRow.task == row.id).order_by(col(EventRow.id).desc())))


def _past(tx: Tx, row: TaskRow, revision: str) -> Task:
    if not tx.count(select(EventRow.id).where(EventRow.task == row.id, EventRow.revision == revision)):
        raise Missing(f"Task {row.name} has no revision {revision}.")
    return content(tx, revision)
