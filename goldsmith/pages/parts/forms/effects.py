"""The part of a tool's form that says what the tool does."""

from collections.abc import Mapping, Sequence

import streamlit as st

from authoring.form_building.places import after_effect, changed_by, target_of
from authoring.form_building.shapes import Shape
from authoring.form_building.vocabulary import Vocabulary
from basics.errors import InputError
from basics.values import Json
from domains.form_kit.definitions import Effect, NewId
from domains.form_kit.formulas import Constant, written
from domains.form_kit.loading import validated
from domains.form_kit.parsing import parsed
from goldsmith.pages.parts.forms.controls import Row, choose, choose_or_type, in_words, name_input, new_row, rows
from goldsmith.pages.parts.forms.formulas import WHEN_CHANGED, cel_condition, cel_value, in_cel, list_input
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.text import escaped

_ACTIONS = {
    "set": "Set fields",
    "add": "Add to an amount",
    "append": "Put in a list",
    "remove": "Take out of a list",
    "create": "Create a record",
    "add_entry": "Add an entry with several fields to a list",
    "delete": "Delete",
}
_KIND_CHANGED = {"add": "number", "append": "list", "remove": "list"}
_VALUE_LABELS = {"add": "Add", "append": "Put in", "remove": "Take out"}


def effects_input(vocabulary: Vocabulary, key: str, start: Sequence[Effect]) -> tuple[list[Effect] | None, Vocabulary]:
    """Return the effects, or None while one is incomplete, and the vocabulary with the names of what they make."""
    effects = []
    is_complete = True
    for row, first in rows(key, start, "a change", at_least_one=True, boxed=True):
        values = _effect(vocabulary, row, first)
        if None in values.values():
            is_complete = False
            continue
        try:
            effects.append(validated(Effect, values))
            vocabulary = after_effect(vocabulary, effects[-1])
        except InputError as error:
            row.below.error(escaped(error.problem))
            is_complete = False
    return effects if is_complete else None, vocabulary


def _effect(vocabulary: Vocabulary, row: Row, present: Effect | None) -> dict[str, Json]:
    start = present or Effect.model_construct(do="set")
    with row.line:
        action = choose("Action", _ACTIONS, f"{row.key}:do", start.do) or start.do
    values: dict[str, Json] = {"do": action, **_where(vocabulary, action, row, start)}
    if None in values.values():
        return values
    inner = vocabulary.plus("it", target_of(vocabulary, values["on"])) if "on" in values else vocabulary
    changed = changed_by(vocabulary, Effect.model_construct(**values))
    with row.below:
        if action in ("create", "add_entry"):
            values |= _made(inner, values, changed, row.key, present)
        elif action != "delete":
            values["fields"] = _fields(inner, action, changed, f"{row.key}:fields", list(start.fields.items()))
        values["when"] = cel_condition(vocabulary, f"{row.key}:when", start.when, WHEN_CHANGED)
    return values


def _where(vocabulary: Vocabulary, action: str, row: Row, start: Effect) -> dict[str, Json]:
    if action == "create":
        with row.line:
            return {"table": choose("Among the", in_words(vocabulary.tables), f"{row.key}:table", start.table)}
    first = parsed(start.on) if start.on else None
    on = in_cel(list_input("In", vocabulary, row.part("on"), first, _can_be_changed), row.below)
    if action != "add_entry" or on is None:
        return {"on": on}
    lists = [name for name, shape in target_of(vocabulary, on).leaves().items() if shape.kind == "list"]
    with row.line:
        return {"on": on, "field": choose_or_type("List", lists, f"{row.key}:field", start.field or None)}


def _can_be_changed(shape: Shape) -> bool:
    record = shape.entry or shape
    return record.kind == "group" and record.path[-1:] == ("*",)


def _made(vocabulary: Vocabulary, values: dict[str, Json], shape: Shape, key: str, present: Effect | None) -> Json:
    """Return the fields, the id and the name of a new record or entry."""
    noun = vocabulary.nouns.get(values.get("table", "")) or values["field"].rpartition(".")[2].removesuffix("s")
    noun = noun.replace(" ", "_")
    id_field = next((name for name, part in shape.fields.items() if part.is_own_id or name == f"{noun}_id"), "")
    if present and present.do == values["do"]:
        fields, new_id, called = list(present.fields.items()), present.id, present.called or ""
    else:
        # A new record starts with a row for each field, so that none is forgotten.
        key = keyed(key, shape.path)
        fields = [(name, "") for name, part in shape.leaves().items() if name != id_field and not part.fields]
        has_ids = "table" in values or id_field or _is_kept_by_id(vocabulary, shape)
        new_id = NewId(prefix=written(Constant(f"{noun}_")), field=id_field) if has_ids else None
        called = ""
    made: dict[str, Json] = {"fields": _fields(vocabulary, values["do"], shape, f"{key}:new", fields)}
    with st.expander("Its id and its name", type="compact"):
        if "table" in values or st.checkbox("It has an id", bool(new_id), key=f"{key}:has-id"):
            made["id"] = _new_id(vocabulary, shape, f"{key}:id", new_id or NewId(prefix="''"))
        label = "A name for it, to use in later changes and in the answer"
        if name := name_input(label, f"{key}:called", called, example=f"such as new_{noun}"):
            made["called"] = name
    return made


def _is_kept_by_id(vocabulary: Vocabulary, entry: Shape) -> bool:
    holder = vocabulary.tables[entry.path[0]].at(entry.path[2:-1]) if entry.path else None
    return bool(holder and holder.by_id)


def _new_id(vocabulary: Vocabulary, shape: Shape, key: str, start: NewId) -> dict[str, Json] | None:
    prefix = cel_value("The id starts with", vocabulary, new_row(f"{key}:prefix"), start.prefix, Shape("text"))
    with st.container(horizontal=True):
        first = st.number_input("Then the first free number from", 0, value=start.first, key=f"{key}:first")
        digits = st.number_input("With at least this many digits", 1, value=start.digits, key=f"{key}:digits")
        fields = {"": "No field", **in_words([*shape.fields, *filter(None, [start.field])])}
        field = choose("Also kept in", fields, f"{key}:field", start.field)
    return {"prefix": prefix, "first": first, "digits": digits, "field": field or ""} if prefix else None


def _fields(
    vocabulary: Vocabulary, action: str, changed: Shape, key: str, start: Sequence[tuple[str, str]]
) -> Mapping[str, str] | None:
    shapes = {name: shape for name, shape in changed.leaves().items() if not shape.is_own_id}
    offered = [name for name, shape in shapes.items() if shape.kind == _KIND_CHANGED.get(action, shape.kind)]
    fields: dict[str, str] = {}
    is_complete = True
    for row, first in rows(key, start, "a field", at_least_one=action not in ("create", "add_entry")):
        with row.line:
            name = choose_or_type("Field", offered, f"{row.key}:name", first[0] if first else None)
        if name and name not in offered and not (first and name == first[0]):
            name = "_".join(name.lower().split())
        like = shapes.get(name or "", Shape("number") if action == "add" else Shape())
        if action in ("append", "remove"):
            like = Shape(ref=like.entry.ref, options=like.entry.options) if like.entry else Shape()
        formula = cel_value(_VALUE_LABELS.get(action, "To"), vocabulary, row, first[1] if first else "", like)
        if name in fields:
            row.below.error("This field is here twice.")
        if name and formula and name not in fields:
            fields[name] = formula
        else:
            is_complete = False
    return fields if is_complete else None
