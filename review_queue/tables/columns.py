"""Column types that behave alike on SQLite and PostgreSQL."""

import json
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import DateTime, Dialect, Text, TypeDecorator
from sqlmodel import Field


class _Text(TypeDecorator[str]):
    """PostgreSQL stores no NUL, and neither database half a surrogate pair."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "\ufffd").encode(errors="replace").decode()


class _Json(TypeDecorator[Any]):
    """Text rather than the databases' JSON types, so that key order and every number come back as they were."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> str:
        return json.dumps(value, separators=(",", ":"))

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return None if value is None else json.loads(value)


class _Moment(TypeDecorator[datetime]):
    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def serial() -> Any:
    return Field(default=None, primary_key=True)


def text(**options: Any) -> Any:
    return Field(default="", sa_type=_Text, **options)


def document() -> Any:
    """Assign a new value to change it: edits in place are not noticed."""
    return Field(default=None, sa_type=_Json, nullable=False)


def moment() -> Any:
    return Field(default=None, sa_type=_Moment)


def link(table: str, **options: Any) -> Any:
    return Field(default=None, foreign_key=f"{table}.id", index=not options.get("primary_key"), **options)
