"""What people say about tasks and domains."""

from datetime import datetime
from typing import Any

from sqlalchemy import UniqueConstraint
from sqlmodel import Field, SQLModel

from review_queue.tables.columns import document, link, moment, serial, text


class ReviewRow(SQLModel, table=True):
    __tablename__ = "reviews"
    __table_args__ = (UniqueConstraint("task", "round", "stage", "who"),)
    id: int = serial()
    task: int = link("tasks")
    round: int
    stage: str = text()
    who: str = text()
    decision: str = text()
    check: int = link("checks")
    """Names the revision and the domain version that were reviewed."""
    comment: str = text()
    category: str = text()
    checklist: list[str] = document()
    guidelines: int = 0
    blind: bool = False
    settles: bool = False
    overturned: bool = False
    at: datetime = moment()


class AnswerRow(SQLModel, table=True):
    __tablename__ = "answers"
    id: int = serial()
    task: int = link("tasks")
    round: int
    finding: str = text()
    overrules: bool = False
    who: str = text()
    reason: str = text()
    at: datetime = moment()


class SkipRow(SQLModel, table=True):
    __tablename__ = "skips"
    task: int = link("tasks", primary_key=True)
    round: int = Field(primary_key=True)
    who: str = text(primary_key=True)


class SolveRow(SQLModel, table=True):
    __tablename__ = "solves"
    __table_args__ = (UniqueConstraint("task", "round", "who"),)
    id: int = serial()
    task: int = link("tasks")
    round: int
    who: str = text()
    calls: list[dict[str, Any]] = document()
    matches: bool
    differences: list[dict[str, Any]] = document()
    at: datetime = moment()


class ThreadRow(SQLModel, table=True):
    __tablename__ = "threads"
    id: int = serial()
    task: int = link("tasks")
    revision: str = text(foreign_key="revisions.hash")
    round: int
    stage: str = text()
    who: str = text()
    anchor_kind: str = text()
    anchor: str = text()
    category: str = text()
    suggestion: dict[str, Any] | None = document()
    """The whole task as its proposer would have it."""
    trial: int | None = link("trials")
    state: str = text()


class CommentRow(SQLModel, table=True):
    __tablename__ = "comments"
    id: int = serial()
    thread: int = link("threads")
    who: str = text()
    body: str = text()
    at: datetime = moment()


class GuidelineRow(SQLModel, table=True):
    __tablename__ = "guidelines"
    __table_args__ = (UniqueConstraint("domain", "version"),)
    id: int = serial()
    domain: str = text()
    version: int
    body: str = text()
    note: str = text()
    who: str = text()
    at: datetime = moment()


class FlagRow(SQLModel, table=True):
    __tablename__ = "flags"
    id: int = serial()
    domain: str = text(index=True)
    kind: str = text()
    target: str = text()
    body: str = text()
    task: int | None = link("tasks")
    who: str = text()
    at: datetime = moment()
    resolved_by: str = text()
    resolution: str = text()


class AssignmentRow(SQLModel, table=True):
    __tablename__ = "assignments"
    id: int = serial()
    domain: str = text()
    clause: str = text()
    outcome: str = text()
    pressure: str = text()
    author: str = text()
    note: str = text()
    who: str = text()
    at: datetime = moment()
