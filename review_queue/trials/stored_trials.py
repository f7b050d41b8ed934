"""Reading trial results back, with reviewers' words on their labels."""

from sqlalchemy import ColumnElement
from sqlmodel import col, select

from review_queue.store.database import Tx
from review_queue.tables import CheckRow, LabelRow, TaskRow, TrialRow
from trials.results import TrialResult
from trials.triage import reviewed


def results_where(tx: Tx, *conditions: ColumnElement[bool]) -> list[TrialResult]:
    """Take all of a task's results together: some labels come from comparing them."""
    stored = tx.exec(select(TrialRow.result).where(*conditions).order_by(col(TrialRow.id))).all()
    if not stored:
        return []
    words = tx.exec(select(TrialRow.key, LabelRow.key, LabelRow.status).join(LabelRow).where(*conditions))
    statuses = {(trial, label): status for trial, label, status in words}
    return list(reviewed([TrialResult.model_validate(result) for result in stored], statuses))  # type: ignore[arg-type]


def current_results(tx: Tx, row: TaskRow) -> list[TrialResult]:
    """Those of the task's latest revision, under the domain version that it was last checked with."""
    version = select(CheckRow.domain_version).where(CheckRow.id == row.check).scalar_subquery()
    return results_where(tx, col(TrialRow.revision) == row.revision, col(TrialRow.domain_version) == version)
