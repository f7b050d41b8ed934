"""The part of a case that is the same for every task of a domain."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from basics.errors import InputError
from basics.json_text import parse_json
from basics.values import Json, canonical, sorted_json
from domains.kit import Call, Domain, State
from validation.agent_knowledge.lookups import lookups_of

SMALL_TABLE = 6_000
"""A table that belongs to no customer is shown whole up to this many characters, which is about 2,000 tokens."""


@dataclass(frozen=True)
class Handbook:
    """A handbook holds a domain's policy, tools and fact questions, and the small tables that any task may need."""

    domain: str
    now: str
    policy: str
    tools: list[Json]
    facts: list[Json]
    tables: dict[str, dict[str, Json]]
    listings: dict[str, Json]
    """The results of the look-ups that take no arguments, by tool, unless the tables already show as much."""


@lru_cache(maxsize=32)
def handbook_of(domain: Domain) -> Handbook:
    """Return what every case of a domain starts with."""
    tools = []
    for tool in [*domain.tools_of("agent"), *domain.tools_of("customer")]:
        about = {"name": tool.name, "kind": tool.kind, "actor": tool.actor}
        tools.append({**about, "description": tool.description, "parameters": tool.schema})
    facts = []
    for fact in domain.facts.values():
        values = list(fact.values)
        if fact.silent is not None and fact.silent not in values:
            values.append(fact.silent)
        facts.append({"name": fact.name, "question": fact.question, "values": values})
    tables = {}
    for name in shared_tables(domain):
        records = domain.start.base.tables[name]
        if records and fits(records, SMALL_TABLE):
            tables[name] = canonical(records, keep_nulls=True)
    now = domain.settings.clock.isoformat()
    return Handbook(domain.name, now, domain.policy.text, tools, facts, tables, listings(domain, domain.start, tables))


def shared_tables(domain: Domain) -> list[str]:
    """Return the tables whose records belong to no customer."""
    settings = domain.settings
    owned = {name for name, table in settings.tables.items() if table.owner}
    return [name for name in domain.start.base.tables if name not in owned and name != settings.customers]


def listings(domain: Domain, state: State, shown_whole: Json) -> dict[str, Json]:
    """Return the short results of the look-ups that take no arguments, but for those that repeat a table."""
    results = {}
    for tool in lookups_of(domain).listings:
        outcome = domain.apply(state, Call(tool))
        repeats = bool(outcome.read) and all(table in shown_whole for table, _ in outcome.read)
        if outcome.ok and not repeats and len(sorted_json(outcome.result)) <= SMALL_TABLE:
            results[tool] = opened(outcome.result)
    return results


def opened(result: Json) -> Json:
    """Return a tool's result as data, also where the tool gives it as text that holds JSON."""
    if isinstance(result, str) and result.startswith(("{", "[")):
        with suppress(InputError):
            return parse_json(result)
    return canonical(result)


def fits(records: Json, characters: int) -> bool:
    """Return whether a table is no longer than this as JSON, without writing all of a long one."""
    for record in records.values():
        characters -= len(sorted_json(record))
        if characters < 0:
            return False
    return True
