"""What a form for a tool asks: its schema, and the domain's choices for each argument."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from authoring.wording import heading, name_words, option_for, options_of, value_words
from basics.english.plurals import singular
from basics.values import Json, at_path
from domains.kit import Call, Case, Choice, Db, Derived, Domain, Option, Ref, State, Tool
from domains.kit.default_choices import record_options
from domains.kit.tool_errors import ChoiceFailed

ShapeKind: TypeAlias = Literal["text", "whole", "number", "pick", "list", "group", "pairs"]
_KINDS: dict[str, ShapeKind] = {"integer": "whole", "number": "number", "array": "list", "object": "pairs"}
YES_OR_NO = (Option(True, "yes"), Option(False, "no"))


@dataclass(frozen=True)
class Shape:
    """A shape says how a value is typed in. `parts` are a group's fields, or the one shape of a list's entries."""

    name: str
    kind: ShapeKind
    description: str = ""
    optional: bool = False
    options: tuple[Option, ...] = ()
    ref: Ref | None = None
    parts: tuple["Shape", ...] = ()

    @property
    def label(self) -> str:
        """Return the label of the input."""
        return heading(self.name)


def shape_of(name: str, schema: Json, optional: bool = False) -> Shape:
    """Return the shape of a value that has a JSON schema."""
    if "anyOf" in schema:
        kinds = [part for part in schema["anyOf"] if part.get("type") != "null"]
        rest = {key: part for key, part in schema.items() if key != "anyOf"}
        return shape_of(name, {**kinds[0], **rest}, optional or len(kinds) < len(schema["anyOf"]))
    description = schema.get("description", "")
    values = [schema["const"]] if "const" in schema else schema.get("enum", ())
    if values or schema.get("type") == "boolean":
        options = tuple(Option(value, value_words(value).replace("_", " ")) for value in values) or YES_OR_NO
        return Shape(name, "pick", description, optional, options)
    if "properties" in schema:
        required = schema.get("required", ())
        parts = tuple(shape_of(key, part, key not in required) for key, part in schema["properties"].items())
        return Shape(name, "group", description, optional, parts=parts)
    kind = _KINDS.get(schema.get("type"), "text")
    inner = schema.get("items", schema.get("additionalProperties"))
    ref = Ref(schema["x-ref"]) if "x-ref" in schema else None
    if kind in ("list", "pairs"):
        return Shape(name, kind, description, optional, ref=ref, parts=(_entry_shape(name, inner),))
    return Shape(name, kind, description, optional, ref=ref)


def _entry_shape(list_name: str, schema: Json) -> Shape:
    if not schema:
        return Shape("value", "text")
    if schema is True:  # JSON Schema's way to allow anything.
        schema = {}
    return shape_of(singular(name_words(list_name)), schema)


def shape_like(name: str, value: Json) -> Shape:
    """Return the shape of a value that has no schema, such as a field of a record."""
    if isinstance(value, bool):
        return Shape(name, "pick", options=YES_OR_NO)
    if isinstance(value, dict):
        return Shape(name, "group", parts=tuple(shape_like(key, part) for key, part in value.items()))
    if isinstance(value, list):
        return Shape(name, "list", parts=(shape_like(singular(name_words(name)), value[0] if value else ""),))
    return Shape(name, "number" if isinstance(value, int | float) else "text")


@dataclass(frozen=True)
class Form:
    """A form asks for a tool's arguments. Ask its `choices` in order: their options depend on earlier answers."""

    domain: Domain
    state: State
    case: Case
    tool: Tool

    @property
    def choices(self) -> list[Choice]:
        """Return the tool's choices, in the order in which to ask them."""
        return self.domain.choices[self.tool.name]

    def shape(self, argument: str) -> Shape:
        """Return how one argument is typed in."""
        return shape_of(argument, self.tool.annotated_schema["properties"][argument], argument in self.tool.defaults)

    def call(self, arguments: Mapping[str, Json]) -> Call:
        """Return the call that these answers make."""
        return Call(self.tool.name, dict(arguments), self.tool.actor)

    def options(self, choice: Choice, arguments: Mapping[str, Json], entry: Json = None) -> list[Option]:
        """Return a choice's options, given the answers so far."""
        return options_of(self.domain, choice, self.state, self.call(arguments), self.case, entry)

    def derive(self, choice: Choice, arguments: Mapping[str, Json]) -> Derived | None:
        """Return the value that the domain works out for a choice, if it can yet."""
        try:
            return self.domain.derive(choice, self.state, self.call(arguments), self.case)
        except ChoiceFailed:  # As in `options_of`.
            return None

    def records(self, ref: Ref, answers: Mapping[str, Json]) -> list[Option]:
        """Return the records that an id may name. Those that agree with more of the other answers come first."""
        options = record_options(self.domain, Db(self.state), self.case.customer, ref)

        def agreement(option: Option) -> int:
            return sum(name in option.facts and option.facts[name] == value for name, value in answers.items())

        return sorted(options, key=agreement, reverse=True)

    def needs(self, choice: Choice) -> list[str]:
        """Return the other arguments on which a choice depends."""
        wanted = (*choice.wants, choice.of)
        return [name for name in self.tool.arguments if name in wanted and name not in choice.arguments]

    def waits_for(self, choice: Choice, arguments: Mapping[str, Json]) -> list[str]:
        """Return, in words, what has to be answered before this choice can be."""
        return self._absent(self.needs(choice), arguments)

    def missing(self, arguments: Mapping[str, Json]) -> list[str]:
        """Return, in words, what has to be answered before the call can be made."""
        return self._absent(list(self.tool.arguments), arguments)

    def _absent(self, names: list[str], arguments: Mapping[str, Json]) -> list[str]:
        absent = {name for name in names if name not in arguments and name not in self.tool.defaults}
        return [choice.what for choice in self.choices if absent & {*choice.arguments}]

    def entry_label(self, choice: Choice, arguments: Mapping[str, Json], entry: Json) -> str:
        """Return the name of an entry, for a choice that has an option for each entry of another list."""
        source = next(other for other in self.choices if choice.of in other.arguments)
        option = option_for(self.options(source, arguments), entry)
        return option.label if option else value_words(entry)

    def suggested(self) -> dict[str, Json]:
        """Return the details that identify the customer, and text to pass on from the last result, such as a code."""
        suggested = self._from_last_result()
        record = self.state.record(self.domain.settings.customers, self.case.customer or "")
        for way in self.domain.settings.identity:
            if record and way.tool == self.tool.name:
                for name, path in way.needs.items():
                    if values := at_path(record, path):
                        suggested[name] = values[0]
        return suggested

    def _from_last_result(self) -> dict[str, Json]:
        if not self.case.history:
            return {}
        result = self.case.history[-1].result
        passed = {}
        for choice in self.choices:
            name = choice.arguments[0]
            if choice.kind == "stated" and isinstance(result, dict) and isinstance(result.get(name), str):
                passed[name] = result[name]
        return passed


def tools_for(domain: Domain, setup: bool = False) -> list[Tool]:
    """Return the tools that an author may call, changes first. A set-up has tools that only it may use."""
    kinds = ("setup", "write") if setup else ("write", "handoff", "read")
    return [tool for kind in kinds for tool in domain.tools.values() if tool.kind == kind]


def tool_label(tool: Tool) -> str:
    """Return a tool's name for a picker, with what kind of tool it is."""
    kind = {"write": "Change", "read": "Look-up", "handoff": "Hand-off", "setup": "Set-up"}[tool.kind]
    if tool.actor == "customer":
        kind += " by the customer"
    return f"{kind}: {tool.name.replace('_', ' ')}"
