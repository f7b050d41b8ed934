"""What a form for a tool asks: its schema, and the domain's choices for each argument."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from authoring.wording import heading, name_words, option_for, options_of, value_words
from basics.values import Json, at_path
from domains.kit import Call, Case, Choice, Db, Derived, Domain, Option, Ref, State, Tool
from domains.kit.default_choices import record_options

ShapeKind: TypeAlias = Literal["text", "whole", "number", "pick", "list", "group", "pairs"]
_KINDS: dict[str, ShapeKind] = {"integer": "whole", "number": "number", "array": "list", "object": "pairs"}
YES_OR_NO = (Option(True, "yes"), Option(False, "no"))


@dataclass(frozen=True)
class Shape:
    """How a value is typed in by hand. `parts` are a group's fields, or the one shape of a list's entries."""

    name: str
    kind: ShapeKind
    description: str = ""
    optional: bool = False
    options: tuple[Option, ...] = ()
    ref: Ref | None = None
    parts: tuple["Shape", ...] = ()

    @property
    def label(self) -> str:
        return heading(self.name)


def shape_of(name: str, schema: Json, optional: bool = False) -> Shape:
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
    entry = shape_of(name_words(name).removesuffix("s"), inner if isinstance(inner, dict) else {}) if inner else None
    parts = (entry or Shape("value", "text"),) if kind in ("list", "pairs") else ()
    return Shape(
        name, kind, description, optional, ref=Ref(schema["x-ref"]) if "x-ref" in schema else None, parts=parts
    )


def shape_like(name: str, value: Json) -> Shape:
    """The shape of a value that has no schema, such as a field of a record."""
    if isinstance(value, bool):
        return Shape(name, "pick", options=YES_OR_NO)
    if isinstance(value, dict):
        return Shape(name, "group", parts=tuple(shape_like(key, part) for key, part in value.items()))
    if isinstance(value, list):
        return Shape(name, "list", parts=(shape_like(name_words(name).removesuffix("s"), value[0] if value else ""),))
    return Shape(name, "number" if isinstance(value, int | float) else "text")


@dataclass(frozen=True)
class Form:
    """A tool's form in one state. Ask its `choices` in order: each one's options depend on the answers so far."""

    domain: Domain
    state: State
    case: Case
    tool: Tool

    @property
    def choices(self) -> list[Choice]:
        return self.domain.choices[self.tool.name]

    def shape(self, argument: str) -> Shape:
        return shape_of(argument, self.tool.annotated_schema["properties"][argument], argument in self.tool.defaults)

    def call(self, arguments: Mapping[str, Json]) -> Call:
        return Call(self.tool.name, dict(arguments), self.tool.actor)

    def options(self, choice: Choice, arguments: Mapping[str, Json], entry: Json = None) -> list[Option]:
        return options_of(self.domain, choice, self.state, self.call(arguments), self.case, entry)

    def derive(self, choice: Choice, arguments: Mapping[str, Json]) -> Derived | None:
        try:
            return self.domain.derive(choice, self.state, self.call(arguments), self.case)
        except Exception:  # As in `options_of`.
            return None

    def records(self, ref: Ref, answers: Mapping[str, Json]) -> list[Option]:
        """Those that agree with the other answers come first, such as the flights between the airports chosen."""
        options = record_options(self.domain, Db(self.state), self.case.customer, ref)
        return sorted(options, key=lambda o: -sum(o.facts.get(name, ...) == value for name, value in answers.items()))

    def needs(self, choice: Choice) -> list[str]:
        """The other arguments on which a choice depends."""
        wanted = (*choice.wants, choice.of)
        return [name for name in self.tool.arguments if name in wanted and name not in choice.arguments]

    def waits_for(self, choice: Choice, arguments: Mapping[str, Json]) -> list[str]:
        """In words, what has to be answered before this choice can be."""
        return self._absent(self.needs(choice), arguments)

    def missing(self, arguments: Mapping[str, Json]) -> list[str]:
        return self._absent(list(self.tool.arguments), arguments)

    def _absent(self, names: list[str], arguments: Mapping[str, Json]) -> list[str]:
        absent = {name for name in names if name not in arguments and name not in self.tool.defaults}
        return [choice.what for choice in self.choices if absent & {*choice.arguments}]

    def entry_label(self, choice: Choice, arguments: Mapping[str, Json], entry: Json) -> str:
        """For a choice with an option for each entry of another list: that entry's name."""
        source = next(other for other in self.choices if choice.of in other.arguments)
        option = option_for(self.options(source, arguments), entry)
        return option.label if option else value_words(entry)

    def suggested(self) -> dict[str, Json]:
        """The details that identify the customer, and text to pass on from the last result, such as a code."""
        last = self.case.history[-1].result if self.case.history else None
        free = [choice.arguments[0] for choice in self.choices if choice.kind == "stated"]
        passed = {name: last[name] for name in free if isinstance(last, dict) and isinstance(last.get(name), str)}
        record = self.state.record(self.domain.settings.customers, self.case.customer or "")
        ways = [way for way in self.domain.settings.identity if way.tool == self.tool.name and record]
        own = {name: value for way in ways for name, path in way.needs.items() for value in at_path(record, path)[:1]}
        return passed | own


def tools_for(domain: Domain, setup: bool = False) -> list[Tool]:
    """What an author may call, changes first. A set-up may also use the tools that are meant only for it."""
    kinds = ("setup", "write") if setup else ("write", "handoff", "read")
    return [tool for kind in kinds for tool in domain.tools.values() if tool.kind == kind]


def tool_label(tool: Tool) -> str:
    kind = {"write": "Change", "read": "Look-up", "handoff": "Hand-off", "setup": "Set-up"}[tool.kind]
    return f"{kind}{' by the customer' if tool.actor == 'customer' else ''}: {tool.name.replace('_', ' ')}"
