"""The keys of a τ² task. τ² ignores one that it doesn't know, so a misspelling there silently empties a task."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from basics.errors import InputError
from basics.json_text import parse_json
from basics.values import Json
from task_format.documents import Document, KeyPath, closest

_CALL = {"env_type": str, "func_name!": str, "arguments": dict}
_INSTRUCTIONS = dict.fromkeys(("domain", "reason_for_call", "known_info", "unknown_info", "task_instructions"), str)
# A key that ends in ! is required, a list holds the shape of its items, and a tuple is "text, or this".
_TASK: dict[str, Any] = {
    "id!": object,
    "description": object,
    "ticket": object,
    "required_documents": object,
    "user_tools": [str],
    "user_scenario!": {"persona": str, "instructions!": (_INSTRUCTIONS,)},
    "initial_state": {
        "initialization_data": {"agent_data": dict, "user_data": dict},
        "initialization_actions": [_CALL],
        "message_history": [{"tool_calls": [{"name!": str, "arguments": dict}]}],
    },
    "evaluation_criteria": {
        "actions": [{"action_id": object, "name!": str, "arguments!": dict, "requestor": str, "compare_args": list}],
        "env_assertions": [{**_CALL, "assert_value": object, "message": str}],
        "communicate_info": list,
        "nl_assertions": list,
        "reward_basis": [str],
    },
}
_PARTS = ("DB", "COMMUNICATE", "ACTION", "ENV_ASSERTION", "NL_ASSERTION")
_WORDS = {"requestor": ("assistant", "user"), "env_type": ("assistant", "user"), "reward_basis": _PARTS}
_NAMES: dict[type, str] = {str: "text", dict: "keys and values", list: "a list"}
_COMMENTS = ("info", "annotations", "issues")
"""These keys are for people, and nobody expects τ² to act on them."""


@dataclass(frozen=True)
class IgnoredKey:
    """An ignored key is one in a τ² task that τ² passes over without a word."""

    path: KeyPath
    meant: str | None
    """This is the missing key of which it seems to be a misspelling, if there is one."""


def with_parts_parsed(document: Document) -> Document:
    """Return a task with each part that is stored as JSON text parsed, as data sets for training store them."""
    if not isinstance(document.value, dict):
        return document
    value = dict(document.value)
    for key in ("user_scenario", "initial_state", "evaluation_criteria", "description"):
        text = value.get(key)
        if isinstance(text, str) and (text.lstrip().startswith("{") or text == "null"):
            try:
                value[key] = parse_json(text)
            except InputError as error:
                if key != "description":
                    raise document.error(error.problem, error.fix, (key,)) from None
    return replace(document, value=value)


def check_shape(document: Document) -> None:
    """Raise `InputError` if τ² would refuse a task, or if a misspelling has left it with nothing to grade."""
    _check(document, document.value, _TASK, ())
    for ignored in ignored_keys(document.value):
        if ignored.meant in ("evaluation_criteria", "actions"):
            problem = f"There is no key “{ignored.path[-1]}”."
            raise document.error(problem, f"Did you mean “{ignored.meant}”?", ignored.path)
    if "evaluation_criteria" not in document.value:
        problem = "This task has no “evaluation_criteria”, so any agent would pass it."
        raise document.error(problem, "Add them, or check how the key is spelt.")


def ignored_keys(value: Json, shape: Any = _TASK, path: KeyPath = ()) -> Iterator[IgnoredKey]:
    """Yield each key of a τ² task that holds something and that τ² does not know."""
    if isinstance(shape, tuple):
        shape = shape[0]
    if isinstance(shape, list) and isinstance(value, list):
        for index, item in enumerate(value):
            yield from ignored_keys(item, shape[0], (*path, index))
    elif isinstance(shape, dict) and isinstance(value, dict):
        known = {key.rstrip("!"): part for key, part in shape.items()}
        for key, part in value.items():
            if key not in known:
                if part is not None and key not in _COMMENTS:
                    yield IgnoredKey((*path, key), closest(key, [name for name in known if name not in value]))
            elif key != "message_history":
                yield from ignored_keys(part, known[key], (*path, key))


def _check(document: Document, value: Json, shape: Any, path: KeyPath) -> None:
    if isinstance(shape, tuple):
        if isinstance(value, str):
            return
        shape = shape[0]
    kind: Any = shape if isinstance(shape, type) else type(shape)
    if not isinstance(value, kind):
        raise document.error(f"This must be {_NAMES[kind]}.", "Correct it there.", path)
    if isinstance(shape, list):
        for index, item in enumerate(value):
            _check(document, item, shape[0], (*path, index))
    elif isinstance(shape, dict):
        _check_keys(document, value, shape, path)
    elif shape is str:
        words = _WORDS.get(next(part for part in reversed(path) if isinstance(part, str)))
        if words and value not in words:
            raise document.error(f"“{value[:60]}” is not allowed here.", f"Use {', '.join(words)}.", path)


def _check_keys(document: Document, value: Json, shape: dict[str, Any], path: KeyPath) -> None:
    for marked in shape:
        key = marked.rstrip("!")
        if value.get(key) is not None:
            _check(document, value[key], shape[marked], (*path, key))
        elif marked.endswith("!"):
            for other in value:
                if other != key and closest(other, [key]):
                    raise document.error(f"There is no key “{other}”.", f"Did you mean “{key}”?", (*path, other))
            raise document.error(f"The key “{key}” is missing.", "Add it.", path)
