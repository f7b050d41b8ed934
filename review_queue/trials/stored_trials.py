"""Reading trial results back, with reviewers' answers to their questions and words on their labels."""

from collections import defaultdict
from typing import cast

from sqlalchemy import ColumnElement
from sqlmodel import col, select

from review_queue.store.database import Tx
from review_queue.tables import CheckRow, LabelRow, TaskRow, TrialRow
from trials.results import LabelStatus, TrialResult
from trials.triage import reviewed
from trials.triage.settling import Answer, settled

QUESTION_PREFIX = "question:"
"""An answer is stored as a word on a label is, under this prefix and the question's key."""


def results_where(tx: Tx, *conditions: ColumnElement[bool]) -> list[TrialResult]:
    """Return the results that meet the conditions. Take all of a task's together: some labels come from comparing."""
    stored = tx.exec(select(TrialRow.result).where(*conditions).order_by(col(TrialRow.id))).all()
    if not stored:
        return []
    statuses = {}
    answers: dict[str, dict[str, Answer]] = defaultdict(dict)
    for trial, word in tx.exec(select(TrialRow.key, LabelRow).join(LabelRow).where(*conditions)):
        if word.key.startswith(QUESTION_PREFIX):
            answers[trial][word.key.removeprefix(QUESTION_PREFIX)] = Answer(word.status == "yes", word.who)
        else:
            statuses[trial, word.key] = cast(LabelStatus, word.status)
    results = map(TrialResult.model_validate, stored)
    return reviewed((settled(result, answers[result.id]) for result in results), statuses)


def current_results(tx: Tx, row: TaskRow) -> list[TrialResult]:
    """Return the results of a task's latest revision, under the domain version of its last check."""
    version = select(CheckRow.domain_version).where(CheckRow.id == row.check).scalar_subquery()
    return results_where(tx, col(TrialRow.revision) == row.revision, col(TrialRow.domain_version) == version)
