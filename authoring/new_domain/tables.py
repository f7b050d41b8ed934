"""A domain's data, from JSON or TOML files and from CSV or Excel tables."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from authoring.new_domain.columns import is_missing, reader_for
from basics.english.plurals import singular
from basics.errors import InputError
from basics.text_files import read_json, read_toml
from basics.values import Json
from domains.kit.data_schema import FieldPath
from task_format.sheets import EmptyTableError, SheetTable, read_table

Records: TypeAlias = dict[str, dict[str, Json]]
Fields: TypeAlias = Mapping[FieldPath, Json]
_TOTAL = re.compile(r"(?i)(?:grand |sub)?(?:totals?|sum):?")
_SUFFIXES = (".json", ".csv", ".tsv", ".xlsx", ".xls")


def read_tables(paths: Sequence[Path], fields: Fields, ids: Mapping[str, str] | None = None) -> dict[str, Records]:
    """Return the tables in these files and folders, by name.

    A file is a table of its name. A workbook of several sheets, or a JSON database, is a table for each part. `fields`
    is what the domain's schema says already, and decides how a column is read. `ids` names the field
    that holds a table's ids, where it is not the usual one.
    """
    tables: dict[str, Records] = {}
    for file in (file for path in paths for file in _files(path)):
        is_sheet = file.suffix.lower() not in (".json", ".toml")
        found = _from_sheets(file, fields, ids or {}) if is_sheet else _from_json(file, ids or {})
        for name, records in found:
            if name in tables:
                raise InputError(f"There are two tables named {name}.", "Rename one, or leave it out.", file)
            if not re.fullmatch(r"[^\W\d]\w*", name):
                raise InputError(f"“{name}” can't name a table.", "Use letters, digits and _, as in orders.", file)
            tables[name] = records
    return tables


def snake_case(words: str) -> str:
    """Return a header or a title as a name: `order_number` for "Order #"."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", words).lower().replace("e-mail", "email").replace("#", " number ")
    return "_".join(re.findall(r"[^\W_]+", words))


def id_field(records: Mapping[str, Json]) -> str:
    """Return the field that holds each record's own id, or an empty text if none does."""
    for field in next(iter(records.values()), {}):
        if all(record.get(field) == id for id, record in records.items()):
            return field
    return ""


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = [file for file in sorted(path.iterdir()) if file.suffix.lower() in _SUFFIXES and file.name[0] not in ".~"]
    if not found:
        raise InputError("This folder has no JSON, CSV or Excel file.", "Check the path.", path)
    return found


def _read_data(file: Path) -> Json:
    if file.suffix.lower() != ".toml":
        return read_json(file)
    # TOML has dates and times of its own, which a record holds as text.
    return json.loads(json.dumps(read_toml(file), default=lambda moment: moment.isoformat()))


def _from_json(file: Path, ids: Mapping[str, str]) -> Iterator[tuple[str, Records]]:
    def is_table(value: Json) -> bool:
        rows = value.values() if isinstance(value, dict) else value
        return isinstance(value, dict | list) and all(isinstance(row, dict) for row in rows)

    data = _read_data(file)
    is_database = isinstance(data, dict) and all(map(is_table, data.values()))
    if not data or not (is_database or is_table(data)):
        fix = 'Write {"orders": [{"order_id": "A1", ...}]}, or one table as a list of records.'
        raise InputError("This is neither a table of records, nor tables by name.", fix, file)
    if not is_database:
        data = {snake_case(file.stem): data}
    for name, rows in data.items():
        places = [f"{name}, record {number}" for number in range(1, len(rows) + 1)]
        if isinstance(rows, dict) and name in ids:
            rows = list(rows.values())
        yield name, rows if isinstance(rows, dict) else _by_id(name, rows, places, file, ids.get(name))


def _from_sheets(file: Path, fields: Fields, ids: Mapping[str, str]) -> Iterator[tuple[str, Records]]:
    first = read_table(file)
    sheets = []
    for title in first.sheets:
        if title == first.sheet:
            sheets.append(first)
        else:
            with suppress(EmptyTableError):
                sheets.append(read_table(file, sheet=title))
    # A sheet of one column is a cover or a note.
    sheets = [table for table in sheets if len(table.header) > 1] or [first]
    for table in sheets:
        name = snake_case(table.sheet if len(sheets) > 1 else file.stem)
        places = [table.place(row.number) for row in table.rows]
        yield name, _by_id(name, _typed(name, table, fields), places, file, ids.get(name))


def _typed(name: str, table: SheetTable, fields: Fields) -> list[dict[str, Json]]:
    """A header such as `address.zip` makes a field inside another."""
    rows = table.records()
    if not rows:
        raise InputError("This table has a header and no rows.", "Add a record.", table.file, table.sheet)
    if len(rows) > 1 and _TOTAL.fullmatch(next(filter(None, table.rows[-1].cells))):
        problem = "This row looks like a total, and would become a record."
        raise InputError(problem, "Delete it.", table.file, table.place(table.rows[-1].number))
    paths: dict[str, tuple[str, ...]] = {}
    for header in table.header:
        path = tuple(filter(None, map(snake_case, re.split(r"\.(?=\w)", header))))
        clash = next((other for other, taken in paths.items() if taken[: len(path)] == path[: len(taken)]), None)
        if clash or not path:
            problem = f"The columns “{clash}” and “{header}” name one field." if path else f"“{header}” is no name."
            raise InputError(problem, "Rename the column.", table.file, table.place(table.header_row))
        paths[header] = path
    records: list[dict[str, Json]] = [{} for _ in rows]
    for header, path in paths.items():
        read = reader_for(".".join(path), [row[header] for row in rows], fields.get((name, "*", *path), {}))
        for row, cells, record in zip(table.rows, rows, records, strict=True):
            if is_missing(cells[header], read):
                continue
            for part in path[:-1]:
                record = record.setdefault(part, {})
            try:
                record[path[-1]] = read(cells[header])
            except InputError as error:
                place = f"{table.place(row.number)}, column {header}"
                raise InputError(error.problem, error.fix, table.file, place) from None
    return records


def _by_id(name: str, rows: list[dict[str, Json]], places: list[str], file: Path, chosen: str | None) -> Records:
    """Unless one is chosen, the id is the field `id`, or one such as `order_id` in `orders`, or else the first."""
    columns = list(dict.fromkeys(field for row in rows for field in row))
    named = [f"{singular(name)}_{word}" for word in ("id", "number", "no", "code")]
    key = chosen or next((field for field in (named[0], "id", *named[1:], *columns) if field in columns), "id")
    fix = f"Give each record its own id, in a column named id or {named[0]}."
    records: Records = {}
    first_at: dict[str, str] = {}
    for row, place in zip(rows, places, strict=True):
        if type(row.get(key)) not in (str, int):
            raise InputError(f"This record's {key} is missing, or can't be an id.", fix, file, place)
        if (id := str(row[key])) in records:
            raise InputError(f"The {key} {id} is also in {first_at[id]}.", fix, file, place)
        # Ids are text wherever they stand, so that a tool can look up what a record refers to.
        ids = {field: str(value) for field, value in row.items() if field.endswith("_id") and type(value) is int}
        records[id], first_at[id] = {**row, **ids, key: id}, place
    return records
