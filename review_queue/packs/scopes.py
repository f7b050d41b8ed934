"""The scope of a pack: which of the workspace's tasks a version was built from.

It is no part of the pack's file, since a tag means nothing outside the workspace. It is on the record of the release.
"""

from dataclasses import dataclass

from sqlmodel import col, select

from review_queue.store.database import Tx
from review_queue.tables import EventRow, JobRow, ReleasedRow, ReleaseRow, TaskRow
from review_queue.tasks.search import Filter

RELEASED = "pack released"
JOB = "release"


@dataclass(frozen=True)
class Scope:
    """A scope is a domain and a tag. None stands for any."""

    domain: str | None = None
    tag: str | None = None
    is_guessed: bool = False
    """The version was imported, or built before scopes were kept. Its tasks tell its domain, but not its tag."""

    @property
    def words(self) -> str:
        """Return the scope as it reads after "the tasks of"."""
        domain = self.domain or "every domain"
        return f"{domain} with the tag {self.tag}" if self.tag else domain

    def is_that_of(self, wanted: Filter) -> bool:
        """Return whether a filter has this domain and this tag."""
        return (self.domain, self.tag) == (wanted.domain, wanted.tag)


def scope_of(tx: Tx, release: ReleaseRow) -> Scope:
    """Return the scope of a stored version."""
    for detail in tx.exec(select(EventRow.detail).filter_by(action=RELEASED, at=release.at)):
        if detail["pack"] == f"{release.name} {release.version}" and "scope" in detail:
            return Scope(**detail["scope"])
    # An earlier Goldsmith kept the scope only in the job, and so only for a pack that was built on the page.
    for job in tx.exec(select(JobRow).filter_by(kind=JOB).order_by(col(JobRow.id))):
        if job.result == {"name": release.name, "version": release.version}:
            return Scope(job.request["wanted"]["domain"], job.request["wanted"]["tag"])
    held = select(TaskRow.domain).join(ReleasedRow).where(ReleasedRow.release == release.id)
    domains = tx.exec(held.distinct()).all()
    return Scope(domains[0] if len(domains) == 1 else None, is_guessed=True)
