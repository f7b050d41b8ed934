"""State: one frozen base, loaded once, under a copy-on-write overlay of the records that calls have touched."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from itertools import product
from typing import Any, TypeAlias

from basics.values import Json, Record, at_path, freeze, thaw
from domains.kit.tool_errors import NotFound

Key: TypeAlias = tuple[str, str]
"""A record's table and id."""

Keys: TypeAlias = Callable[[Record], Iterable[Hashable]]
"""The keys under which an index files a record."""


class Base:
    """The base is a domain's data as loaded. It never changes, so every state and index can share it."""

    def __init__(self, data: Mapping[str, Mapping[str, Json]], now: datetime, nouns: Mapping[str, str]) -> None:
        self.tables: dict[str, Mapping[str, Record]] = {name: freeze(rows) for name, rows in data.items()}
        self.now = now
        self.nouns = {name: nouns.get(name) or name.removesuffix("s").replace("_", " ") for name in data}
        self._indexes: dict[tuple[str, Keys], dict[Hashable, list[str]]] = {}
        self._positions: dict[str, dict[str, int]] = {}

    def index(self, table: str, keys: Keys) -> Mapping[Hashable, list[str]]:
        """Return the ids of a table's records under each of their keys. An index is built on first use."""
        if (table, keys) not in self._indexes:
            index: dict[Hashable, list[str]] = {}
            for id, record in self.tables[table].items():
                for key in dict.fromkeys(keys(record)):
                    index.setdefault(key, []).append(id)
            self._indexes[table, keys] = index
        return self._indexes[table, keys]

    def positions(self, table: str) -> Mapping[str, int]:
        """Return the position of each id in its table."""
        if table not in self._positions:
            self._positions[table] = {id: position for position, id in enumerate(self.tables[table])}
        return self._positions[table]


@dataclass(frozen=True, slots=True, eq=False)
class State:
    """A state is the database at one moment: the base, under the records that changed. None marks a deleted one."""

    base: Base
    overlay: Mapping[Key, Record | None] = field(default_factory=dict)
    private_state: Any = None
    """This is whatever a domain keeps outside its tables. No comparison of states looks at it."""

    def record(self, table: str, id: str) -> Record | None:
        """Return a record, or None if there is none with this id."""
        key = (table, id)
        return self.overlay[key] if key in self.overlay else self.base.tables.get(table, {}).get(id)

    def with_records(self, records: Mapping[Key, Json]) -> "State":
        """Return a new state in which these records replace the present ones."""
        if not records:
            return self
        frozen = {key: freeze(record) for key, record in records.items()}
        return State(self.base, {**self.overlay, **frozen}, self.private_state)

    def data(self) -> dict[str, dict[str, Record]]:
        """Return the whole database. This costs its size, so use it for exports and not for comparing."""
        return {name: dict(Db(self)[name].items()) for name in self.base.tables}


class Db:
    """A `Db` is what tools, rules and choices see: `db.orders[order_id].status`, and the fixed clock as `db.now`.

    Edits stay here until `commit` makes a new state of them. `read` collects the records that were looked at.
    """

    def __init__(self, state: State) -> None:
        self.state = state
        self.now = state.base.now
        self.private_state = state.private_state
        self.edits: dict[Key, Record | None] = {}
        self.read: set[Key] = set()
        self.tables_scanned: set[str] = set()

    def __getitem__(self, table: str) -> "Table":
        if table not in self.state.base.tables:
            raise AttributeError(f"this domain has no table {table!r}")
        return Table(self, table)

    def __getattr__(self, table: str) -> "Table":
        return self[table]

    def note_listed(self, result: Json, key: str = "") -> None:
        """Count as read each record that a tool found by going through its table, and shows whole in its result."""
        if not self.tables_scanned:
            return
        if isinstance(result, list):
            for entry in result:
                self.note_listed(entry)
        elif isinstance(result, dict):
            ids = [key, *(value for value in result.values() if isinstance(value, str))]
            for table, id in product(self.tables_scanned, ids):
                record = self.state.record(table, id)
                if record and record.items() <= result.items():
                    self.read.add((table, id))
            for name, part in result.items():
                self.note_listed(part, name)

    def commit(self) -> State:
        """Return the state with the edits made."""
        if self.private_state is not self.state.private_state:
            return State(self.state.base, self.state.overlay, self.private_state).with_records(self.edits)
        return self.state.with_records(self.edits)


