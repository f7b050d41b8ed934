"""The records that a call names. A `Ref` says so for certain, but many domains only name an argument after a table."""

from collections.abc import Iterator
from functools import lru_cache

from domains.kit import Call, Domain, Ref, State, Tool
from domains.kit.state import Key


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
    if customer is None or domain.owners(state, table, id):
        return False
    owners = [owner for key in pointed_to(state, (table, id)) for owner in domain.owners(state, *key)]
    return bool(owners) and customer not in owners


def pointed_to(state: State, key: Key) -> Iterator[Key]:
    """Yield the other records whose ids stand in a record's own fields."""
    for value in (state.record(*key) or {}).values():
        for table in state.base.tables:
            if isinstance(value, str) and value != key[1] and state.record(table, value):
                yield table, value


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
