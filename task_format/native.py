"""Making a task of a value in Goldsmith's own format, with errors that say where and what to do.

Pydantic could validate a whole task in one call, but it would then report a fault once for each arm of every union
above it. So a task is validated from the inside out, each part against the one model that it was meant for.
"""

import math
import re
from collections.abc import Mapping
from functools import cache
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo

from basics.errors import InputError
from basics.json_text import MAX_DEPTH, has_lone_surrogate
from basics.values import Json, thaw
from task_format.documents import Document, KeyPath, closest, quoted, value_at
from task_format.model import FORMAT, After, MustNotSay, MustSay, Patch, Task, ToolCall

MAX_STEPS = 500
MAX_EXPRESSION = 2000
LISTS = ("golden", "setup", "asks", "facts", "must_say", "must_not_say", "assertions")
"""These are the keys of a task that hold lists, each of which may have `MAX_STEPS` entries."""
_KEY_LIKENESS = 0.65
# An error about nesting names only the start of the path, since the whole would fill the screen.
_LEVELS_NAMED = 4
_EXPRESSIONS = ("when", "where", "same_as", "lowest", "highest", "from", "that")
_EXPECTED = {
    "string_type": "text",
    "tuple_type": "a list",
    "dict_type": "keys and values",
    "model_type": "keys and values",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
    "int_type": "a whole number",
    "int_parsing": "a whole number",
    "int_from_float": "a whole number",
}


def task_from_json(value: Json) -> Task:
    """Return the task that a JSON value describes, or raise `InputError`."""
    return native_task(Document(value))


def check_new_id(id: str) -> None:
    """Raise `InputError` if a new task may not have this id.

    Reading a task does not check this, so that a task that is already stored under such an id still opens.
    """
    if "".join(id.splitlines()) != id:
        shown = quoted(" ".join(id.splitlines()))
        raise InputError(f"The task id {shown} holds a line break.", "Write the id on one line.")


def too_many_steps(file: str = "", place: str = "") -> InputError:
    """Return the error for a reader that has stopped counting a task's steps."""
    return InputError(f"This has too many steps: the limit is {MAX_STEPS}.", "Split the task.", file, place)


def is_newer(format: Json) -> bool:
    """Return whether the value of a `format` key is a number above this Goldsmith's format."""
    return bool(re.fullmatch(r"[0-9]{1,9}(?:\.[0-9]+)?", str(format))) and float(format) > FORMAT


def check_format(document: Document) -> None:
    """Raise `InputError` unless the document is in the format that this Goldsmith reads."""
    format = document.value.get("format", FORMAT)
    if str(format).removesuffix(".0") != str(FORMAT):
        if is_newer(format):
            problem = f"This task is in format {format}, newer than this Goldsmith reads (format {FORMAT})."
            raise document.error(problem, "Upgrade Goldsmith to read it.", ("format",))
        raise document.error(f"There is no format {_shown(format)}.", f"Write format: {FORMAT}.", ("format",))


def native_task(document: Document, domain: str | None = None) -> Task:
    """Return the task in a document, or raise `InputError`. `domain` is for a task that names none."""
    if not isinstance(document.value, dict):
        raise document.error("This is not a task.", "A task has an id, a domain, a prompt and a golden path.")
    check_format(document)
    for key in LISTS:
        if isinstance(entries := document.value.get(key), list) and len(entries) > MAX_STEPS:
            problem = f"This has {len(entries):,} entries, and the limit is {MAX_STEPS}."
            raise document.error(problem, "Split the task.", (key,))
    check_storable(document, document.value)
    value = thaw(document.value)
    value.pop("format", None)
    if domain and not value.get("domain"):
        value["domain"] = domain
    task = _validated(Task, value, (), document)
    step_ids = [step.id or f"step{number}" for number, step in enumerate(task.golden, 1)]
    _check_unique(step_ids, "golden", "step", document)
    _check_unique([ask.id for ask in task.asks], "asks", "ask", document)
    return task


def check_storable(document: Document, value: Json, path: KeyPath = ()) -> None:
    """Raise `InputError` for anything in the value that JSON or a database could not hold."""
    if isinstance(value, str):
        if has_lone_surrogate(value) or "\0" in value:
            raise document.error("This text holds a null or half of a character.", "Retype it.", path)
    elif isinstance(value, dict | list | tuple):
        if len(path) >= MAX_DEPTH:
            raise document.error(
                f"This is nested more than {MAX_DEPTH} levels deep.", "Flatten it.", path[:_LEVELS_NAMED]
            )
        parts = value.items() if isinstance(value, dict) else enumerate(value)
        for key, part in parts:
            if isinstance(key, str) and not (key.isascii() and key.isprintable()):
                check_storable(document, key, path)
            check_storable(document, part, (*path, key))
    elif isinstance(value, float) and not math.isfinite(value):
        raise document.error(f"{value} is not a number that can be stored.", "Write an ordinary number.", path)


def _validated(model: type[BaseModel], value: Json, path: KeyPath, document: Document) -> Any:
    if model is MustNotSay and isinstance(value, str | int | float):
        value = {"value": document.bare.get(path, value)}
    if not isinstance(value, dict):
        keys = ", ".join(_fields(model))
        raise document.error(f"This is {_shown(value)}, where keys and values belong.", f"The keys are {keys}.", path)
    for key, part in list(value.items()):
        field = _checked_field(model, key, part, (*path, key), document)
        if part is None and field.annotation is not Any:
            # A key that is left empty takes its default.
            del value[key]
        elif isinstance(part, dict | list) and (models := _models_in(field.annotation)):
            is_by_name = get_origin(field.annotation) is dict and isinstance(part, dict)
            read = _by_name if is_by_name else _nested
            value[key] = read(models, part, (*path, key), document)
    if model in (MustSay, MustNotSay) and isinstance(value.get("value"), bool):
        value["value"] = str(value["value"]).lower()
    return _built(model, value, path, document)


