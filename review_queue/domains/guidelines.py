"""A domain's guidelines for authors and reviewers. Each review records the version that was in force."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col, select

from review_queue.errors import Conflict, needed
from review_queue.people.roles import require
from review_queue.store.events import record
from review_queue.tables import GuidelineRow
from review_queue.workspace import Workspace


@dataclass(frozen=True)
class Guidelines:
    domain: str
    version: int
    body: str
    note: str
    """What changed."""
    who: str
    at: datetime


def versions(workspace: Workspace, domain: str, limit: int | None = None) -> list[Guidelines]:
    """Newest first."""
    with workspace.read() as tx:
        query = select(GuidelineRow).where(GuidelineRow.domain == domain).order_by(col(GuidelineRow.version).desc())
        return [Guidelines(r.domain, r.version, r.body, r.note, r.who, r.at) for r in tx.exec(query.limit(limit))]


def current(workspace: Workspace, domain: str) -> Guidelines | None:
    return next(iter(versions(workspace, domain, 1)), None)


def publish(workspace: Workspace, who: str, domain: str, body: str, note: str = "", base: int = 0) -> Guidelines:
    """A lead adds a version. `base` is the one that they edited, 0 for the first."""
    body = needed(body, "the guidelines")
    with workspace.write() as tx:
        require(tx, who, "lead", domain)
        latest = current(workspace, domain)
        if latest and latest.body == body:
            return latest
        if base != (latest.version if latest else 0):
            raise Conflict("Someone else has changed the guidelines since you opened them. Your edit is not saved.")
        tx.add(GuidelineRow(domain=domain, version=base + 1, body=body, note=note, who=who, at=tx.now))
        record(tx, who, "guidelines published", domain, version=base + 1, comment=note)
        return Guidelines(domain, base + 1, body, note, who, tx.now)
