"""An author's work: saving, submitting and putting away tasks. Every save is a revision."""

from dataclasses import dataclass

from sqlmodel import col, select

from basics.errors import InputError
from basics.values import Json
from review_queue.domains import catalog
from review_queue.errors import Conflict, Refused
from review_queue.people.roles import require
from review_queue.review import checks
from review_queue.review.machine import follow_check, move
from review_queue.review.standing import read_report_of
from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import CheckRow, EventRow, TaskRow
from review_queue.tasks.revisions import content, has_term, set_revision, siblings_of
from review_queue.tasks.summaries import (
    ARCHIVED,
    CHECKS,
    DRAFT,
    REJECTED,
    RETURNED,
    TaskRef,
    TaskSummary,
    find_row,
    summary_of,
    task_row,
)
from review_queue.workspace import Workspace
from task_format import Task, check_new_id
from task_format.model import MAX_NAME
from validation.reports import Report


@dataclass(frozen=True)
class Stored:
    task: Task
    summary: TaskSummary
    siblings: dict[str, Task]
    """The tasks that it starts after, for replaying and checking it."""


def load(workspace: Workspace, ref: TaskRef) -> Stored:
    """The latest revision."""
    with workspace.read() as tx:
        row = task_row(tx, ref)
        return Stored(content(tx, row.revision), summary_of(tx, row), siblings_of(tx, row.domain, row.after))


def stored_report(workspace: Workspace, seen: TaskSummary) -> Report | None:
    """Return the task's report as its readings leave it, or None if it waits for its checks or has changed since."""
    with workspace.read() as tx:
        row = task_row(tx, seen.ref)
        if row.check is None or row.revision != seen.revision:
            return None
        return read_report_of(tx, row, tx.row(CheckRow, row.check, "check"))


def siblings(workspace: Workspace, task: Task) -> dict[str, Task]:
    """The stored tasks that a task, saved or not, starts after."""
    with workspace.read() as tx:
        return siblings_of(tx, task.domain, task.after)


def free_id(workspace: Workspace, domain: str, stem: str = "task") -> str:
    """An id that no task of the domain has yet: `task-1`, `task-2` and so on."""
    with workspace.read() as tx:
        similar = col(TaskRow.name).startswith(stem, autoescape=True)
        taken = set(tx.exec(select(TaskRow.name).where(TaskRow.domain == domain, similar)))
    return next(id for number in range(1, len(taken) + 2) if (id := f"{stem}-{number}") not in taken)


def save(workspace: Workspace, who: str, task: Task, base: str | None = None) -> TaskSummary:
    """Stores a task; call it after every edit. `base` is the revision that the edit began from, None for a new task.

    Raises `Conflict` if someone else has saved since. Saving what is already stored does nothing. Any real edit takes
    a task out of review, or its approval away.
    """
    catalog.domain(workspace, task.domain)
    with workspace.write() as tx:
        require(tx, who, "author", task.domain)
        row = find_row(tx, TaskRef(task.domain, task.id))
        if row and row.revision == task.revision:
            return summary_of(tx, row)
        if row is None and base and tx.count(select(EventRow.id).filter_by(domain=task.domain, revision=base)):
            raise Conflict(f"Task {task.id} was given another id while you were editing it. Your edit is not saved.")
        if row and base is None:
            raise Conflict(f"There is already a task {task.id} in {task.domain}. Choose another id.")
        if row and base != row.revision:
            raise Conflict(f"{row.editor} changed task {task.id} while you were editing it. Your edit is not saved.")
        return summary_of(tx, write(tx, who, "edited" if row else "created", row, task))


