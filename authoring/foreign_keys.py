"""Which fields hold the ids of other records, judged by their names and values."""

from collections import defaultdict
from collections.abc import Mapping
from typing import TypeAlias

from basics.values import Json

Tables: TypeAlias = Mapping[str, Mapping[str, Mapping[str, Json]]]


def noun_of(table: str) -> str:
    """One record of a table, as an identifier: `policy` for `policies`."""
    for plural, singular in (("ies", "y"), ("sses", "ss"), ("ches", "ch"), ("shes", "sh"), ("xes", "x"), ("ss", "ss")):
        if table.endswith(plural):
            return table.removesuffix(plural) + singular
    return {"people": "person"}.get(table, table.removesuffix("s") or table)


def foreign_keys(tables: Tables) -> dict[tuple[str, str], str]:
    """By table and field, the table to which most of that field's values lead.

    Numbers are ids of many things at once, so a field of them must also be named after the table.
    """
    found = {}
    for table, records in tables.items():
        columns: dict[str, list[str]] = defaultdict(list)
        for id, record in records.items():
            for field, value in record.items():
                if value != id or not _is_named_for(field, table):
                    columns[field] += [v for v in (value if isinstance(value, list) else [value]) if isinstance(v, str)]
        for field, values in columns.items():
            are_numbers = all(value.isdecimal() for value in values)
            named = [other for other in tables if _is_named_for(field, other) and (other != table or "_" in field)]
            others = [] if are_numbers or values == list(records) else list(tables)
            for other in [*(name for name in named if noun_of(name) in field), *others]:
                if 2 * sum(value in tables[other] for value in values) > len(values):
                    found[table, field] = other
                    break
    return found


def _is_named_for(field: str, table: str) -> bool:
    return field == "id" or noun_of(table) in field.lower()
