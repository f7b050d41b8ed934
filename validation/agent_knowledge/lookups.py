"""A domain's ways to read its data, sorted by what an agent must already know to use them."""

from dataclasses import dataclass
from functools import lru_cache

from basics.values import Json
from domains.kit import Domain, Ref, Tool
from domains.kit.common_tools import calculate


@dataclass(frozen=True)
class Lookups:
    """Lookups are a domain's reading tools, in three groups, and the kinds of id that it knows."""

    by_id: tuple[tuple[str, str, Ref], ...]
    """Tools that need one id, as (tool, argument, what it refers to)."""
    listings: tuple[str, ...]
    """Tools that need nothing."""
    searches: tuple[Tool, ...]
    """All the others."""
    refs: tuple[Ref, ...]
    """Every kind of id that any tool takes, and the id of every table."""


@lru_cache(maxsize=32)
def lookups_of(domain: Domain) -> Lookups:
    """Return the tools with which an agent can read a domain's data, sorted by what they need."""
    by_id, listings, searches = [], [], []
    for tool in domain.tools.values():
        if tool.kind != "read" or tool.actor != "agent" or tool is calculate:
            continue
        required, properties = tool.annotated_schema["required"], tool.annotated_schema["properties"]
        if not required:
            listings.append(tool.name)
        if len(required) == 1 and "x-ref" in properties[required[0]]:
            by_id.append((tool.name, required[0], Ref(properties[required[0]]["x-ref"])))
        elif tool.arguments:
            searches.append(tool)
    paths = list(domain.settings.tables)
    for tool in domain.tools.values():
        paths += _refs(tool.annotated_schema)
    return Lookups(tuple(by_id), tuple(listings), tuple(searches), tuple(map(Ref, dict.fromkeys(paths))))


def _refs(schema: Json) -> list[str]:
    if isinstance(schema, dict):
        if "x-ref" in schema:
            return [schema["x-ref"]]
        return _refs(list(schema.values()))
    paths = []
    if isinstance(schema, list):
        for part in schema:
            paths += _refs(part)
    return paths
