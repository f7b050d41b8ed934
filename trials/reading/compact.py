"""Writing data and tools in few tokens: no needless quotes, and field names given once for many like records."""

import json
import re

from basics.values import Json

_PLAIN = re.compile(r"[\w#$][\w#$@.:/+&' -]*(?<! )")
_NOT_TEXT = ("true", "false", "null")
_FEWEST_ROWS = 4
"""Fewer records are easier to read with their field names beside their values."""

LEGEND = (
    "Data is written like JSON, without needless quotes. Many like records are written as a table, between < and >: "
    "first the names of the columns, then a row for each record, with | between cells. An empty or missing cell is a "
    "field that the record lacks."
)


def compact(value: Json) -> str:
    """Return a value on one line."""
    if isinstance(value, str):
        if _PLAIN.fullmatch(value) and value not in _NOT_TEXT:
            return value
        return json.dumps(value, ensure_ascii=False)
    if not isinstance(value, dict | list | tuple):
        return json.dumps(value)
    if lines := _table(value):
        return f"<{'; '.join(lines)}>"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{compact(key)}: {compact(part)}" for key, part in value.items()) + "}"
    return "[" + ", ".join(map(compact, value)) + "]"


def table_text(name: str, records: dict[str, Json]) -> str:
    """Return a table under its name, with a line for each record."""
    if lines := _table(records):
        return "\n".join([f"{name}: <", *lines, ">"])
    lines = []
    for id, record in records.items():
        if record is not None and id in record.values():
            lines.append(compact(record))
        else:
            lines.append(f"{compact(id)}: {compact(record)}")
    return "\n".join([f"{name}:", *lines])


def tool_text(tool: Json) -> str:
    """Return a tool's name, arguments and description."""
    schema = tool["parameters"]
    return f"- {tool['name']}({_fields_text(schema)}): {' '.join(tool['description'].split())}"


def _fields_text(schema: Json) -> str:
    fields = []
    for name, about in schema.get("properties", {}).items():
        field = name if name in schema.get("required", ()) else f"{name}?"
        field += f": {_type_text(about)}"
        if about.get("description"):
            field += f" /* {' '.join(about['description'].split())} */"
        fields.append(field)
    return ", ".join(fields)


def _type_text(schema: Json) -> str:
    if not isinstance(schema, dict):
        return "any"
    if "enum" in schema:
        return " | ".join(json.dumps(value, ensure_ascii=False) for value in schema["enum"])
    if "const" in schema:
        return json.dumps(schema["const"], ensure_ascii=False)
    if "anyOf" in schema:
        return " | ".join(map(_type_text, schema["anyOf"]))
    if "properties" in schema:
        return "{" + _fields_text(schema) + "}"
    if "items" in schema:
        return f"[{_type_text(schema['items'])}]"
    return str(schema.get("type", "any"))


def _table(value: Json) -> list[str]:
    """Return the header and the rows of a collection of like records, or nothing for any other value."""
    records = list(value.values()) if isinstance(value, dict) else list(value)
    if len(records) < _FEWEST_ROWS or not all(isinstance(record, dict) for record in records):
        return []
    rows = [_flattened(record) for record in records]
    if isinstance(value, dict) and not all(key in row.values() for key, row in zip(value, rows, strict=True)):
        rows = [{"(id)": key, **row} for key, row in zip(value, rows, strict=True)]
    columns = list(dict.fromkeys(column for row in rows for column in row))
    # Records that share few fields would make a table of mostly empty cells.
    if sum(map(len, rows)) * 2 < len(rows) * len(columns):
        return []
    lines = ["|".join(column if column == "(id)" else compact(column) for column in columns)]
    for row in rows:
        lines.append("|".join(compact(row[column]) if column in row else "" for column in columns).rstrip("|"))
    return lines


def _flattened(record: dict[str, Json]) -> dict[str, Json]:
    """Return a record with each group of plain values, such as an address, spread over columns."""
    flat = {}
    for name, value in record.items():
        if isinstance(value, dict) and value and not any(isinstance(part, dict | list) for part in value.values()):
            flat.update({f"{name}.{inner}": part for inner, part in value.items()})
        else:
            flat[name] = value
    return flat
