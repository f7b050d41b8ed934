"""A reviewer's and a lead's decisions: answers, overrulings, approving, returning and rejecting."""

from collections.abc import Collection
from typing import Literal, TypeAlias

from sqlalchemy import func
from sqlmodel import col, select

from basics.findings import Finding
from review_queue.domains import catalog
from review_queue.errors import Conflict, Missing, Refused, needed
from review_queue.people.roles import OPERATOR, Person, require
from review_queue.readings import people_reading
from review_queue.review import checks
from review_queue.review.blindness import blind_work_due, solve_of
from review_queue.review.claims import require_reviewer
from review_queue.review.machine import follow_check, move, overturn_approvals, pass_stage, reviews_in_round
from review_queue.review.stages import stage_of
from review_queue.review.standing import is_about_a_reading, read_report_of, standing_of
from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import (
    AnswerRow,
    CheckRow,
    EventRow,
    FlagRow,
    GuidelineRow,
    ReviewRow,
    TaskRow,
    ThreadRow,
)
from review_queue.tasks.revisions import has_term
from review_queue.tasks.summaries import CHECKS, REJECTED, RETURNED, TaskRef, TaskSummary, summary_of, task_row
from review_queue.workspace import Workspace
from validation.readings import UNREAD

Decision: TypeAlias = Literal["approve", "return", "reject"]
CATEGORIES = (
    "ambiguous prompt",
    "wrong golden path",
    "breaks the policy",
    "missing information",
    "weak grading",
    "unrealistic",
    "duplicate",
    "difficulty",
    "wording",
    "other",
)
"""The reasons for a return or a thread that pages offer."""


def decide(
    workspace: Workspace,
    who: str,
    seen: TaskSummary,
    decision: Decision,
    comment: str = "",
    category: str = "",
    checklist: Collection[str] = (),
) -> TaskSummary:
    """`seen` is the summary that was on the reviewer's screen: if the task has changed since, it raises `Conflict`.

    An approval needs a witness, every question answered, and every item of the stage's checklist in `checklist`. A
    return or a rejection needs a comment, or an open thread of the reviewer's.
    """
    catalog.domain(workspace, seen.domain)
    with workspace.write() as tx:
        row = as_seen(tx, seen)
        person, stage = require_reviewer(tx, who, row), stage_of(tx, row)
        assert stage
        if stage.kind == "blind solve":
            if (solve := solve_of(tx, row, who)) is None:
                raise Refused("Solve the task yourself first.")
            if not solve.matches:
                needed(comment, "why your end state differs from the golden one")
        if decision == "approve" and (unticked := [item for item in stage.checklist if item not in checklist]):
            raise Refused(f"Tick the checklist first: {' '.join(unticked)}")
        if decision == "approve" and stage.kind == "review":
            _require_answers_and_a_witness(tx, row, who if row.blind else None)
        _add_review(tx, who, row, decision, comment, category).checklist = [
            i for i in stage.checklist if i in checklist
        ]
        row.holder, row.lease_ends, row.assignee = "", None, ""
        given = [review.decision for review in reviews_in_round(tx, row) if review.stage == row.stage]
        complete = person.solo or len(given) >= row.approvals_needed
        if complete or not row.blind:
            if len(set(given)) > 1:
                row.disputed = True
                record(tx, who, "disagreed", row)
            elif complete or decision != "approve":
                _conclude(tx, who, row, decision)
    return checks.summary_now(workspace, seen.ref)


def settle(
    workspace: Workspace, who: str, seen: TaskSummary, decision: Decision, reason: str, category: str = ""
) -> TaskSummary:
    """A lead who has not reviewed it decides a stage at which reviewers disagree, or that waits for trials."""
    catalog.domain(workspace, seen.domain)
    with workspace.write() as tx:
        row = as_seen(tx, seen)
        require_reviewer(tx, who, row, settling=True)
        stage = stage_of(tx, row)
        assert stage
        if not row.disputed and stage.kind != "trials":
            raise Refused("There is no disagreement to settle.")
        if decision == "approve" and stage.kind == "review":
            _require_answers_and_a_witness(tx, row, None)
        for review in reviews_in_round(tx, row):
            if review.stage == row.stage and review.decision != decision:
                review.overturned = True
        _add_review(tx, who, row, decision, needed(reason, "your reason"), category).settles = True
        _conclude(tx, who, row, decision)
    return checks.summary_now(workspace, seen.ref)


def answer(workspace: Workspace, who: str, seen: TaskSummary, key: str, reason: str) -> None:
    """Says why the task is right despite a question (by `Finding.key`). If it is not right, return it instead.

    Whoever settles the last difference between the task and its readers vouches for it, though not blind.
    """
    with workspace.write() as tx:
        row = as_seen(tx, seen)
        require_reviewer(tx, who, row, settling=row.disputed)
        finding = _finding(tx, row, key)
        if finding.severity not in ("question", "confirm"):
            raise Refused("Only a question can be answered. A lead can overrule an error.")
        if is_about_a_reading(finding) and not row.witness and blind_work_due(tx, row, who):
            raise Refused("Read the task yourself first. Then say who is right.")
        reason = needed(reason, "your reason")
        tx.add(AnswerRow(task=row.id, round=row.round, finding=key, who=who, reason=reason, at=tx.now))
        record(tx, who, "answered", row, code=finding.code)
        vouches = is_about_a_reading(finding) and _has_settled_the_readers(tx, row)
    if vouches:
        people_reading.vouch(workspace, who, seen)
        checks.check_now(workspace, seen.ref)


