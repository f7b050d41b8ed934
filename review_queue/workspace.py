"""A workspace: a folder, and the database that holds everything."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from sqlalchemy.exc import DBAPIError

from basics.errors import InputError
from review_queue.store import database
from review_queue.store.database import Tx
from review_queue.store.scratch_folders import remove_abandoned

DEFAULT_FOLDER = "goldsmith-workspace"


def folder_named(folder: str | Path | None) -> Path:
    return Path(os.path.expanduser(folder or os.environ.get("GOLDSMITH_WORKSPACE") or DEFAULT_FOLDER))


class Workspace:
    """Opens a workspace, creating or upgrading it if need be. Share one between threads; open one in each process.

    `folder` defaults to GOLDSMITH_WORKSPACE, then ./goldsmith-workspace. The database is the SQLite file in that
    folder, unless `url` or GOLDSMITH_DATABASE_URL names a PostgreSQL database.
    """

    def __init__(self, folder: str | Path | None = None, url: str | None = None) -> None:
        self.folder = folder_named(folder).resolve()
        self.url = os.environ.get("GOLDSMITH_DATABASE_URL", "") if url is None else url
        self.clock: Callable[[], datetime] = lambda: datetime.now(UTC)
        self._open = threading.local()
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            problem = f"A workspace can't be made here: {error.strerror}."
            raise InputError(problem, "Name another folder with --workspace.", self.folder) from None
        self.engine = database.connect(self.url or self.folder / "goldsmith.db")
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

    def read(self) -> AbstractContextManager[Tx]:
        """One snapshot. It never waits for a writer."""
        return self._transaction(writes=False)

    def write(self) -> AbstractContextManager[Tx]:
        """Commits at the end, or changes nothing. Services called inside it share the transaction."""
        return self._transaction(writes=True)

    @contextmanager
    def _transaction(self, writes: bool) -> Iterator[Tx]:
        if (outer := getattr(self._open, "tx", None)) is not None:
            yield outer
            return
        with Tx(self._writer if writes else self.engine, expire_on_commit=False) as tx:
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
