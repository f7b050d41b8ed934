"""Choosing the records that a reader is shown, from the prompt and the customer alone.

The core is what the customer owns and what the prompt names. To that are added the records that the core points to,
such as an order's products, and what the domain's searches find. A shared table that is searched and is not long is
shown whole, since no guess at the right search can beat that.
"""

from dataclasses import dataclass, replace

from basics.values import Json, Record, canonical, sorted_json
from domains.kit import Db, Domain, Outcome, State, Tool
from domains.kit.state import Key
from validation.agent_knowledge.lookups import lookups_of
from validation.agent_knowledge.nearby import scalars
from validation.readings.cases.handbook import SMALL_TABLE, fits, handbook_of, opened, shared_tables
from validation.readings.cases.naming import named_by_id, named_by_value, referring_to
from validation.readings.cases.searching import searches

MOST_CHARACTERS = 200_000
"""A case's own records are cut off here, and the case says so."""
_SEARCHED_TABLE = 40_000
_TINY_DATABASE = 12_000
_LINKS_FOLLOWED = 2
_MOST_REFERRING = 60
"""More records than this that point at one record are a catalogue, and not its parts."""


@dataclass(frozen=True)
class Shown:
    """These are the records and the search results that one case adds to its domain's handbook."""

    records: dict[str, dict[str, Json]]
    """By table and id. None stands for a record of the handbook that the task's set-up removes."""
    lookups: list[Json]
    is_cut_short: bool


def records_shown(domain: Domain, state: State, text: str, customers: list[str]) -> Shown:
    """Return what a reader needs of the data, for a prompt and its customers."""
    owned = [key for customer in customers for key in owned_by(domain, state, customer)]
    named = named_by_id(domain, state, text)
    core = _with_parts(domain, state, [*owned, *named])
    mentioned = named_by_value(domain, state, text)
    keys = [*core, *mentioned, *_linked(domain, state, [*core, *mentioned])]
    shown = _with_searches(domain, state, text, keys, [*core, *mentioned])
    # Where there is no room to search from all of the customer's records, those that the prompt names will do.
    if shown.is_cut_short and (named_records := [key for key in named if key[0] != domain.settings.customers]):
        return replace(_with_searches(domain, state, text, keys, named_records), is_cut_short=True)
    return shown


def _with_searches(domain: Domain, state: State, text: str, certain: list[Key], sources: list[Key]) -> Shown:
    keys, lookups = list(certain), []
    for outcome in searches(domain, state, text, _records(state, sources)):
        found = _ids_in(state, outcome.result)
        keys += [key for key in found if key[0] in shared_tables(domain)]
        if _adds_to_the_records(domain, outcome, found):
            call = outcome.call
            lookups.append({"tool": call.tool, "arguments": dict(call.arguments), "result": opened(outcome.result)})
    for table in _tables_shown_whole(domain):
        keys += [(table, id) for id in Db(state)[table]]
    return _within_limit(domain, state, keys, lookups)


def owned_by(domain: Domain, state: State, customer: str | None) -> list[Key]:
    """Return the customer's own record and all that they own, or nothing if there is no customer."""
    settings = domain.settings
    if not customer or not settings.customers:
        return []
    tables = [name for name, table in settings.tables.items() if table.owner and name != settings.customers]
    keys = []
    for table in [settings.customers, *tables]:
        keys += [(table, id) for id in domain.records_of(state, customer, table)]
    return keys


def _records(state: State, keys: list[Key]) -> dict[Key, Record]:
    return {key: record for key in keys if (record := state.record(*key))}


def _with_parts(domain: Domain, state: State, keys: list[Key]) -> list[Key]:
    """Add the records that point at these, in tables that declare no owner, as an order's lines might."""
    found = list(dict.fromkeys(keys))
    for _, id in found:  # The list grows as it is walked.
        for table in shared_tables(domain):
            referring = referring_to(state, table, id)
            if len(referring) <= _MOST_REFERRING:
                found += [key for key in referring if key not in found]
    return found


def _linked(domain: Domain, state: State, keys: list[Key]) -> list[Key]:
    """Return the records that these point to. Only the links of shared records are followed further."""
    shared = shared_tables(domain)
    found = dict.fromkeys(keys)
    last = keys
    for _ in range(_LINKS_FOLLOWED):
        new = [key for key in _ids_in(state, list(_records(state, last).values())) if key not in found]
        found.update(dict.fromkeys(new))
        last = [key for key in new if key[0] in shared]
    return list(found)


def _ids_in(state: State, value: Json) -> list[Key]:
    keys = []
    for text in dict.fromkeys(part for part in scalars(value) if isinstance(part, str)):
        keys += [(table, text) for table in state.base.tables if state.record(table, text)]
    return keys


def _adds_to_the_records(domain: Domain, outcome: Outcome, found: list[Key]) -> bool:
    """Return whether a search's result can't be told from shared records, as a list of free times can't."""
    shared = shared_tables(domain)
    if len(sorted_json(outcome.result)) > SMALL_TABLE:
        return False
    if any(table not in shared for table, _ in outcome.read):
        return True
    return not outcome.read and not found


def _tables_shown_whole(domain: Domain) -> list[str]:
    tables = domain.start.base.tables
    if all(fits(records, _TINY_DATABASE // len(tables)) for records in tables.values()):
        return list(tables)
    lookups = lookups_of(domain)
    identifying = {identity.tool for identity in domain.settings.identity}
    is_searched = any(tool.name not in identifying and _takes_no_customer(domain, tool) for tool in lookups.searches)
    has_long_listing = any(tool not in handbook_of(domain).listings for tool in lookups.listings)
    if is_searched or has_long_listing or not domain.settings.customers:
        return [name for name in shared_tables(domain) if fits(tables[name], _SEARCHED_TABLE)]
    return []


def _takes_no_customer(domain: Domain, tool: Tool) -> bool:
    properties = tool.annotated_schema["properties"].values()
    return all(about.get("x-ref") != domain.settings.customers for about in properties)


def _within_limit(domain: Domain, state: State, keys: list[Key], lookups: list[Json]) -> Shown:
    in_handbook = handbook_of(domain).tables
    records: dict[str, dict[str, Json]] = {}
    for table, id in sorted(state.overlay):
        if table in in_handbook and state.record(table, id) != in_handbook[table].get(id):
            records.setdefault(table, {})[id] = canonical(state.record(table, id), keep_nulls=True)
    room = MOST_CHARACTERS
    for (table, id), record in _records(state, keys).items():
        if table not in in_handbook:
            room -= len(sorted_json(record))
            if room < 0:
                return Shown(records, [], is_cut_short=True)
            records.setdefault(table, {})[id] = canonical(record, keep_nulls=True)
    kept: list[Json] = []
    for lookup in lookups:
        room -= len(sorted_json(lookup))
        if room < 0:
            return Shown(records, kept, is_cut_short=True)
        kept.append(lookup)
    return Shown(records, kept, is_cut_short=False)
