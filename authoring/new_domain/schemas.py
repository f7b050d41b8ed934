"""A first `schema.json`, from what the data holds."""

import re
from collections.abc import Iterable, Sequence

from authoring.foreign_keys import Tables, foreign_keys
from basics.english.dates import ISO_DATE
from basics.english.ids import is_id_key
from basics.values import Json

MOST_VALUES = 8
"""A field with more different values than this is not taken for an enum."""
_TYPES = {bool: "boolean", int: "number", float: "number", str: "string", list: "array", dict: "object"}
NAMES_A_KIND = re.compile(r"(?:^|[_.])(?:status|stage|tier|plan|type|kind|level|category|priority|reason)$")


def schema_for(tables: Tables, names: Iterable[str], schema: Json = None) -> Json:
    """Return `schema`, or a new one, with a description of each table in `names`."""
    schema = schema or {"$schema": "https://json-schema.org/draft/2020-12/schema", "type": "object"}
    described, keys = dict(schema.get("properties", {})), foreign_keys(tables)
    for name in names:
        record = _described("", list(tables[name].values())) or {"type": "object"}
        for field, part in record.get("properties", {}).items():
            if target := keys.get((name, field)):
                part = part.get("items", part)
                part.pop("enum", None)
                part["x-ref"] = target
        described[name] = {"type": "object", "additionalProperties": record}
    return {**schema, "properties": described}


def _described(name: str, values: Sequence[Json]) -> dict[str, Json]:
    values = [value for value in values if value is not None]
    kinds = sorted({_TYPES[kind] for value in values for kind in _TYPES if isinstance(value, kind)})
    # To Python, True is also a number.
    if values and all(isinstance(value, bool) for value in values):
        kinds = ["boolean"]
    if len(kinds) != 1:
        return {"type": kinds} if kinds else {}
    schema: dict[str, Json] = {"type": kinds[0]}
    if kinds == ["array"]:
        schema["items"] = _described(name, [item for value in values for item in value])
    elif kinds == ["object"]:
        fields = list(dict.fromkeys(field for value in values for field in value))
        if name and fields and all(map(is_id_key, fields)):
            return schema | {"additionalProperties": _described("", [p for value in values for p in value.values()])}
        schema["properties"] = {field: _described(field, [value.get(field) for value in values]) for field in fields}
        schema["required"] = [field for field in fields if all(value.get(field) is not None for value in values)]
    elif kinds == ["string"]:
        distinct = sorted(set(values))
        if all(map(ISO_DATE.fullmatch, distinct)):
            schema["format"] = "date"
        elif NAMES_A_KIND.search(name) and 1 < len(distinct) <= MOST_VALUES:
            schema["enum"] = distinct
    return schema
