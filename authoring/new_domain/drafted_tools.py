"""First tools and settings for a user's tables: look-ups, and a change for each field that has a few set values."""

import json
import keyword
import unicodedata
from dataclasses import dataclass
from functools import cached_property

from authoring.foreign_keys import Tables
from authoring.new_domain.tables import snake_case
from basics.english.plurals import singular
from basics.values import Json
from domains.kit.data_schema import described_by

USUAL_CUSTOMERS = ("customers", "users", "members", "clients", "patients", "guests", "employees", "students", "tenants")
_LONGEST_SIGNATURE = 105
"""With `def` and its punctuation, a longer signature would pass 120 columns."""
_HINTS = {"string": "str", "number": "float", "boolean": "bool"}


def quoted(value: Json) -> str:
    """Return a value as a literal of Python or of TOML, so that nothing in a user's data becomes code."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def identifier(words: str) -> str:
    """Return words as a name that a tool or an argument can have."""
    name = "".join(c for c in unicodedata.normalize("NFKC", snake_case(words)) if f"_{c}".isidentifier())
    return name if name.isidentifier() and not keyword.iskeyword(name) and name != "db" else f"the_{name}"


@dataclass(frozen=True)
class ToolDrafter:
    """A ToolDrafter writes the first `tools.py` and `domain.toml` for a user's tables."""

    tables: Tables
    schema: Json
    customers: str

    @cached_property
    def _fields(self) -> dict[str, dict[str, Json]]:
        fields = described_by(self.schema)
        return {name: fields.get((name, "*"), {}).get("properties", {}) for name in self.tables}

    def owner(self, table: str) -> str:
        """Return the field that names a record's customer, or an empty text."""
        if self.customers in ("", table):
            return ""
        for name, part in self._fields[table].items():
            if part.get("items", part).get("x-ref") == self.customers:
                return name
        return ""

    @cached_property
    def _has_emails(self) -> bool:
        emails = [record.get("email") for record in self.tables.get(self.customers, {}).values()]
        return bool(emails) and all(isinstance(email, str) for email in emails) and len(set(emails)) == len(emails)

    @cached_property
    def identity(self) -> tuple[str, str, str] | None:
        """Return the tool that finds a customer, its argument, and the field that holds that, if there is a way."""
        noun, records = identifier(singular(self.customers)), self.tables.get(self.customers, {})
        if self._has_emails:
            return f"find_{noun}_by_email", "email", "email"
        for field in self._fields.get(self.customers, ()):
            if all(record.get(field) == id for id, record in records.items()):
                return f"get_{noun}", f"{noun}_id", field
        return None

    def settings(self) -> str:
        """Return the part of `domain.toml` that describes the customers and the tables."""
        lines = []
        if self.customers:
            lines.append(f"customers = {quoted(self.customers)}")
        if self.identity:
            tool, argument, field = self.identity
            lines += [
                "",
                "[[identity]]",
                f"tool = {quoted(tool)}",
                f"needs = {{ {quoted(argument)} = {quoted(field)} }}",
            ]
        return "\n".join([*lines, self.table_settings(list(self.tables))])

    def table_settings(self, names: list[str]) -> str:
        """Return the `[tables]` part of `domain.toml` for these tables."""
        lines = ["", "[tables]"]
        for name in names:
            owner = f", owner = {quoted(self.owner(name))}" if self.owner(name) else ""
            key = name if name.isascii() else quoted(name)
            lines.append(f"{key} = {{ noun = {quoted(singular(name).replace('_', ' '))}{owner} }}")
        return "\n".join(lines) + "\n"

    def tools(self) -> str:
        """Return the text of `tools.py`."""
        changes = []
        functions = []
        for name in self.tables:
            functions += self._look_ups(name)
            for field, part in self._fields[name].items():
                if "enum" in part:
                    changes.append((name, field))
        # Where no field has a few set values, one plain field gives the domain a change to start from.
        functions += [self._change(*pair) for pair in changes or self._plain_fields()[-1:]]
        names = ["Db", "Record", "Ref", "tool", "transfer_to_human_agents"]
        if self._has_emails:
            names.insert(1, "NotFound")
        head = [
            '"""First tools, drafted from the data. Replace the set_ tools with the changes that your agents make."""',
            "from typing import Annotated, Literal" if changes else "from typing import Annotated",
            f"from goldsmith import {', '.join(names)}  # noqa: F401",
        ]
        return "\n\n\n".join(["\n\n".join(head), *functions]) + "\n"

    def _plain_fields(self) -> list[tuple[str, str]]:
        """Return each table and field that holds a single value which is no id."""
        found = []
        for name, records in self.tables.items():
            for field, part in self._fields[name].items():
                is_own_id = all(record.get(field) == id for id, record in records.items())
                if str(part.get("type")) in _HINTS and "x-ref" not in part and not is_own_id:
                    found.append((name, field))
        return found

    def _id(self, table: str) -> tuple[str, str, str]:
        """The noun, the id's argument, and its parameter."""
        noun = identifier(singular(table))
        return noun, f"{noun}_id", f"{noun}_id: Annotated[str, Ref({quoted(table)})]"

    def _look_ups(self, table: str) -> list[str]:
        (noun, id, parameter), rows, plural = self._id(table), f"db[{quoted(table)}]", identifier(table)
        found = [
            _tool(
                "read",
                f"Look up {{{id}}}",
                f"get_{noun}",
                parameter,
                "Record",
                f"Get one {noun}.",
                f"return {rows}[{id}]",
            )
        ]
        listing = "dict[str, Record]"
        if owner := self.owner(table):
            whose, id, parameter = self._id(self.customers)
            body = f"return {rows}.holding({quoted(owner)}, {id})"
            says, about = f"List the {plural} of {{{id}}}", f"List the {plural} of one {whose}."
            found.append(_tool("read", says, f"list_{plural}", parameter, listing, about, body))
        elif table != self.customers:
            says = f"List the {plural}"
            found.append(_tool("read", says, f"list_{plural}", "", listing, f"{says}.", f"return dict({rows}.items())"))
        elif self._has_emails:
            body = f'for id in {rows}.where(email=email):\n        return id\n    raise NotFound("{noun}", email)'
            says, about = f"Find the {noun} with {{email}}", f"Find the id of the {noun} who has this email address."
            found.insert(0, _tool("read", says, f"find_{noun}_by_email", "email: str", "str", about, body))
        return found

    def _change(self, table: str, field: str) -> str:
        (noun, id, parameter), part, name = self._id(table), self._fields[table][field], identifier(field)
        argument = f"new_{name}" if name in (id, "record") else name
        hint = f"Literal[{', '.join(map(quoted, part['enum']))}]" if "enum" in part else _HINTS[part["type"]]
        body = f"record = db[{quoted(table)}].edit({id})\n    record[{quoted(field)}] = {argument}\n    return record"
        words = name.replace("_", " ")
        says, about = f"Set the {words} of {{{id}}} to {{{argument}}}", f"Change the {words} of one {noun}."
        return _tool("write", says, f"set_{noun}_{name}", f"{parameter}, {argument}: {hint}", "Record", about, body)


def _tool(kind: str, says: str, name: str, parameters: str, result: str, about: str, body: str) -> str:
    takes = ", ".join(filter(None, ["db: Db", parameters]))
    takes = f"\n    {takes}\n" if len(name + takes + result) > _LONGEST_SIGNATURE else takes
    signature = f"def {name}({takes}) -> {result}:"
    return f'@tool("{kind}", says={quoted(says)})\n{signature}\n    """{about.replace("_", " ")}"""\n    {body}'
