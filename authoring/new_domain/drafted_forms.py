"""The files of a domain that starts in the browser. It has no Python: its first look-ups and its identity are forms."""

import unicodedata
from datetime import datetime

from authoring.new_domain.drafted_tools import ToolDrafter, identifier, quoted
from authoring.new_domain.layout import Layout
from authoring.new_domain.scaffolding import identity_clause, json_text
from basics.english.personal_details import Detail, detail_named
from basics.english.plurals import singular
from basics.values import Json
from domains.form_kit import Forms, forms_text
from domains.form_kit.loading import validated
from domains.form_kit.names import Link
from domains.kit import Ref
from domains.kit.loading import FORMAT_WITH_FORMS, FORMS_FILE

_LONGEST_NOUN = 45
"""This leaves room for the rest of a tool's name."""


def files_in_forms(name: str, title: str, clock: datetime, policy: str, layout: Layout) -> dict[str, bytes]:
    """Return the files of a new domain, by name. `policy` is Markdown whose clauses have their ids."""
    drafter = ToolDrafter(layout.tables, layout.schema(), layout.customers)
    settings = [_first_settings(name, title), f"clock = {clock.isoformat()}"]
    if layout.customers:
        settings.append(f"customers = {quoted(layout.customers)}")
    settings.append(drafter.table_settings(list(layout.tables)))
    texts = {
        "domain.toml": "\n".join(settings),
        "policy.md": policy,
        "db.json": json_text(layout.tables),
        "schema.json": json_text(drafter.schema),
        FORMS_FILE: forms_text(_first_forms(drafter, identity_clause(policy), _customer_labels(layout))),
    }
    return {file: text.encode() for file, text in texts.items()}


def extension_files(name: str, title: str, parent: str) -> dict[str, bytes]:
    """Return the files of a new domain that inherits everything from a built-in one."""
    return {"domain.toml": f"{_first_settings(name, title)}\nextends = {quoted(parent)}\n".encode()}


def _first_settings(name: str, title: str) -> str:
    return f"format = {FORMAT_WITH_FORMS}\nname = {quoted(name)}\ntitle = {quoted(title)}"


def _first_forms(drafter: ToolDrafter, clause_on_identity: str | None, labels: list[Json]) -> Forms:
    tools, rules = [], []
    if drafter.identity:
        # A way to verify callers needs a clause that demands it.
        tools.append(_search(drafter, drafter.identity, verifies=clause_on_identity is not None))
        if clause_on_identity:
            rules.append({"name": "verified_first", "clause": clause_on_identity, "kind": "identity"})
    for table in drafter.tables:
        tools += _look_ups(drafter, table)
    # Tables such as `claim` and `claims` would give two tools one name.
    unique = list({tool["name"]: tool for tool in tools}.values())
    parts = {"standard_tools": ["transfer_to_human_agents"], "tools": unique, "rules": rules, "labels": labels}
    return validated(Forms, parts)


def _customer_labels(layout: Layout) -> list[Json]:
    """Have customers shown by name. A field that is called just `name` needs no label for that."""
    columns = layout.columns().get(layout.customers, [])
    named = {detail_named(column.field, is_of_a_person=True): column.field for column in reversed(columns)}
    if any(column.field.partition(".")[0] == "name" for column in columns):
        return []
    details: list[Detail] = ["full name"] if "full name" in named else ["first name", "last name"]
    parts = [f"{{{named[detail]}}}" for detail in details if detail in named]
    if not parts:
        return []
    parts += [f"({{{column.field}}})" for column in columns if column.is_id]
    return [{"name": layout.customers, "text": " ".join(parts)}]


def _search(drafter: ToolDrafter, identity: tuple[str, str, str], verifies: bool) -> dict[str, Json]:
    _, _, field = identity
    noun = _name(drafter, drafter.customers, one=True)
    way, argument = "id", f"{noun}_id"
    if field == "email":
        way = argument = "email"
    return {
        "name": f"find_{noun}_by_{way}",
        "description": f"Find the id of the {_words(noun)} who has this {way}.",
        "kind": "read",
        "says": f"Find the {_words(noun)} with {{{argument}}}",
        "arguments": [{"name": argument, "type": "text"}],
        "finds": {"table": drafter.customers, "by": {argument: field}, "verifies": verifies},
        "result": {"value": "id_of(found)"},
    }


def _look_ups(drafter: ToolDrafter, table: str) -> list[dict[str, Json]]:
    noun, plural = _name(drafter, table, one=True), _name(drafter, table, one=False)
    id = f"{noun}_id"
    getting = {
        "name": f"get_{noun}",
        "description": f"Get one {_words(noun)}.",
        "kind": "read",
        "says": f"Look up {{{id}}}",
        "arguments": [{"name": id, "type": "record", "table": table}],
        "result": {"value": Link(id, Ref(table)).name},
    }
    if table == drafter.customers:
        return [getting]
    listing: dict[str, Json] = {
        "name": f"list_{plural}",
        "description": f"List the {_words(plural)}.",
        "kind": "read",
        "says": f"List the {_words(plural)}",
        "result": {"value": f"records({quoted(table)})"},
    }
    if owner := drafter.owner(table):
        customer = _name(drafter, drafter.customers, one=True)
        listing |= {
            "description": f"List the {_words(plural)} of one {_words(customer)}.",
            "says": f"List the {_words(plural)} of {{{customer}_id}}",
            "arguments": [{"name": f"{customer}_id", "type": "record", "table": drafter.customers}],
            "result": {"value": f"records({quoted(table)}, {quoted(owner)}, {customer}_id)"},
        }
    return [getting, listing]


def _name(drafter: ToolDrafter, table: str, one: bool) -> str:
    """Return a table's name, or that of one of its records, in the letters that a tool's name may have."""
    letters = unicodedata.normalize("NFKD", singular(table) if one else table).encode("ascii", "ignore").decode()
    if not any(letter.isalpha() for letter in letters):
        return f"table_{list(drafter.tables).index(table) + 1}"
    return identifier(letters[:_LONGEST_NOUN])


def _words(name: str) -> str:
    return name.replace("_", " ")
