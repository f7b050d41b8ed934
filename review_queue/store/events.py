"""The record of everything that happened. The database itself refuses to change or delete an event."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col, select

from basics.values import Json, freeze
from review_queue.people.roles import acting
from review_queue.store.database import Tx
from review_queue.tables import EventRow, TaskRow
from review_queue.tasks.summaries import Page, TaskRef, task_row
from review_queue.workspace import Workspace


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
    """Newest first. An admin sees every event, a lead those of their domains, and anyone else only their own."""
    with workspace.read() as tx:
        person = acting(tx, who)
        wanted = {"domain": domain, "who": by, "action": action, "task": task and task_row(tx, task).id}
        query = select(EventRow).filter_by(**{name: value for name, value in wanted.items() if value})
        if since:
            query = query.where(EventRow.at >= since)
        if not person.can("admin"):
            led = [where for role, where in person.grants if role == "lead"]
            seen = col(EventRow.domain) != "" if "*" in led else col(EventRow.domain).in_(led)
            query = query.where(seen | (col(EventRow.who) == who))
        rows = tx.exec(query.order_by(col(EventRow.id).desc()).offset(offset).limit(limit)).all()
        return Page(events_of(tx, rows), tx.count(query))


def actions(workspace: Workspace) -> list[str]:
    """Every action on the record, for a filter."""
    with workspace.read() as tx:
        return sorted(tx.exec(select(EventRow.action).distinct()))


def events_of(tx: Tx, rows: Sequence[EventRow]) -> tuple[Event, ...]:
    query = select(TaskRow.id, TaskRow.name)
    if len(rows) <= 1000:
        query = query.where(col(TaskRow.id).in_({row.task for row in rows if row.task}))
    names = dict(tx.exec(query).all())
    return tuple(
        Event(
            row.id,
            row.at,
            row.who,
            row.action,
            row.domain,
            names.get(row.task or 0, ""),
            row.revision,
            row.left,
            row.entered,
            freeze(row.detail),
        )
        for row in rows
    )
