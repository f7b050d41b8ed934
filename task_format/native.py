"""Making a task of a value in Goldsmith's own format, with errors that say where and what to do."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from basics.errors import InputError
from basics.json_text import MAX_DEPTH, has_half_a_character
from basics.values import Json, thaw
from task_format.documents import Document, KeyPath, closest, value_at
from task_format.model import FORMAT, After, MustNotSay, MustSay, Patch, Pin, Task, ToolCall

MAX_STEPS = 500
MAX_EXPRESSION = 2000
LISTS = ("golden", "setup", "asks", "facts", "must_say", "must_not_say", "assertions")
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
    """Raises `InputError`."""
    return native_task(Document(value))


def check_new_id(id: str) -> None:
    """Raise `InputError` if a new task may not have this id.

    Reading a task does not check this, so that a task that is already stored under such an id still opens.
    """
    if "".join(id.splitlines()) != id:
        raise InputError(f"The task id {id[:60]!r} holds a line break.", "Write the id on one line.")


def too_many_steps(file: str = "", place: str = "") -> InputError:
    """For a reader that stops counting."""
    return InputError(f"This has too many steps: the limit is {MAX_STEPS}.", "Split the task.", file, place)


def is_newer(format: Json) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,9}(?:\.[0-9]+)?", str(format))) and float(format) > FORMAT


def check_format(document: Document) -> None:
    format = document.value.get("format", FORMAT)
    if str(format).removesuffix(".0") != str(FORMAT):
        if is_newer(format):
            problem = f"This task is in format {format}, newer than this Goldsmith reads (format {FORMAT})."
            raise document.error(problem, "Upgrade Goldsmith to read it.", ("format",))
        raise document.error(f"There is no format {_shown(format)}.", f"Write format: {FORMAT}.", ("format",))


def native_task(document: Document, domain: str | None = None) -> Task:
    """`domain` is for a task that names none."""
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
    _check_ids(task, document)
    return task


def check_storable(document: Document, value: Json, path: KeyPath = ()) -> None:
    """Refuses what JSON or a database could not hold."""
    if isinstance(value, str):
        if has_half_a_character(value) or "\0" in value:
            raise document.error("This text holds a null or half of a character.", "Retype it.", path)
    elif isinstance(value, dict | list | tuple):
        if len(path) >= MAX_DEPTH:
            raise document.error(f"This is nested more than {MAX_DEPTH} levels deep.", "Flatten it.", path[:4])
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(key, str) and not (key.isascii() and key.isprintable()):
                check_storable(document, key, path)
            check_storable(document, part, (*path, key))
    elif isinstance(value, float) and not math.isfinite(value):
        raise document.error(f"{value} is not a number that can be stored.", "Write an ordinary number.", path)


def _validated(model: type[BaseModel], value: Json, path: KeyPath, document: Document) -> Any:
    """Validates from the inside out, so that an error names one real place and not each arm of a union."""
    if model is MustNotSay and isinstance(value, str | int | float):
        value = {"value": document.bare.get(path, value)}
    if not isinstance(value, dict):
        keys = ", ".join(_keys(model))
        raise document.error(f"This is {_shown(value)}, where keys and values belong.", f"The keys are {keys}.", path)
    fields = _keys(model)
    for key, part in list(value.items()):
        if key not in fields:
            meant = closest(str(key), fields, 0.65)
            fix = f"Did you mean “{meant}”?" if meant else f"The keys here are {', '.join(fields)}."
            raise document.error(f"There is no key “{key}”.", fix, (*path, key))
        field = fields[key]
        if part is None and field.annotation is not Any:
            del value[key]
        elif key in _EXPRESSIONS and isinstance(part, str) and len(part) > MAX_EXPRESSION:
            problem = f"This expression has {len(part):,} characters, and the limit is {MAX_EXPRESSION:,}."
            raise document.error(problem, "Shorten it.", (*path, key))
        elif isinstance(part, dict | list) and (models := _models_in(field.annotation)):
            value[key] = _nested(models, part, (*path, key), document)
    if isinstance(value.get("value"), bool) and model in (MustSay, MustNotSay):
        value["value"] = str(value["value"]).lower()
    try:
        return model.model_validate(value)
    except ValidationError as error:
        numbers = [e for e in error.errors() if e["type"] == "string_type" and isinstance(e["input"], int | float)]
        if len(numbers) < error.error_count():
            raise _explained(next(e for e in error.errors() if e not in numbers), value, path, document) from None
    for found in numbers:
        *above, last = found["loc"]
        value_at(value, tuple(above))[last] = document.bare.get((*path, *found["loc"]), str(found["input"]))
    try:
        return model.model_validate(value)
    except ValidationError as error:
        raise _explained(error.errors()[0], value, path, document) from None


def _nested(models: tuple[type[BaseModel], ...], part: Json, path: KeyPath, document: Document) -> Json:
    if path[-1] == "pins" and isinstance(part, dict):
        return {
            key: _nested(models, pins, (*path, key), document)
            if key != "pins" and isinstance(pins, list)
            else _validated(Pin, pins, (*path, key), document)
            for key, pins in part.items()
        }
    if isinstance(part, list):
        return [_validated(_chosen(models, item), item, (*path, n), document) for n, item in enumerate(part)]
    if path[-1] in (*LISTS, "prefer"):
        raise document.error("This must be a list.", "Start each entry with a dash.", path)
    return _validated(models[0], part, path, document)


def _chosen(models: tuple[type[BaseModel], ...], item: Json) -> type[BaseModel]:
    if After not in models or not isinstance(item, dict):
        return models[0]
    meant = {closest(str(key), ("after", "patch")) for key in item}
    return After if "after" in meant else Patch if "patch" in meant else ToolCall


_KEYS: dict[type[BaseModel], dict[str, Any]] = {}


def _keys(model: type[BaseModel]) -> dict[str, Any]:
    if model not in _KEYS:
        _KEYS[model] = {field.alias or name: field for name, field in model.model_fields.items()}
    return _KEYS[model]


def _models_in(annotation: Any) -> tuple[type[BaseModel], ...]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return (annotation,)
    return tuple(model for argument in get_args(annotation) for model in _models_in(argument))


def _explained(error: Mapping[str, Any], value: Json, path: KeyPath, document: Document) -> InputError:
    kind, given, inside = error["type"], error["input"], tuple(error["loc"])
    if kind == "missing":
        fix = "Add it, or name one with --domain." if inside == ("domain",) else "Add it."
        return document.error(f"The key “{inside[0]}” is missing.", fix, path)
    path = (*path, *(inside[:1] if inside[:1] == ("value",) else inside))
    if kind == "literal_error":
        expected = error["ctx"]["expected"]
        meant = closest(str(given), expected.split("'")[1::2])
        fix = f"Did you mean “{meant}”?" if meant else f"Use {expected}."
        return document.error(f"{_shown(given)} is not allowed here.", fix, path)
    if kind in _EXPECTED:
        return document.error(f"This is {_shown(given)}, but must be {_EXPECTED[kind]}.", "Correct it there.", path)
    message = error["msg"].removeprefix("Value error, ").replace("String", "This").replace("Input", "This")
    return document.error(f"{message[0].upper()}{message[1:]}.", "Correct it there.", path)


def _shown(value: Json) -> str:
    if isinstance(value, dict | BaseModel):
        return "keys and values"
    return "a list" if isinstance(value, list) else "empty" if value is None else f"“{str(value)[:60]}”"


def _check_ids(task: Task, document: Document) -> None:
    for key, noun, ids in _ids(task):
        seen: dict[str, int] = {}
        for index, id in enumerate(ids):
            if (first := seen.setdefault(id, index)) != index:
                problem = f"The {noun} id “{id}” is also at {document.place_of((key, first))}."
                raise document.error(problem, f"Give each {noun} its own id.", (key, index))


def _ids(task: Task) -> Iterator[tuple[str, str, list[str]]]:
    yield "golden", "step", [step.id or f"step{n}" for n, step in enumerate(task.golden, 1)]
    yield "asks", "ask", [ask.id for ask in task.asks]
