"""Drafts of domains: starting one, and editing it. Tasks know nothing of a draft until it is adopted.

A domain has one draft, which is a list of stored files. An edit is made to the latest of them inside one transaction,
and is kept only if the domain then loads. The browser can write only the files that hold no code.
"""

import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from sqlmodel import select

from authoring.domain_edits import Edit
from authoring.new_domain.folders import check_name
from authoring.policies.drift import CONFIRMED_FILE, remembering
from basics.errors import InputError
from domains.kit import Domain, built_in_domains, load_domain
from domains.kit.loading import FORMS_FILE, forget_domains_in
from review_queue.domains import stored_files, versions
from review_queue.errors import Conflict, Missing, Refused
from review_queue.people.roles import require
from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import DomainDraftRow, DomainRow, DomainVersionRow
from review_queue.workspace import Workspace

EDITABLE_FILES = ("domain.toml", "policy.md", "db.json", "schema.json", FORMS_FILE, CONFIRMED_FILE)
_KEPT_ON_DISK_SECONDS = 3600
"""Each edit puts a new copy of the draft on disk. One that nobody has opened for this long is removed."""


@dataclass(frozen=True)
class Draft:
    """A draft is the next version of a domain, as it stands."""

    domain: Domain
    is_new: bool
    """The workspace has no such domain yet."""
    is_behind: bool
    """Another version was adopted, on the command line, after this draft was started."""
    has_only_data: bool
    """It gives a built-in domain other data, and nothing in it can be edited."""
    who: str
    at: datetime


def names(workspace: Workspace) -> list[str]:
    """Return the names of the domains that have a draft."""
    with workspace.read() as tx:
        return sorted(tx.exec(select(DomainDraftRow.domain)))


def open_draft(workspace: Workspace, name: str) -> Draft:
    """Return a domain's draft. Raise `Missing` if it has none."""
    with workspace.read() as tx:
        row = draft_row(tx, name)
        adopted = tx.get(DomainRow, name)
        latest = versions.latest_row(tx, name)
    is_behind = latest is not None and latest.id != row.base
    return Draft(loaded(workspace, row), adopted is None, is_behind, not row.folder, row.who, row.at)


def started_from(workspace: Workspace, name: str) -> Domain:
    """Return the version from which a draft started, or the built-in domain to which it gives other data."""
    with workspace.read() as tx:
        row = draft_row(tx, name)
        base = tx.get(DomainVersionRow, row.base) if row.base else versions.latest_row(tx, name)
    return stored_files.load(workspace, base) if base else load_domain(name)


def start_new(workspace: Workspace, who: str, name: str, files: Mapping[str, bytes]) -> None:
    """Start the draft of a domain that the workspace does not have yet."""
    check_name(name)
    with workspace.write() as tx:
        require(tx, who, "author", name)
        adopted, drafted = tx.get(DomainRow, name), tx.get(DomainDraftRow, name)
        if name in built_in_domains() or adopted or drafted:
            raise Refused(f"There is already a domain or a draft named {name}. Choose another name.")
        row = DomainDraftRow(domain=name, folder=name, files={})
        _write(workspace, tx, who, row, files)
        record(tx, who, "domain draft started", name)


def start(workspace: Workspace, who: str, name: str) -> None:
    """Start a draft from the version that the workspace has, unless there is a draft already."""
    with workspace.write() as tx:
        require(tx, who, "author", name)
        if tx.get(DomainDraftRow, name):
            return
        latest = versions.latest_row(tx, name)
        if latest is None or not latest.folder:
            raise Refused(f"{name} is not a domain of your own. Make a new one that builds on it.")
        _start_from(workspace, tx, who, latest, latest)
        record(tx, who, "domain draft started", name)


def restore(workspace: Workspace, who: str, name: str, number: int) -> None:
    """Start a draft from an earlier version. Adopting it then restores that version, and keeps those since."""
    with workspace.write() as tx:
        require(tx, who, "author", name)
        if tx.get(DomainDraftRow, name):
            raise Conflict(f"{name} has a draft already. Adopt it or throw it away first.")
        _start_from(workspace, tx, who, versions.version_row(tx, name, number), versions.latest_row(tx, name))
        record(tx, who, "domain draft started", name, comment=f"To restore version {number}.")


