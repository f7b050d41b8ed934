"""What a decision on a task would do, in words, to be read before it is made."""

from basics.english.plurals import counted
from review_queue.people.roles import Person
from review_queue.review.machine import reviews_in_round
from review_queue.review.reviews import Decision
from review_queue.review.stages import stages_of
from review_queue.store.database import Tx
from review_queue.tables import TaskRow

_SETTLED = "a lead settles it"


def effects_of(tx: Tx, row: TaskRow, person: Person, settling: bool) -> dict[Decision, str]:
    """Return a sentence for each decision that this person could make on a task in review.

    They tell neither what a colleague decided in a double review, nor whether the task is drawn for a sampled stage.
    """
    ends: dict[Decision, str] = {
        "approve": _after_approval(tx, row, person),
        "return": "it goes back to its author, and then through every stage again",
        "reject": "it is given up, and only a lead can bring it back",
    }
    if row.blind and not settling:
        return {
            decision: f"If you {decision} it and a second reviewer agrees, {end}. If they differ, {_SETTLED}."
            for decision, end in ends.items()
        }
    if not (settling or person.solo):
        # Any other decision would have ended the stage, so these are all approvals.
        approvals = sum(review.stage == row.stage for review in reviews_in_round(tx, row))
        if approvals:
            ends["return"] = ends["reject"] = f"{_SETTLED}, since a colleague has approved it"
        if (missing := row.approvals_needed - approvals - 1) > 0:
            ends["approve"] = f"it waits for {counted(missing, 'more approval')}"
    return {decision: f"If you {decision} it, {end}." for decision, end in ends.items()}


def _after_approval(tx: Tx, row: TaskRow, person: Person) -> str:
    ahead = [stage for stage in stages_of(tx, row.domain) if stage.name not in (*row.passed, row.stage)]
    sampled = []
    end = "it is ready for a pack"
    for stage in ahead:
        if stage.sample >= 1:
            end = f"it goes on to {stage.name}"
            break
        if stage.sample > 0 and not person.solo:
            sampled.append(stage.name)
    if sampled:
        return f"{end}, unless it is drawn for {' or '.join(sampled)}"
    return end
