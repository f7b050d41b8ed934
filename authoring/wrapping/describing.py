"""From the helper's description of a τ² domain to what its `tau2.json` holds."""

from collections.abc import Collection, Iterable

import jsonref  # type: ignore[import-untyped]

from basics.values import Json
from domains.tau2_bridge.wrapping import ToolDescription, Wrapping, data_digest
from task_format import Task, ToolCall

_DEEPEST_SCHEMA = 12
"""A type may contain itself. Below this many levels of a schema, any value is allowed."""


def wrapping_from(name: str, described: Json, set_up_with: Collection[str], called: Collection[str]) -> Wrapping:
    """Return a domain's wrapping, given the tools that its tasks are set up with and those that they call."""
    tools = []
    for tool in described["tools"]:
        if tool["name"].startswith("_") and tool["name"] not in set_up_with:
            continue
        fields = {key: tool[key] for key in ("name", "actor", "kind", "description")}
        # τ² lets anyone call a hidden tool who knows its name, and a golden path may rely on that.
        if tool["name"] in called and "hidden_kind" in tool:
            fields["kind"] = tool["hidden_kind"]
        tools.append(ToolDescription(**fields, parameters=_plain_schema(tool["parameters"])))
    return Wrapping(
        name=name,
        options=described["options"],
        code=described["code"],
        data=data_digest(described["tables"]),
        layouts=described["layouts"],
        tools=tuple(tools),
    )


def tools_used(tasks: Iterable[Task]) -> tuple[set[str], set[str]]:
    """Return the tools in some tasks' set-ups and assertions, and those in their golden paths."""
    set_up_with, called = set(), set()
    for task in tasks:
        set_up_with |= {entry.tool for entry in task.setup if isinstance(entry, ToolCall)}
        set_up_with |= {assertion.tool for assertion in task.assertions if assertion.tool}
        called |= {step.tool for step in task.golden}
    return set_up_with, called


def _plain_schema(schema: Json) -> Json:
    """Return a schema as the kit writes one: with its definitions put in place, and no titles."""
    return _trimmed(jsonref.replace_refs(schema, merge_props=True, proxies=False, loader=_no_loading), depth=0)


def _no_loading(address: str) -> Json:
    """Stand in for a definition outside the schema, which is never fetched."""
    return {}


def _trimmed(part: Json, depth: int) -> Json:
    if isinstance(part, list):
        return [_trimmed(entry, depth) for entry in part]
    if not isinstance(part, dict):
        return part
    if depth > _DEEPEST_SCHEMA:
        return {}
    kept = {}
    for key, inner in part.items():
        # An argument may be named `title` too, and that has a schema where the keyword has text.
        if key != "$defs" and not (key == "title" and isinstance(inner, str)):
            kept[key] = _trimmed(inner, depth + 1)
    return kept
