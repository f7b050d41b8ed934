"""Long work and what comes of it: jobs, trials and releases."""

from datetime import datetime
from typing import Any

from sqlalchemy import Index, UniqueConstraint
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
    spent: float = 0
    domains: list[str] = document()
    message: str = text()
    result: dict[str, Any] = document()
    runner: str = text()
    heartbeat: datetime | None = moment()
    who: str = text()
    at: datetime = moment()


class ModelRow(SQLModel, table=True):
    """A model that an admin has set up. Its key is never stored."""

    __tablename__ = "models"
    name: str = text(primary_key=True)
    settings: dict[str, Any] = document()


class TrialRow(SQLModel, table=True):
    """Tied to its task by name, since a recorded conversation may be about one that is not in the workspace."""

    __tablename__ = "trials"
    __table_args__ = (Index("ix_trials_task", "domain", "task"),)
    id: int = serial()
    key: str = text(unique=True)
    domain: str = text()
    task: str = text()
    revision: str = text(index=True)
    domain_version: str = text()
    lost: bool
    result: dict[str, Any] = document()
    at: datetime = moment()


class LabelRow(SQLModel, table=True):
    """A reviewer's word on a triage label."""

    __tablename__ = "labels"
    trial: int = link("trials", primary_key=True)
    key: str = text(primary_key=True)
    status: str = text()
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
