"""Who may review a task, and who has it now: leases, assignments and skips."""

from datetime import timedelta

from sqlalchemy import ColumnElement, and_, exists, false, func, or_
from sqlmodel import col, select

from review_queue.errors import Refused
from review_queue.people.roles import OPERATOR, Person, acting, require
from review_queue.review.blindness import has_seen, seen_by, set_to_pass, solve_of
from review_queue.review.machine import has_edited, reviews_in_round
from review_queue.review.stages import stage_of, stages_of
from review_queue.review.trials_stage import tally_of
from review_queue.review.unfinished import ON_HOLD, why_unfinished
from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import DomainRow, ReviewRow, SkipRow, SolveRow, TaskRow
from review_queue.tasks.revisions import has_term
from review_queue.tasks.summaries import (
    CHECKS,
    DRAFT,
    RETURNED,
    TaskRef,
    TaskSummary,
    holder_of,
    is_fresh,
    summary_of,
    task_row,
)
from review_queue.trials.stored_trials import current_results
from review_queue.workspace import Workspace

LEASE = timedelta(minutes=30)


def next_task(
    workspace: Workspace, who: str, domain: str | None = None, stage: str | None = None
) -> TaskSummary | None:
    """Claims a task under a lease: the one that they hold, else one assigned to them, else the longest waiting."""
    with workspace.write() as tx:
        wanted = select(TaskRow).where(open_to(tx, acting(tx, who), domain, stage))
        order = (col(TaskRow.holder) != who, col(TaskRow.assignee) != who, col(TaskRow.entered), col(TaskRow.id))
        row = tx.exec(wanted.order_by(*order).limit(1)).first()
        return _lease(tx, who, row) if row else None


def waiting_for(workspace: Workspace, who: str) -> dict[tuple[str, str], int]:
    """How many tasks this person could claim, by domain and stage."""
    with workspace.read() as tx:
        query = select(TaskRow.domain, TaskRow.stage, func.count()).where(open_to(tx, acting(tx, who)))
        return {(domain, stage): n for domain, stage, n in tx.exec(query.group_by(TaskRow.domain, TaskRow.stage))}


def claim(workspace: Workspace, who: str, ref: TaskRef) -> TaskSummary:
    """Claims this very task, or renews the lease on it."""
    with workspace.write() as tx:
        row = task_row(tx, ref)
        require_reviewer(tx, who, row)
        return _lease(tx, who, row)


def release(workspace: Workspace, who: str, ref: TaskRef) -> None:
    """Puts a task back for anyone. A lead can release someone else's."""
    with workspace.write() as tx:
        row = task_row(tx, ref)
        acting(tx, who)
        if {holder_of(tx, row), row.assignee} - {who, ""}:
            require(tx, who, "lead", row.domain)
        if not holder_of(tx, row) and not row.assignee:
            raise Refused("Nobody holds it, and it is assigned to nobody.")
        record(tx, who, "released", row, holder=row.holder or row.assignee)
        row.holder, row.lease_ends, row.assignee = "", None, ""


def skip(workspace: Workspace, who: str, ref: TaskRef, reason: str = "") -> None:
    """Puts a task back, and doesn't offer it to this person again until it is resubmitted."""
    with workspace.write() as tx:
        row = task_row(tx, ref)
        require_reviewer(tx, who, row)
        row.holder, row.lease_ends, row.assignee = "", None, ""
        tx.merge(SkipRow(task=row.id, round=row.round, who=who))
        record(tx, who, "skipped", row, comment=reason)


def assign(workspace: Workspace, who: str, ref: TaskRef, to: str) -> None:
    """A lead gives a task in review to one reviewer, for this stage; or a draft or returned task to another author."""
    with workspace.write() as tx:
        row = task_row(tx, ref)
        require(tx, who, "lead", row.domain)
        if to == (row.author if row.stage in (DRAFT, RETURNED) else row.assignee):
            raise Refused(f"{to} has it already.")
        if row.stage in (DRAFT, RETURNED):
            row.author = require(tx, to, "author", row.domain).name
        else:
            row.holder, row.lease_ends, row.assignee = "", None, to
            if why := why_not(tx, acting(tx, to), row):
                raise Refused(f"Task {row.name} can't go to {to}, who would be told: {why}")
            if skipped := tx.get(SkipRow, (row.id, row.round, to)):
                tx.delete(skipped)
        record(tx, who, "assigned", row, to=to)


