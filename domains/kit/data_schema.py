"""A domain's `schema.json`, as the place and the description of each field."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Protocol, TypeAlias

from basics.errors import InputError
from basics.text_files import read_json
from basics.values import Json, at_path

FieldPath: TypeAlias = tuple[str, ...]
"""From a table down, with `*` for any id, key or list item: `("orders", "*", "user_id")`."""


class HasFiles(Hashable, Protocol):
    """This is all that finding the schema takes of a domain."""

    def path_of(self, name: str) -> Path | None:
        """Return where one of the domain's files is."""


@lru_cache(maxsize=32)
def schema_of(domain: HasFiles) -> dict[str, Json]:
    """Return the domain's schema, which is empty if it has none."""
    file = domain.path_of("schema.json")
    schema = read_json(file) if file else {}
    if not isinstance(schema, dict):
        raise InputError("This is not a JSON Schema.", "Write an object, or delete the file.", file or "")
    return schema


@lru_cache(maxsize=32)
def fields_of(domain: HasFiles) -> dict[FieldPath, dict[str, Json]]:
    """Return the keywords of the domain's schema that apply to each field."""
    return described_by(schema_of(domain))


def add_missing_ids(domain: HasFiles, data: Json, nouns: dict[str, str]) -> None:
    """Fill in a `<noun>_id` that the schema describes and no record has, from the keys. τ-bench's users lack it."""
    for table, noun in nouns.items():
        field = f"{noun}_id"
        if not any(field in record for record in data[table].values()) and (table, "*", field) in fields_of(domain):
            data[table] = {id: {field: id, **record} for id, record in data[table].items()}


def described_by(schema: Json) -> dict[FieldPath, dict[str, Json]]:
    """Return the keywords that apply at each place. Of alternatives, the first to give a keyword wins."""
    fields: dict[FieldPath, dict[str, Json]] = {}
    for path, part in _parts(schema, schema, (), ()):
        fields[path] = {**part, **fields.get(path, {})}
    return fields


def _parts(root: Json, part: Json, path: FieldPath, followed: tuple[str, ...]) -> Iterator[tuple[FieldPath, Json]]:
    if not isinstance(part, dict):
        return
    yield path, part
    if isinstance(ref := part.get("$ref"), str) and ref.startswith("#/") and ref not in followed:
        for target in at_path(root, ref.split("/")[1:]):
            yield from _parts(root, target, path, (*followed, ref))
    for word in ("allOf", "anyOf", "oneOf"):
        for alternative in at_path(part, [word, "*"]):
            yield from _parts(root, alternative, path, followed)
    if isinstance(part.get("properties"), dict):
        for name, inner in part["properties"].items():
            yield from _parts(root, inner, (*path, name), followed)
    for inner in (part.get("additionalProperties"), part.get("items"), *at_path(part, "patternProperties.*")):
        yield from _parts(root, inner, (*path, "*"), followed)
