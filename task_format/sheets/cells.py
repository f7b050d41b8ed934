"""The cells that hold more than plain text: steps and lists."""

import json
import re
from collections.abc import Sequence

from basics.errors import InputError
from basics.json_text import parse_json
from basics.values import Json
from task_format.call_text import WrittenCall, parse_arguments, parse_calls, parse_values
from task_format.restoring import Restorer, argument_schema

_TOOL_KEYS = ("tool", "name", "action", "function", "tool_name")
_ARGUMENT_KEYS = ("arguments", "kwargs", "args", "parameters", "input")
_NO_STEPS = ("none", "n/a", "-", "–", "—")
_ACTORS = {"agent": "agent", "assistant": "agent", "customer": "customer", "user": "customer"}
TAG_MARKS, MUST_SAY_MARKS = ",;\n", ";\n"


def read_steps(text: str, restorer: Restorer) -> list[dict[str, Json]]:
    """From calls or from JSON: ours, τ²'s or τ-bench's."""
    if text.lower() in _NO_STEPS:
        return []
    if re.match(r"\[?\s*\{", text):
        values = [item for value in parse_values(text) for item in (value if isinstance(value, list) else [value])]
        steps = [_json_step(value) for value in values]
    else:
        steps = [_written_step(call, restorer) for call in parse_calls(text)]
    for step in steps:
        step["arguments"] = restorer.written(step["arguments"], argument_schema(restorer.domain, step["tool"]))
    return steps


def read_actor(text: str) -> str:
    return _ACTORS.get(text.lower(), text)


def read_list(text: str, marks: str) -> list[Json]:
    if text.startswith("[") and text.endswith("]"):
        try:
            return parse_json(text)
        except InputError:
            return parse_values(text)[0]
    return [item.strip() for item in re.split(f"[{marks}]", text) if item.strip()]


def list_text(items: Sequence[str], marks: str, joiner: str) -> str:
    """Plain where that reads back the same, and otherwise JSON."""
    plain = joiner.join(items)
    is_safe = all(item.isprintable() for item in items) and not plain.startswith("[")
    return plain if is_safe and read_list(plain, marks) == list(items) else json.dumps(items, ensure_ascii=False)


def _written_step(call: WrittenCall, restorer: Restorer) -> dict[str, Json]:
    if call.tool == "Action" and call.arguments.keys() == {"name", "kwargs"}:
        return _json_step(call.arguments)
    names = list(argument_schema(restorer.domain, call.tool).get("properties", ()))[: len(call.unnamed)]
    if len(call.unnamed) == 1 and isinstance(call.unnamed[0], dict) and not call.arguments:
        return {"tool": call.tool, "arguments": call.unnamed[0]}
    if len(names) < len(call.unnamed) or call.arguments.keys() & names:
        raise InputError(f"It is not clear which arguments of {call.tool} are meant.", "Write each as name=value.")
    return {"tool": call.tool, "arguments": dict(zip(names, call.unnamed, strict=True)) | call.arguments}


def _json_step(value: Json) -> dict[str, Json]:
    if isinstance(value, dict) and isinstance(value.get("function"), dict):
        value = value["function"]
    tool = next((key for key in _TOOL_KEYS if key in value), None) if isinstance(value, dict) else None
    if tool is None:
        raise InputError("A step in JSON does not name its tool.", 'Write {"tool": "...", "arguments": {...}}.')
    step = {key: part for key, part in value.items() if key not in ("action_id", "info", "compare_args")}
    arguments = step.pop(next((key for key in _ARGUMENT_KEYS if key in step), ""), None) or {}
    if not isinstance(arguments, str | dict):
        raise InputError("A step's arguments have no names.", 'Write them like {"order_id": "#W1"}.')
    if "requestor" in step:
        step["actor"] = read_actor(str(step.pop("requestor")))
    name = step.pop(tool)
    return {**step, "tool": name, "arguments": parse_arguments(arguments) if isinstance(arguments, str) else arguments}
