"""The domains that a workspace knows.

A built-in domain follows the installed Goldsmith. A user's own, and any swapped data, is copied into the store, so an
edit to its folder changes nothing until it is adopted.
"""

import tomllib
from contextlib import suppress

from sqlmodel import col, select, update

from basics.errors import InputError
from domains.kit import Domain, built_in_domains, load_domain
from domains.kit.loading import is_built_in
from review_queue.domains import versions
from review_queue.domains.stored_files import keep as keep
from review_queue.domains.stored_files import load
from review_queue.errors import Missing
from review_queue.people.roles import OPERATOR, SYSTEM
from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import DomainRow, TaskRow
from review_queue.workspace import Workspace
from validation.checker_version import checker_version


def names(workspace: Workspace) -> list[str]:
    """The built-in domains that have data of their own, and every domain that was added."""
    with workspace.read() as tx:
        added = tx.exec(select(DomainRow.name)).all()
    built_in = built_in_domains().keys() - without_own_data()
    return sorted(name for name in {*built_in, *added} if workspace.shows(name))


def without_own_data() -> list[str]:
    """Return the built-in domains that run only on data that is given to them."""
    return [
        name
        for name, folder in built_in_domains().items()
        if not tomllib.loads((folder / "domain.toml").read_text("utf-8")).get("ships_data", True)
    ]


def domain(workspace: Workspace, name: str) -> Domain:
    """A known domain, loaded and cached. Never reads `name` as a path, so it is safe for what a browser sends."""
    with workspace.read() as tx:
        row = tx.get(DomainRow, name)
    if row is None and name not in names(workspace):
        fix = "Make it on the Domains page, or add its folder with `goldsmith adopt`."
        raise Missing(f"This workspace has no domain {name}. {fix}")
    loaded = load(workspace, row) if row else load_domain(name)
    if row is None or (row.version, row.checker) != (loaded.version, checker_version()):
        with workspace.write() as tx:
            latest = tx.get(DomainRow, name)
            if latest and (latest.files, latest.data) != ((row.files, row.data) if row else ({}, "")):
                return domain(workspace, name)
            _note_version(tx, SYSTEM, latest or DomainRow(name=name, files={}), loaded)
    return loaded


def refresh(workspace: Workspace) -> list[str]:
    """Notices an upgrade of Goldsmith: tasks whose domain or checks it changed wait for their checks again.

    Returns the domains that load. One that doesn't must not hold up the others; using it says what is wrong.
    """
    with workspace.read() as tx:
        known = tx.exec(select(DomainRow.name)).all()
    usable = []
    for name in known:
        with suppress(InputError):
            usable.append(domain(workspace, name).name)
    return usable


def adopt(workspace: Workspace, new: Domain) -> None:
    """Adds a domain, or takes a new version of it. Its code will run, so only the command line may call this."""
    new.start  # noqa: B018  Refuses data that can't be used before anything is stored.
    own = versions.own_chain(new)
    root = versions.root_of(own)
    with workspace.write() as tx:
        row = tx.get(DomainRow, new.name) or DomainRow(name=new.name)
        row.folder = new.folder.relative_to(root).as_posix() if own else ""
        row.files = {
            (part.folder / name).relative_to(root).as_posix(): keep(tx, content)
            for part in own
            for name, content in part.files.items()
        }
        row.data = keep(tx, new.data_file.read_bytes()) if new.data_file else ""
        if load(workspace, row).version != new.version:
            raise InputError("The domain changed while it was being copied.", "Try again.", new.folder)
        take(workspace, tx, OPERATOR, row)


def take(workspace: Workspace, tx: Tx, who: str, row: DomainRow, note: str = "") -> None:
    """Make the files that a row names the domain's version, and keep that version."""
    _note_version(tx, who, row, load(workspace, row))
    versions.keep_version(workspace, tx, who, row, note)


def admit(workspace: Workspace, new: Domain) -> bool:
    """Makes ready the domain that some tasks arrive with. True if it took the place of another version.

    An import never reopens a review: a change that could must be adopted on purpose.
    """
    as_installed = new.data_file is None and is_built_in(new.folder)
    with workspace.write() as tx:
        row = tx.get(DomainRow, new.name)
        if row and (as_installed or row.version == new.version):
            return False
        if tx.count(select(TaskRow.id).where(TaskRow.domain == new.name, col(TaskRow.basis).is_not(None))):
            problem = f"These tasks come with another version of {new.name} than the one that was reviewed here."
            fix = (
                "See what that would change with `goldsmith impact`, take it with `goldsmith adopt`, and import again."
            )
            raise InputError(problem, fix, new.data_file or new.folder)
        adopt(workspace, new)
        return row is not None


def _note_version(tx: Tx, who: str, row: DomainRow, loaded: Domain) -> None:
    if (row.version, row.checker) != (loaded.version, checker_version()):
        action = "domain changed" if row.version else "domain added"
        record(tx, who, action, row.name, before=row.version, version=loaded.version, checker=checker_version())
        row.version, row.checker = loaded.version, checker_version()
        tx.exec(update(TaskRow).where(col(TaskRow.domain) == row.name).values(check=None, verdict=""))
    tx.added(row)
