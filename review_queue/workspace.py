"""A workspace: a folder, and the database that holds everything."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from copy import copy
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Self

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from basics.errors import InputError
from review_queue.store import database
from review_queue.store.database import Tx
from review_queue.store.scratch_folders import remove_abandoned
from review_queue.store.visibility import EVERY_DOMAIN, VIEWER, Viewer

if TYPE_CHECKING:
    from review_queue.people.roles import Person

DEFAULT_FOLDER = "goldsmith-workspace"
DATABASE_FILE = "goldsmith.db"


def folder_named(folder: str | Path | None) -> Path:
    return Path(os.path.expanduser(folder or os.environ.get("GOLDSMITH_WORKSPACE") or DEFAULT_FOLDER))


def is_workspace(folder: str | Path | None) -> bool:
    """Return whether opening this folder would find a database, and not make a new one."""
    return (folder_named(folder) / DATABASE_FILE).is_file() or bool(os.environ.get("GOLDSMITH_DATABASE_URL"))


def require_workspace(folder: str | Path | None) -> None:
    """Raise `InputError` unless the workspace exists."""
    if not is_workspace(folder):
        raise InputError("There is no workspace here.", "Name one with --workspace.", folder_named(folder))


class _OpenTransactions(threading.local):
    """These are the transactions that one thread has open."""

    writing: Tx | None = None
    shares_reads = False
    idle_read: Tx | None = None
    """While reads are shared, this is the snapshot that the last of them left for the next."""
    writes_made = 0

    def close_idle_read(self) -> None:
        if self.idle_read is not None:
            self.idle_read.close()
            self.idle_read = None


def _set_viewer(tx: Tx, viewer: Viewer | None) -> None:
    if viewer != tx.info[VIEWER]:
        tx.info[VIEWER] = viewer
        tx.held.clear()  # A row that is held would be found with no query, and so with no conditions.


class Workspace:
    """Opens a workspace, creating or upgrading it if need be. Share one between threads; open one in each process.

    `folder` defaults to GOLDSMITH_WORKSPACE, then ./goldsmith-workspace. The database is the SQLite file in that
    folder, unless `url` or GOLDSMITH_DATABASE_URL names a PostgreSQL database.
    """

    def __init__(self, folder: str | Path | None = None, url: str | None = None) -> None:
        self.folder = folder_named(folder).resolve()
        self.name = str(self.folder)
        """What messages call it."""
        self.url = os.environ.get("GOLDSMITH_DATABASE_URL", "") if url is None else url
        self.clock: Callable[[], datetime] = lambda: datetime.now(UTC)
        self.viewer: Viewer | None = None
        self._open = _OpenTransactions()
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            problem = f"A workspace can't be made here: {error.strerror}."
            raise InputError(problem, "Name another folder with --workspace.", self.folder) from None
        self.engine = database.connect(self.url or self.folder / DATABASE_FILE)
        self._writer = self.engine.execution_options(writes=True)
        remove_abandoned(self.folder)
        place = database.place_of(self.engine)
        try:
            self.created = database.upgrade(self.engine, place)
        except DBAPIError as error:
            fix = "Check the URL, and that the server is running."
            if not self.url:
                fix = "Restore a backup into a new folder, with `goldsmith restore FILE --workspace FOLDER`."
            reason = str(error.orig).strip().splitlines()[0]
            raise InputError(f"The database can't be opened: {reason}.", fix, place) from None

    def as_seen_by(self, person: "Person") -> Self:
        """Return this workspace without the domains in which the person has no role. An admin has one in all."""
        domains = frozenset() if person.disabled else frozenset(domain for _, domain in person.grants)
        return self._with_viewer(None if EVERY_DOMAIN in domains else Viewer(person.name, domains))

    def whole(self) -> Self:
        """Return this workspace with every domain, for a service that must know whether a name is taken."""
        return self._with_viewer(None)

    def shows(self, domain: str) -> bool:
        """Return whether a domain may be seen. Only what does not come from the database needs to ask."""
        return self.viewer is None or domain in self.viewer.domains

    def _with_viewer(self, viewer: Viewer | None) -> Self:
        if viewer == self.viewer:
            return self
        seen = copy(self)
        seen.viewer = viewer
        return seen

    def __eq__(self, other: object) -> bool:
        """Workspaces that show the same are equal, so that one can be the key of a cache."""
        return isinstance(other, Workspace) and (self.engine, self.viewer) == (other.engine, other.viewer)

    def __hash__(self) -> int:
        return hash((self.engine, self.viewer))

    def read(self) -> AbstractContextManager[Tx]:
        """One snapshot. It never waits for a writer."""
        if self._open.writing is not None:
            return self._within(self._open.writing)
        return self._read()

    def write(self) -> AbstractContextManager[Tx]:
        """Commits at the end, or changes nothing. Services called inside it share the transaction."""
        if self._open.writing is not None:
            return self._within(self._open.writing)
        return self._write()

    @contextmanager
    def sharing_reads(self) -> Iterator[None]:
        """Have this thread's reads share one snapshot, so that what many services ask is looked up once.

        The thread always sees its own writes, since each ends the snapshot. It may not see anyone else's until the
        block ends, so it must not wait for one there.
        """
        shared_before, self._open.shares_reads = self._open.shares_reads, True
        try:
            yield
        finally:
            self._open.shares_reads = shared_before
            self._open.close_idle_read()

    @contextmanager
    def _within(self, outer: Tx) -> Iterator[Tx]:
        outer_viewer = outer.info[VIEWER]
        _set_viewer(outer, self.viewer)
        try:
            yield outer
        finally:
            _set_viewer(outer, outer_viewer)

    @contextmanager
    def _read(self) -> Iterator[Tx]:
        opened = self._open
        if opened.idle_read is not None and opened.idle_read.info[VIEWER] != self.viewer:
            opened.close_idle_read()  # It holds rows that this viewer may not see.
        tx, opened.idle_read = opened.idle_read or self._begin(self.engine), None
        writes_before = opened.writes_made
        try:
            yield tx
        except BaseException:
            tx.close()
            raise
        if opened.shares_reads and opened.writes_made == writes_before and opened.idle_read is None:
            opened.idle_read = tx
        else:
            tx.close()

    @contextmanager
    def _write(self) -> Iterator[Tx]:
        self._open.close_idle_read()
        self._open.writes_made += 1
        with self._begin(self._writer) as tx:
            self._open.writing, began = tx, time.monotonic()
            try:
                yield tx
                tx.commit()
            finally:
                self._open.writing = None
        if not self.url:
            database.pause_after_long_write(time.monotonic() - began)

    def _begin(self, engine: Engine) -> Tx:
        tx = Tx(engine, expire_on_commit=False, info={VIEWER: self.viewer})
        tx.connection()  # Takes the lock, so that `now` follows the order of commits.
        tx.now = self.clock()
        if engine is not self._writer:
            tx.answers = {}
        return tx

    def close(self) -> None:
        self.engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
