"""Doubts about a clause, a tool, a check or the guidelines, and the tasks that each one touches."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, TypeAlias

from sqlalchemy import ColumnElement
from sqlmodel import col, select

from review_queue.domains import catalog
from review_queue.errors import Conflict, Refused, needed
from review_queue.people.roles import require, require_member
from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import FlagRow, TaskRow, TermRow
from review_queue.tasks.search import Filter, conditions
from review_queue.tasks.summaries import Page, TaskRef, task_row
from review_queue.workspace import Workspace

Kind: TypeAlias = Literal["clause", "tool", "check", "guideline"]


@dataclass(frozen=True)
class Flag:
    id: int
    domain: str
    kind: str
    target: str
    """A clause's id, a tool's name, a finding's code, or the words of a guideline."""
    body: str
    who: str
    at: datetime
    task: TaskRef | None
    """Where it was raised."""
    resolved_by: str
    resolution: str
    touched: Filter | None
    """Finds the tasks that it touches, with `search.find`. None for a guideline."""
    touches: int


def raise_flag(
    workspace: Workspace, who: str, domain: str, kind: Kind, target: str, body: str, task: TaskRef | None = None
) -> int:
    """Anyone with a role in the domain may."""
    loaded = catalog.domain(workspace, domain)
    known = {"clause": loaded.policy.clauses, "tool": loaded.tools, "check": [target], "guideline": [target]}
    if target not in known.get(kind, ()):
        raise Refused(f"There is no {kind} {target} in {domain}.")
    with workspace.write() as tx:
        require_member(tx, who, domain)
        flag = FlagRow(domain=domain, kind=kind, target=target, body=needed(body, "what is wrong"), who=who, at=tx.now)
        flag.task = task_row(tx, task).id if task else None
        record(tx, who, "flagged", domain, kind=kind, target=target)
        return tx.added(flag).id


def resolve(workspace: Workspace, who: str, flag: int, resolution: str) -> None:
    with workspace.write() as tx:
        row = tx.row(FlagRow, flag, "flag")
        require(tx, who, "lead", row.domain)
        if row.resolved_by:
            raise Conflict(f"{row.resolved_by} has resolved that flag already: {row.resolution}")
        row.resolved_by, row.resolution = who, needed(resolution, "what was done about it")
        record(tx, who, "flag resolved", row.domain, kind=row.kind, target=row.target, comment=row.resolution)


def flags(
    workspace: Workspace, domain: str | None = None, resolved: bool = False, offset: int = 0, limit: int | None = 25
) -> Page[Flag]:
    """Newest first."""
    wanted = [col(FlagRow.resolved_by) != "" if resolved else col(FlagRow.resolved_by) == ""]
    wanted += [col(FlagRow.domain) == domain] if domain else []
    with workspace.read() as tx:
        return Page(_flags(tx, wanted, offset, limit), tx.count(select(FlagRow.id).where(*wanted)))


def flags_on(tx: Tx, row: TaskRow) -> tuple[Flag, ...]:
    """The latest open flags that touch a task."""
    terms = select(TermRow.value).where(TermRow.task == row.id, col(TermRow.kind).in_(("clause", "tool", "finding")))
    touching = col(FlagRow.target).in_(terms) | (col(FlagRow.task) == row.id)
    return _flags(tx, [col(FlagRow.domain) == row.domain, col(FlagRow.resolved_by) == "", touching], 0, 20)


def _flags(tx: Tx, wanted: list[ColumnElement[bool]], offset: int, limit: int | None) -> tuple[Flag, ...]:
    found = []
    counted: dict[Filter | None, int] = {None: 0}
    for row in tx.exec(
        select(FlagRow).where(*wanted).order_by(col(FlagRow.id).desc()).offset(offset).limit(limit)
    ).all():
        touched = {
            "clause": Filter(domain=row.domain, clause=row.target),
            "tool": Filter(domain=row.domain, tool=row.target),
            "check": Filter(domain=row.domain, finding=row.target),
        }.get(row.kind)
        if touched and touched not in counted:
            counted[touched] = tx.count(select(TaskRow.id).where(*conditions(touched)))
        task = tx.get(TaskRow, row.task) if row.task else None
        about = (row.id, row.domain, row.kind, row.target, row.body, row.who, row.at)
        ref = TaskRef(task.domain, task.name) if task else None
        found.append(Flag(*about, ref, row.resolved_by, row.resolution, touched, counted[touched]))
    return tuple(found)
