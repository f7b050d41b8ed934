"""The versions of a domain that a workspace has adopted. Each is kept, to be compared, downloaded or restored."""

import os
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from sqlmodel import col, select

from authoring.policies.drift import drifted_clauses, remembering
from basics.errors import InputError
from basics.findings import Finding
from domains.kit import Domain
from domains.kit.loading import is_built_in
from packs.archives import zipped
from review_queue.domains import stored_files
from review_queue.errors import Missing
from review_queue.store.database import Tx
from review_queue.tables import DomainRow, DomainVersionRow
from review_queue.workspace import Workspace


@dataclass(frozen=True)
class Version:
    """A version is a domain as it was at one adoption."""

    number: int
    """A domain's versions count from 1."""
    version: str
    note: str
    who: str
    at: datetime


def versions(workspace: Workspace, name: str) -> list[Version]:
    """Return a domain's kept versions, newest first. A built-in domain on its own data has none."""
    with workspace.read() as tx:
        rows = _rows(tx, name)
    return [Version(number, row.version, row.note, row.who, row.at) for number, row in enumerate(rows, 1)][::-1]


def domain_at(workspace: Workspace, name: str, number: int) -> Domain:
    """Return a domain as it was in one of its versions."""
    with workspace.read() as tx:
        row = version_row(tx, name, number)
    return stored_files.load(workspace, row)


def drift_since_adopted(workspace: Workspace, new: Domain) -> list[Finding]:
    """Return the clauses of a new version that may no longer agree with their rules, given the adopted version."""
    with workspace.read() as tx:
        latest = latest_row(tx, new.name)
    return list(drifted_clauses(new, remembered(workspace, latest)))


def folder_zip(domain: Domain) -> bytes:
    """Return a zip file of a domain's folder, beside the folders of the user's own domains that it extends."""
    files = {}
    own = own_chain(domain)
    for part in own:
        for name, content in part.files.items():
            files[(part.folder / name).relative_to(root_of(own)).as_posix()] = content
    if own and domain.data_file:
        files[(domain.folder / "db.json").relative_to(root_of(own)).as_posix()] = domain.data_file.read_bytes()
    return zipped(files, compress=True)


def own_chain(domain: Domain) -> list[Domain]:
    """Return a domain and those that it extends, as far as the first that is built in."""
    own = []
    link: Domain | None = domain
    while link and not is_built_in(link.folder):
        own.append(link)
        link = link.parent
    return own


def root_of(own: list[Domain]) -> Path:
    """Return the folder that holds all of these. Under it they keep their places, which `extends` relies on."""
    return Path(os.path.commonpath([part.folder.parent for part in own])) if own else Path()


def keep_version(workspace: Workspace, tx: Tx, who: str, row: DomainRow, note: str) -> None:
    """Keep what a domain's row now names, unless that is the latest kept version already."""
    latest = latest_row(tx, row.name)
    if latest is None and not (row.folder or row.data):
        return
    if latest and stored_files.same_files(latest, row):
        return
    kept = DomainVersionRow(domain=row.name, version=row.version, note=note, who=who, at=tx.now)
    kept.earlier_pairs = remembered(workspace, latest)
    stored_files.copy_files(row, kept)
    tx.added(kept)


def remembered(workspace: Workspace, row: DomainVersionRow | None) -> str:
    """Return what to compare a later version's clauses with. It is empty if this version no longer loads."""
    if row and row.folder:
        with suppress(InputError):
            return remembering(stored_files.load(workspace, row), row.earlier_pairs)
    return ""


def latest_row(tx: Tx, name: str) -> DomainVersionRow | None:
    """Return the row of the version that a workspace has now, if it keeps any."""
    query = select(DomainVersionRow).where(DomainVersionRow.domain == name)
    return tx.exec(query.order_by(col(DomainVersionRow.id).desc()).limit(1)).first()


def version_row(tx: Tx, name: str, number: int) -> DomainVersionRow:
    """Return the row of a domain's version by its number."""
    rows = _rows(tx, name)
    if not 1 <= number <= len(rows):
        raise Missing(f"The domain {name} has no version {number}.")
    return rows[number - 1]


def _rows(tx: Tx, name: str) -> list[DomainVersionRow]:
    query = select(DomainVersionRow).where(DomainVersionRow.domain == name)
    return list(tx.exec(query.order_by(col(DomainVersionRow.id))))
