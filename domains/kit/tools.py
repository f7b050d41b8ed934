"""Tools: typed functions over the state, whose JSON Schema comes from their signature."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias, get_args, get_type_hints

from pydantic import TypeAdapter, ValidationError

from basics.values import Json, canonical
from domains.kit.calls import Actor, Failure
from domains.kit.guarding import guarded

ToolKind: TypeAlias = Literal["read", "write", "handoff", "setup"]


@dataclass(frozen=True)
class Ref:
    """A reference marks text as an id: `Annotated[str, Ref("orders")]`, or `Ref("users.*.payment_methods")`."""

    path: str

    @property
    def table(self) -> str:
        """Return the table that holds the id."""
        return self.path.partition(".*.")[0]

    @property
    def inside(self) -> str:
        """Return the path to the id inside a record, which is empty for the id of a whole record."""
        return self.path.partition(".*.")[2]

    def __get_pydantic_json_schema__(self, schema: Any, handler: Callable[[Any], Json]) -> Json:
        return {**handler(schema), "x-ref": self.path}


class Tool:
    """A tool is what `@tool` makes. Calling it calls the function, so one tool can build on another."""

    def __init__(self, function: Callable[..., Json], kind: ToolKind, actor: Actor, says: str) -> None:
        self.function, self.kind, self.actor, self.says = function, kind, actor, says
        self.run = guarded(function)
        """This is the function, under the time limit if it is a user's own."""
        self.name = function.__name__
        self.description = inspect.getdoc(function) or ""
        parameters = list(inspect.signature(function).parameters.values())[1:]
        self.arguments = tuple(parameter.name for parameter in parameters)
        self.defaults = {p.name: p.default for p in parameters if p.default is not p.empty}

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """Call the function itself."""
        return self.function(*args, **kwargs)

    @cached_property
    def _hints(self) -> dict[str, Any]:
        hints = get_type_hints(self.function, include_extras=True)
        return {name: hints.get(name, Any) for name in self.arguments}

    @cached_property
    def _adapters(self) -> dict[str, TypeAdapter[Any]]:
        return {name: TypeAdapter(hint) for name, hint in self._hints.items()}

    @cached_property
    def annotated_schema(self) -> Json:
        """Return the JSON Schema of the arguments, with `x-ref` on each id."""
        properties = {}
        for name, adapter in self._adapters.items():
            schema = adapter.json_schema()
            properties[name] = _inlined(schema, schema.pop("$defs", {}))
            if texts := [note for note in getattr(self._hints[name], "__metadata__", ()) if isinstance(note, str)]:
                properties[name]["description"] = texts[-1]
        required = [name for name in self.arguments if name not in self.defaults]
        return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}

    @cached_property
    def schema(self) -> Json:
        """Return the JSON Schema of the arguments, as a model is shown it."""
        return _without_refs(self.annotated_schema)

    def misfit(self, arguments: Mapping[str, Json], check_types: bool = True) -> Failure | None:
        """Return what is wrong with these arguments before the tool has seen them, if anything."""
        for name in arguments:
            if name not in self.arguments:
                takes = ", ".join(self.arguments) or "none"
                return Failure("bad_arguments", f"{self.name} has no argument {name}; it takes {takes}.", name)
        for name in self.arguments:
            if name not in arguments and name not in self.defaults:
                return Failure("bad_arguments", f"{self.name} needs the argument {name}.", name)
        if not check_types:
            return None
        for name, value in arguments.items():
            try:
                self._adapters[name].validate_python(canonical(value, keep_nulls=True), strict=True)
            except ValidationError as error:
                first = error.errors()[0]
                place = ".".join(str(part) for part in (name, *first["loc"]))
                problem = first["msg"].removeprefix("Input ")
                return Failure("invalid_value", f"{place} is {first['input']!r}: {problem}.", name)
        return None

    def references(self, arguments: Mapping[str, Json]) -> Iterator[tuple[str, Ref, str]]:
        """Yield every id in the arguments, as (argument, what it refers to, id)."""
        for name, schema in self.annotated_schema["properties"].items():
            yield from ((name, ref, id) for ref, id in _ids(schema, arguments.get(name)))


def tool(kind: ToolKind, *, actor: Actor = "agent", says: str = "") -> Callable[[Callable[..., Json]], Tool]:
    """Declare a tool. Its first parameter is the `Db`; its docstring is what a model reads.

    Text inside an argument's `Annotated[...]` describes that argument. `says` is the call in plain words, with
    arguments in braces: "Cancel {order_id} because it is {reason}".
    """
    if kind not in get_args(ToolKind):
        raise TypeError('say what kind of tool this is: @tool("read"), "write", "handoff" or "setup"')
    return lambda function: Tool(function, kind, actor, says)


def _inlined(schema: Json, definitions: Json) -> Json:
    if isinstance(schema, list):
        return [_inlined(part, definitions) for part in schema]
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        rest = {key: part for key, part in schema.items() if key != "$ref"}
        return _inlined({**definitions[schema["$ref"].rpartition("/")[2]], **rest}, definitions)
    return {
        k: _inlined(part, definitions) for k, part in schema.items() if not (k == "title" and isinstance(part, str))
    }


def _without_refs(schema: Json) -> Json:
    if isinstance(schema, list):
        return [_without_refs(part) for part in schema]
    if isinstance(schema, dict):
        return {key: _without_refs(part) for key, part in schema.items() if key != "x-ref"}
    return schema


def _ids(schema: Json, value: Json) -> Iterator[tuple[Ref, str]]:
    if "x-ref" in schema and isinstance(value, str):
        yield Ref(schema["x-ref"]), value
    elif "items" in schema and isinstance(value, list):
        for item in value:
            yield from _ids(schema["items"], item)
    elif "properties" in schema and isinstance(value, dict):
        for name, part in schema["properties"].items():
            yield from _ids(part, value.get(name))
    else:
        for alternative in schema.get("anyOf", ()):
            yield from _ids(alternative, value)
