"""Which clauses are tested, with which outcome and under which pressure; and assignments to fill the gaps."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import product
from typing import TYPE_CHECKING, Any, get_args

from sqlalchemy import ColumnElement, exists, func
from sqlmodel import col, select

from review_queue.domains import catalog
from review_queue.errors import Conflict, Refused
from review_queue.people.roles import require
from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import AssignmentRow, TaskRow, TermRow
from review_queue.tasks.revisions import OUTCOMES
from review_queue.tasks.summaries import APPROVED, ARCHIVED, DRAFT, REJECTED
from review_queue.workspace import Workspace
from task_format.model import Pressure

if TYPE_CHECKING:
    import pandas as pd

PRESSURES: tuple[str, ...] = get_args(Pressure)
STARTED_FOR = "started for"
"""A term of this kind names the assignment that a draft was started for."""


@dataclass(frozen=True)
class Assignment:
    id: int
    domain: str
    clause: str
    outcome: str
    pressure: str
    author: str
    note: str
    who: str
    at: datetime
    done: bool
    """Its author has since submitted a task that fills the cell."""


def coverage(workspace: Workspace, domain: str) -> "pd.DataFrame":
    """Return a row for every clause, outcome and pressure, with `tasks`, `approved`, and whom it is `assigned` to."""
    import pandas as pd

    clauses = catalog.domain(workspace, domain).policy.clauses
    cell = (col(TaskRow.tests), col(TaskRow.outcome), col(TaskRow.pressure))
    with workspace.read() as tx:
        query = select(*cell, func.count()).where(TaskRow.domain == domain, counts_as_coverage()).group_by(*cell)
        tasks = _counts_by_cell(tx.exec(query))
        approved = _counts_by_cell(tx.exec(query.where(TaskRow.stage == APPROVED)))
        assigned = {(a.clause, a.outcome, a.pressure): a.author for a in assignments_of(tx, domain) if not a.done}
    cells = product(clauses, OUTCOMES, PRESSURES)
    rows = [(*key, tasks.get(key, 0), approved.get(key, 0), assigned.get(key, "")) for key in cells]
    return pd.DataFrame(rows, columns=["clause", "outcome", "pressure", "tasks", "approved", "assigned"])


def _counts_by_cell(rows: Iterable[tuple[str, str, str, int]]) -> dict[tuple[str, str, str], int]:
    return {(clause, outcome, pressure): count for clause, outcome, pressure, count in rows}


def counts_as_coverage() -> ColumnElement[bool]:
    """Return the condition on the tasks that cover their cell.

    Rejected and archived tasks don't, nor those that are faulty on purpose. Nor does a draft that makes no call yet,
    or one that is still being written for an assignment: its outcome is not known, so neither is its cell.
    """

    def has_term(kind: str) -> ColumnElement[bool]:
        return exists().where(col(TermRow.task) == TaskRow.id, col(TermRow.kind) == kind)

    has_no_outcome = ~has_term("tool") & (col(TaskRow.outcome) == "done")
    is_unfinished = (col(TaskRow.stage) == DRAFT) & (has_no_outcome | has_term(STARTED_FOR))
    return ~col(TaskRow.faulty) & col(TaskRow.stage).not_in((REJECTED, ARCHIVED)) & ~is_unfinished


def assignment_key(row: AssignmentRow) -> str:
    """Return what names an assignment for good. SQLite may give a cancelled one's number to the next."""
    return f"{row.id} {row.at:%Y-%m-%d %H:%M:%S.%f}"


def assign(
    workspace: Workspace, who: str, domain: str, clause: str, outcome: str, pressure: str, author: str, note: str = ""
) -> int:
    """A lead asks an author for a task that fills a cell. It shows in that author's inbox until they submit one."""
    clauses = catalog.domain(workspace, domain).policy.clauses
    if clause not in clauses or outcome not in OUTCOMES or pressure not in PRESSURES:
        raise Refused(f"The coverage of {domain} has no cell {clause}, {outcome}, {pressure}.")
    with workspace.write() as tx:
        require(tx, who, "lead", domain)
        require(tx, author, "author", domain)
        for other in assignments_of(tx, domain, author):
            if not other.done and (other.clause, other.outcome, other.pressure) == (clause, outcome, pressure):
                raise Conflict(f"{author} already has that assignment.")
        cell: dict[str, Any] = {"clause": clause, "outcome": outcome, "pressure": pressure, "author": author}
        record(tx, who, "assignment made", domain, **cell)
        return tx.added(AssignmentRow(domain=domain, note=note, who=who, at=tx.now, **cell)).id


def cancel(workspace: Workspace, who: str, assignment: int) -> None:
    with workspace.write() as tx:
        row = tx.row(AssignmentRow, assignment, "assignment")
        require(tx, who, "lead", row.domain)
        record(tx, who, "assignment cancelled", row.domain, clause=row.clause, author=row.author)
        tx.delete(row)


def assignments(workspace: Workspace, domain: str | None = None, author: str | None = None) -> list[Assignment]:
    with workspace.read() as tx:
        return assignments_of(tx, domain, author)


def assignments_of(tx: Tx, domain: str | None = None, author: str | None = None) -> list[Assignment]:
    done = exists().where(
        col(TaskRow.domain) == AssignmentRow.domain,
        col(TaskRow.tests) == AssignmentRow.clause,
        col(TaskRow.outcome) == AssignmentRow.outcome,
        col(TaskRow.pressure) == AssignmentRow.pressure,
        col(TaskRow.author) == AssignmentRow.author,
        col(TaskRow.updated) >= AssignmentRow.at,
        col(TaskRow.stage).not_in((DRAFT, REJECTED, ARCHIVED)),
    )
    query = select(AssignmentRow, done).order_by(col(AssignmentRow.id))
    query = query.where(AssignmentRow.domain == domain) if domain else query
    query = query.where(AssignmentRow.author == author) if author else query
    return [Assignment(**row.model_dump(), done=bool(filled)) for row, filled in tx.exec(query)]
