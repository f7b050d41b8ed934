"""Undoing an import.

Each task that an import writes gets an event, which names the import and says how the task stood before. Undoing
archives the tasks that it added, and gives the others their earlier revisions. Nothing is deleted, and a task that
anyone has edited or reviewed since is left alone.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlmodel import col, select

from review_queue.errors import Missing
from review_queue.people.roles import Person, acting
from review_queue.review import checks
from review_queue.review.machine import follow_check, move
from review_queue.store.database import Tx
from review_queue.tables import EventRow, ReviewRow, TaskRow
from review_queue.tasks import drafts
from review_queue.tasks.importing import IMPORTED, UNDONE
from review_queue.tasks.revisions import content
from review_queue.tasks.summaries import APPROVED, ARCHIVED, DRAFT, REJECTED, RETURNED, TaskRef
from review_queue.workspace import Workspace

_EVENTS_LOOKED_AT = 20_000


@dataclass(frozen=True)
class Import:
    """An import is one run of the command, or one click on the page, that added or updated tasks."""

    id: str
    source: str
    who: str
    at: datetime
    tasks: int


@dataclass(frozen=True)
class Undone:
    """This is what undoing an import does to one task."""

    ref: TaskRef
    result: Literal["archived", "restored", "left"]
    words: str


def imports(workspace: Workspace, who: str, limit: int = 10) -> list[Import]:
    """Return the latest imports that this person may undo, newest first: their own, and any in domains they lead."""
    by_import: dict[str, list[EventRow]] = {}
    with workspace.read() as tx:
        person = acting(tx, who)
        latest = select(EventRow).filter_by(action=IMPORTED).order_by(col(EventRow.id).desc())
        for event in tx.exec(latest.limit(_EVENTS_LOOKED_AT)):
            if "undo" in event.detail and _may_undo(person, event):
                by_import.setdefault(event.detail["undo"]["import"], []).append(event)
    found = []
    for id, events in list(by_import.items())[:limit]:
        first = events[-1]
        found.append(Import(id, first.detail.get("source", ""), first.who, first.at, len(events)))
    return found


def preview(workspace: Workspace, who: str, id: str) -> list[Undone]:
    """Return what `undo` would do to each task, and change nothing."""
    with workspace.read() as tx:
        return [_plan(tx, event) for event in _events_of(tx, who, id)]


def undo(workspace: Workspace, who: str, id: str) -> list[Undone]:
    """Undo an import, and return what became of each task."""
    with workspace.read() as tx:
        events = _events_of(tx, who, id)
    results = []
    # A transaction for each task, so that undoing a long import does not keep everyone else from saving.
    for event in events:
        with workspace.write() as tx:
            planned, row = _plan(tx, event), tx.row(TaskRow, event.task, "task")
            regains_approval = planned.result == "restored" and _may_regain_approval(row, event)
            if planned.result == "archived":
                _archive(tx, who, row)
            elif planned.result == "restored":
                _restore(tx, who, row, event)
        if regains_approval and not _approve_again(workspace, who, event, planned.ref):
            planned = Undone(planned.ref, "restored", "It needs a new review: its domain or the checks have changed.")
        results.append(planned)
    return results


def _may_undo(person: Person, event: EventRow) -> bool:
    return person.can("author" if event.who == person.name else "lead", event.domain)


def _events_of(tx: Tx, who: str, id: str) -> list[EventRow]:
    person, found = acting(tx, who), []
    for event in tx.exec(select(EventRow).filter_by(action=IMPORTED).order_by(col(EventRow.id))):
        if event.detail.get("undo", {}).get("import") == id and _may_undo(person, event):
            found.append(event)
    if not found:
        raise Missing(f"There is no import {id} that you may undo.")
    return found


def _plan(tx: Tx, event: EventRow) -> Undone:
    row, before = tx.row(TaskRow, event.task, "task"), event.detail["undo"]
    ref = TaskRef(row.domain, row.name)
    if row.imported == UNDONE or row.revision == before.get("revision"):
        return Undone(ref, "left", "It is already as it was before the import.")
    if row.revision != event.revision:
        return Undone(ref, "left", f"{row.editor} has changed it since.")
    if tx.count(select(ReviewRow.id).where(ReviewRow.task == row.id, ReviewRow.round > event.round)):
        return Undone(ref, "left", "It has been reviewed since.")
    if "revision" not in before:
        return Undone(ref, "archived", "The import added it.")
    if _may_regain_approval(row, event):
        return Undone(ref, "restored", "It gets its earlier revision back, and its approval.")
    return Undone(ref, "restored", "It gets its earlier revision back, and has to be submitted for review.")


def _may_regain_approval(row: TaskRow, event: EventRow) -> bool:
    """Submitting a task starts a new round, in which earlier reviews no longer count."""
    return event.detail["undo"]["stage"] == APPROVED and row.round == event.round


def _archive(tx: Tx, who: str, row: TaskRow) -> None:
    if row.stage not in (DRAFT, RETURNED, REJECTED, ARCHIVED):
        move(tx, who, "withdrawn", row, DRAFT)
    if row.stage != ARCHIVED:
        move(tx, who, "archived", row, ARCHIVED, comment="Its import was undone.")
    row.imported = UNDONE


def _restore(tx: Tx, who: str, row: TaskRow, event: EventRow) -> None:
    before = event.detail["undo"]
    drafts.write(tx, who, "restored", row, content(tx, before["revision"]), comment="An import was undone.")
    row.imported = before["imported"]


def _approve_again(workspace: Workspace, who: str, event: EventRow, ref: TaskRef) -> bool:
    """Return whether the task is approved again, which it is only on the very check result that was reviewed."""
    checks.check_now(workspace, ref)
    with workspace.write() as tx:
        row, basis = tx.row(TaskRow, event.task, "task"), event.detail["undo"]["basis"]
        if (row.stage, row.round, row.check) != (DRAFT, event.round, basis) or not row.witness:
            return False
        move(tx, who, "approval restored", row, APPROVED)
        row.basis = basis
        follow_check(tx, row)
        return row.stage == APPROVED
