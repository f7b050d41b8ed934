"""The database: connecting, one writer at a time, and upgrading the schema."""

import sqlite3
import time
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar, cast

from sqlalchemy import Connection, Engine, create_engine, event, func, inspect, make_url
from sqlalchemy.exc import ArgumentError
from sqlmodel import Session, select
from sqlmodel.sql.expression import SelectOfScalar

from basics.errors import GoldsmithError, InputError
from review_queue import migrations
from review_queue.errors import Missing

WAIT_SECONDS = 120
_RETRY_SECONDS = 0.01
_WRITE_LOCK = 0x601D5317
Row = TypeVar("Row")


class Tx(Session):
    """One transaction, and the moment at which it began."""

    now: datetime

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


def connect(url: str | Path) -> Engine:
    """A path is a SQLite file.

    On both databases a writer holds one lock for its whole transaction and a reader sees one snapshot. So a service
    can read, decide and write with no race and no deadlock, and behaves alike on the two.
    """
    if isinstance(url, Path):
        engine = create_engine(make_url("sqlite://").set(database=str(url)), max_overflow=-1)
        event.listen(engine, "connect", _set_up_sqlite)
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
    event.listen(engine, "begin", _begin_postgresql)
    return engine


def _set_up_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None
    for pragma in (f"busy_timeout={WAIT_SECONDS * 1000}", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
    # Changing the journal mode does not wait for the lock, and several processes may be opening a new file.
    _insist(connection, "PRAGMA journal_mode=WAL")


def _begin_sqlite(connection: Connection) -> None:
    if not connection.get_execution_options().get("writes"):
        connection.exec_driver_sql("BEGIN")
        return
    # SQLite's own waiting tries ten times a second, too seldom to slip in between the batches of a long import.
    raw = cast(sqlite3.Connection, connection.connection.driver_connection)
    raw.execute("PRAGMA busy_timeout=0")
    try:
        _insist(raw, "BEGIN IMMEDIATE")
    finally:
        raw.execute(f"PRAGMA busy_timeout={WAIT_SECONDS * 1000}")


def _insist(connection: sqlite3.Connection, statement: str) -> None:
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            connection.execute(statement)
            return
        except sqlite3.OperationalError as error:
            if "locked" not in str(error):
                raise
            if time.monotonic() > deadline:
                raise GoldsmithError("Something else is keeping the workspace busy. Try again in a moment.") from None
            time.sleep(_RETRY_SECONDS)


def give_way(held: float) -> None:
    """After a long write, pauses so that those who wait get a turn: SQLite keeps no queue."""
    if held > 10 * _RETRY_SECONDS:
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
