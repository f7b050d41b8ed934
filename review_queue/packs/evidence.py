"""Whether a task may enter a pack, and the evidence that goes with it."""

from collections import defaultdict

from domains.kit import Domain
from packs import Answer, Entry, Overruling, SignOff, TrialSummary
from review_queue.batches.samples import sample_review_of
from review_queue.people.roles import SOLO
from review_queue.readings.stored_readings import readings_of
from review_queue.review.machine import reviews_in_round
from review_queue.review.standing import standing_of
from review_queue.review.unfinished import ON_HOLD, why_unfinished
from review_queue.store.database import Tx
from review_queue.tables import CheckRow, TaskRow
from review_queue.tasks.revisions import content
from review_queue.tasks.summaries import APPROVED, CHECKS, DRAFT, FIXED_STAGES, is_fresh
from review_queue.trials.stored_trials import current_results
from trials.metrics import difficulty
from trials.results import TrialResult
from validation.crashes import CHECK_CRASHED


def why_left_out(tx: Tx, row: TaskRow, domain: Domain) -> str:
    if row.faulty:
        return "It is faulty on purpose."
    if row.stage not in FIXED_STAGES or row.stage == CHECKS:
        return f"It is not approved yet: it is at the stage “{row.stage}”."
    if row.stage != APPROVED:
        return "It is a draft." if row.stage == DRAFT else f"It was {row.stage}."
    if why_unfinished(tx, row):
        return f"Its check did not finish ({CHECK_CRASHED}). {ON_HOLD}"
    check = tx.row(CheckRow, row.check, "check") if is_fresh(row) else None
    if check is None or (check.revision, check.domain_version) != (row.revision, domain.version):
        return "Its approval is stale: its domain, or a task that it starts after, has changed since."
    if not row.witness:
        return "It has no witness."
    return ""


def entry_of(tx: Tx, row: TaskRow) -> Entry:
    standing = standing_of(tx, row, tx.row(CheckRow, row.check, "check"))
    approvals = [r for r in reviews_in_round(tx, row) if r.decision == "approve" and not r.overturned]
    words = [(a.overrules, {"finding": a.finding, "reviewer": a.who, "reason": a.reason}) for a in standing.answers]
    runs: dict[tuple[str, str], list[TrialResult]] = defaultdict(list)
    for result in current_results(tx, row):
        runs[result.agent, result.customer].append(result)
    return Entry(
        task=content(tx, row.revision),
        report=standing.report,
        answers=tuple(Answer(**said) for overrules, said in words if not overrules),
        overrulings=tuple(Overruling(**said) for overrules, said in words if overrules),
        sign_offs=tuple(SignOff(stage=r.stage, reviewer=r.who, comment=r.comment) for r in approvals),
        self_reviewed=any(review.who == SOLO for review in approvals),
        readings=tuple(readings_of(tx, row)),
        sample=sample_review_of(tx, row),
        trials=tuple(
            TrialSummary(agent=agent, customer=customer, graded=found.scored, passed=found.passed, lost=found.lost)
            for (agent, customer), results in runs.items()
            if (found := difficulty(results))
        ),
    )
