"""The database: connecting, one writer at a time, and upgrading the schema."""

import sqlite3
import time
from collections import deque
from collections.abc import Callable, Hashable
from datetime import datetime
from functools import cached_property, wraps
from pathlib import Path
from typing import Any, TypeVar, cast

from sqlalchemy import Connection, Engine, create_engine, event, func, inspect, make_url
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import ArgumentError
from sqlalchemy.pool import ConnectionPoolEntry
from sqlmodel import Session, select
from sqlmodel.sql.expression import SelectOfScalar

from basics.errors import GoldsmithError, InputError
from review_queue import migrations
from review_queue.errors import Missing
from review_queue.store.disk_errors import DiskError, disk_error, sqlite_code

WAIT_SECONDS = 120
_RETRY_SECONDS = 0.01
_LONG_WRITE_SECONDS = 0.1
_ROWS_HELD = 32
_PREPARED = 512
"""A connection keeps this many statements prepared. The pages use more than the 128 that it would."""
_WRITE_LOCK = 0x601D5317
Row = TypeVar("Row")
LookUp = TypeVar("LookUp", bound=Callable[..., object])


class Tx(Session):
    """One transaction, and the moment at which it began."""

    now: datetime
    answers: dict[Hashable, Any] | None = None
    """A transaction that only reads keeps here what `once_a_snapshot` has looked up."""

    @cached_property
    def held(self) -> deque[object]:
        """A session forgets a row that nobody holds, and fetches it anew. So this holds the last few."""
        return deque(maxlen=_ROWS_HELD)

    def get(self, entity: type[Row], ident: Any, **options: Any) -> Row | None:  # type: ignore[override]
        row = super().get(entity, ident, **options)
        self.held.append(row)
        return row

    def row(self, table: type[Row], key: object, noun: str) -> Row:
        if (row := self.get(table, key)) is None:
            raise Missing(f"There is no {noun} {key}.")
        return row

    def added(self, row: Row) -> Row:
        """The row, stored and with its id."""
        self.add(row)
        self.flush()
        return row

    def count(self, query: SelectOfScalar[Any]) -> int:
        return self.exec(select(func.count()).select_from(query.subquery())).one()


def once_a_snapshot(look_up: LookUp) -> LookUp:
    """Have a look-up run once in a transaction that only reads, where its answer can't change.

    It must take the transaction and then only hashable arguments, by position.
    """

    @wraps(look_up)
    def remembering(tx: Tx, *arguments: Hashable) -> object:
        if tx.answers is None:
            return look_up(tx, *arguments)
        key = (look_up, *arguments)
        if key not in tx.answers:
            tx.answers[key] = look_up(tx, *arguments)
        return tx.answers[key]

    return cast(LookUp, remembering)


def connect(url: str | Path) -> Engine:
    """A path is a SQLite file.

    On both databases a writer holds one lock for its whole transaction and a reader sees one snapshot. So a service
    can read, decide and write with no race and no deadlock, and behaves alike on the two.
    """
    if isinstance(url, Path):
        address = make_url("sqlite://").set(database=str(url))
        # The connection that was used last has the statements prepared and the pages in its cache.
        engine = create_engine(address, creator=lambda: _open_sqlite(url), max_overflow=-1, pool_use_lifo=True)
        event.listen(engine, "handle_error", _explain_disk_error)
        event.listen(engine, "checkin", _discard_if_read_only)
        event.listen(engine, "begin", _begin_sqlite)
        return engine
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        parsed = None
    if parsed is None or parsed.get_backend_name() not in ("postgres", "postgresql"):
        raise InputError("The database URL is not PostgreSQL's.", "Write it as postgresql://user@host/database.")
    try:
        engine = create_engine(parsed.set(drivername="postgresql+psycopg"), pool_pre_ping=True, max_overflow=20)
    except ImportError:
        raise InputError("PostgreSQL's driver is not installed.", "Install Goldsmith's `postgres` extra.") from None
    event.listen(engine, "handle_error", _explain_disk_error)
    event.listen(engine, "begin", _begin_postgresql)
    return engine


def place_of(engine: Engine) -> str:
    """Return how messages name a database: by its file, or by its URL without the password."""
    if engine.dialect.name == "sqlite":
        return str(engine.url.database)
    return engine.url.set(query={}).render_as_string()


