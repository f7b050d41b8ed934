"""The state machine. Every change of a task's stage is a call of `move`, which enforces the roles."""

from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, exists
from sqlmodel import col, select

from basics.values import Json
from review_queue.errors import Refused
from review_queue.people.roles import SYSTEM, Role, has_accounts, require
from review_queue.readings.requests import start_on_submitting
from review_queue.readings.settings import settings_of
from review_queue.review.stages import Stage, drawn, stage_of, stages_of
from review_queue.review.standing import standing_of, what_lapsed, what_moved
from review_queue.review.trials_stage import tally_of
from review_queue.review.unfinished import ON_HOLD, forget_unfinished_check, why_unfinished
from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import AccountRow, AnswerRow, CheckRow, GrantRow, ReviewRow, TaskRow, TermRow
from review_queue.tasks.revisions import earlier, recheck_later
from review_queue.tasks.summaries import APPROVED, ARCHIVED, CHECKS, DRAFT, FIXED_STAGES, REJECTED, RETURNED
from review_queue.trials.stored_trials import current_results

REVIEW = "review"
"""In the table below: any of the domain's review stages."""


class Move(NamedTuple):
    role: Role | Literal["nobody"]
    """Who may make it, apart from Goldsmith itself."""
    starts: tuple[str, ...]
    ends: tuple[str, ...]


MOVES = {
    "submitted": Move("author", (DRAFT, RETURNED), (CHECKS,)),
    "withdrawn": Move("author", (CHECKS, REVIEW, APPROVED), (DRAFT,)),
    "failed the checks": Move("nobody", (CHECKS,), (RETURNED,)),
    "advanced": Move("nobody", (CHECKS, REVIEW), (REVIEW, APPROVED)),
    "returned": Move("reviewer", (REVIEW,), (RETURNED,)),
    "rejected": Move("reviewer", (REVIEW,), (REJECTED,)),
    "fault confirmed": Move("reviewer", (DRAFT, CHECKS, REVIEW, APPROVED), (RETURNED,)),
    "reopened": Move("lead", (REVIEW, APPROVED), (CHECKS,)),
    "approval restored": Move("author", (DRAFT,), (APPROVED,)),  # Only by undoing an import.
    "revived": Move("lead", (REJECTED,), (DRAFT,)),
    "archived": Move("author", (DRAFT, RETURNED, REJECTED), (ARCHIVED,)),
    "unarchived": Move("author", (ARCHIVED,), (DRAFT, REJECTED)),
}


def place(stage: str) -> str:
    return stage if stage in FIXED_STAGES else REVIEW


def move(tx: Tx, who: str, action: str, row: TaskRow, to: str, /, **detail: Json) -> None:
    role, starts, ends = MOVES[action]
    if who != SYSTEM:
        if role == "nobody":
            raise Refused("Only Goldsmith makes that move.")
        require(tx, who, role, row.domain)
    if place(row.stage) not in starts or place(to) not in ends:
        raise Refused(f"Task {row.name} is at the stage “{row.stage}”, where that can't be done.")
    if to == APPROVED and not row.witness:
        raise Refused(f"Task {row.name} has no witness, so it can't be approved.")
    if row.stage == APPROVED and settings_of(tx, row.domain).readers > 1:
        row.check, row.verdict = None, ""  # While it was approved, one reader was enough.
    if to == CHECKS:
        if row.faulty:
            raise Refused(f"Task {row.name} is faulty on purpose, so it never enters review.")
        row.round, row.passed = row.round + 1, []
    if action == "submitted":
        forget_unfinished_check(tx, SYSTEM, row)  # The machine may only have been busy.
    if place(to) not in (REVIEW, APPROVED):
        row.basis = None
    event = record(tx, who, action, row, **detail)
    event.left, event.entered, event.seconds = row.stage, to, (tx.now - row.entered).total_seconds()
    if place(row.stage) == REVIEW:
        row.assignee = ""
    row.stage, row.entered, row.holder, row.lease_ends = to, tx.now, "", None
    row.approvals_needed, row.blind, row.disputed = 0, False, False
    if action in ("submitted", "archived"):  # Tasks that start after it may be waiting for its editing to end.
        recheck_later(tx, row)


def follow_check(tx: Tx, row: TaskRow) -> None:
    """Does what the task's latest check result calls for: lets it in, sends it back, reopens it or carries it on."""
    if row.check is None:
        return
    if row.basis is not None and (why := why_unfinished(tx, row)):
        record(tx, SYSTEM, "put on hold", row, comment=f"{why} {ON_HOLD}")
        return
    check = tx.row(CheckRow, row.check, "check")
    if row.basis not in (None, row.check):
        _follow_new_result(tx, row, check)
    elif row.stage == APPROVED and (gaps := _what_approval_lacks(tx, row, check)):
        move(tx, SYSTEM, "reopened", row, CHECKS, moved=gaps, cause="reading")
    if row.stage == CHECKS and row.check is not None:
        standing = standing_of(tx, row, check)
        if standing.fails:
            codes = sorted({finding.code for finding in standing.errors})
            move(tx, SYSTEM, "failed the checks", row, RETURNED, check=check.id, codes=codes)
        else:
            row.basis = row.check
            start_on_submitting(tx, row)
            advance(tx, row)


