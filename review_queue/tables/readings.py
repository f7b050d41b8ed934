"""Readings of tasks, what they come to, and the blind work that is under way."""

from datetime import datetime
from typing import Any

from sqlalchemy import UniqueConstraint
from sqlmodel import Field, SQLModel

from review_queue.tables.columns import document, link, moment, serial, text


class ReadingRow(SQLModel, table=True):
    """A reading belongs to a task and not to a revision, so that it outlives edits to the golden path."""

    __tablename__ = "readings"
    id: int = serial()
    task: int = link("tasks")
    reader: str = text()
    reading: dict[str, Any] = document()
    revision: str = text(foreign_key="revisions.hash")
    """The revision that was read."""
    source: str = text()
    """The file or pack that brought it. Empty for a reading that was made in this workspace."""
    lapsed: bool = False
    """Whether something that it rests on had changed when the task was last checked."""
    at: datetime = moment()


class ReadReportRow(SQLModel, table=True):
    """A read report is a task's check result with its readings laid over it."""

    __tablename__ = "read_reports"
    task: int = link("tasks", primary_key=True)
    check: int = link("checks")
    report: dict[str, Any] = document()


class LineUpRow(SQLModel, table=True):
    """A line-up is stored when it is first shown, so that loading it again gives nothing away."""

    __tablename__ = "line_ups"
    __table_args__ = (UniqueConstraint("task", "round", "who", "check"),)
    id: int = serial()
    task: int = link("tasks")
    round: int
    who: str = text()
    check: int = link("checks")
    line_up: dict[str, Any] = document()
    picks: list[int | str] = document()
    """One for each set that was answered: an outcome's position, "none" or "several"."""
    matches: bool | None = None
    """None until the last pick."""
    at: datetime = moment()


class UnfinishedSolveRow(SQLModel, table=True):
    """An unfinished solve holds the calls of a blind solve that has not been handed in."""

    __tablename__ = "unfinished_solves"
    task: int = link("tasks", primary_key=True)
    round: int = Field(primary_key=True)
    who: str = text(primary_key=True)
    calls: list[dict[str, Any]] = document()
