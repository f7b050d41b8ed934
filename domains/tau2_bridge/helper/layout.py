"""From a τ² database, which may have any shape, to Goldsmith's tables of records and back.

Each collection of records in the database becomes a table. What is left goes into one more table, `agent_data` or
`customer_data`, with a record for each top-level field. τ² counts the order of a list, so a list whose records are
not in the order of their ids has that order noted there too. Nothing is lost: `nested` undoes `flattened`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

Tables: TypeAlias = dict[str, dict[str, Any]]

VALUE = "_value"
"""A value that is not a record is kept as the only field of one, under this name."""


@dataclass(frozen=True)
class Collection:
    """A collection is a dict or a list of records inside a database, and the table that stands for it."""

    table: str
    path: Sequence[str]
    is_list: bool = False
    id_field: str = ""
    """A list's records are known by this field, or without one by their position from 1."""

    @property
    def order_id(self) -> str:
        """Return the id of the record that notes a list's order."""
        return f"order of {self.table}"


@dataclass(frozen=True)
class Layout:
    """A layout says how one database is spread over tables."""

    rest: str
    """This table holds whatever is in no collection."""
    collections: Sequence[Collection]

    @classmethod
    def from_json(cls, value: Mapping[str, Any]) -> "Layout":
        """Return the layout of which `dataclasses.asdict` made this value."""
        return cls(value["rest"], [Collection(**collection) for collection in value["collections"]])

    def flattened(self, database: Mapping[str, Any]) -> Tables:
        """Return the tables of a database. They share their records with it."""
        tables: Tables = {}
        rest = dict(database)
        for collection in self.collections:
            entries = _take(rest, collection.path, list if collection.is_list else dict)
            if collection.is_list:
                entries = _by_id(entries, collection.id_field)
                if list(entries) != _in_id_order(entries):
                    rest[collection.order_id] = list(entries)
            tables[collection.table] = {id: _as_record(entry) for id, entry in entries.items()}
        tables[self.rest] = {field: _as_record(value) for field, value in rest.items()}
        return tables

    def nested(self, tables: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
        """Return the database that these tables stand for."""
        database = {field: _as_value(record) for field, record in tables.get(self.rest, {}).items()}
        for collection in self.collections:
            entries: Any = {id: _as_value(record) for id, record in tables.get(collection.table, {}).items()}
            if collection.is_list:
                order = dict.fromkeys([*database.pop(collection.order_id, ()), *_in_id_order(entries)])
                entries = [entries[id] for id in order if id in entries]
            _put(database, collection.path, entries)
        return database


def _take(holder: dict[str, Any], path: Sequence[str], kind: type) -> Any:
    """Remove the collection at a path and return it. Anything else there, such as a null, stays."""
    first, *below = path
    if below and isinstance(holder.get(first), dict):
        holder[first] = dict(holder[first])
        return _take(holder[first], below, kind)
    if not below and isinstance(holder.get(first), kind):
        return holder.pop(first)
    return kind()


def _put(holder: dict[str, Any], path: Sequence[str], entries: Any) -> None:
    first, *below = path
    if not entries and first in holder and holder[first] is None:
        return
    if below:
        holder[first] = dict(holder.get(first) or {})
        _put(holder[first], below, entries)
    else:
        holder[first] = entries


def _by_id(entries: list[Any], id_field: str) -> dict[str, Any]:
    by_id: dict[str, Any] = {}
    for position, entry in enumerate(entries, 1):
        id = str(position)
        if id_field and isinstance(entry, dict) and entry.get(id_field) is not None:
            id = str(entry[id_field])
        while id in by_id:
            id += f" ({position})"
        by_id[id] = entry
    return by_id


def _in_id_order(entries: Mapping[str, Any]) -> list[str]:
    # Shorter ids come first, so that 9 is before 10.
    return sorted(entries, key=lambda id: (len(id), id))


def _as_record(value: Any) -> dict[str, Any]:
    if isinstance(value, dict) and list(value) != [VALUE]:
        return value
    return {VALUE: value}


def _as_value(record: Mapping[str, Any]) -> Any:
    return record[VALUE] if list(record) == [VALUE] else record
