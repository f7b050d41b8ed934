"""What is waiting for one person, and why a task came back."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, and_, exists, true
from sqlalchemy.orm import aliased
from sqlmodel import col, select

from basics.findings import Finding
from review_queue.figures.coverage import Assignment, assignments_of
from review_queue.people.roles import EVERY_DOMAIN, OPERATOR, acting
from review_queue.review.machine import has_edited
from review_queue.review.review_screen import Review, reviews_of
from review_queue.review.standing import standing_of
from review_queue.review.threads import Thread, threads_of
from review_queue.store.database import Tx
from review_queue.tables import CheckRow, CommentRow, EventRow, TaskRow, ThreadRow
from review_queue.tasks.summaries import (
    ARCHIVED,
    CHECKS,
    DRAFT,
    REJECTED,
    RETURNED,
    Page,
    TaskRef,
    TaskSummary,
    summaries_of,
    summary_of,
    task_row,
)
from review_queue.workspace import Workspace


@dataclass(frozen=True)
class Feedback:
    summary: TaskSummary
    action: str
    """failed the checks, returned, rejected or fault confirmed."""
    who: str
    at: datetime
    stage: str
    """Where it came back from."""
    comment: str
    category: str
    findings: tuple[Finding, ...]
    """If it failed the checks: all that they found in the revision that was submitted, errors first."""
    reviews: tuple[Review, ...]
    """Of the submission that came back."""
    threads: tuple[Thread, ...]
    """Those still open."""


@dataclass(frozen=True)
class Inbox:
    """Each list has its first few, the latest first, and its total."""

    came_back: Page[Feedback]
    """Returned or rejected tasks that they wrote or edited, and imported ones that they submitted or lead."""
    drafts: Page[TaskSummary]
    to_review: Page[TaskSummary]
    """Assigned to them, or held by them."""
    to_answer: Page[TaskSummary]
    """With an open thread, on their task or that they wrote in, where someone else has the last word."""
    to_settle: Page[TaskSummary]
    """For a lead: where reviewers disagree."""
    to_write: tuple[Assignment, ...]


def feedback(workspace: Workspace, who: str, ref: TaskRef) -> Feedback | None:
    """None unless the task stands returned or rejected."""
    with workspace.read() as tx:
        row = task_row(tx, ref)
        return _feedback(tx, who, row) if row.stage in (RETURNED, REJECTED) else None


def inbox(workspace: Workspace, who: str, limit: int = 20) -> Inbox:
    with workspace.read() as tx:
        person = acting(tx, who)

        def first(*conditions: ColumnElement[bool]) -> tuple[list[TaskRow], int]:
            query = select(TaskRow).where(*conditions)
            latest = query.order_by(col(TaskRow.entered).desc(), col(TaskRow.id).desc())
            return list(tx.exec(latest.limit(limit))), tx.count(query)

        def page(*conditions: ColumnElement[bool]) -> Page[TaskSummary]:
            rows, total = first(*conditions)
            return Page(summaries_of(tx, rows), total)

        stage, mine = col(TaskRow.stage), (col(TaskRow.author) == who) | has_edited(who)
        held = (col(TaskRow.holder) == who) & (col(TaskRow.lease_ends) > tx.now)
        led = [domain for role, domain in person.grants if role == "lead"]
        leads = [] if EVERY_DOMAIN in led else [col(TaskRow.domain).in_(led)]
        # An imported task has no author to go back to.
        submitted = exists().where(
            col(EventRow.task) == TaskRow.id, col(EventRow.entered) == CHECKS, col(EventRow.who) == who
        )
        unowned = (col(TaskRow.author) == OPERATOR) & (submitted | and_(true(), *leads))
        returned, total = first(stage.in_((RETURNED, REJECTED)), mine | unowned)
        return Inbox(
            came_back=Page(tuple(_feedback(tx, who, row) for row in returned), total),
            drafts=page(stage == DRAFT, mine),
            to_review=page(held | (col(TaskRow.assignee) == who)),
            to_answer=page(stage.not_in((RETURNED, REJECTED, ARCHIVED)), ~col(TaskRow.blind), _awaits_reply(who)),
            to_settle=page(col(TaskRow.disputed).is_(True), *leads),
            to_write=tuple(a for a in assignments_of(tx, author=who) if not a.done),
        )


def _awaits_reply(who: str) -> ColumnElement[bool]:
    later, own = aliased(CommentRow), aliased(CommentRow)
    return exists().where(
        col(ThreadRow.task) == TaskRow.id,
        col(ThreadRow.state) == "open",
        col(CommentRow.thread) == ThreadRow.id,
        col(CommentRow.who) != who,
        ~exists().where(col(later.thread) == CommentRow.thread, col(later.id) > CommentRow.id).correlate(CommentRow),
        (col(TaskRow.author) == who)
        | exists().where(col(own.thread) == ThreadRow.id, col(own.who) == who).correlate(ThreadRow),
    )


def _feedback(tx: Tx, who: str, row: TaskRow) -> Feedback:
    returns = select(EventRow).where(EventRow.task == row.id, EventRow.entered == row.stage, EventRow.left != ARCHIVED)
    event = tx.exec(returns.order_by(col(EventRow.id).desc()).limit(1)).one()
    findings: tuple[Finding, ...] = ()
    if "check" in event.detail:
        standing = standing_of(tx, row, tx.row(CheckRow, event.detail["check"], "check"))
        findings = tuple(finding for finding in standing.report.findings if not standing.answer_to(finding))
    return Feedback(
        summary=summary_of(tx, row),
        action=event.action,
        who=event.who,
        at=event.at,
        stage=event.left,
        comment=event.detail.get("comment", ""),
        category=event.detail.get("category", ""),
        findings=findings,
        reviews=tuple(review for review in reviews_of(tx, row, who) if review.round == row.round),
        threads=tuple(thread for thread in threads_of(tx, row, who) if thread.state == "open"),
    )
