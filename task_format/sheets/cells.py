"""The cells that hold more than plain text: steps and lists."""

import json
import re
from collections.abc import Sequence

from basics.errors import InputError
from basics.json_text import parse_json
from basics.values import Json
from task_format.call_text import WrittenCall, parse_arguments, parse_calls, parse_values
from task_format.restoring import Restorer
from task_format.value_schemas import argument_schema

_TOOL_KEYS = ("tool", "name", "action", "function", "tool_name")
_ARGUMENT_KEYS = ("arguments", "kwargs", "args", "parameters", "input")
_NO_STEPS = ("none", "n/a", "-", "–", "—")
_ACTORS = {"agent": "agent", "assistant": "agent", "customer": "customer", "user": "customer"}
_UNUSED_TAU2_KEYS = ("action_id", "info", "compare_args")
TAG_MARKS = ",;\n"
MUST_SAY_MARKS = ";\n"
"""A comma does not separate must-says, since amounts and addresses have commas of their own."""


def read_steps(text: str, restorer: Restorer) -> list[dict[str, Json]]:
    """Return the steps in a cell. They may be written as calls, or as JSON: Goldsmith's, τ²'s or τ-bench's."""
    if text.lower() in _NO_STEPS:
        return []
    steps: list[dict[str, Json]] = []
    if re.match(r"\[?\s*\{", text):
        for value in parse_values(text):
            if isinstance(value, list):
                steps.extend(map(_json_step, value))
            else:
                steps.append(_json_step(value))
    else:
        for call in parse_calls(text):
            steps.append(_written_step(call, restorer))
    for step in steps:
        step["arguments"] = restorer.written(step["arguments"], argument_schema(restorer.domain, step["tool"]))
    return steps


def read_actor(text: str) -> str:
    """Return "agent" or "customer" for any usual word for one of them. Any other text stays as it is."""
    return _ACTORS.get(text.lower(), text)


def read_list(text: str, marks: str) -> list[Json]:
    """Return the items of a cell: a list in square brackets, or texts with any of the marks between them."""
    if text.startswith("[") and text.endswith("]"):
        try:
            return parse_json(text)
        except InputError:
            return parse_values(text)[0]
    return [item.strip() for item in re.split(f"[{marks}]", text) if item.strip()]


def list_text(items: Sequence[str], marks: str, joiner: str) -> str:
    """Return the items as a cell: simply joined where that reads back the same, and otherwise as JSON."""
    plain = joiner.join(items)
    if all(map(str.isprintable, items)) and not plain.startswith("[") and read_list(plain, marks) == list(items):
        return plain
    return json.dumps(items, ensure_ascii=False)


def _written_step(call: WrittenCall, restorer: Restorer) -> dict[str, Json]:
    # τ-bench's own task files write a step as Action(name=..., kwargs=...).
    if call.tool == "Action" and call.arguments.keys() == {"name", "kwargs"}:
        return _json_step(call.arguments)
    if len(call.unnamed) == 1 and isinstance(call.unnamed[0], dict) and not call.arguments:
        return {"tool": call.tool, "arguments": call.unnamed[0]}
    # Values without names stand for the tool's first arguments, in its order.
    all_names = list(argument_schema(restorer.domain, call.tool).get("properties", ()))
    names = all_names[: len(call.unnamed)]
    if len(names) < len(call.unnamed) or call.arguments.keys() & names:
        raise InputError(f"It is not clear which arguments of {call.tool} are meant.", "Write each as name=value.")
    return {"tool": call.tool, "arguments": dict(zip(names, call.unnamed, strict=True)) | call.arguments}


def _json_step(value: Json) -> dict[str, Json]:
    # A chat model's tool call holds the step under "function".
    if isinstance(value, dict) and isinstance(value.get("function"), dict):
        value = value["function"]
    if not isinstance(value, dict) or not value.keys() & _TOOL_KEYS:
        raise InputError("A step in JSON does not name its tool.", 'Write {"tool": "...", "arguments": {...}}.')
    step = dict(value)
    for key in _UNUSED_TAU2_KEYS:
        step.pop(key, None)
    tool = _pop_first(step, _TOOL_KEYS)
    arguments = _pop_first(step, _ARGUMENT_KEYS) or {}
    if isinstance(arguments, str):
        arguments = parse_arguments(arguments)
    if not isinstance(arguments, dict):
        raise InputError("A step's arguments have no names.", 'Write them like {"order_id": "#W1"}.')
    if "requestor" in step:
        step["actor"] = read_actor(str(step.pop("requestor")))
    return {**step, "tool": tool, "arguments": arguments}


def _pop_first(step: dict[str, Json], keys: Sequence[str]) -> Json:
    for key in keys:
        if key in step:
            return step.pop(key)
    return None
