"""Temporary folders for copies of the database. One that a killed command left is removed by the next.

A folder's owner holds a lock on a file in it, which the system releases however the owner ends. SQLite takes the
lock, since it can on every system.
"""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

_PREFIX = ".goldsmith-scratch-"
_LOCK = "lock"
_IN_USE = "in-use"
"""This file is made once the lock is held, so that nobody removes a folder in the moment before."""


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Provide a private folder inside `parent`, and remove it afterwards."""
    remove_abandoned(parent)
    with tempfile.TemporaryDirectory(dir=parent, prefix=_PREFIX, ignore_cleanup_errors=True) as name:
        folder = Path(name)
        with closing(_lock(folder)):
            (folder / _IN_USE).touch()
            yield folder


def remove_abandoned(parent: Path) -> None:
    """Remove the scratch folders inside `parent` whose owners have ended."""
    for marker in list(parent.glob(f"{_PREFIX}*/{_IN_USE}")):
        with suppress(OSError):
            _lock(marker.parent).close()
            shutil.rmtree(marker.parent)


def _lock(folder: Path) -> sqlite3.Connection:
    try:
        connection = sqlite3.connect(folder / _LOCK, timeout=0, isolation_level=None)
        connection.execute("PRAGMA journal_mode=OFF")  # The lock then needs no room on the disk.
        connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        raise OSError(0, str(error)) from None
    return connection
