"""What kind of value each field of a domain holds, from its schema and its data together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from weakref import WeakKeyDictionary

from authoring.foreign_keys import foreign_keys
from basics.english.dates import ISO_DATE
from basics.english.ids import is_id_key
from basics.values import Json
from domains.form_kit.functions import Kind
from domains.kit import Domain
from domains.kit.data_schema import FieldPath, fields_of
from domains.kit.state import Base

_RECORDS_READ = 5_000
"""The shapes of a table come from this many of its records."""
_MOST_OPTIONS = 12
"""A text field with up to this many different values, some of them repeated, has them offered in pickers."""
_KINDS_IN_SCHEMAS: dict[str, Kind] = {
    "string": "text",
    "number": "number",
    "integer": "number",
    "boolean": "yes_no",
    "array": "list",
    "object": "group",
}


@dataclass
class Shape:
    """A shape says what a value can be."""

    kind: Kind = "any"
    fields: dict[str, "Shape"] = field(default_factory=dict)
    entry: "Shape | None" = None
    """For a list, the shape of each entry."""
    by_id: bool = False
    """Whether a list keeps its entries by id."""
    ref: str = ""
    """For an id, its table."""
    is_own_id: bool = False
    options: tuple[Json, ...] = ()
    only_options: bool = False
    """Whether the value is always one of `options`."""
    path: FieldPath = ()
    """Where in the data the value lives, if it does."""

    def at(self, path: Sequence[str]) -> "Shape | None":
        """Return the shape that is inside this one at a path, or None if there is none."""
        shape: Shape | None = self
        for key in path:
            if shape is not None:
                shape = shape.entry if key == "*" else shape.fields.get(key)
        return shape

    def leaves(self) -> dict[str, "Shape"]:
        """Return the shapes of a group's fields by their dotted paths, with those of the groups inside it."""
        found = {}
        for name, shape in self.fields.items():
            found[name] = shape
            found |= {f"{name}.{inner}": part for inner, part in shape.leaves().items()}
        return found


def kind_of(value: Json) -> Kind:
    """Return the kind of one value."""
    if isinstance(value, bool):
        return "yes_no"
    if isinstance(value, int | float):
        return "number"
    if isinstance(value, str):
        return "date" if ISO_DATE.match(value) else "text"
    if isinstance(value, list):
        return "list"
    return "group" if isinstance(value, dict) else "any"


def kind_in_schema(schema: Mapping[str, Json]) -> Kind:
    """Return the kind of value that a JSON Schema describes."""
    if schema.get("format") in ("date", "date-time"):
        return "date"
    if values := schema.get("enum"):
        return kind_of(values[0])
    types = schema.get("type")
    return _KINDS_IN_SCHEMAS.get(types[0] if isinstance(types, list) and types else str(types), "any")


_shapes_by_data: WeakKeyDictionary[Base, Mapping[str, Shape]] = WeakKeyDictionary()
"""A form tries a new domain at every click, and all of those share their data."""


def data_shapes(domain: Domain) -> Mapping[str, Shape]:
    """Return the shape of a record of each table. The result is shared, so copy it before changing it."""
    base = domain.start.base
    if base not in _shapes_by_data:
        _shapes_by_data[base] = _table_shapes(domain)
    return _shapes_by_data[base]


def _table_shapes(domain: Domain) -> Mapping[str, Shape]:
    tables = {name: dict(islice(rows.items(), _RECORDS_READ)) for name, rows in domain.start.base.tables.items()}
    shapes = {}
    for name, rows in tables.items():
        shapes[name] = shape = _shape((name, "*"), list(rows.values()), fields_of(domain), "group")
        for key, part in shape.fields.items():
            if rows and all(record.get(key) == id for id, record in rows.items()):
                part.ref, part.is_own_id, part.options = name, True, ()
    # Where the schema marks the links, a guess could only bring back one that somebody corrected.
    has_links = any("x-ref" in part for part in fields_of(domain).values())
    refs = {} if has_links else foreign_keys(tables)
    for name, settings in domain.settings.tables.items():
        if settings.owner and domain.settings.customers:
            refs[name, settings.owner] = domain.settings.customers
    for (name, key), target in refs.items():
        if holder := shapes[name].at(key.split(".")):
            id_shape = holder.entry or holder
            id_shape.ref, id_shape.options = id_shape.ref or target, ()
    return shapes


def _shape(path: FieldPath, values: list[Json], described: Mapping[FieldPath, Json], kind: Kind = "any") -> Shape:
    schema = described.get(path, {})
    values = [value for value in values if value is not None]
    kinds = set(map(kind_of, values))
    is_record = kind == "group"
    if kinds == {"text", "date"}:
        kind = "text"
    elif len(kinds) == 1:
        kind = kinds.pop()
    elif not kinds and not is_record:
        kind = kind_in_schema(schema)
    shape = Shape(kind, ref=str(schema.get("x-ref", "")), path=path)
    below = [other[-1] for other in described if other[:-1] == path]
    if kind == "list":
        shape.entry = _shape((*path, "*"), [entry for value in values for entry in value], described)
    elif kind == "group":
        names = list(dict.fromkeys([*(key for value in values for key in value), *below]))
        has_ids_for_keys = bool(names) and not below and all(map(is_id_key, names))
        if not is_record and (below == ["*"] or has_ids_for_keys):
            entries = [entry for value in values for entry in value.values()]
            return Shape("list", entry=_shape((*path, "*"), entries, described), by_id=True, path=path)
        for name in names:
            if name != "*":
                shape.fields[name] = _shape((*path, name), [value.get(name) for value in values], described)
    elif isinstance(schema.get("enum"), list):
        shape.options, shape.only_options = tuple(one for one in schema["enum"] if one is not None), True
    elif kind == "text" and not shape.ref:
        distinct = sorted(set(values))
        if len(distinct) <= _MOST_OPTIONS and len(distinct) < len(values):
            shape.options = tuple(distinct)
    return shape
