"""A wrapped domain's tools. Each sends its call to the helper, and copies the records that changed into the state."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from basics.text_files import MB, read_bytes
from basics.values import Json, Record
from domains.kit import Call, Db, Domain, Failure, State, Tool, ToolError
from domains.kit.state import Key
from domains.tau2_bridge.connection import connection_to
from domains.tau2_bridge.records_shown import records_shown
from domains.tau2_bridge.wrapping import WRAPPING_FILE, ToolDescription, Wrapping, parse_wrapping

_MAX_WRAPPING_BYTES = 16 * MB
_ERROR_PREFIX = "Error:"
"""τ² shows a model this before the text of an exception. Some tools return such a text, and raise nothing."""
_ALLOW_READS = "set_read_log_allowlist"


@dataclass(frozen=True)
class History:
    """A history is a wrapped domain's private state: the steps by which the helper reaches a state."""

    steps: tuple[str, ...] = ()
    overlay: Mapping[Key, Record | None] = field(default_factory=dict)
    """These are the changed records that the steps account for. Any other change is an edit, such as a patch."""


def wrapped_tools(tools_file: str) -> list[Tool]:
    """Return the tools of a wrapped domain, from the `tau2.json` beside its `tools.py`. This starts no process."""
    file = Path(tools_file).with_name(WRAPPING_FILE)
    wrapping = parse_wrapping(read_bytes(file, file, _MAX_WRAPPING_BYTES), file)
    # Of two tools with one name, the later is the one that is looked up by name alone. So the lesser goes first.
    names = Counter(tool.name for tool in wrapping.tools)
    shared = [tool for tool in wrapping.tools if names[tool.name] > 1]
    shared.sort(key=lambda tool: (tool.kind != "setup", tool.actor == "agent"))
    others = [tool for tool in wrapping.tools if names[tool.name] == 1]
    return [WrappedTool(wrapping, tool) for tool in (*others, *shared)]


def prepared_for_task(domain: Domain, state: State, golden: Iterable[Call]) -> State:
    """Return a state as τ²'s runner prepares it for a task. For most domains that is the same state.

    A toolkit with hidden tools may log a look-up through one, but only if the task's golden path makes that look-up.
    """
    if not isinstance(domain.tools.get(_ALLOW_READS), WrappedTool):
        return state
    names = [call.arguments.get("agent_tool_name") for call in golden if call.tool == "call_discoverable_agent_tool"]
    allowed = sorted({name for name in names if isinstance(name, str)})
    step = _step(Call(_ALLOW_READS, {"allowlist": allowed}), "setup")
    return replace(state, private_state=History((*_steps_to(state), step), state.overlay))


class WrappedTool(Tool):
    """A wrapped tool has a ready JSON Schema where another has type hints."""

    def __init__(self, wrapping: Wrapping, described: ToolDescription) -> None:
        super().__init__(self._run, described.kind, described.actor, says="")
        self._wrapping = wrapping
        self.name, self.description = described.name, described.description
        self.annotated_schema = {
            "type": "object",
            "properties": {},
            "required": [],
            "additionalProperties": False,
            **described.parameters,
        }
        properties, required = self.annotated_schema["properties"], self.annotated_schema["required"]
        self.arguments = tuple(properties)
        self.defaults = {name: part.get("default") for name, part in properties.items() if name not in required}

    def misfit(self, arguments: Mapping[str, Json], check_types: bool = True) -> Failure | None:
        """Return what is wrong with these arguments before τ² has seen them, if anything."""
        if self.annotated_schema["additionalProperties"]:
            arguments = {name: value for name, value in arguments.items() if name in self.arguments}
        failure = super().misfit(arguments, check_types=False)
        if failure or not check_types:
            return failure

        from jsonschema import Draft202012Validator

        for name, value in arguments.items():
            if name in self.defaults and value == self.defaults[name]:
                continue
            for error in Draft202012Validator(self.schema["properties"][name]).iter_errors(value):
                place = ".".join(str(part) for part in (name, *error.absolute_path))
                return Failure("invalid_value", f"In {place}, {error.message}.", name)
        return None

    def answer(self, state: State, arguments: Mapping[str, Json]) -> tuple[Json, tuple[str, ...]]:
        """Return the helper's answer to a call, and the steps that lead to the state after it."""
        steps, step = _steps_to(state), _step(Call(self.name, arguments, self.actor), self.kind)
        connection = connection_to(self._wrapping, state.base.now)
        return connection.call(state.base, steps, step, self.name), (*steps, step)

    def _run(self, db: Db, /, **arguments: Json) -> Json:
        answer, steps = self.answer(db.state, arguments)
        if "misfit" in answer:
            raise ToolError(f"τ²-bench refuses the data as it was edited, at {answer['misfit']}.", "data_does_not_fit")
        if answer["had_effect"]:
            db.edits.update({(table, id): record for table, id, record in answer["changes"]})
            db.private_state = History(steps, {**db.state.overlay, **db.edits})
        result = answer.get("result")
        db.read |= records_shown(db.commit(), arguments, result)

        # τ² undoes nothing when a tool refuses.
        if "error" in answer:
            raise ToolError(answer["error"], keep_changes=True)
        if self.kind != "setup" and isinstance(result, str) and result.startswith(_ERROR_PREFIX):
            raise ToolError(result.removeprefix(_ERROR_PREFIX).strip(), keep_changes=True)
        return result


def _step(call: Call, kind: str) -> str:
    return json.dumps({"tool": call.tool, "actor": call.actor, "kind": kind, "arguments": dict(call.arguments)})


def _steps_to(state: State) -> tuple[str, ...]:
    history: History = state.private_state or History()
    accounted_for = State(state.base, history.overlay)
    edits = [(*key, record) for key, record in state.overlay.items() if record != accounted_for.record(*key)]
    if edits:
        return (*history.steps, json.dumps({"records": edits}))
    return history.steps
