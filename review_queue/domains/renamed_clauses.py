"""Tasks that name a clause follow it to its new id when a draft is adopted."""

from collections.abc import Collection, Iterator, Mapping

from sqlmodel import col, select, update

from authoring.domain_edits.successors import clauses_named, with_new_ids
from review_queue.people.roles import SYSTEM
from review_queue.review.machine import move
from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import AssignmentRow, FlagRow, RevisionRow, TaskRow
from review_queue.tasks.revisions import set_revision
from review_queue.tasks.summaries import CHECKS
from task_format import Task


def tasks_naming(tx: Tx, domain: str, clauses: Collection[str]) -> Iterator[tuple[TaskRow, Task]]:
    """Yield each task that tests one of these clauses, or has a request that one refuses."""
    if not clauses:
        return
    query = select(TaskRow, RevisionRow.content).join(RevisionRow, col(RevisionRow.hash) == TaskRow.revision)
    for row, content in tx.exec(query.where(TaskRow.domain == domain).order_by(col(TaskRow.id))).all():
        task = Task.model_validate(content)
        if any(id in clauses for id in clauses_named(task)):
            yield row, task


def what_changes(task: Task, ids: Mapping[str, str]) -> list[str]:
    """Return a sentence for each clause that a task names and whose id changes."""
    return [f"The clause {id} is now {ids[id]}, in this task too." for id in clauses_named(task) if id in ids]


def follow(tx: Tx, domain: str, ids: Mapping[str, str], version: str) -> None:
    """Give each task that names one of these clauses a revision with the new id.

    Approvals belong to a revision, so a task that is approved or in review is reviewed again. Goldsmith makes the edit,
    so the lead who adopts the draft may still review the task.
    """
    for row, task in tasks_naming(tx, domain, ids):
        reasons = what_changes(task, ids)
        if row.basis is not None:
            move(tx, SYSTEM, "reopened", row, CHECKS, moved=reasons, cause="domain", version=version)
        set_revision(tx, row, with_new_ids(task, ids), SYSTEM)
        record(tx, SYSTEM, "edited", row, comment=" ".join(reasons))
    for old_id, new_id in ids.items():
        tx.exec(update(AssignmentRow).filter_by(domain=domain, clause=old_id).values(clause=new_id))
        tx.exec(update(FlagRow).filter_by(domain=domain, kind="clause", target=old_id).values(target=new_id))
