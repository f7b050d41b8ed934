"""What Goldsmith guesses about a user's tables (types, ids, links and customers), and the user's corrections."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations
from pathlib import Path
from typing import Literal, TypeAlias

from authoring.foreign_keys import Tables, foreign_keys
from authoring.new_domain.drafted_tools import USUAL_CUSTOMERS
from authoring.new_domain.schemas import schema_for
from authoring.new_domain.tables import Records, id_field, read_tables
from basics.english.dates import ISO_DATE, ISO_MOMENT
from basics.english.lists import first_few
from basics.english.personal_details import detail_named
from basics.english.plurals import singular
from basics.errors import InputError
from basics.values import Json, at_path
from domains.kit.data_schema import described_by

ColumnType: TypeAlias = Literal["text", "number", "date", "yes-or-no", "one-of", "list"]
Column: TypeAlias = tuple[str, str]
"""A table, and the dotted path of a field in its records."""

_READ_AS: dict[ColumnType, dict[str, Json]] = {
    "text": {"type": "string", "format": "text"},
    "number": {"type": "number"},
    "date": {"type": "string", "format": "date-time"},
    "yes-or-no": {"type": "boolean"},
    "one-of": {"enum": []},
    "list": {"type": "array"},
}
COLUMN_TYPES = tuple(_READ_AS)
_TYPE_OF: dict[str, ColumnType] = {"number": "number", "boolean": "yes-or-no", "array": "list", "object": "list"}
_EXAMPLES = 3
_DETAILS_OF_A_PERSON = 2
"""A product has a name too. A person has more, such as an email."""


@dataclass(frozen=True)
class Corrections:
    """Corrections are what a user says in place of a guess. An empty text means no link, or no customers."""

    types: Mapping[Column, ColumnType] = field(default_factory=dict)
    ids: Mapping[str, str] = field(default_factory=dict)
    """The field that holds each record's id, by table."""
    links: Mapping[Column, str] = field(default_factory=dict)
    """The table whose ids a column holds."""
    customers: str | None = None


@dataclass(frozen=True)
class ColumnLayout:
    """A column's layout is how it was read, for the user to check."""

    field: str
    type: ColumnType
    is_id: bool
    link: str
    examples: tuple[Json, ...]


@dataclass(frozen=True)
class Layout:
    """A layout is a user's tables, with their schema and the table of the people who call."""

    tables: Tables
    links: Mapping[Column, str]
    customers: str
    types: Mapping[Column, ColumnType] = field(default_factory=dict)
    """The types that the user chose."""

    def with_tables(self, tables: Tables) -> "Layout":
        """Return the same layout over other records."""
        return replace(self, tables=tables)

    def schema(self) -> Json:
        """Return the content of `schema.json`."""
        schema = schema_for(self.tables, self.tables, links=self.links)
        for (table, path), chosen in self.types.items():
            part = schema["properties"][table]["additionalProperties"]
            for name in path.split("."):
                part = part["properties"][name]
            if chosen == "one-of":
                values = at_path(self.tables[table], f"*.{path}")
                part["enum"] = sorted({value for value in values if isinstance(value, str)})
            elif chosen == "text":
                part.pop("enum", None)
                part.pop("format", None)
        return schema

    def columns(self) -> dict[str, list[ColumnLayout]]:
        """Return the columns of each table. A field inside another, such as `address.zip`, is a column too."""
        columns: dict[str, list[ColumnLayout]] = {table: [] for table in self.tables}
        for place, part in described_by(self.schema()).items():
            inside = place[2:]
            if not inside or "*" in inside or "properties" in part:
                continue
            table, path = place[0], ".".join(inside)
            values = at_path(self.tables[table], ["*", *inside])
            is_id = values == list(self.tables[table]) and not any(other.is_id for other in columns[table])
            link = self.links.get((table, path), "")
            columns[table].append(ColumnLayout(path, _type_of(part, values), is_id, link, _examples(values)))
        return columns


