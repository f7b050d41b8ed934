"""Domains, tasks, their revisions and check results, and the record of what happened."""

from datetime import datetime
from typing import Any

from sqlalchemy import Index, UniqueConstraint
from sqlmodel import Field, SQLModel

from review_queue.tables.columns import document, link, moment, serial, text


class BlobRow(SQLModel, table=True):
    """A file, by its SHA-256: a domain's code or data, or a pack. Kept in the database so that one backup holds all."""

    __tablename__ = "blobs"
    hash: str = text(primary_key=True)
    content: bytes


class DomainRow(SQLModel, table=True):
    __tablename__ = "domains"
    name: str = text(primary_key=True)
    version: str = text()
    checker: str = text()
    folder: str = text()
    """Its place among `files`; empty for a built-in domain."""
    files: dict[str, str] = document()
    data: str = text()
    """The blob of swapped data."""
    stages: list[dict[str, Any]] | None = document()
    reading: dict[str, Any] | None = document()
    """Its `ReadingSettings`; None for the defaults."""


class RevisionRow(SQLModel, table=True):
    __tablename__ = "revisions"
    hash: str = text(primary_key=True)
    content: dict[str, Any] = document()


class CheckRow(SQLModel, table=True):
    __tablename__ = "checks"
    __table_args__ = (UniqueConstraint("revision", "domain_version", "checker", "chain"),)
    id: int = serial()
    revision: str = text(foreign_key="revisions.hash")
    domain_version: str = text()
    checker: str = text()
    chain: str = text()
    """The revisions of the tasks that it starts after."""
    verdict: str = text()
    end_state: str = text()
    cited: dict[str, str] = document()
    """A hash of the text of each clause that the task turns on."""
    report: dict[str, Any] = document()


class TaskRow(SQLModel, table=True):
    __tablename__ = "tasks"
    __table_args__ = (UniqueConstraint("domain", "name"), Index("ix_tasks_queue", "stage", "entered"))
    id: int = serial()
    domain: str = text(foreign_key="domains.name")
    name: str = text()
    revision: str = text(foreign_key="revisions.hash")
    imported: str = text()
    """The revision that the last import brought."""
    author: str = text()
    editor: str = text()
    updated: datetime = moment()

    # Copied from the revision, to search and count in SQL.
    title: str = text()
    tests: str = text()
    outcome: str = text()
    pressure: str = text()
    drafted_by: str = text()
    after: str = text(index=True)
    faulty: bool = False
    words: str = text()

    check: int | None = link("checks")
    """None while it waits for its checks."""
    verdict: str = text()
    """This and the next three are as the task's readings leave its check result."""
    witness: str = text()
    witness_is_blind: bool = False
    only_unread: bool = False
    """Its checks pass, and it lacks only a witness."""
    basis: int | None = link("checks")
    """The check result on which this round's reviews stand."""

    stage: str = text()
    entered: datetime = moment()
    round: int = 0
    """Goes up at each submission or reopening. Only this round's reviews and answers count."""
    passed: list[str] = document()
    approvals_needed: int = 0
    blind: bool = False
    disputed: bool = False
    assignee: str = text()
    holder: str = text()
    lease_ends: datetime | None = moment()


class TermRow(SQLModel, table=True):
    """What a task is found by: a tag, a tool, a clause, a finding's code, or a person who edited or saw it."""

    __tablename__ = "terms"
    __table_args__ = (Index("ix_terms_value", "kind", "value"),)
    task: int = link("tasks", primary_key=True)
    kind: str = text(primary_key=True)
    value: str = text(primary_key=True)


class EventRow(SQLModel, table=True):
    __tablename__ = "events"
    __table_args__ = (Index("ix_events_stays", "left", "domain", "seconds"),)
    id: int = serial()
    at: datetime = moment()
    who: str = text(index=True)
    action: str = text(index=True)
    domain: str = text()
    task: int | None = link("tasks")
    revision: str = text()
    round: int = 0
    left: str = text()
    entered: str = text()
    seconds: float = Field(default=0)
    """How long the task had been in the stage that it left."""
    detail: dict[str, Any] = document()