def start_with_data(workspace: Workspace, who: str, name: str, content: bytes) -> None:
    """Start a draft that gives a built-in domain other data, such as the database of some τ² tasks."""
    if name not in built_in_domains():
        raise Refused(f"{name} is not a built-in domain. Replace its tables in its draft instead.")
    with workspace.write() as tx:
        require(tx, who, "author", name)
        data = stored_files.keep(tx, content)
        if present := tx.get(DomainDraftRow, name):
            if present.data == data:
                return
            raise Conflict(f"{name} has a draft with other data. Adopt it or throw it away first.")
        latest = versions.latest_row(tx, name)
        row = DomainDraftRow(domain=name, base=latest.id if latest else None, files={}, data=data, who=who, at=tx.now)
        require_usable(workspace, row)
        tx.added(row)
        record(tx, who, "domain draft started", name)


def edit(workspace: Workspace, who: str, name: str, what: str, change: Edit) -> bool:
    """Make an edit to the latest draft, and return whether it changed anything. `what` says it, for the record."""
    with workspace.write() as tx:
        require(tx, who, "author", name)
        row = draft_row(tx, name)
        if not row.folder:
            raise Refused(f"{name} is built in, so only its data can change.")
        with _with_short_file_names():
            latest = loaded(workspace, row)
            files = change(latest)
        if not row.data and all(latest.files.get(file) == content for file, content in files.items()):
            return False
        _write(workspace, tx, who, row, files)
        record(tx, who, "domain draft edited", name, comment=what)
        return True


def draft_row(tx: Tx, name: str) -> DomainDraftRow:
    """Return the row of a domain's draft, or raise `Missing`."""
    row = tx.get(DomainDraftRow, name)
    if row is None:
        raise Missing(f"The domain {name} has no draft. It may have been adopted or thrown away.")
    return row


def loaded(workspace: Workspace, row: DomainDraftRow) -> Domain:
    """Return the domain that a draft's row names."""
    if not row.folder:
        return stored_files.load(workspace, row)
    stored_files.unpacked(workspace, row.files, _cache(workspace)).touch()
    return _recently_loaded(workspace, row.domain, row.folder, tuple(sorted(row.files.items())), row.data)


@lru_cache(maxsize=8)
def _recently_loaded(
    workspace: Workspace, name: str, folder: str, files: tuple[tuple[str, str], ...], data: str
) -> Domain:
    """Keep only the last few. The loader would keep every one, and each edit makes another."""
    row = DomainDraftRow(domain=name, folder=folder, files=dict(files), data=data)
    domain = stored_files.load(workspace, row, _cache(workspace))
    forget_domains_in(_cache(workspace))
    for copy in _cache(workspace).iterdir():
        with suppress(OSError):
            if time.time() - copy.stat().st_mtime > _KEPT_ON_DISK_SECONDS:
                shutil.rmtree(copy)
    return domain


def _cache(workspace: Workspace) -> Path:
    return workspace.folder / "cache" / "drafts"


def _start_from(
    workspace: Workspace, tx: Tx, who: str, source: DomainVersionRow, base: DomainVersionRow | None
) -> None:
    row = DomainDraftRow(domain=source.domain, base=base.id if base else None, who=who, at=tx.now)
    stored_files.copy_files(source, row)
    if not row.folder:
        tx.added(row)
        return
    pairs = remembering(stored_files.load(workspace, source), source.earlier_pairs)
    _write(workspace, tx, who, row, {CONFIRMED_FILE: pairs.encode()})


def _write(workspace: Workspace, tx: Tx, who: str, row: DomainDraftRow, files: Mapping[str, bytes]) -> None:
    """Put files in a draft, and remember each clause with its rules, so that a later change of words is noticed."""
    _put(tx, row, files)
    domain = require_usable(workspace, row)
    _put(tx, row, {CONFIRMED_FILE: remembering(domain).encode()})
    row.who, row.at = who, tx.now
    tx.added(row)


def _put(tx: Tx, row: DomainDraftRow, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        if name not in EDITABLE_FILES:
            raise Refused(f"The file {name} can be changed only on the command line.")
        row.files = {**row.files, f"{row.folder}/{name}": stored_files.keep(tx, content)}
    if "db.json" in files:
        row.data = ""  # The new file has taken in any data that was swapped in.


def require_usable(workspace: Workspace, row: DomainDraftRow) -> Domain:
    """Return the domain that a draft's row names, or raise if it or its data does not load."""
    with _with_short_file_names():
        domain = loaded(workspace, row)
        domain.start  # noqa: B018  Reading the data is what checks it.
    if domain.name != row.domain:
        raise Refused("A draft can't change its domain's name.")
    return domain


@contextmanager
def _with_short_file_names() -> Iterator[None]:
    """The place of a draft's copy on the server's disk means nothing to the user."""
    try:
        yield
    except InputError as error:
        raise InputError(error.problem, error.fix, Path(error.file).name, error.place) from None
