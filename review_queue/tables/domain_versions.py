"""The versions of domains that were adopted, and the drafts of those to come."""

from datetime import datetime

from sqlmodel import SQLModel

from review_queue.tables.columns import document, link, moment, serial, text


class DomainVersionRow(SQLModel, table=True):
    """A version is kept at each adoption. `folder`, `files` and `data` are as in `DomainRow`."""

    __tablename__ = "domain_versions"
    id: int = serial()
    domain: str = text(index=True)
    version: str = text()
    folder: str = text()
    files: dict[str, str] = document()
    data: str = text()
    earlier_pairs: str = text()
    """This is what `drift.remembering` gave for the version before."""
    note: str = text()
    who: str = text()
    at: datetime = moment()


class DomainDraftRow(SQLModel, table=True):
    """A domain has at most one draft, which everyone shares. The domain need not have been adopted yet."""

    __tablename__ = "domain_drafts"
    domain: str = text(primary_key=True)
    base: int | None = link("domain_versions")
    """The workspace had this version when the draft was started."""
    folder: str = text()
    files: dict[str, str] = document()
    data: str = text()
    who: str = text()
    at: datetime = moment()
    """This is when it was last edited, by `who`."""
