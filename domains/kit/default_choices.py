"""The choices of an argument for which a domain declares none: from its enum, or from the table that it refers to.

Its type hint decides. Where that is plain text, the field of the same name in `schema.json` does.
"""

from collections.abc import Iterator
from typing import Protocol

from basics.values import Json, Record, at_path, leaves
from domains.kit.cases import Case
from domains.kit.choices import Choice, Option
from domains.kit.data_schema import HasFiles, fields_of
from domains.kit.state import Db, State
from domains.kit.tools import Ref, Tool


class HasRecords(HasFiles, Protocol):
    """This is all that offering records as options takes of a domain."""

    def records_of(self, state: State, customer: str | None, table: str) -> dict[str, Record]:
        """Return a customer's records in a table."""

    def label(self, state: State, table: str, id: str) -> str:
        """Return a record's name for people."""


def default_choice(domain: HasRecords, tool: Tool, argument: str) -> Choice:
    """Return the choice for an argument that has no declared one."""
    schema = tool.annotated_schema["properties"][argument]
    item = schema.get("items", schema)
    item = next((part for part in item.get("anyOf", ()) if part.get("type") != "null"), item)
    if tool.kind == "write" and item.get("type") == "string" and not {"x-ref", "enum", "const"} & item.keys():
        item = _field_like(domain, tool, argument.removesuffix("s") if "items" in schema else argument) or item
    values = item.get("enum")
    if item.get("type") == "boolean":
        values = [True, False]
    elif "const" in item:
        values = [item["const"]]

    def options(db: Db, case: Case) -> Iterator[Option]:
        if "x-ref" in item:
            yield from record_options(domain, db, case.customer, Ref(item["x-ref"]))
        for value in values or ():
            words = ("yes" if value else "no") if isinstance(value, bool) else str(value).replace("_", " ")
            usual = argument in tool.defaults and tool.defaults[argument] == value
            yield Option(value, words, {argument: value if isinstance(value, bool) else words}, usual=usual)

    if not values and "x-ref" not in item:
        return Choice(options, tool.name, argument, "stated")
    return Choice(options, tool.name, argument, "some" if "items" in schema else "one")


def _field_like(domain: HasRecords, tool: Tool, name: str) -> Json:
    """Return the foreign key or enum of the fields of this name, if they agree. The tool's own tables come first."""
    named = {part.get("x-ref") for part in tool.annotated_schema["properties"].values()}
    fields = {path: part for path, part in fields_of(domain).items() if len(path) == 3 and path[2] == name}
    near = [part for path, part in fields.items() if path[0] in named] or fields.values()
    found = [kept for part in near if (kept := {key: part[key] for key in ("x-ref", "enum") if key in part})]
    return found[0] if found and all(other == found[0] for other in found) else None


def record_options(domain: HasRecords, db: Db, customer: str | None, ref: Ref) -> Iterator[Option]:
    """Yield an option for each id that `ref` could name: the customer's own, where records have owners."""
    for id, record in domain.records_of(db.state, customer, ref.table).items():
        if not ref.inside:
            yield Option(id, domain.label(db.state, ref.table, id), facts_of(record))
            continue
        for part in at_path(record, ref.inside):
            for key in part if isinstance(part, dict | list) else [part]:
                facts = facts_of(part[key]) if isinstance(part, dict) else {}
                yield Option(key, ", ".join([key, *(str(fact) for fact in facts.values() if fact != key)][:4]), facts)


def facts_of(record: Json) -> dict[str, Json]:
    """Return the fields of a record, and those of the groups in it, as the facts of an option."""
    return {
        "_".join(map(str, path)).replace(" ", "_"): value
        for path, value in leaves(record)
        if value is not None and 0 < len(path) <= 2 and all(isinstance(part, str) for part in path)
    }
