"""A person's answers to the questions of unsure grades."""

from collections.abc import Sequence
from contextlib import suppress

from basics.errors import GoldsmithError
from review_queue.errors import Missing
from review_queue.people.roles import require
from review_queue.review.machine import follow_trials
from review_queue.store.events import record
from review_queue.tables import LabelRow
from review_queue.tasks.summaries import TaskRef, find_row
from review_queue.trials.stored_trials import QUESTION_PREFIX
from review_queue.trials.trial_results import find_trial, hidden_from, is_partial, require_impartial, with_reviews
from review_queue.workspace import Workspace
from trials.results import TrialResult


def settleable(workspace: Workspace, who: str, results: Sequence[TrialResult]) -> list[TrialResult]:
    """Return the results that have questions, and whose questions this person may see and answer."""
    asked = [result for result in results if result.questions]
    hidden = hidden_from(workspace, who)
    allowed = set()
    with workspace.read() as tx:
        for ref in {TaskRef(result.domain, result.task) for result in asked} - hidden:
            with suppress(GoldsmithError):
                require(tx, who, "reviewer", ref.domain)
                row = find_row(tx, ref)
                if row is None or not is_partial(tx, who, row):
                    allowed.add(ref)
    return [result for result in asked if TaskRef(result.domain, result.task) in allowed]


def answer_question(workspace: Workspace, who: str, id: str, key: str, is_yes: bool) -> TrialResult:
    """Keep a reviewer's answer, by `TrialResult.id` and `Question.key`, and return the result that follows.

    It takes the place of any earlier answer, a model's too. The stored result itself never changes.
    """
    with workspace.write() as tx:
        stored, row = find_trial(tx, id)
        require_impartial(tx, who, stored, row, "settle its grades")
        question = next((one for one in with_reviews(tx, stored).questions if one.key == key), None)
        if question is None:
            raise Missing("That trial has no such question.")
        answer = "yes" if is_yes else "no"
        tx.merge(LabelRow(trial=stored.id, key=QUESTION_PREFIX + key, status=answer, who=who, reason=""))
        record(tx, who, "question answered", row or stored.domain, trial=id, comment=f"{question.text} {answer}")
        if row and row.revision == stored.revision:
            follow_trials(tx, row)
        return with_reviews(tx, stored)
