"""A first `schema.json`, from what the data holds."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from authoring.foreign_keys import Tables, foreign_keys
from basics.english.dates import ISO_DATE
from basics.english.ids import is_id_key
from basics.values import Json

MOST_VALUES = 8
"""A field with more different values than this is not taken for an enum."""
_TYPES = {bool: "boolean", int: "number", float: "number", str: "string", list: "array", dict: "object"}
NAMES_A_KIND = re.compile(r"(?:^|[_.])(?:status|stage|tier|plan|type|kind|level|category|priority|reason)$")


def schema_for(
    tables: Tables, names: Iterable[str], schema: Json = None, links: Mapping[tuple[str, str], str] | None = None
) -> Json:
    """Return `schema`, or a new one, with a description of each table in `names`. Links are guessed if not given."""
    schema = schema or {"$schema": "https://json-schema.org/draft/2020-12/schema", "type": "object"}
    described = dict(schema.get("properties", {}))
    if links is None:
        links = foreign_keys(tables)
    for name in names:
        record = _described("", list(tables[name].values())) or {"type": "object"}
        for field, part in record.get("properties", {}).items():
            if target := links.get((name, field)):
                part = part.get("items", part)
                part.pop("enum", None)
                part["x-ref"] = target
        described[name] = {"type": "object", "additionalProperties": record}
    return {**schema, "properties": described}


def _described(name: str, values: Sequence[Json]) -> dict[str, Json]:
    """Return the schema of a field that has these values across the records."""
    values = [value for value in values if value is not None]
    kinds = _kinds_of(values)
    if not kinds:
        return {}
    if len(kinds) > 1:
        return {"type": kinds}
    schema: dict[str, Json] = {"type": kinds[0]}
    if kinds == ["array"]:
        schema["items"] = _described(name, list(chain.from_iterable(values)))
    elif kinds == ["object"]:
        schema |= _object_described(name, values)
    elif kinds == ["string"]:
        distinct = sorted(set(values))
        if all(map(ISO_DATE.fullmatch, distinct)):
            schema["format"] = "date"
        elif NAMES_A_KIND.search(name) and 1 < len(distinct) <= MOST_VALUES:
            schema["enum"] = distinct
    return schema


def _kinds_of(values: Sequence[Json]) -> list[str]:
    kinds = set()
    for value in values:
        for python_type, kind in _TYPES.items():
            # To Python, True is also a number, so the first type that fits is the one that counts.
            if isinstance(value, python_type):
                kinds.add(kind)
                break
    return sorted(kinds)


def _object_described(name: str, objects: Sequence[Json]) -> dict[str, Json]:
    fields = list(dict.fromkeys(chain.from_iterable(objects)))
    if name and fields and all(map(is_id_key, fields)):
        entries = []
        for by_id in objects:
            entries += by_id.values()
        return {"additionalProperties": _described("", entries)}
    properties = {}
    required = []
    for field in fields:
        values = [one.get(field) for one in objects]
        properties[field] = _described(field, values)
        if None not in values:
            required.append(field)
    return {"properties": properties, "required": required}
