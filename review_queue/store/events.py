"""The record of everything that happened. The database itself refuses to change or delete an event."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from sqlmodel import col, select

from basics.values import Json, freeze
from review_queue.people.roles import acting
from review_queue.review.blindness import hidden_from
from review_queue.store.database import Tx
from review_queue.tables import EventRow, ReviewRow, SolveRow, TaskRow
from review_queue.tasks.summaries import Page, TaskRef, task_row
from review_queue.workspace import Workspace

_MOST_IDS_IN_A_QUERY = 1000


@dataclass(frozen=True)
class Event:
    id: int
    at: datetime
    who: str
    action: str
    """In words: "submitted", "approvals carried forward"."""
    domain: str
    task: str
    revision: str
    left: str
    entered: str
    """With `left`, the stages of a move; both empty otherwise."""
    detail: Mapping[str, Json]


def record(tx: Tx, who: str, action: str, about: TaskRow | str = "", /, **detail: Json) -> EventRow:
    """`about` is a task, or a domain's name."""
    event = EventRow(at=tx.now, who=who, action=action, detail={k: v for k, v in detail.items() if v not in ("", None)})
    if isinstance(about, str):
        event.domain = about
    else:
        event.domain, event.task, event.revision, event.round = about.domain, about.id, about.revision, about.round
    tx.add(event)
    return event


def audit_log(
    workspace: Workspace,
    who: str,
    *,
    domain: str | None = None,
    task: TaskRef | None = None,
    by: str | None = None,
    action: str | None = None,
    since: datetime | None = None,
    offset: int = 0,
    limit: int | None = 50,
) -> Page[Event]:
    """Return events, newest first. An admin sees all, a lead those of their domains, and anyone else only their own.

    An event of a task that they may yet judge blind names no task, and has no details.
    """
    with workspace.read() as tx:
        person = acting(tx, who)
        wanted = {"domain": domain, "who": by, "action": action, "task": task and task_row(tx, task).id}
        query = select(EventRow).filter_by(**{name: value for name, value in wanted.items() if value})
        hidden = select(TaskRow.id).where(hidden_from(tx, who))
        if task:
            query = query.where(col(EventRow.task).not_in(hidden))
        if since:
            query = query.where(EventRow.at >= since)
        if not person.can("admin"):
            led = [where for role, where in person.grants if role == "lead"]
            seen = col(EventRow.domain) != "" if "*" in led else col(EventRow.domain).in_(led)
            query = query.where(seen | (col(EventRow.who) == who))
        rows = tx.exec(query.order_by(col(EventRow.id).desc()).offset(offset).limit(limit)).all()
        hidden_ids = set(tx.exec(hidden))
        events = []
        for row, event in zip(rows, events_of(tx, rows), strict=True):
            events.append(replace(event, task="", revision="", detail={}) if row.task in hidden_ids else event)
        return Page(tuple(events), tx.count(query))


def actions(workspace: Workspace) -> list[str]:
    """Every action on the record, for a filter."""
    with workspace.read() as tx:
        return sorted(tx.exec(select(EventRow.action).distinct()))


def events_of(tx: Tx, rows: Sequence[EventRow]) -> tuple[Event, ...]:
    """Return stored events, with what each reviewer decided and why, except in a double review that is under way."""
    task_ids = {row.task for row in rows if row.task}
    tasks = select(TaskRow.id, TaskRow.name)
    reviews, solves = select(ReviewRow), select(SolveRow)
    if len(rows) <= _MOST_IDS_IN_A_QUERY:
        tasks = tasks.where(col(TaskRow.id).in_(task_ids))
        reviews = reviews.where(col(ReviewRow.task).in_(task_ids))
        solves = solves.where(col(SolveRow.task).in_(task_ids))
    names = dict(tx.exec(tasks).all())
    by_reviewer = {(one.task, one.round, one.who, one.stage): one for one in tx.exec(reviews)}
    by_solver = {(one.task, one.round, one.who): one for one in tx.exec(solves)}
    # Events never change, so the decisions are joined to them here. That serves those of earlier releases too.
    under_way = select(TaskRow.id, TaskRow.round, TaskRow.entered).where(TaskRow.blind, ~col(TaskRow.disputed))
    blind_since = {(id, round): entered for id, round, entered in tx.exec(under_way)}
    events = []
    for row in rows:
        detail, task = dict(row.detail), row.task or 0
        since = blind_since.get((task, row.round))
        review = by_reviewer.get((task, row.round, row.who, detail.get("stage", "")))
        if since is not None and row.at >= since and not row.entered:
            detail.pop("matches", None)
        elif row.action == "reviewed" and review:
            detail |= _said_in(review)
        elif row.action == "solved blind" and (solve := by_solver.get((task, row.round, row.who))):
            detail["matches"] = solve.matches
        about = (row.domain, names.get(task, ""), row.revision)
        events.append(Event(row.id, row.at, row.who, row.action, *about, row.left, row.entered, freeze(detail)))
    return tuple(events)


def _said_in(review: ReviewRow) -> dict[str, Json]:
    said = {
        "decision": review.decision,
        "category": review.category,
        "comment": review.comment,
        "settles": review.settles,
        "overturned": review.overturned,
    }
    return {name: value for name, value in said.items() if value}