def overrule(workspace: Workspace, who: str, seen: TaskSummary, key: str, reason: str) -> TaskSummary:
    """A lead says that a finding is wrong, which flags its rule. If it alone kept the task out, the task goes in."""
    with workspace.write() as tx:
        row = as_seen(tx, seen)
        person = require(tx, who, "lead", row.domain)
        finding, check = _finding(tx, row, key), tx.row(CheckRow, row.check, "check")
        if why := why_not_overrule(tx, person, row):
            raise Refused(why)
        if is_about_a_reading(finding):
            raise Refused("No rule raised this, so there is nothing to overrule. Say in review who is right.")
        reason = needed(reason, "your reason")
        tx.add(AnswerRow(task=row.id, round=row.round, finding=key, overrules=True, who=who, reason=reason, at=tx.now))
        kind, target = ("clause", finding.clause) if finding.clause else ("check", finding.code)
        body = f"Overruled: {finding.message}\nReason: {reason}"
        tx.add(FlagRow(domain=row.domain, kind=kind, target=target, body=body, task=row.id, who=who, at=tx.now))
        record(tx, who, "overruled", row, code=finding.code, comment=reason)
        last = last_move(tx, row)
        kept_out = last and (last.action, last.revision) == ("failed the checks", row.revision)
        if kept_out and not standing_of(tx, row, check).fails:
            move(tx, who, "submitted", row, CHECKS, comment="Its errors were overruled.")
            follow_check(tx, row)
        return summary_of(tx, row)


def why_not_overrule(tx: Tx, person: Person, row: TaskRow) -> str:
    """Return why this lead can't overrule the task's findings, or nothing if they can."""
    has_had_a_part = row.author == person.name or has_term(tx, row, "editor", person.name)
    if person.name == OPERATOR or (has_had_a_part and not person.solo):
        return "You wrote or edited this task, so another lead must overrule its findings."
    if row.check and not read_report_of(tx, row, tx.row(CheckRow, row.check, "check")).replays:
        return "This golden path does not replay, and nobody can overrule that. Correct the task."
    return ""


def reopen(workspace: Workspace, who: str, ref: TaskRef, reason: str) -> TaskSummary:
    """A lead sends a task that is approved or in review through every stage again."""
    with workspace.write() as tx:
        row = task_row(tx, ref)
        move(tx, who, "reopened", row, CHECKS, comment=needed(reason, "your reason"))
        follow_check(tx, row)
    return checks.summary_now(workspace, ref)


def as_seen(tx: Tx, seen: TaskSummary) -> TaskRow:
    row = task_row(tx, seen.ref)
    if (row.revision, row.round, row.stage, row.check) != (seen.revision, seen.round, seen.stage, seen.check):
        raise Conflict(f"Task {row.name} has changed since you opened it. Look at it again.")
    return row


def last_move(tx: Tx, row: TaskRow) -> EventRow | None:
    moves = select(EventRow).where(EventRow.task == row.id, EventRow.entered != "")
    return tx.exec(moves.order_by(col(EventRow.id).desc()).limit(1)).first()


def _finding(tx: Tx, row: TaskRow, key: str) -> Finding:
    findings = read_report_of(tx, row, tx.row(CheckRow, row.check, "check")).findings if row.check else ()
    if (finding := next((finding for finding in findings if finding.key == key), None)) is None:
        raise Missing("The task no longer has that finding.")
    if finding.code == UNREAD:
        raise Refused("Only a reading settles this: a model's, or a reviewer's in the line-up.")
    return finding


def _has_settled_the_readers(tx: Tx, row: TaskRow) -> bool:
    if row.witness:
        return False
    standing = standing_of(tx, row, tx.row(CheckRow, row.check, "check"))
    return not any(is_about_a_reading(finding) for finding in standing.questions)


def _require_answers_and_a_witness(tx: Tx, row: TaskRow, only_by: str | None) -> None:
    if questions := standing_of(tx, row, tx.row(CheckRow, row.check, "check"), only_by).questions:
        raise Refused(f"Answer every question before you approve: {len(questions)} still open.")
    if not row.witness:
        raise Refused("Nothing is approved without a witness. Read the task in the line-up, or have a model read it.")


def _add_review(tx: Tx, who: str, row: TaskRow, decision: Decision, comment: str, category: str) -> ReviewRow:
    if decision not in ("approve", "return", "reject"):
        raise Refused("A decision is approve, return or reject.")
    if decision != "approve":
        mine = select(ThreadRow).filter_by(task=row.id, round=row.round, who=who, state="open")
        if (thread := tx.exec(mine.order_by(col(ThreadRow.id))).first()) is None:
            needed(comment, "what is wrong")
        category = category or (thread.category if thread else "") or "other"
    guidelines = tx.exec(select(func.max(GuidelineRow.version)).where(GuidelineRow.domain == row.domain)).one()
    # A blind reviewer may be able to read the record, so `events_of` fills in their decisions once the stage ends.
    record(tx, who, "reviewed", row, stage=row.stage, decision=None if row.blind else decision)
    return tx.added(
        ReviewRow(
            task=row.id,
            round=row.round,
            stage=row.stage,
            who=who,
            decision=decision,
            check=tx.row(CheckRow, row.check, "check").id,
            comment=comment.strip(),
            category=category if decision != "approve" else "",
            checklist=[],
            guidelines=guidelines or 0,
            blind=row.blind,
            at=tx.now,
        )
    )


def _conclude(tx: Tx, who: str, row: TaskRow, decision: Decision) -> None:
    if decision == "approve":
        pass_stage(tx, row)
        return
    overturn_approvals(tx, row)
    given = reviews_in_round(tx, row)
    for review in given:
        if review.decision != "approve":
            people_reading.withdraw_agreement(tx, row, review.who)
    last = given[-1]
    stage = RETURNED if decision == "return" else REJECTED
    move(tx, who, stage, row, stage, comment=last.comment, category=last.category)
