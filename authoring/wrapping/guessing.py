"""Guessing, from a wrapped domain's data, who its customers are and which arguments are ids.

An argument that is taken for an id gets the table's records as its choices. A wrong guess would hide a value from the
editor and raise false questions, so one is made only where the name leads to a single table and no task disagrees.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from authoring.foreign_keys import Tables, foreign_keys
from authoring.new_domain.drafted_tools import USUAL_CUSTOMERS
from basics.english.plurals import singular
from basics.values import Json, thaw
from domains.kit import Outcome
from domains.tau2_bridge.wrapping import ToolDescription


def customers_table(tables: Tables) -> str:
    """Return the table that seems to hold the people who call, or an empty text."""
    return next((name for name in USUAL_CUSTOMERS if tables.get(name)), "")


def owner_fields(tables: Tables, customers: str) -> dict[str, str]:
    """Return, by table, the field that holds the id of each record's customer, where just one field does."""
    fields = defaultdict(list)
    for (table, field), target in foreign_keys(tables).items():
        if target == customers and table != customers and all(record.get(field) for record in tables[table].values()):
            fields[table].append(field)
    return {table: found[0] for table, found in fields.items() if len(found) == 1}


def with_ids_marked(
    tools: Sequence[ToolDescription], tables: Tables, outcomes: Iterable[Outcome]
) -> tuple[ToolDescription, ...]:
    """Return the tools with `x-ref` on each argument that is an id. `outcomes` are those of the tasks' golden steps."""
    tables_by_name = _tables_by_id_name(tables)
    disproved = set()
    for outcome in outcomes:
        if not outcome.ok:
            continue
        for argument, value in outcome.call.arguments.items():
            table = tables_by_name.get(argument)
            ids = value if isinstance(value, list) else [value]
            if table and any(id is not None and outcome.before.record(table, str(id)) is None for id in ids):
                disproved.add((outcome.call.tool, argument))

    marked = []
    for tool in tools:
        parameters = thaw(tool.parameters)
        for argument, schema in parameters.get("properties", {}).items():
            # A set-up tool may well be given the id of a record that it is to make.
            if argument in tables_by_name and tool.kind != "setup" and (tool.name, argument) not in disproved:
                _mark(schema, tables_by_name[argument])
        marked.append(tool.model_copy(update={"parameters": parameters}))
    return tuple(marked)


def _tables_by_id_name(tables: Tables) -> dict[str, str]:
    """Return the table that each name for an id, or for a list of ids, leads to."""
    by_field = defaultdict(set)
    for table, records in tables.items():
        for field in next(iter(records.values()), ()):
            if field != "id" and all(record.get(field) == id for id, record in records.items()):
                by_field[field].add(table)
    found = {field: candidates.pop() for field, candidates in by_field.items() if len(candidates) == 1}
    found |= {f"{singular(table)}_id": table for table, records in tables.items() if records}
    return {**{f"{name}s": table for name, table in found.items()}, **found}


def _mark(schema: Json, table: str) -> None:
    if schema.get("type") == "string" and "enum" not in schema:
        schema["x-ref"] = table
    for part in (*schema.get("anyOf", ()), schema.get("items")):
        if isinstance(part, dict):
            _mark(part, table)
