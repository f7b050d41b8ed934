"""Describing a τ² domain: its tools, and the code that they come from."""

import hashlib
import inspect
import sys
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

from pydantic_core import to_jsonable_python
from tau2.environment.toolkit import ToolKitBase

from .protocol import START_DATA

_HANDOFF = "transfer_to_human_agents"
"""τ² has no kind for a transfer, and its domains all use this name."""
_NOT_THE_DOMAINS = ("tau2.environment", "tau2.utils", "pydantic")


def toolkits_of(environment: Any) -> dict[str, Any]:
    """Return the toolkits that an environment has, by Goldsmith's name for their side."""
    sides = {"agent": environment.tools, "customer": environment.user_tools}
    return {side: toolkit for side, toolkit in sides.items() if toolkit is not None}


def describe_tools(environment: Any) -> Iterator[dict[str, Any]]:
    """Yield the tools of both sides. Each other method that a task may call is a set-up tool."""
    for side, toolkit in toolkits_of(environment).items():
        shown = toolkit.get_tools()
        for name, tool in shown.items():
            function = tool.openai_schema["function"]
            yield _tool(name, side, _kind(toolkit, name), function["description"], function["parameters"])
        for name in dir(toolkit):
            method = inspect.getattr_static(toolkit, name, None)
            is_method = inspect.isroutine(method) and not isinstance(method, cached_property)
            is_inherited = hasattr(ToolKitBase, name) and name != "update_db"
            if is_method and not is_inherited and name not in shown and not name.startswith("__"):
                method = getattr(toolkit, name)
                summary = (inspect.getdoc(method) or "").partition("\n\n")[0]
                described = _tool(name, side, "setup", summary, _parameters(method))
                if toolkit.has_tool(name):
                    described["hidden_kind"] = _kind(toolkit, name)
                yield described
    data = {"type": "object", "default": None}
    parameters = {"properties": {"agent_data": data, "user_data": data}}
    yield _tool(START_DATA, "agent", "setup", "Merge data, in τ²'s own shape, into the databases.", parameters)


def modules_of(environment: Any) -> list[ModuleType]:
    """Return the modules that define an environment, its toolkits and its databases, and those that lie beside them."""
    parts = [environment]
    for toolkit in toolkits_of(environment).values():
        parts += [toolkit, toolkit.db]
    names = {kind.__module__ for part in parts for kind in type(part).__mro__}
    defining = [sys.modules[name] for name in names if name in sys.modules and not _is_a_library(name)]
    packages = {module.__package__ for module in defining if module.__package__}
    found = {module.__name__: module for module in defining}
    found |= {name: module for name, module in sys.modules.items() if name.rpartition(".")[0] in packages}
    return [found[name] for name in sorted(found)]


def code_digest(environment: Any) -> str:
    """Return a hash of the code of a domain's modules."""
    digest = hashlib.sha256()
    for module in modules_of(environment):
        file = Path(getattr(module, "__file__", None) or "")
        if file.suffix == ".py" and file.is_file():
            digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


def _is_a_library(module: str) -> bool:
    return module.startswith(_NOT_THE_DOMAINS) or module.partition(".")[0] in sys.stdlib_module_names


def _tool(name: str, side: str, kind: str, description: str, parameters: dict[str, Any]) -> dict[str, Any]:
    return {"name": name, "actor": side, "kind": kind, "description": description, "parameters": parameters}


def _kind(toolkit: Any, name: str) -> str:
    if name == _HANDOFF:
        return "handoff"
    is_called_a_write = toolkit.tool_type(name) == "write"
    # Many domains come in a fork of an earlier τ², where a tool has only its type.
    mutates = toolkit.tool_mutates_state(name) if hasattr(toolkit, "tool_mutates_state") else is_called_a_write
    if mutates:
        return "write"
    # A tool that is called a write and changes nothing is there to be seen being called, as a transfer is.
    return "handoff" if is_called_a_write else "read"


def _parameters(method: Callable[..., Any]) -> dict[str, Any]:
    """Return a JSON Schema of a method's arguments. τ² never checks their types, so only plain ones are given."""
    types = {str: "string", int: "integer", float: "number", bool: "boolean"}
    schema: dict[str, Any] = {"properties": {}, "required": []}
    for name, parameter in inspect.signature(method).parameters.items():
        if parameter.kind == parameter.VAR_KEYWORD:
            schema["additionalProperties"] = True
        elif parameter.kind != parameter.VAR_POSITIONAL:
            described = {}
            if isinstance(parameter.annotation, type) and parameter.annotation in types:
                described["type"] = types[parameter.annotation]
            if parameter.default is parameter.empty:
                schema["required"].append(name)
            else:
                described["default"] = to_jsonable_python(parameter.default, fallback=str)
            schema["properties"][name] = described
    return schema