def _checked_field(model: type[BaseModel], key: str, part: Json, path: KeyPath, document: Document) -> FieldInfo:
    fields = _fields(model)
    if key not in fields:
        fix = f"The keys here are {', '.join(fields)}."
        if meant := closest(str(key), fields, _KEY_LIKENESS):
            fix = f"Did you mean “{meant}”?"
        raise document.error(f"There is no key “{key}”.", fix, path)
    if key in _EXPRESSIONS and isinstance(part, str) and len(part) > MAX_EXPRESSION:
        problem = f"This expression has {len(part):,} characters, and the limit is {MAX_EXPRESSION:,}."
        raise document.error(problem, "Shorten it.", path)
    return fields[key]


def _built(model: type[BaseModel], value: Json, path: KeyPath, document: Document) -> BaseModel:
    """Return the model of a value whose parts are valid. A number where text belongs, as in `id: 1.10`, is text."""
    try:
        return model.model_validate(value)
    except ValidationError as failure:
        errors = failure.errors()
    for error in errors:
        if error["type"] != "string_type" or not isinstance(error["input"], int | float):
            raise _explained(error, path, document)
        *above, last = error["loc"]
        as_typed = document.bare.get((*path, *error["loc"]), str(error["input"]))
        value_at(value, tuple(above))[last] = as_typed
    try:
        return model.model_validate(value)
    except ValidationError as failure:
        raise _explained(failure.errors()[0], path, document) from None


def _by_name(models: tuple[type[BaseModel], ...], part: Json, path: KeyPath, document: Document) -> Json:
    """Return a map in which each name has one model or a list of them, as a step's pins are by argument."""
    named = {}
    for name, written in part.items():
        if isinstance(written, list):
            named[name] = _nested(models, written, (*path, name), document)
        else:
            named[name] = _validated(models[0], written, (*path, name), document)
    return named


def _nested(models: tuple[type[BaseModel], ...], part: Json, path: KeyPath, document: Document) -> Json:
    if isinstance(part, list):
        items = []
        for index, item in enumerate(part):
            items.append(_validated(_model_for(models, item), item, (*path, index), document))
        return items
    if path[-1] in (*LISTS, "prefer", "requests"):
        raise document.error("This must be a list.", "Start each entry with a dash.", path)
    return _validated(models[0], part, path, document)


def _model_for(models: tuple[type[BaseModel], ...], item: Json) -> type[BaseModel]:
    """Return the model that an item of a list was meant for. Only the set-up has several, told apart by their keys."""
    if After not in models or not isinstance(item, dict):
        return models[0]
    meant = {closest(str(key), ("after", "patch")) for key in item}
    if "after" in meant:
        return After
    if "patch" in meant:
        return Patch
    return ToolCall


@cache
def _fields(model: type[BaseModel]) -> dict[str, FieldInfo]:
    return {field.alias or name: field for name, field in model.model_fields.items()}


def _models_in(annotation: Any) -> tuple[type[BaseModel], ...]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return (annotation,)
    models: list[type[BaseModel]] = []
    for argument in get_args(annotation):
        models += _models_in(argument)
    return tuple(models)


def _explained(error: Mapping[str, Any], path: KeyPath, document: Document) -> InputError:
    """Return one of pydantic's errors in words for someone who does not program."""
    kind = error["type"]
    given = error["input"]
    inside = tuple(error["loc"])
    if kind == "missing":
        fix = "Add it, or name one with --domain." if inside == ("domain",) else "Add it."
        return document.error(f"The key “{inside[0]}” is missing.", fix, path)
    if inside and inside[0] == "value":
        # What follows is the name of an arm of the union, and no place in the file.
        inside = ("value",)
    path += inside
    if kind == "literal_error":
        expected = error["ctx"]["expected"]
        fix = f"Use {expected}."
        if meant := closest(str(given), re.findall(r"'([^']*)'", expected)):
            fix = f"Did you mean “{meant}”?"
        return document.error(f"{_shown(given)} is not allowed here.", fix, path)
    if kind in _EXPECTED:
        return document.error(f"This is {_shown(given)}, but must be {_EXPECTED[kind]}.", "Correct it there.", path)
    message = error["msg"].removeprefix("Value error, ").replace("String", "This").replace("Input", "This")
    return document.error(f"{message[0].upper()}{message[1:]}.", "Correct it there.", path)


def _shown(value: Json) -> str:
    if isinstance(value, dict | BaseModel):
        return "keys and values"
    if isinstance(value, list):
        return "a list"
    if value is None:
        return "empty"
    return quoted(str(value))


def _check_unique(ids: list[str], key: str, noun: str, document: Document) -> None:
    first_indexes: dict[str, int] = {}
    for index, id in enumerate(ids):
        first = first_indexes.setdefault(id, index)
        if first != index:
            problem = f"The {noun} id “{id}” is also at {document.place_of((key, first))}."
            raise document.error(problem, f"Give each {noun} its own id.", (key, index))
