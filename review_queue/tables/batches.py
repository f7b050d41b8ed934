"""Batches of generated tasks, and their review by sample."""

from datetime import datetime

from sqlmodel import SQLModel

from review_queue.tables.columns import link, moment, serial, text


class BatchRow(SQLModel, table=True):
    __tablename__ = "batches"
    id: int = serial()
    domain: str = text(foreign_key="domains.name")
    title: str = text()
    job: int | None = link("jobs")
    """None for a batch that a lead gathered from drafts."""
    sampled_under: str = text()
    """The domain's version when the sample was drawn. Empty until then."""
    decision: str = text()
    """Empty, `accepted` or `discarded`."""
    who: str = text()
    at: datetime = moment()


class BatchTaskRow(SQLModel, table=True):
    __tablename__ = "batch_tasks"
    task: int = link("tasks", primary_key=True)
    batch: int = link("batches")
    revision: str = text(foreign_key="revisions.hash")
    """The revision that was generated. A sample says nothing of any other."""
    standing: str = text()
    """Empty unless a sample was drawn from among it: then `not drawn`, `drawn`, `right` or `faulty`."""
    reader: str = text()
    """The lead who read it in the sample."""
    accepted_round: int = 0
    """The round of review that the sample stands for, or 0."""