def rename(workspace: Workspace, who: str, ref: TaskRef, new_id: str) -> TaskSummary:
    """Only until it is first submitted: after that, links and packs know it by its id."""
    with workspace.write() as tx:
        row = task_row(tx, ref)
        require(tx, who, "author", row.domain)
        if not 0 < len(new_id := new_id.strip()) <= MAX_NAME:
            raise Refused(f"An id has 1 to {MAX_NAME} characters.")
        if new_id != row.name:
            _check_id(new_id)
            if row.round or tx.count(select(TaskRow.id).where(TaskRow.domain == row.domain, TaskRow.after == row.name)):
                raise Refused(f"Task {row.name} has been submitted, or another starts after it, so it keeps its id.")
            if find_row(tx, TaskRef(row.domain, new_id)):
                raise Conflict(f"There is already a task {new_id} in {row.domain}. Choose another id.")
            task, row.name = content(tx, row.revision).model_copy(update={"id": new_id}), new_id
            write(tx, who, "renamed", row, task, before=ref[1])
        return summary_of(tx, row)


def submit(workspace: Workspace, who: str, ref: TaskRef, note: str = "", *, wait: bool = True) -> TaskSummary:
    """Sends a task to review. If it fails the checks its stage is `returned`, and `inbox.feedback` has the findings.

    Without `wait` it stays at `checks` until the worker reaches it.
    """
    catalog.domain(workspace, ref[0])
    with workspace.write() as tx:
        row = task_row(tx, ref)
        move(tx, who, "submitted", row, CHECKS, comment=note)
        follow_check(tx, row)
    if wait:
        checks.check_now(workspace, ref)
    with workspace.read() as tx:
        return summary_of(tx, task_row(tx, ref))


def withdraw(workspace: Workspace, who: str, ref: TaskRef) -> None:
    """Takes a task out of review, or its approval away. For those who wrote it, and leads."""
    with workspace.write() as tx:
        move(tx, who, "withdrawn", _own(tx, who, ref), DRAFT)


def archive(workspace: Workspace, who: str, ref: TaskRef) -> None:
    """Hides a task that is not in review. Nothing is ever deleted."""
    with workspace.write() as tx:
        move(tx, who, "archived", _own(tx, who, ref), ARCHIVED)


def revive(workspace: Workspace, who: str, ref: TaskRef) -> None:
    """Brings an archived task back; or, for a lead, makes a rejected one a draft again."""
    with workspace.write() as tx:
        _revive(tx, who, task_row(tx, ref))


def write(tx: Tx, who: str, action: str, row: TaskRow | None, task: Task, /, **detail: Json) -> TaskRow:
    """The one way in which a task gets a new revision. The caller has checked `who` and looked for a conflict."""
    if row is None:
        _check_id(task.id)
        row = TaskRow(domain=task.domain, name=task.id, author=who, stage=DRAFT, entered=tx.now, passed=[])
    while row.stage in (REJECTED, ARCHIVED):
        _revive(tx, who, row)
    if row.stage not in (DRAFT, RETURNED):
        move(tx, who, "withdrawn", row, DRAFT, comment="It was edited.")
    set_revision(tx, row, task, who)
    record(tx, who, action, row, **detail)
    return row


def was_rejected(tx: Tx, row: TaskRow) -> bool:
    """Archiving a rejected task is no way round its rejection."""
    archivings = select(EventRow.left).where(EventRow.task == row.id, EventRow.entered == ARCHIVED)
    stage = tx.exec(archivings.order_by(col(EventRow.id).desc())).first() if row.stage == ARCHIVED else row.stage
    return stage == REJECTED


def _revive(tx: Tx, who: str, row: TaskRow) -> None:
    if row.stage == ARCHIVED:
        move(tx, who, "unarchived", row, REJECTED if was_rejected(tx, row) else DRAFT)
    else:
        move(tx, who, "revived", row, DRAFT)


def _own(tx: Tx, who: str, ref: TaskRef) -> TaskRow:
    row = task_row(tx, ref)
    if row.author != who and not has_term(tx, row, "editor", who):
        require(tx, who, "lead", row.domain)
    return row


def _check_id(id: str) -> None:
    try:
        check_new_id(id)
    except InputError as error:
        raise Refused(str(error)) from None
