"""A Goldsmith domain as a τ² environment. This runs in τ²'s Python."""

import json
from collections.abc import Callable
from functools import partial
from inspect import Parameter, Signature
from typing import Any

from tau2.environment.environment import Environment
from tau2.environment.tool import Tool as Tau2Tool
from tau2.environment.toolkit import ToolKitBase, ToolType

from basics.values import Json, canonical
from domains.kit import Actor, Call, Domain, Tool, ToolError
from packs.carried.tau2_session import Session

_TYPES = {"read": ToolType.READ, "write": ToolType.WRITE, "handoff": ToolType.GENERIC}


class ShownTool(Tau2Tool):
    """A shown tool gives a model the very schema that Goldsmith gives it."""

    @property
    def openai_schema(self) -> Json:
        """Return the tool as a model is shown it."""
        return {"type": "function", "function": {"name": self.name, **self.info}}


class Toolkit(ToolKitBase):
    """A toolkit holds the tools of the agent, or those of the customer."""

    def __init__(self, session: Session, actor: Actor) -> None:
        super().__init__(session)
        self._actor = actor
        self._offered = {tool.name: tool for tool in session.domain.tools_of(actor)}

    @property
    def tools(self) -> dict[str, Callable[..., str]]:
        """Return a function for each tool, by name."""
        return {name: partial(self._run, name) for name in self._offered}

    def get_tools(self, include: list[str] | None = None) -> dict[str, ShownTool]:
        """Return the tools that a model is shown, by name."""
        shown = {}
        for name, tool in self._offered.items():
            if include is None or name in include:
                shown[name] = _shown(tool, partial(self._run, name))
        return shown

    def tool_type(self, tool_name: str) -> ToolType:
        """Return the tool's kind, in τ²'s terms."""
        return _TYPES[self._offered[tool_name].kind]

    def tool_mutates_state(self, tool_name: str) -> bool:
        """Have τ² replay every call when it grades: a task may require one that changes nothing."""
        return True

    def update_db(self, update_data: Json = None) -> None:
        """Merge fields into records."""
        self.db.patch(update_data or {})

    def get_db_hash(self) -> str:
        """Return a hash that equivalent states share."""
        return self.db.get_hash()

    def _run(self, name: str, /, **arguments: Json) -> str:
        outcome = self.db.call(Call(name, arguments, self._actor))
        if outcome.failure:
            raise ToolError(outcome.failure.message)
        if isinstance(outcome.result, str):
            return outcome.result
        # Given anything but text, τ² would turn each number into a string.
        return json.dumps(canonical(outcome.result), ensure_ascii=False)


class CarriedEnvironment(Environment):
    """A carried environment runs a Goldsmith domain from its start state."""

    def __init__(self, name: str, domain: Domain, solo_mode: bool = False) -> None:
        self._session = Session(domain)
        agents, customers = Toolkit(self._session, "agent"), Toolkit(self._session, "customer")
        super().__init__(name, domain.policy.text, agents, customers if customers.tools else None, solo_mode)

    def run_env_function_call(self, env_function_call: Any) -> Json:
        """Run a set-up call. As in Goldsmith, any tool is open to either side."""
        call = env_function_call
        return self._session.set_up(call.env_type, call.func_name, call.arguments)

    def run_env_assertion(self, assertion: Any, raise_assertion_error: bool = True) -> bool:
        """Return whether an assertion is met."""
        met = self._session.holds(assertion.env_type, assertion.func_name, assertion.arguments, assertion.assert_value)
        if raise_assertion_error and not met:
            raise AssertionError(assertion.message or f"This does not hold: {assertion}")
        return met

    def set_state(
        self, initialization_data: Any, initialization_actions: Any, message_history: Any, strict: bool = True
    ) -> None:
        """Replay a conversation. An opening recorded under τ²'s own tools may word their answers differently."""
        super().set_state(initialization_data, initialization_actions, message_history, strict=False)


def _shown(tool: Tool, run: Callable[..., str]) -> ShownTool:
    def function(**arguments: Json) -> str:
        return run(**arguments)

    vars(function)["__signature__"] = _signature(tool)
    function.__name__, function.__doc__ = tool.name, tool.description
    shown = ShownTool(function)
    shown.info = {"description": tool.description, "parameters": tool.schema}
    return shown


def _signature(tool: Tool) -> Signature:
    """τ² reads a tool's arguments from its signature when it lists them for people."""
    parameters = []
    for name in tool.arguments:
        parameters.append(Parameter(name, Parameter.KEYWORD_ONLY, default=tool.defaults.get(name, Parameter.empty)))
    return Signature(parameters)
