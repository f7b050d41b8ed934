"""Working out the layout of a τ² database, from its data and the types of its fields."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, get_args

from pydantic import BaseModel

from .layout import Collection, Layout


def layout_of(database: Any, dumped: dict[str, Any], side: str, taken: set[str]) -> Layout:
    """Return the layout of one side's database. Its tables get names that are not in `taken`, and are added to it."""

    def unused(name: str) -> str:
        while name in taken:
            name = f"{side}_{name}"
        taken.add(name)
        return name

    found = [replace(collection, table=unused(collection.table)) for collection in _collections(database, dumped)]
    return Layout(unused(f"{side}_data"), found)


def _collections(model: Any, dumped: dict[str, Any]) -> Iterator[Collection]:
    for field, value in dumped.items():
        part = getattr(model, field, None)
        if isinstance(part, BaseModel) and isinstance(value, dict) and "root" not in type(part).model_fields:
            yield from _collections_inside(field, part, value)
        elif isinstance(value, dict) and all(isinstance(entry, dict) for entry in value.values()):
            yield Collection(field, [field])
        elif isinstance(value, list) and all(isinstance(entry, dict) for entry in value):
            fields = list(value[0]) if value else _declared_fields(model, field)
            if fields:
                yield Collection(field, [field], is_list=True, id_field=_id_field(fields, value))


def _collections_inside(field: str, part: BaseModel, dumped: dict[str, Any]) -> Iterator[Collection]:
    """Yield the collections of an object that is little else, as `{data, notes}` is. Any other is one record."""
    inside = list(_collections(part, dumped))
    other_fields = dumped.keys() - {collection.path[0] for collection in inside}
    if len(other_fields) > len(inside):
        return
    for collection in inside:
        table = field if len(inside) == 1 else collection.table
        yield replace(collection, table=table, path=[field, *collection.path])


def _declared_fields(model: Any, field: str) -> list[str]:
    """Return the fields that the records of an empty list would have."""
    declared = getattr(type(model), "model_fields", {}).get(field)
    waiting = [declared.annotation] if declared else []
    while waiting:
        hint = waiting.pop()
        if isinstance(hint, type) and issubclass(hint, BaseModel):
            return list(hint.model_fields)
        waiting += get_args(hint)
    return []


def _id_field(fields: list[str], records: list[dict[str, Any]]) -> str:
    """Return `id`, or else the first field that ends in `_id`, if no two records share its value."""
    candidates = [field for field in fields if field == "id"] or [field for field in fields if field.endswith("_id")]
    if not candidates:
        return ""
    ids = [record.get(candidates[0]) for record in records]
    if all(isinstance(id, str | int) for id in ids) and len(set(ids)) == len(ids):
        return candidates[0]
    return ""
