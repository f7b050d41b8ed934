"""What a domain's tools and data say about the type of a value, and about the values that it may have."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from basics.errors import InputError
from basics.values import Json, at_path, leaves
from domains.kit import Domain, Ref


def argument_schema(domain: Domain | None, tool: Json) -> Json:
    """Return the JSON Schema of a tool's arguments. It is empty if the domain or the tool is not known."""
    if domain and isinstance(tool, str) and tool in domain.tools:
        return domain.tools[tool].annotated_schema
    return {}


def record_schema(domain: Domain, table: str, id: str) -> Json:
    """Return a schema that says which fields of a record are text. A new record is taken to be like the first."""
    records = _tables(domain).get(table, {})
    return _schema_of(records.get(id) or next(iter(records.values()), None))


def schema_part(schema: Json, key: str) -> Json:
    """Return what a schema, or the first of its alternatives to have this key, says under it. Otherwise return {}."""
    for option in (schema, *schema.get("anyOf", ())):
        if key in option:
            return option[key]
    return {}


def property_schema(schema: Json, key: str) -> Json:
    """Return the schema of one property of an object, or {} if it is not known."""
    return schema_part(schema, "properties").get(key, {})


def types_of(schema: Json) -> set[str]:
    """Return the JSON types, other than null, that a schema allows. An empty schema gives none."""
    if not schema:
        return set()
    types = set()
    for option in schema.get("anyOf", [schema]):
        types.add(option.get("type", "any"))
    return types - {"null"}


@lru_cache(maxsize=256)
def known_values(domain: Domain, ref: str, name: str) -> frozenset[str]:
    """Return the ids that a reference can name or, without one, the texts that the data holds under this name."""
    if not ref:
        texts = _texts_by_field(domain)
        return frozenset(texts.get(name) or texts.get(name.removesuffix("s")) or ())
    reference = Ref(ref)
    records = _tables(domain).get(reference.table, {})
    if not reference.inside:
        return frozenset(records)
    found: list[Json] = []
    for record in records.values():
        for part in at_path(record, reference.inside):
            if isinstance(part, dict | list):
                found.extend(part)
            else:
                found.append(part)
    return frozenset(id for id in found if isinstance(id, str))


def _schema_of(value: Json) -> Json:
    if isinstance(value, dict):
        return {"type": "object", "properties": {key: _schema_of(part) for key, part in value.items()}}
    if isinstance(value, list):
        return {"type": "array", "items": _schema_of(next(iter(value), None))}
    if isinstance(value, str):
        return {"type": "string"}
    return {}


def _tables(domain: Domain) -> Mapping[str, Mapping[str, Json]]:
    try:
        return domain.start.base.tables
    except InputError:
        # A task can be read without the data. Whatever goes on to need the data reports what is wrong with it.
        return {}


@lru_cache(maxsize=4)
def _texts_by_field(domain: Domain) -> dict[object, set[str]]:
    texts: dict[object, set[str]] = defaultdict(set)
    for path, value in leaves(_tables(domain)):
        if not isinstance(value, str):
            continue
        field = path[-1]
        if isinstance(field, int):
            # An item of a list counts under the name of the list.
            field = path[-2]
        texts[field].add(value)
    return texts
