"""Backing up and restoring, while the workspace is in use.

A backup is one SQLite file, whichever database it came from, so it restores into either, and an old one is upgraded
by the same migrations as a workspace.
"""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, func, select
from sqlalchemy.exc import DBAPIError
from sqlmodel import SQLModel

from basics.errors import InputError
from review_queue.people.roles import OPERATOR
from review_queue.store import database
from review_queue.store.events import record
from review_queue.tables import AccountRow, TaskRow, TokenRow
from review_queue.workspace import Workspace

_FIX = "Name a file that `goldsmith backup` wrote."


def back_up(workspace: Workspace, file: Path) -> int:
    """Writes one snapshot, whole or not at all, without making anyone wait. Returns its number of tasks."""
    try:
        if not _is_free(file) or file.resolve().parent / file.name.split("-")[0] == workspace.folder / "goldsmith.db":
            problem = "A backup would overwrite something that is not a backup."
            raise InputError(problem, "Name a new file, such as monday.backup.", file)
        with workspace.read() as tx:
            if file.exists() and file.stat().st_size and not _holds_work(tx.connection()):
                problem = f"The workspace {workspace.folder} is empty, so it would wipe out this older backup."
                raise InputError(problem, "Name the right one with --workspace, or name a new file.", file)
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".goldsmith-") as scratch:
            copy = Path(scratch, "backup")
            engine = database.connect(copy)
            try:
                database.upgrade(engine, str(file))
                with workspace.read() as tx, engine.execution_options(writes=True).begin() as target:
                    tasks = _copy(tx.connection(), target)
            finally:
                engine.dispose()
            with closing(sqlite3.connect(copy)) as finished:
                finished.execute("PRAGMA journal_mode=DELETE")  # One file, and told from a live database by its header.
            copy.chmod(0o600)
            os.replace(copy, file)
    except OSError as error:
        raise InputError(f"The backup can't be written ({error.strerror}).", "Name another place.", file) from None
    except DBAPIError as error:
        raise InputError(f"The backup failed ({error.orig}).", "Check that the disk has room.", file) from None
    return tasks


def restore(workspace: Workspace, file: Path) -> tuple[int, Path | None]:
    """Replaces everything in one transaction, and signs everyone out.

    Returns the number of tasks, and where what was replaced has been backed up, if there was anything.
    """
    with tempfile.TemporaryDirectory(dir=workspace.folder) as scratch:
        try:
            engine = database.connect(Path(shutil.copyfile(file, Path(scratch, "backup"))))
        except OSError as error:
            raise InputError(f"The file can't be read ({error.strerror}).", _FIX, file) from None
        try:
            try:
                with engine.connect() as source:
                    sound = source.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
                    sound = sound and database.schema_version(source) is not None
            except DBAPIError:
                sound = False
            if not sound:
                raise InputError("This is not a backup, or it is damaged.", _FIX, file)
            database.upgrade(engine, str(file))
            with engine.connect() as source, workspace.write() as tx:
                target, kept = tx.connection(), None
                if _holds_work(target):
                    kept = workspace.folder / f"before-restore-{tx.now:%Y%m%d-%H%M%S-%f}.backup"
                    back_up(workspace, kept)
                tasks = _replace(source, target)
                record(tx, OPERATOR, "restored from a backup", file=file.name)
            return tasks, kept
        finally:
            engine.dispose()


def _holds_work(connection: Connection) -> bool:
    return any(connection.scalar(select(func.count()).select_from(table)) for table in (TaskRow, AccountRow))


def _is_free(file: Path) -> bool:
    """Nothing is there, or an empty file, or an older backup."""
    if not file.is_file():
        return not file.exists()
    with file.open("rb") as stream:
        header = stream.read(20)
    return not header or (header.startswith(b"SQLite format 3") and header.endswith(b"\1\1"))


def _copy(source: Connection, target: Connection) -> int:
    for table in SQLModel.metadata.sorted_tables:
        if table.name != TokenRow.__tablename__:
            query = select(table).execution_options(yield_per=1 if table.name == "blobs" else 1000)
            for rows in source.execute(query).mappings().partitions():
                target.execute(table.insert(), [dict(row) for row in rows])
    return target.execute(select(func.count()).select_from(TaskRow)).scalar_one()


def _replace(source: Connection, target: Connection) -> int:
    """Lifts the append-only guard for this transaction alone. Rows are deleted, not truncated, for readers' sake."""
    tables, run = SQLModel.metadata.sorted_tables, target.exec_driver_sql
    if target.dialect.name == "sqlite":
        guards = run("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").all()
        before, after = [f"DROP TRIGGER {name}" for name, _ in guards], [sql for _, sql in guards]
    else:
        before = [f"ALTER TABLE {table.name} DISABLE TRIGGER USER" for table in tables]
        after = [f"ALTER TABLE {table.name} ENABLE TRIGGER USER" for table in tables]
        # A sequence is never set back: that could not be undone if the restore failed.
        after += [
            f"SELECT setval(s, greatest(nextval(s), (SELECT max(id) FROM {table.name}))) "
            f"FROM pg_get_serial_sequence('{table.name}', 'id') s"
            for table in tables
            if "id" in table.columns
        ]
    for statement in before:
        run(statement)
    for table in reversed(tables):
        target.execute(table.delete())
    tasks = _copy(source, target)
    for statement in after:
        run(statement)
    return tasks
