"""Making a reader's arguments fit their tool, where only their form is off and the meaning is plain."""

import re
from collections.abc import Sequence

from basics.english.money import read_amount
from basics.values import Json, at_path, canonical, thaw
from domains.kit import Call, Domain, State, Tool
from domains.kit.diffs import changed_keys

_NUMBERED_STAND_IN = re.compile(r"NEW[ _#-]?(\d{1,3})", re.IGNORECASE)


def fitted(domain: Domain, call: Call, start: State, state: State, golden: Sequence[Call]) -> Call:
    """Return the call with the types that its tool takes, real ids for what earlier calls made, and no free text.

    `state` is where the reader's earlier calls led from `start`.
    """
    tool = domain.tool_of(call.tool, call.actor)
    if tool is None:
        return call
    arguments = _typed(thaw(dict(call.arguments)), tool.schema)
    if tool.kind == "handoff":
        # A transfer's summary is never compared, even where the domain stores it.
        same_tool = next((other.arguments for other in golden if other.tool == call.tool), None)
        for name in tool.arguments:
            if not is_free_text(tool, name):
                continue
            if same_tool is not None and name in same_tool:
                arguments[name] = same_tool[name]
            elif same_tool is not None or name in tool.defaults:
                arguments.pop(name, None)
            elif not arguments.get(name):
                arguments[name] = ""
    for name, ref, id in list(tool.references(arguments)):
        if arguments[name] != id or ref.table not in start.base.tables or domain.resolve(state, ref, id):
            continue
        # A reader can only guess the id of something that an earlier call made.
        if made := _ids_made(start, state, ref.table, ref.inside):
            arguments[name] = _meant(domain, state, Call(call.tool, arguments, call.actor), name, made)
    return Call(call.tool, arguments, call.actor)


def _meant(domain: Domain, state: State, call: Call, argument: str, made: list[str]) -> str:
    """Return the new record that a stand-in means: the second for "NEW2", or else the latest that the tool accepts.

    The golden path has no say in this, or it would be checked against itself.
    """
    numbered = _NUMBERED_STAND_IN.fullmatch(call.arguments[argument])
    if numbered and 1 <= int(numbered[1]) <= len(made):
        return made[int(numbered[1]) - 1]
    for id in reversed(made):
        if domain.apply(state, Call(call.tool, {**call.arguments, argument: id}, call.actor)).ok:
            return id
    return made[-1]


def is_free_text(tool: Tool, argument: str) -> bool:
    """Return whether an argument is any text at all, and not an id or one of a list of values."""
    schema = tool.annotated_schema["properties"].get(argument, {})
    forms = [form for form in schema.get("anyOf", [schema]) if form.get("type") != "null"]
    is_restricted = any(key in form for form in (schema, *forms) for key in ("enum", "const", "x-ref"))
    return not is_restricted and all(form.get("type", "string") == "string" for form in forms)


def _typed(value: Json, schema: Json) -> Json:
    """Return a value with numbers turned into text, or text into numbers, where its schema wants the other."""
    kind = schema.get("type") if isinstance(schema, dict) else None
    if kind == "object" and isinstance(value, dict):
        return {name: _typed(part, schema.get("properties", {}).get(name)) for name, part in value.items()}
    if kind == "array" and isinstance(value, list):
        return [_typed(part, schema.get("items")) for part in value]
    if kind == "string" and type(value) is int:
        return str(value)
    if kind in ("number", "integer") and isinstance(value, str) and (amount := read_amount(value)) is not None:
        return canonical(-amount if value.strip().startswith("-") else amount)
    return value


def _ids_made(start: State, state: State, table: str, inside: str) -> list[str]:
    made = []
    for changed_table, id in changed_keys(state, start):
        if changed_table != table:
            continue
        before, after = start.record(table, id), state.record(table, id)
        if not inside and before is None:
            made.append(id)
        elif inside:
            made += [member for member in _members(after, inside) if member not in _members(before, inside)]
    return made


def _members(record: Json, path: str) -> list[str]:
    members = []
    for part in at_path(record, path):
        if isinstance(part, dict | list):
            members += [member for member in part if isinstance(member, str)]
    return members
