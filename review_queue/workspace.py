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
        self._open = threading.local()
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
        return self._transaction(writes=False)

    def write(self) -> AbstractContextManager[Tx]:
        """Commits at the end, or changes nothing. Services called inside it share the transaction."""
        return self._transaction(writes=True)

    @contextmanager
    def _transaction(self, writes: bool) -> Iterator[Tx]:
        if (outer := getattr(self._open, "tx", None)) is not None:
            outer_viewer, outer.info[VIEWER] = outer.info[VIEWER], self.viewer
            try:
                yield outer
            finally:
                outer.info[VIEWER] = outer_viewer
            return
        with Tx(self._writer if writes else self.engine, expire_on_commit=False, info={VIEWER: self.viewer}) as tx:
            tx.connection()  # Takes the lock, so that `now` follows the order of commits.
            tx.now = self.clock()
            if not writes:
                yield tx
                return
            self._open.tx, began = tx, time.monotonic()
            try:
                yield tx
                tx.commit()
            finally:
                self._open.tx = None
        if not self.url:
            database.pause_after_long_write(time.monotonic() - began)

    def close(self) -> None:
        self.engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
