"""Toolkits and their tools."""

import inspect
from enum import StrEnum
from types import SimpleNamespace

from pydantic import create_model


class ToolType(StrEnum):
    READ = "read"
    WRITE = "write"
    GENERIC = "generic"


def is_tool(kind):
    def mark(method):
        method.kind = kind
        return method

    return mark


def merged(old, new):
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: merged(old.get(key), part) for key, part in new.items()}
    return new


class ToolKitBase:
    def __init__(self, db):
        self.db = db

    def has_tool(self, name):
        return hasattr(getattr(self, name, None), "kind")

    def tool_type(self, name):
        return getattr(self, name).kind

    def tool_mutates_state(self, name):
        return self.tool_type(name) == ToolType.WRITE

    def get_tools(self):
        tools = {}
        for name in filter(self.has_tool, vars(type(self))):
            method, fields = getattr(self, name), {}
            for argument in inspect.signature(method).parameters.values():
                default = ... if argument.default is argument.empty else argument.default
                fields[argument.name] = (argument.annotation, default)
            parameters = create_model("parameters", **fields).model_json_schema()
            function = {"description": method.__doc__, "parameters": parameters}
            tools[name] = SimpleNamespace(openai_schema={"function": function})
        return tools

    def update_db(self, update_data=None):
        self.db = type(self.db).model_validate(merged(self.db.model_dump(), update_data))

    def get_db_hash(self):
        raise NotImplementedError
