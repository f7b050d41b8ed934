"""Keeping a domain from those who have no role in it.

`Workspace.as_seen_by` gives a workspace with a `Viewer`. Every query in its transactions then gains the conditions
below, so to a service the other domains are simply not there: it finds no row of theirs, counts none, and says of a
task what it would say of one that was never written. No service has to remember to ask.

A table is covered by having a `domain` column. Rows that hang on a task, such as reviews, are reached only through
their task.
"""

import json
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnClause, ColumnElement, Executable, FromClause, Table, Text, cast, event, exists, func
from sqlalchemy.orm import ORMExecuteState, with_loader_criteria
from sqlalchemy.orm.interfaces import ORMOption
from sqlalchemy.sql import visitors
from sqlmodel import SQLModel, col

from review_queue import tables
from review_queue.store.database import Tx
from review_queue.tables import (
    BatchTaskRow,
    DomainRow,
    EventRow,
    GrantRow,
    JobRow,
    ReleasedRow,
    ReleaseRow,
    TaskRow,
    ThreadRow,
)

EVERY_DOMAIN = "*"
VIEWER = "viewer"
"""A transaction keeps its viewer under this key of its `info`."""


@dataclass(frozen=True)
class Viewer:
    """A viewer is someone who has a role in some domains only."""

    name: str
    domains: frozenset[str]


def conditions_by_table(viewer: Viewer) -> dict[type[SQLModel], ColumnElement[bool]]:
    """Return, for each table that is not shown whole, the condition on the rows that the viewer may see."""
    domains = sorted(viewer.domains)
    conditions: dict[type[SQLModel], ColumnElement[bool]] = {}
    for name in tables.__all__:
        table = getattr(tables, name)
        if "domain" in table.model_fields:
            conditions[table] = table.domain.in_(domains)
    conditions[DomainRow] = col(DomainRow.name).in_(domains)
    conditions[GrantRow] = col(GrantRow.domain).in_([*domains, EVERY_DOMAIN])
    conditions[EventRow] |= (col(EventRow.domain) == "") & (col(EventRow.who) == viewer.name)
    conditions[JobRow] = _job_is_within(domains, viewer.name)
    conditions[ReleaseRow] = _pack_is_within(domains)
    # These are opened by a number of their own, and not through their task.
    for table in (ThreadRow, BatchTaskRow):
        task = _plain(TaskRow)
        conditions[table] = exists().where(task.c.id == table.task, task.c.domain.in_(domains))
    return conditions


def _job_is_within(domains: list[str], who: str) -> ColumnElement[bool]:
    """A job that names no domain may be about any, so only its owner sees it."""
    # The column holds a JSON list. With the viewer's domains struck out, any quote left belongs to another's name.
    listed = cast(col(JobRow.domains), Text)
    others: ColumnElement[Any] = listed
    for domain in domains:
        others = func.replace(others, json.dumps(domain), "")
    return ~others.contains('"') & (listed.contains('"') | (col(JobRow.who) == who))


def _pack_is_within(domains: list[str]) -> ColumnElement[bool]:
    held, task = _plain(ReleasedRow), _plain(TaskRow)
    return ~exists().where(held.c.release == ReleaseRow.id, held.c.task == task.c.id, task.c.domain.not_in(domains))


def _plain(table: type[SQLModel]) -> FromClause:
    """Return a table in the form that gains no conditions, for finding the very rows that are hidden."""
    return SQLModel.metadata.tables[str(table.__tablename__)].alias()


@lru_cache(maxsize=256)
def _options_by_table(viewer: Viewer) -> dict[str, ORMOption]:
    options: dict[str, ORMOption] = {}
    for table, condition in conditions_by_table(viewer).items():
        options[str(table.__tablename__)] = with_loader_criteria(table, condition, include_aliases=True)
    return options


def _tables_in(statement: Executable) -> set[str]:
    """Return the name of every table that a statement draws on, at any depth."""
    names = set()
    for part in visitors.iterate(statement):  # type: ignore[arg-type]
        table = part.table if isinstance(part, ColumnClause) else part
        if isinstance(table, Table):
            names.add(table.name)
    return names


@event.listens_for(Tx, "do_orm_execute")
def _add_conditions(query: ORMExecuteState) -> None:
    viewer = query.session.info.get(VIEWER)
    if viewer is None or not query.is_select or query.is_column_load:
        return
    # SQLAlchemy reads through every condition at each query, used or not. With all of them, that doubles its time.
    used = _tables_in(query.statement)
    if options := [option for name, option in _options_by_table(viewer).items() if name in used]:
        query.statement = query.statement.options(*options)