def _explain_disk_error(context: ExceptionContext) -> DiskError | None:
    return disk_error(context.original_exception, place_of(context.engine) if context.engine else "")


class _ReadOnlyConnection(sqlite3.Connection):
    why: DiskError


def _open_sqlite(file: Path) -> sqlite3.Connection:
    """Even to read, SQLite makes files beside the database. Where it can't, the database is opened without them."""
    connection = None
    try:
        connection = sqlite3.connect(file, isolation_level=None, check_same_thread=False, cached_statements=_PREPARED)
        _set_up_sqlite(connection)
        return connection
    except sqlite3.Error as error:
        if connection:
            connection.close()
        why = disk_error(error, file)
        if why is None:
            raise
    log = Path(f"{file}-wal")
    has_tables = file.is_file() and file.stat().st_size > 0
    if not has_tables or (log.exists() and log.stat().st_size > 0):  # The latest work may be only in the log.
        raise why
    address = f"{file.resolve().as_uri()}?immutable=1"
    read_only = sqlite3.connect(
        address, uri=True, isolation_level=None, check_same_thread=False, factory=_ReadOnlyConnection
    )
    read_only.why = why
    return read_only


def _discard_if_read_only(connection: object, entry: ConnectionPoolEntry) -> None:
    """Such a connection would never see a later change, and the disk may have room again by the next transaction."""
    if isinstance(connection, _ReadOnlyConnection):
        entry.invalidate()


def _set_up_sqlite(connection: sqlite3.Connection) -> None:
    for pragma in (f"busy_timeout={WAIT_SECONDS * 1000}", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
    # Changing the journal mode does not wait for the lock, and several processes may be opening a new file.
    _execute_when_unlocked(connection, "PRAGMA journal_mode=WAL")


def _begin_sqlite(connection: Connection) -> None:
    if not connection.get_execution_options().get("writes"):
        connection.exec_driver_sql("BEGIN")
        return
    # SQLite's own waiting tries ten times a second, too seldom to slip in between the batches of a long import.
    raw = cast(sqlite3.Connection, connection.connection.driver_connection)
    if isinstance(raw, _ReadOnlyConnection):
        raise raw.why
    raw.execute("PRAGMA busy_timeout=0")
    try:
        _execute_when_unlocked(raw, "BEGIN IMMEDIATE")
    except sqlite3.Error as error:
        raise disk_error(error, place_of(connection.engine)) or error from None
    finally:
        raw.execute(f"PRAGMA busy_timeout={WAIT_SECONDS * 1000}")


def _execute_when_unlocked(connection: sqlite3.Connection, statement: str) -> None:
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            connection.execute(statement)
            return
        except sqlite3.OperationalError as error:
            if sqlite_code(error) not in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                raise
            if time.monotonic() > deadline:
                raise GoldsmithError("Something else is keeping the workspace busy. Try again in a moment.") from None
            time.sleep(_RETRY_SECONDS)


def pause_after_long_write(seconds: float) -> None:
    """Pause after a write that took long, so that waiting writers get a turn: SQLite keeps no queue."""
    if seconds > _LONG_WRITE_SECONDS:
        time.sleep(2 * _RETRY_SECONDS)


def _begin_postgresql(connection: Connection) -> None:
    if connection.get_execution_options().get("writes"):
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})")
    else:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")


def schema_version(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def upgrade(engine: Engine, place: str) -> bool:
    """Brings the schema up to date, all or nothing. True if the database was empty."""
    with engine.connect() as connection:
        if schema_version(connection) == migrations.HEAD:
            return False
    from alembic import command
    from alembic.config import Config
    from alembic.script import ScriptDirectory

    config = Config()
    config.set_main_option("script_location", str(Path(migrations.__file__).parent).replace("%", "%%"))
    with engine.execution_options(writes=True).begin() as connection:
        found = schema_version(connection)
        if found and found not in {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}:
            raise InputError("A newer Goldsmith wrote this.", "Upgrade Goldsmith to open it.", place)
        if not found and inspect(connection).get_table_names():
            raise InputError("This database holds tables that are not Goldsmith's.", "Use an empty one.", place)
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
    return found is None
