"""Naming a task, and the line that lists show for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, NamedTuple, TypeVar

from sqlalchemy import bindparam
from sqlmodel import col, select

from review_queue.errors import Missing
from review_queue.store.database import Tx, once_a_snapshot
from review_queue.tables import TaskRow, TermRow

T = TypeVar("T")
DRAFT, CHECKS, RETURNED, REJECTED, APPROVED, ARCHIVED = FIXED_STAGES = (
    "draft",
    "checks",
    "returned",
    "rejected",
    "approved",
    "archived",
)
"""Any other stage is one of the domain's review stages."""
TAG_KINDS = ("tag", "written tag")
"""A tag put on in the workspace changes no revision; a written one is part of the task."""
_BY_REF = select(TaskRow).where(TaskRow.domain == bindparam("domain"), TaskRow.name == bindparam("name"))
_TERMS = select(TermRow.task, TermRow.kind, TermRow.value).where(col(TermRow.task).in_(bindparam("ids")))
_IDS_A_QUERY = 1000
"""A database takes only so many values in one statement."""


class TaskRef(NamedTuple):
    domain: str
    id: str


@dataclass(frozen=True)
class Page(Generic[T]):
    items: tuple[T, ...]
    total: int
    """On all pages together."""


@dataclass(frozen=True)
class TaskSummary:
    domain: str
    id: str
    revision: str
    title: str
    stage: str
    round: int
    verdict: str | None
    """None while it waits for its checks."""
    check: int | None
    """Names the check result, and with it the domain version."""
    fresh: bool
    """Whether its reviews stand on the latest check result."""
    author: str
    editor: str
    """Who made the latest revision."""
    drafted_by: str
    tests: str
    outcome: str
    pressure: str
    tags: tuple[str, ...]
    faulty_on_purpose: bool
    assignee: str
    holder: str
    """Who has it under a lease that is still running."""
    lease_ends: datetime | None
    disputed: bool
    entered: datetime
    updated: datetime
    witness: str | None = None
    """model, person or composed. None if it has none, and while it waits for its checks."""
    witness_is_blind: bool = False
    only_unread: bool = False
    """Whether its checks pass, and it lacks only a witness."""

    @property
    def ref(self) -> TaskRef:
        return TaskRef(self.domain, self.id)

    @property
    def in_review(self) -> bool:
        return self.stage not in FIXED_STAGES


@once_a_snapshot
def find_row(tx: Tx, ref: TaskRef) -> TaskRow | None:
    return tx.exec(_BY_REF, params={"domain": ref[0], "name": ref[1]}).first()


def task_row(tx: Tx, ref: TaskRef) -> TaskRow:
    if (row := find_row(tx, ref)) is None:
        raise Missing(f"There is no task {ref[1]} in {ref[0]}.")
    return row


def holder_of(tx: Tx, row: TaskRow) -> str:
    return row.holder if row.lease_ends and row.lease_ends > tx.now else ""


def is_fresh(row: TaskRow) -> bool:
    return row.check is not None and row.check == row.basis


def summary_of(tx: Tx, row: TaskRow) -> TaskSummary:
    return summaries_of(tx, [row])[0]


def summaries_of(tx: Tx, rows: Sequence[TaskRow]) -> tuple[TaskSummary, ...]:
    tags: dict[int, set[str]] = {row.id: set() for row in rows}
    for start in range(0, len(rows), _IDS_A_QUERY):
        ids = [row.id for row in rows[start : start + _IDS_A_QUERY]]
        for task, kind, tag in tx.exec(_TERMS, params={"ids": ids}):
            if kind in TAG_KINDS:
                tags[task].add(tag)
    return tuple(
        TaskSummary(
            domain=row.domain,
            id=row.name,
            revision=row.revision,
            title=row.title,
            stage=row.stage,
            round=row.round,
            verdict=row.verdict or None,
            check=row.check,
            fresh=is_fresh(row),
            author=row.author,
            editor=row.editor,
            drafted_by=row.drafted_by,
            tests=row.tests,
            outcome=row.outcome,
            pressure=row.pressure,
            tags=tuple(sorted(tags[row.id])),
            faulty_on_purpose=row.faulty,
            assignee=row.assignee,
            holder=holder_of(tx, row),
            lease_ends=row.lease_ends if holder_of(tx, row) else None,
            disputed=row.disputed,
            entered=row.entered,
            updated=row.updated,
            witness=row.witness if row.verdict and row.witness else None,
            witness_is_blind=bool(row.verdict) and row.witness_is_blind,
            only_unread=bool(row.verdict) and row.only_unread,
        )
        for row in rows
    )
