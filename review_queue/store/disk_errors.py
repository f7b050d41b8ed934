"""Telling a full or read-only disk from a damaged database, by the driver's error codes."""

import sqlite3
from os import PathLike

from basics.errors import InputError

_PRIMARY_CODE = 0xFF
"""SQLite's extended codes keep the primary one in their lowest byte."""
_POSTGRESQL_DISK_FULL = "53100"
_POSTGRESQL_READ_ONLY = "25006"


class DiskError(InputError):
    """The database can't be written where it is. Nothing is wrong with what it holds."""


def sqlite_code(error: BaseException | None) -> int:
    """Return the primary result code of an error of SQLite's, such as `sqlite3.SQLITE_BUSY`, or else 0."""
    return getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE


def disk_error(error: BaseException, place: str | PathLike[str]) -> DiskError | None:
    """Return the error to show in place of a driver's, if the disk is to blame for it."""
    code = sqlite_code(error)
    sqlstate = getattr(error, "sqlstate", None)
    if code == sqlite3.SQLITE_FULL or sqlstate == _POSTGRESQL_DISK_FULL:
        problem, fix = "The disk is full.", "Free some space, and try again."
    elif code == sqlite3.SQLITE_READONLY or sqlstate == _POSTGRESQL_READ_ONLY:
        problem, fix = "The database is read-only.", "Allow writing to it and its folder, or work on a copy."
    elif code == sqlite3.SQLITE_CANTOPEN:
        problem = "The database's files can't be opened or made."
        fix = "Check that you may write to its folder, and that the disk has room."
    elif code == sqlite3.SQLITE_IOERR:
        problem, fix = "The disk could not be read or written.", "Check that it has room, and try again."
    else:
        return None
    return DiskError(f"{problem} What was saved before is safe.", fix, place)