def is_qualified(tx: Tx, person: Person, domain: str) -> bool:
    """Return whether this person has no qualification set left to pass in the domain."""
    return set_to_pass(tx, person, domain) is None


def why_not(tx: Tx, person: Person, row: TaskRow, *, settling: bool = False) -> str:
    """Why this person can't review the task now; empty if they can. `open_to` says the same in SQL."""
    stage = stage_of(tx, row)
    if stage is None:
        return "It is waiting for its checks." if row.stage == CHECKS else f"It is not in review: it is {row.stage}."
    role = "lead" if settling else stage.role
    if person.name == OPERATOR or not person.can(role, row.domain):
        return f"This takes the {role} role in {row.domain}."
    if not is_qualified(tx, person, row.domain):
        return f"Pass the qualification set of {row.domain} first."
    if not person.solo and (row.author == person.name or has_term(tx, row, "editor", person.name)):
        return "You wrote or edited this task, so someone else must review it."
    if not person.solo and any(review.who == person.name for review in reviews_in_round(tx, row)):
        return "You have already reviewed this submission, so someone else must."
    if not is_fresh(row):
        if why_unfinished(tx, row):
            return f"Its check did not finish. {ON_HOLD}"
        return "It is waiting to be checked again, because its domain or a task before it changed."
    if settling:
        return ""
    if row.disputed:
        return "Its reviewers disagree, and a lead must settle it."
    if stage.kind == "trials":
        tally = tally_of(stage, current_results(tx, row))
        return tally.words if tally.outcome == "unsure" else "It is waiting for model trials."
    if stage.kind == "blind solve" and _knows_the_solution(tx, person, row):
        return "You have seen its golden path, so you can't solve it blind. A lead can assign it to you all the same."
    other = next((name for name in (holder_of(tx, row), row.assignee) if name not in ("", person.name)), None)
    return f"{other} has this task." if other else ""


def require_reviewer(tx: Tx, who: str, row: TaskRow, *, settling: bool = False) -> Person:
    person = acting(tx, who)
    if why := why_not(tx, person, row, settling=settling):
        raise Refused(why)
    return person


def open_to(tx: Tx, person: Person, domain: str | None = None, stage: str | None = None) -> ColumnElement[bool]:
    """Return the SQL condition on the tasks that this person may claim now."""
    who, places = person.name, []
    domains = [domain] if domain else tx.exec(select(DomainRow.name)).all()
    for name in domains:
        stages = [s for s in stages_of(tx, name) if s.kind != "trials" and stage in (None, s.name)]
        if who != OPERATOR and is_qualified(tx, person, name):
            able = [s.name for s in stages if person.can(s.role, name)]
            here = and_(col(TaskRow.domain) == name, col(TaskRow.stage).in_(able))
            solving = [s.name for s in stages if s.kind == "blind solve"]
            if solving and not person.solo:
                still_theirs = (col(TaskRow.assignee) == who) | _in_this_round(SolveRow, who)
                here &= col(TaskRow.stage).not_in(solving) | ~seen_by(who) | still_theirs
            places.append(here)
    rules = [
        or_(false(), *places),
        col(TaskRow.check) == TaskRow.basis,
        ~col(TaskRow.disputed),
        col(TaskRow.assignee).in_(("", who)),
        col(TaskRow.holder).in_(("", who)) | (col(TaskRow.lease_ends) <= tx.now),
        ~_in_this_round(SkipRow, who),
    ]
    if not person.solo:
        rules += [col(TaskRow.author) != who, ~has_edited(who), ~_in_this_round(ReviewRow, who)]
    return and_(*rules)


def _knows_the_solution(tx: Tx, person: Person, row: TaskRow) -> bool:
    if person.solo or row.assignee == person.name or solve_of(tx, row, person.name):
        return False
    return has_seen(tx, row, person.name)


def _in_this_round(table: type[SkipRow | ReviewRow | SolveRow], who: str) -> ColumnElement[bool]:
    return exists().where(col(table.task) == TaskRow.id, col(table.round) == TaskRow.round, col(table.who) == who)


def _lease(tx: Tx, who: str, row: TaskRow) -> TaskSummary:
    if holder_of(tx, row) != who:
        record(tx, who, "claimed", row)
    row.holder, row.lease_ends = who, tx.now + LEASE
    return summary_of(tx, row)
