"""A batch is the tasks of one run of the generator."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from review_queue.errors import Refused
from review_queue.people.roles import require, require_member
from review_queue.review.machine import move
from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import BatchRow, BatchTaskRow, TaskRow, TermRow
from review_queue.tasks.summaries import ARCHIVED, DRAFT, Page, TaskRef
from review_queue.workspace import Workspace

ACCEPTED, DISCARDED = "accepted", "discarded"


@dataclass(frozen=True)
class Batch:
    """A batch, with where its tasks stand now."""

    id: int
    domain: str
    title: str
    job: int | None
    decision: str
    stages: Mapping[str, int]
    """How many of its tasks are at each stage."""
    who: str
    at: datetime

    @property
    def tag(self) -> str:
        """Return the tag by which the batch's tasks are found in a list, or chosen for a pack."""
        return tag_of(self.id)


def tag_of(batch_id: int) -> str:
    """Return the tag that a batch's tasks are given."""
    return f"batch {batch_id}"


def add_batch(tx: Tx, who: str, domain: str, title: str, rows: Iterable[TaskRow], job: int | None = None) -> BatchRow:
    """Make a batch of stored tasks, at their present revisions."""
    batch = tx.added(BatchRow(domain=domain, title=title, job=job, who=who, at=tx.now))
    for row in rows:
        tx.add(BatchTaskRow(task=row.id, batch=batch.id, revision=row.revision))
        tx.merge(TermRow(task=row.id, kind="tag", value=tag_of(batch.id)))
    return batch


def members(tx: Tx, batch: BatchRow) -> list[tuple[BatchTaskRow, TaskRow]]:
    """Return each of a batch's tasks, with its place in the batch."""
    query = select(BatchTaskRow, TaskRow).join(TaskRow).where(BatchTaskRow.batch == batch.id)
    return list(tx.exec(query.order_by(col(TaskRow.id))))


def batch(workspace: Workspace, who: str, batch_id: int) -> Batch:
    """Return a batch, to anyone who has a role in its domain."""
    with workspace.read() as tx:
        row = tx.row(BatchRow, batch_id, "batch")
        require_member(tx, who, row.domain)
        return _batch(tx, row)


def batches_of(workspace: Workspace, domain: str, offset: int = 0, limit: int = 10) -> Page[Batch]:
    """Return a domain's batches, the newest first."""
    with workspace.read() as tx:
        query = select(BatchRow).where(BatchRow.domain == domain)
        rows = tx.exec(query.order_by(col(BatchRow.id).desc()).offset(offset).limit(limit)).all()
        return Page(tuple(_batch(tx, row) for row in rows), tx.count(query))


def task_refs(workspace: Workspace, batch_id: int) -> list[TaskRef]:
    """Return the tasks of a batch that are not archived."""
    with workspace.read() as tx:
        rows = [row for _, row in members(tx, tx.row(BatchRow, batch_id, "batch"))]
        return [TaskRef(row.domain, row.name) for row in rows if row.stage != ARCHIVED]


def count_unbatched(workspace: Workspace, domain: str) -> int:
    """Return how many generated drafts are in no batch: imported ones, and those made like another task."""
    with workspace.read() as tx:
        return tx.count(_in_no_batch(domain))


def gather_unbatched(workspace: Workspace, who: str, domain: str) -> int:
    """Make a batch of the generated drafts that are in none, so that it can be sampled. Return its id."""
    with workspace.write() as tx:
        require(tx, who, "lead", domain)
        rows = tx.exec(_in_no_batch(domain)).all()
        if not rows:
            raise Refused(f"Every generated draft of {domain} is in a batch already.")
        made = add_batch(tx, who, domain, "Gathered from drafts that were in no batch", rows)
        record(tx, who, "batch gathered", domain, batch=made.id, tasks=len(rows))
        return made.id


def count_unedited(workspace: Workspace, batch_id: int) -> int:
    """Return how many of a batch's tasks are still drafts, just as they were generated. Discarding archives those."""
    query = select(BatchTaskRow.task).join(TaskRow).where(BatchTaskRow.batch == batch_id, TaskRow.stage == DRAFT)
    with workspace.read() as tx:
        return tx.count(query.where(TaskRow.revision == BatchTaskRow.revision))


def discard(workspace: Workspace, who: str, batch_id: int) -> int:
    """Archive a batch's drafts that nobody has edited, and return how many. It is for its maker, and for leads."""
    with workspace.write() as tx:
        row = undecided_batch(tx, batch_id)
        require(tx, who, "author" if who == row.who else "lead", row.domain)
        unedited = [task for member, task in members(tx, row) if is_unedited_draft(member, task)]
        for task in unedited:
            move(tx, who, "archived", task, ARCHIVED, comment="Its batch was discarded.")
        row.decision = DISCARDED
        record(tx, who, "batch discarded", row.domain, batch=row.id, tasks=len(unedited))
        return len(unedited)


def undecided_batch(tx: Tx, batch_id: int) -> BatchRow:
    """Return a batch's row. Raise `Refused` if it has been accepted or discarded."""
    row = tx.row(BatchRow, batch_id, "batch")
    if row.decision:
        raise Refused(f"Batch {row.id} has been {row.decision} already.")
    return row


def is_unedited_draft(member: BatchTaskRow, task: TaskRow) -> bool:
    """Return whether a task is still a draft, and just as it was generated."""
    return task.stage == DRAFT and task.revision == member.revision


def _in_no_batch(domain: str) -> SelectOfScalar[TaskRow]:
    query = select(TaskRow).filter_by(domain=domain, drafted_by="generator", stage=DRAFT)
    return query.where(col(TaskRow.id).not_in(select(BatchTaskRow.task)))


def _batch(tx: Tx, row: BatchRow) -> Batch:
    stages = Counter(tx.exec(select(TaskRow.stage).join(BatchTaskRow).where(BatchTaskRow.batch == row.id)))
    return Batch(row.id, row.domain, row.title, row.job, row.decision, dict(stages), row.who, row.at)
