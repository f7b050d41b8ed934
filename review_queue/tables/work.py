"""Long work and what comes of it: jobs, trials and releases."""

from datetime import datetime
from typing import Any

from sqlalchemy import UniqueConstraint
from sqlmodel import SQLModel

from review_queue.tables.columns import document, link, moment, serial, text


class JobRow(SQLModel, table=True):
    __tablename__ = "jobs"
    id: int = serial()
    kind: str = text()
    title: str = text()
    request: dict[str, Any] = document()
    state: str = text(index=True)
    done: int = 0
    total: int = 0
    message: str = text()
    result: dict[str, Any] = document()
    runner: str = text()
    heartbeat: datetime | None = moment()
    who: str = text()
    at: datetime = moment()


class TrialRow(SQLModel, table=True):
    __tablename__ = "trials"
    __table_args__ = (UniqueConstraint("revision", "run", "key"),)
    id: int = serial()
    task: int = link("tasks")
    revision: str = text(foreign_key="revisions.hash")
    domain_version: str = text()
    run: str = text(index=True)
    key: str = text()
    """Names the trial within its run, so that storing it again adds nothing."""
    passed: bool | None = None
    """None for a trial that was lost, as to a provider's failure."""
    result: dict[str, Any] = document()
    at: datetime = moment()


class LabelRow(SQLModel, table=True):
    __tablename__ = "labels"
    id: int = serial()
    trial: int = link("trials")
    fault: str = text()
    code: str = text()
    turn: int | None = None
    message: str = text()
    state: str = text()
    who: str = text()
    reason: str = text()


class ReleaseRow(SQLModel, table=True):
    __tablename__ = "releases"
    __table_args__ = (UniqueConstraint("name", "version"),)
    id: int = serial()
    name: str = text()
    version: str = text()
    archive: str = text(foreign_key="blobs.hash")
    tasks: int
    left_out: list[dict[str, str]] = document()
    self_reviewed: bool = False
    imported: bool = False
    who: str = text()
    at: datetime = moment()


class ReleasedRow(SQLModel, table=True):
    __tablename__ = "released"
    task: int = link("tasks", primary_key=True)
    release: int = link("releases", primary_key=True)
    revision: str = text(foreign_key="revisions.hash")
