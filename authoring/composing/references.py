"""The records that a call names. A `Ref` says so for certain, but many domains only name an argument after a table."""

from functools import lru_cache

from domains.kit import Call, Domain, Ref, State, Tool


def references_in(domain: Domain, call: Call) -> list[tuple[str, Ref, str]]:
    """Return every id in a call, as (argument, what it refers to, id)."""
    tool = domain.tools[call.tool]
    found = list(tool.references(call.arguments))
    for name, table in unmarked_ids(domain, tool).items():
        if isinstance(call.arguments.get(name), str):
            found.append((name, Ref(table), call.arguments[name]))
    return sorted(found, key=lambda reference: tool.arguments.index(reference[0]))


@lru_cache(maxsize=512)
def unmarked_ids(domain: Domain, tool: Tool) -> dict[str, str]:
    """Return the table for each text argument that has no `Ref`, and is named like that table's ids."""
    tables = _tables_by_id_name(domain)
    unmarked = {}
    for name, schema in tool.annotated_schema["properties"].items():
        if name in tables and schema.get("type") == "string" and "x-ref" not in schema:
            unmarked[name] = tables[name]
    return unmarked


def hangs_on_anothers_record(domain: Domain, state: State, customer: str | None, table: str, id: str) -> bool:
    """Return whether a record with no owner points only to other customers' records, as a claim does to a policy."""
    record = state.record(table, id)
    if record is None or customer is None or domain.owners(state, table, id):
        return False
    owners = []
    for value in record.values():
        for other in state.base.tables:
            if isinstance(value, str) and value != id and state.record(other, value):
                owners += domain.owners(state, other, value)
    return bool(owners) and customer not in owners


@lru_cache(maxsize=32)
def _tables_by_id_name(domain: Domain) -> dict[str, str]:
    """Ids are named after the table's noun, as in `order_id`, or as the field that holds each record's own id."""
    base = domain.start.base
    tables = {f"{noun.replace(' ', '_')}_id": table for table, noun in base.nouns.items()}
    for table, rows in base.tables.items():
        id, record = next(iter(rows.items()), ("", {}))
        for name, value in record.items():
            if value == id and name not in ("id", "name"):
                tables.setdefault(name, table)
    return tables
