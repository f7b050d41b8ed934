"""The keys of a τ² task. τ² ignores one that it doesn't know, so a misspelling there silently empties a task."""

from typing import Any

from basics.values import Json
from task_format.documents import Document, KeyPath, closest

_CALL = {"env_type": str, "func_name!": str, "arguments": dict}
_INSTRUCTIONS = dict.fromkeys(("domain", "reason_for_call", "known_info", "unknown_info", "task_instructions"), str)
# A key that ends in ! is required, a list holds the shape of its items, and a tuple is "text, or this".
_TASK: dict[str, Any] = {
    "id!": object,
    "description": object,
    "ticket": object,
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


def check_shape(document: Document) -> None:
    _check(document, document.value, _TASK, ())
    if "evaluation_criteria" not in document.value:
        problem = "This task has no “evaluation_criteria”, so any agent would pass it."
        raise document.error(problem, "Add them, or check how the key is spelt.")
    criteria = document.value["evaluation_criteria"] or {}
    if "actions" not in criteria and (unknown := [key for key in criteria if key not in _TASK["evaluation_criteria"]]):
        path = ("evaluation_criteria", unknown[0])
        raise document.error(f"There is no key “{unknown[0]}”.", "Did you mean “actions”?", path)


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
    known = {key.rstrip("!"): key for key in shape}
    absent = [key for key in known if key not in value]
    for key in value:
        if key not in known and key not in ("info", "annotations", "issues") and (meant := closest(key, absent)):
            raise document.error(f"There is no key “{key}”.", f"Did you mean “{meant}”?", (*path, key))
    for key, marked in known.items():
        if value.get(key) is not None:
            _check(document, value[key], shape[marked], (*path, key))
        elif marked.endswith("!"):
            raise document.error(f"The key “{key}” is missing.", "Add it.", path)