def _follow_new_result(tx: Tx, row: TaskRow, check: CheckRow) -> None:
    """Reopen a task that is approved or in review, or else carry its approvals to its new check result."""
    basis = tx.row(CheckRow, row.basis, "check")
    # While an earlier task is being edited, its half-made drafts should not cost this one its approvals.
    if basis.chain != check.chain and any(t.stage in (DRAFT, RETURNED) for t in earlier(tx, row.domain, row.after)):
        return
    why = {"cause": "domain" if basis.chain == check.chain else "earlier task", "version": check.domain_version}
    moved = what_moved(basis, check, row.witness_is_blind)
    if not moved and row.stage == APPROVED:
        if basis.checker != check.checker and row.witness:
            _pass_over_new_word_questions(tx, row, check)
        moved = _what_approval_lacks(tx, row, check)
    if moved:
        move(tx, SYSTEM, "reopened", row, CHECKS, moved=moved, **why)
    else:
        row.basis = row.check
        record(tx, SYSTEM, "approvals carried forward", row, **why)
        follow_trials(tx, row)


def _pass_over_new_word_questions(tx: Tx, row: TaskRow, check: CheckRow) -> None:
    """An upgrade reopens nothing on the strength of word matching. The record says that nobody answered these."""
    reason = "Nobody was asked: word matching raised this only after the task had been approved."
    for finding in standing_of(tx, row, check).questions:
        if finding.from_words:
            tx.added(AnswerRow(task=row.id, round=row.round, finding=finding.key, who=SYSTEM, reason=reason, at=tx.now))


def _what_approval_lacks(tx: Tx, row: TaskRow, check: CheckRow) -> list[str]:
    """Return, in words, why the task can't stand approved: it needs a witness, and no question may be open."""
    standing = standing_of(tx, row, check)
    if lapsed := what_lapsed(standing.report):
        return lapsed
    if standing.questions:
        return [f"Questions are open: {', '.join(sorted({finding.code for finding in standing.questions}))}."]
    return []


def advance(tx: Tx, row: TaskRow) -> None:
    """Move a task to the first stage that it has not passed, or else approve it."""
    team = has_accounts(tx)
    ahead = []
    for stage in stages_of(tx, row.domain):
        if stage.name in row.passed:
            continue
        # Only a team has sampled stages: an audit of oneself would add nothing.
        if stage.sample >= 1 or (team and drawn(row, stage.name, stage.sample)):
            ahead.append(stage)
    if not ahead and (gaps := _what_approval_lacks(tx, row, tx.row(CheckRow, row.basis, "check"))):
        # The stages, its readings or its domain changed after its last review.
        move(tx, SYSTEM, "reopened", row, CHECKS, moved=gaps)
        follow_check(tx, row)
        return
    move(tx, SYSTEM, "advanced", row, ahead[0].name if ahead else APPROVED)
    if ahead:
        row.approvals_needed = ahead[0].approvals
        if team and drawn(row, f"{ahead[0].name} twice", ahead[0].double) and _can_spare_a_reviewer(tx, row, ahead):
            row.approvals_needed, row.blind = max(2, ahead[0].approvals), True
        follow_trials(tx, row)


def pass_stage(tx: Tx, row: TaskRow) -> None:
    row.passed = [*row.passed, row.stage]
    advance(tx, row)


def follow_trials(tx: Tx, row: TaskRow) -> None:
    """Decides a trials stage, once the revision has enough trials whose grades settle it."""
    stage = stage_of(tx, row)
    if stage is None or stage.kind != "trials" or row.check is None or row.check != row.basis:
        return
    tally = tally_of(stage, current_results(tx, row))
    if tally.outcome == "within":
        record(tx, SYSTEM, "passed its trials", row, comment=tally.words)
        pass_stage(tx, row)
    elif tally.outcome == "outside":
        move(tx, SYSTEM, "returned", row, RETURNED, comment=tally.words, category="difficulty")


def confirm_fault(tx: Tx, who: str, row: TaskRow, /, **detail: Json) -> None:
    """Returns a task in which a trial or a customer found a fault. One that is already out of review stays put."""
    if row.stage in (RETURNED, REJECTED, ARCHIVED):
        require(tx, who, "reviewer", row.domain)
        return
    if row.stage != DRAFT:
        overturn_approvals(tx, row)
    move(tx, who, "fault confirmed", row, RETURNED, **detail)


def reviews_in_round(tx: Tx, row: TaskRow) -> list[ReviewRow]:
    query = select(ReviewRow).where(ReviewRow.task == row.id, ReviewRow.round == row.round)
    return list(tx.exec(query.order_by(col(ReviewRow.id))))


def overturn_approvals(tx: Tx, row: TaskRow) -> None:
    for review in reviews_in_round(tx, row):
        review.overturned = review.overturned or review.decision == "approve"


def has_edited(who: str) -> ColumnElement[bool]:
    return exists().where(col(TermRow.task) == TaskRow.id, col(TermRow.kind) == "editor", col(TermRow.value) == who)


def _can_spare_a_reviewer(tx: Tx, row: TaskRow, ahead: list[Stage]) -> bool:
    """A second review must not use up someone whom a later stage needs."""
    grants = select(GrantRow.account).join(AccountRow).where(~col(AccountRow.disabled))
    able = grants.where(col(GrantRow.role).in_(("reviewer", "lead")), col(GrantRow.domain).in_((row.domain, "*")))
    editors = tx.exec(select(TermRow.value).where(TermRow.task == row.id, TermRow.kind == "editor"))
    free = set(tx.exec(able)) - set(editors) - {review.who for review in reviews_in_round(tx, row)}
    return len(free) > sum(stage.approvals for stage in ahead if stage.kind != "trials")
