"""Backing up and restoring, while the workspace is in use.

A backup is one SQLite file, whichever database it came from, so it restores into either, and an old one is upgraded
by the same migrations as a workspace.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine, func, inspect, select
from sqlalchemy.exc import DBAPIError
from sqlmodel import SQLModel

from basics.errors import InputError
from review_queue.people.roles import OPERATOR
from review_queue.store import database
from review_queue.store.disk_errors import DiskError
from review_queue.store.events import record
from review_queue.store.scratch_folders import scratch_folder
from review_queue.tables import AccountRow, DomainDraftRow, DomainVersionRow, TaskRow, TokenRow
from review_queue.workspace import DATABASE_FILE, Workspace

_FIX = "Name a file that `goldsmith backup` wrote."
_TABLES_OF_EVERY_BACKUP = {"alembic_version", "blobs", "checks", "domains", "events", "revisions", "tasks"}
_JOURNAL_MODE_IN_HEADER = slice(18, 20)
_NO_WRITE_AHEAD_LOG = b"\1\1"


def back_up(workspace: Workspace, file: Path) -> int:
    """Write one snapshot, whole or not at all, without making anyone wait. Return its number of tasks."""
    try:
        require_free(workspace, file)
        with scratch_folder(file.parent) as scratch:
            copy = scratch / "backup"
            tasks = write_snapshot(workspace, copy)
            copy.chmod(0o600)
            os.replace(copy, file)
    except OSError as error:
        raise InputError(f"The backup can't be written ({error.strerror}).", "Name another place.", file) from None
    except (DBAPIError, DiskError, sqlite3.Error) as error:
        if isinstance(error, DiskError) and error.file == database.place_of(workspace.engine):
            raise
        reason = getattr(error, "problem", None) or f"{getattr(error, 'orig', error)}."
        raise InputError(f"No backup was written. {reason}", "Name a place that has room.", file) from None
    return tasks


@contextmanager
def opened_for_backup(folder: Path | None, file: Path) -> Iterator[Workspace]:
    """Open a workspace to back it up into `file`.

    One that can't be opened where it is, such as a read-only one that needs an upgrade, is opened from a copy.
    """
    with ExitStack() as stack:
        try:
            workspace = Workspace(folder)
        except DiskError as error:
            original = Path(error.file)
            if not original.is_file():
                raise
            try:
                scratch = stack.enter_context(scratch_folder(file.parent))
                for part in (original, Path(f"{original}-wal")):
                    if part.exists():
                        shutil.copyfile(part, scratch / part.name)
            except OSError:
                raise error from None
            workspace = Workspace(scratch)
            workspace.folder = original.parent
        yield stack.enter_context(workspace)


def restore(workspace: Workspace, file: Path) -> tuple[int, Path | None]:
    """Replace everything in one transaction, and sign everyone out.

    Return the number of tasks, and where what was replaced has been backed up, if there was anything.
    """
    with ExitStack() as stack:
        try:
            original = stack.enter_context(file.open("rb"))
        except OSError as error:
            raise InputError(f"The file can't be read ({error.strerror}).", _FIX, file) from None
        try:
            # An old backup is upgraded before it is read, and that must not change the user's file.
            copy = stack.enter_context(scratch_folder(workspace.folder)) / "backup"
            with copy.open("wb") as stream:
                shutil.copyfileobj(original, stream)
        except OSError as error:
            problem = f"Nothing was restored, because the workspace's folder can't be written ({error.strerror})."
            raise InputError(
                problem, "Name a writable one that has room, with --workspace.", workspace.folder
            ) from None
        engine = database.connect(copy)
        stack.callback(engine.dispose)
        try:
            return _restore_from(engine, workspace, file)
        except DiskError as error:
            raise DiskError(f"Nothing was restored. {error.problem}", error.fix, workspace.folder) from None


def _restore_from(engine: Engine, workspace: Workspace, file: Path) -> tuple[int, Path | None]:
    if not _is_sound_backup(engine):
        raise InputError("This is not a backup, or it is damaged.", _FIX, file)
    database.upgrade(engine, str(file))
    kept = None
    with engine.connect() as source, workspace.write() as tx:
        target = tx.connection()
        if _holds_work(target):
            kept = workspace.folder / f"before-restore-{tx.now:%Y%m%d-%H%M%S-%f}.backup"
            back_up(workspace, kept)
        tasks = _replace(source, target)
        record(tx, OPERATOR, "restored from a backup", file=file.name)
    return tasks, kept


def _is_sound_backup(engine: Engine) -> bool:
    try:
        with engine.connect() as source:
            is_sound = source.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
            return is_sound and set(inspect(source).get_table_names()) >= _TABLES_OF_EVERY_BACKUP
    except DBAPIError:
        return False


def write_snapshot(workspace: Workspace, file: Path) -> int:
    """Copy a workspace into a new SQLite file, and return its number of tasks."""
    engine = database.connect(file)
    try:
        database.upgrade(engine, str(file))
        with workspace.read() as tx, engine.execution_options(writes=True).begin() as target:
            tasks = _copy(tx.connection(), target)
    finally:
        engine.dispose()
    with closing(sqlite3.connect(file)) as finished:
        finished.execute("PRAGMA journal_mode=DELETE")  # One file, and told from a live database by its header.
    return tasks


def require_free(workspace: Workspace, file: Path) -> None:
    """Raise unless `file` is new, empty or an older backup."""
    is_part_of_the_database = file.resolve().parent / file.name.split("-")[0] == workspace.folder / DATABASE_FILE
    is_taken = file.exists() and not (file.is_file() and file.stat().st_size == 0)
    if is_part_of_the_database or (is_taken and not _is_backup(file)):
        problem = "A backup would overwrite something that is not a backup."
        raise InputError(problem, "Name a new file, such as monday.backup.", file)
    with workspace.read() as tx:
        if is_taken and not _holds_work(tx.connection()):
            problem = f"The workspace {workspace.folder} is empty, so it would wipe out this older backup."
            raise InputError(problem, "Name the right one with --workspace, or name a new file.", file)


def _holds_work(connection: Connection) -> bool:
    tables = (TaskRow, AccountRow, DomainDraftRow, DomainVersionRow)
    return any(connection.scalar(select(func.count()).select_from(table)) for table in tables)


def _is_backup(file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as stream:
        header = stream.read(_JOURNAL_MODE_IN_HEADER.stop)
    if header[_JOURNAL_MODE_IN_HEADER] != _NO_WRITE_AHEAD_LOG:  # A workspace's own database has such a log.
        return False
    try:
        with closing(sqlite3.connect(f"{file.resolve().as_uri()}?immutable=1", uri=True)) as connection:
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    except sqlite3.Error:
        return False
    return tables >= _TABLES_OF_EVERY_BACKUP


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
