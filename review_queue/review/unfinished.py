"""Tasks whose check did not finish, and checking them again.

Such a check says nothing about the task: the machine may only have been busy. So a task that is approved or in review
is on hold. It keeps its stage and its approvals, which still rest on its last finished check. Since that is no longer
its current one, nobody can decide on the task and no pack takes it. A check that finishes ends the hold.
"""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, exists
from sqlmodel import col, select

from review_queue.people.roles import SYSTEM, require
from review_queue.review.standing import read_report_of
from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import CheckRow, EventRow, TaskRow, TermRow
from review_queue.tasks.summaries import TaskRef, task_row
from review_queue.workspace import Workspace
from validation.crashes import CHECK_CRASHED

ON_HOLD = "It keeps its approvals, but is on hold until a lead has it checked again."
_TO_CHECK_AGAIN = "to be checked again"


def why_unfinished(tx: Tx, row: TaskRow) -> str:
    """Return why a task's current check did not finish, or nothing if it did or there is none."""
    if row.check is None or row.verdict != "undecided":
        return ""
    for finding in read_report_of(tx, row, tx.row(CheckRow, row.check, "check")).findings:
        if finding.code == CHECK_CRASHED:
            return finding.message
    return ""


def on_hold(workspace: Workspace, domain: str | None = None) -> dict[TaskRef, str]:
    """Return the tasks that are on hold, each with the reason."""
    query = select(TaskRow).where(*_is_on_hold()).order_by(col(TaskRow.id))
    if domain:
        query = query.where(TaskRow.domain == domain)
    with workspace.read() as tx:
        return {TaskRef(row.domain, row.name): why_unfinished(tx, row) for row in tx.exec(query).all()}


def check_again(workspace: Workspace, who: str, refs: Sequence[TaskRef]) -> int:
    """Have the worker check again those of these tasks whose checks did not finish, and return how many they are."""
    with workspace.write() as tx:
        count = 0
        for ref in refs:
            require(tx, who, "lead", ref.domain)
            if forget_unfinished_check(tx, who, task_row(tx, ref)):
                count += 1
        return count


def forget_checks_on_hold(tx: Tx) -> None:
    """Make every task that is on hold wait for its checks."""
    for row in tx.exec(select(TaskRow).where(*_is_on_hold())).all():
        forget_unfinished_check(tx, SYSTEM, row)


def forget_unfinished_check(tx: Tx, who: str, row: TaskRow) -> bool:
    """Make a task wait for its checks if its last did not finish, and return whether that was so."""
    if not why_unfinished(tx, row):
        return False
    record(tx, who, _TO_CHECK_AGAIN, row, check=row.check)
    row.check, row.verdict = None, ""
    return True


def is_forgotten(tx: Tx, check: CheckRow) -> bool:
    """Return whether a check that did not finish is to be tried again. Results never change, so an event says so."""
    asked = select(EventRow.detail).where(EventRow.action == _TO_CHECK_AGAIN, EventRow.revision == check.revision)
    return any(detail["check"] == check.id for detail in tx.exec(asked))


def _is_on_hold() -> list[ColumnElement[bool]]:
    crashed = exists().where(
        col(TermRow.task) == TaskRow.id, col(TermRow.kind) == "finding", col(TermRow.value) == CHECK_CRASHED
    )
    return [col(TaskRow.basis).is_not(None), col(TaskRow.check).is_not(None), crashed]