def read_layout(paths: Sequence[Path], corrections: Corrections | None = None) -> Layout:
    """Read tables from files and folders. Raise `InputError` where the data does not fit a correction."""
    corrections = corrections or Corrections()
    # A link holds ids, and ids are text.
    types: dict[Column, ColumnType] = {column: "text" for column, target in corrections.links.items() if target}
    types.update(corrections.types)
    declared = {(table, "*", *path.split(".")): _READ_AS[chosen] for (table, path), chosen in types.items()}
    tables = read_tables(paths, declared, corrections.ids)

    for table in (*corrections.ids, *corrections.links.values(), corrections.customers):
        if table:
            _require_table(tables, table)
    for table, path in (*corrections.types, *corrections.links):
        _require_table(tables, table)
        if not at_path(tables[table], f"*.{path}"):
            raise InputError(f"The table {table} has no column {path}.", "Check its spelling.")
    for column, target in corrections.links.items():
        if target:
            _require_link(tables, column, target)

    guessed = foreign_keys(tables)
    for column, target in _links_by_name(tables).items():
        if column not in guessed and column not in corrections.links and types.get(column, "text") == "text":
            guessed[column] = target
            _make_text(tables, column)
    links = {column: target for column, target in {**guessed, **corrections.links}.items() if target}
    customers = corrections.customers
    if customers is None:
        customers = _likely_customers(tables)
    return Layout(tables, links, customers, corrections.types)


def _links_by_name(tables: Tables) -> dict[Column, str]:
    """Return the columns that hold only ids of another table, and are named as its id is or as one of its records.

    This finds links whose ids are plain numbers, such as a card's, which their values alone can't show.
    """
    ids = {table: id_field(records) for table, records in tables.items()}
    links = {}
    for table, target in permutations(tables, 2):
        for name in (ids[target], singular(target)):
            values = [record[name] for record in tables[table].values() if name in record]
            if values and name != ids[table] and all(str(value) in tables[target] for value in values):
                links[table, name] = target
    return links


def _make_text(tables: Mapping[str, Records], column: Column) -> None:
    table, name = column
    for record in tables[table].values():
        if name in record:
            record[name] = str(record[name])


def _likely_customers(tables: Tables) -> str:
    """Return a table with a usual name for customers, or else the only one whose records are people."""
    for name in USUAL_CUSTOMERS:
        if name in tables:
            return name
    of_people = []
    for name, records in tables.items():
        fields = {field for record in records.values() for field in record}
        details = {detail_named(field, is_of_a_person=True) for field in fields} - {None}
        if len(details) >= _DETAILS_OF_A_PERSON:
            of_people.append(name)
    return of_people[0] if len(of_people) == 1 else ""


def _require_table(tables: Tables, table: str) -> None:
    if table not in tables:
        raise InputError(f"There is no table {table}.", f"The tables are {', '.join(tables)}.")


def _require_link(tables: Tables, column: Column, target: str) -> None:
    table, path = column
    if "." in path:
        raise InputError(f"{path} is inside another field, so it can't be a link.", "Give it a column of its own.")
    ids = []
    for value in at_path(tables[table], f"*.{path}"):
        ids += value if isinstance(value, list) else [value]
    if not any(isinstance(id, str) and id in tables[target] for id in ids):
        problem = f"No value of {table}.{path} ({first_few([str(id) for id in ids], _EXAMPLES)}) is an id in {target}."
        raise InputError(problem, f"Link it to another table, or choose another id for {target}.")


def _examples(values: Sequence[Json]) -> tuple[Json, ...]:
    """Return the first few different values."""
    examples: list[Json] = []
    for value in values:
        if value not in examples:
            examples.append(value)
        if len(examples) == _EXAMPLES:
            break
    return tuple(examples)


def _type_of(part: Json, values: Sequence[Json]) -> ColumnType:
    if "enum" in part:
        return "one-of"
    has_times = any(isinstance(value, str) and not ISO_DATE.fullmatch(value) for value in values)
    if part.get("format") == "date" or (has_times and all(ISO_MOMENT.fullmatch(str(value)) for value in values)):
        return "date"
    return _TYPE_OF.get(str(part.get("type")), "text")
