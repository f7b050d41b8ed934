"""Impact reports made before a change is adopted. They are kept so that a lead can read them in the workbench."""

from dataclasses import dataclass
from datetime import datetime

from pydantic import TypeAdapter
from sqlalchemy import func
from sqlmodel import col, select

from review_queue.domains import catalog
from review_queue.domains.impact import Impact
from review_queue.people.roles import OPERATOR
from review_queue.store.events import record
from review_queue.tables import BlobRow, EventRow
from review_queue.workspace import Workspace

_ACTION = "impact reported"
_AS_JSON = TypeAdapter(Impact)


@dataclass(frozen=True)
class Preview:
    impact: Impact
    at: datetime


def keep(workspace: Workspace, found: Impact) -> None:
    """Unless the workspace has that version already, or no version of the domain."""
    if found.before not in ("", found.version):
        with workspace.write() as tx:
            report = catalog.keep(tx, _AS_JSON.dump_json(found))
            record(tx, OPERATOR, _ACTION, found.domain, version=found.version, report=report)


def proposed(workspace: Workspace, domain: str | None = None) -> list[Preview]:
    """The latest report on each domain that has not changed since, newest first."""
    latest = select(func.max(EventRow.id)).where(col(EventRow.action).in_((_ACTION, "domain changed")))
    query = select(EventRow).filter_by(action=_ACTION, **({"domain": domain} if domain else {}))
    query = query.where(col(EventRow.id).in_(latest.group_by(EventRow.domain))).order_by(col(EventRow.id).desc())
    with workspace.read() as tx:
        return [
            Preview(_AS_JSON.validate_json(tx.row(BlobRow, event.detail["report"], "stored file").content), event.at)
            for event in tx.exec(query).all()
        ]
