"""Which fields hold the ids of other records, judged by their names and values."""

from collections import defaultdict
from collections.abc import Mapping
from typing import TypeAlias

from basics.english.plurals import singular
from basics.values import Json

Tables: TypeAlias = Mapping[str, Mapping[str, Mapping[str, Json]]]


def foreign_keys(tables: Tables) -> dict[tuple[str, str], str]:
    """Return, by table and field, the table to which most of that field's values lead.

    Tables that the field is named after are tried first. Numbers are ids of many things at once, so a field of numbers
    leads only to a table that it is named after.
    """
    found = {}
    for table, records in tables.items():
        for field, values in _text_columns(table, records).items():
            for other in _possible_targets(tables, table, field, values):
                if 2 * sum(value in tables[other] for value in values) > len(values):
                    found[table, field] = other
                    break
    return found


def _text_columns(table: str, records: Mapping[str, Mapping[str, Json]]) -> dict[str, list[str]]:
    """Return the texts in each field, apart from a record's own id."""
    columns: dict[str, list[str]] = defaultdict(list)
    for id, record in records.items():
        for field, value in record.items():
            if value == id and (field == "id" or singular(table) in field.lower()):
                continue
            items = value if isinstance(value, list) else [value]
            columns[field] += [item for item in items if isinstance(item, str)]
    return columns


def _possible_targets(tables: Tables, table: str, field: str, values: list[str]) -> list[str]:
    targets = []
    for other in tables:
        # A table refers to itself only through a longer name, such as `parent_order`.
        if singular(other) in field and (other != table or "_" in field):
            targets.append(other)
    are_numbers = all(value.isdecimal() for value in values)
    are_own_ids = values == list(tables[table])
    if not are_numbers and not are_own_ids:
        targets.extend(tables)
    return targets