class Table:
    """A table of a `Db` gives read-only records. `edit`, `add` and `delete` make changes."""

    __slots__ = ("_db", "name")

    def __init__(self, db: Db, name: str) -> None:
        self._db, self.name = db, name

    def _peek(self, id: object) -> Record | None:
        if not isinstance(id, str):
            return None
        edits = self._db.edits
        return edits[self.name, id] if (self.name, id) in edits else self._db.state.record(self.name, id)

    def _touched(self) -> list[str]:
        return list(dict.fromkeys(id for t, id in (*self._db.state.overlay, *self._db.edits) if t == self.name))

    def get(self, id: Any) -> Record | None:
        """Return the record, or None if there is none with this id."""
        record = self._peek(id)
        if record is not None:
            self._db.read.add((self.name, id))
        return record

    def __getitem__(self, id: Any) -> Record:
        """Return the record, or raise a refusal of the kind `<noun>_not_found`."""
        record = self.get(id)
        if record is None:
            raise NotFound(self._db.state.base.nouns[self.name], id)
        return record

    def __contains__(self, id: object) -> bool:
        return self._peek(id) is not None

    def __iter__(self) -> Iterator[str]:
        return (id for id, _ in self.items())

    def __len__(self) -> int:
        base = self._db.state.base.tables[self.name]
        return len(base) + sum((id in self) - (id in base) for id in self._touched())

    def items(self) -> Iterator[tuple[str, Record]]:
        """Yield each id and record, new ones last. This costs the table's size, so prefer `where` or `find`."""
        self._db.tables_scanned.add(self.name)
        base, touched = self._db.state.base.tables[self.name], dict.fromkeys(self._touched())
        for id in (*base, *(id for id in touched if id not in base)):
            record = self._peek(id) if id in touched else base[id]
            if record is not None:
                yield id, record

    def values(self) -> Iterator[Record]:
        """Yield each record, in the order of `items`."""
        return (record for _, record in self.items())

    def find(self, keys: Keys, key: Hashable) -> dict[str, Record]:
        """Return, by id and in table order, the records for which `keys(record)` yields `key`.

        The index is built once for each function, so pass one defined at module level, never a new lambda.
        """
        base = self._db.state.base
        ids = base.index(self.name, keys).get(key, [])
        if touched := self._touched():
            now = [id for id in touched if (record := self._peek(id)) is not None and key in keys(record)]
            positions = base.positions(self.name)
            ids = sorted(
                [id for id in ids if id not in touched] + now, key=lambda id: positions.get(id, len(positions))
            )
        return {id: self[id] for id in ids}

    def where(self, **fields: Hashable) -> dict[str, Record]:
        """Return, by id and in table order, the records whose top-level fields have these values."""
        return self.find(_fields(tuple(fields)), tuple(fields.values()))

    def holding(self, path: str, key: str) -> dict[str, Record]:
        """Return, by id, the records that have `key` in the dict or list at `path`, or as the value there."""
        return self.find(_members(path), key)

    def edit(self, id: str) -> Record:
        """Return an editable copy, which takes the record's place if the call succeeds."""
        record = self[id]
        return record if (self.name, id) in self._db.edits else self.add(id, record)

    def add(self, id: str, record: Mapping[str, Json]) -> Record:
        """Add or replace a record, and return its editable copy."""
        copy = self._db.edits[self.name, id] = thaw(record, Record)
        return copy

    def delete(self, id: str) -> None:
        """Delete a record, or refuse if there is none with this id."""
        self[id]  # Raises NotFound for an unknown id.
        self._db.edits[self.name, id] = None


@cache
def _fields(names: tuple[str, ...]) -> Keys:
    return lambda record: [tuple(record.get(name) for name in names)]


@cache
def _members(path: str) -> Keys:
    def keys(record: Record) -> list[Hashable]:
        found = [m for part in at_path(record, path) for m in (part if isinstance(part, dict | list) else [part])]
        return [member for member in found if isinstance(member, str)]

    return keys
