"""Running a domain's search tools as an agent might, to find the shared records that a task could turn on.

A search takes values such as places and dates. They are drawn from one source at a time, which is the prompt, one of
its sentences or one of the customer's records, so that the search is for a trip or a booking that someone might mean.
"""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from functools import lru_cache
from itertools import islice, product

from basics.english.sentences import split_sentences
from basics.english.speech import prose_of
from basics.values import Json, Record, leaves
from domains.kit import Call, Domain, Outcome, State, Tool
from domains.kit.state import Key
from validation.agent_knowledge.lookups import lookups_of
from validation.readings.cases.handbook import handbook_of, shared_tables
from validation.readings.cases.naming import phrase_of, phrases_in

_MOST_SEARCHES = 60
"""For one tool and one source of values."""
_DAYS_AHEAD = 366
_DAYS_TRIED = 2


def searches(domain: Domain, state: State, text: str, records: dict[Key, Record]) -> Iterator[Outcome]:
    """Yield the searches that find something, among those that the prompt and these records suggest."""
    identifying = {identity.tool for identity in domain.settings.identity}
    tools = [tool for tool in lookups_of(domain).searches if tool.name not in identifying]
    if not tools:
        return
    in_prompt = _with_aliases(domain, set(phrases_in(text)))
    in_sentences = [_with_aliases(domain, set(phrases_in(sentence))) for sentence in split_sentences(text)]
    in_records = [_with_aliases(domain, _own_values(record)) for record in records.values()]
    dates = _dates(domain, text)
    tried: list[Call] = []
    for tool in tools:
        calls = list(_calls(domain, tool, in_prompt, dates, records))
        # With half of a search, such as only where to go, the rest is to be taken from the customer's records.
        is_half = not calls
        # A long prompt names more places than can all be paired, but those that belong together share a sentence.
        for values in in_sentences:
            calls += _calls(domain, tool, values, dates, records)
        for values in in_records:
            calls += _calls(domain, tool, values | in_prompt if is_half else values, dates, records)
        for call in calls:
            if call not in tried:
                tried.append(call)
                outcome = domain.apply(state, call)
                if outcome.ok and outcome.result:
                    yield outcome


def _calls(domain: Domain, tool: Tool, phrases: set[str], dates: Sequence[str], records: Json) -> Iterator[Call]:
    schema = tool.annotated_schema
    candidates = []
    for name in schema["required"]:
        about = schema["properties"][name]
        if "enum" in about:
            named = [value for value in about["enum"] if phrase_of(value) in phrases]
            candidates.append(named or about["enum"])
        elif "x-ref" in about:
            candidates.append([id for table, id in records if table == about["x-ref"]])
        elif stored := _stored_values(domain, name):
            candidates.append([value for phrase, value in stored.items() if phrase in phrases])
        else:
            candidates.append(dates)
    for values in islice(product(*candidates), _MOST_SEARCHES):
        if len(set(map(str, values))) == len(values):
            yield Call(tool.name, dict(zip(schema["required"], values, strict=True)))


@lru_cache(maxsize=256)
def _stored_values(domain: Domain, field: str) -> dict[str, Json]:
    """Return the values that shared records hold in a field of this name, by phrase."""
    values = {}
    for table in shared_tables(domain):
        for record in domain.start.base.tables[table].values():
            if isinstance(record.get(field), str | int):
                values[phrase_of(record[field])] = record[field]
    return values


def _own_values(record: Record) -> set[str]:
    """Return the phrases of a record's fields, leaving out its lists, which hold things of their own."""
    phrases = set()
    for path, value in leaves(record):
        if isinstance(value, str) and all(isinstance(part, str) for part in path):
            phrases.add(phrase_of(value))
    return phrases


def _with_aliases(domain: Domain, phrases: set[str]) -> set[str]:
    """Add the other values of each listed thing that is named, such as the code of a city."""
    handbook = handbook_of(domain)
    rows: list[Json] = []
    for listed in [*handbook.listings.values(), *handbook.tables.values()]:
        if isinstance(listed, dict):
            rows += listed.items()
        elif isinstance(listed, list):
            rows += listed
    aliases = set()
    for row in rows:
        values = {phrase_of(value) for _, value in leaves(row) if isinstance(value, str)}
        if values & phrases:
            aliases |= values
    return phrases | aliases


def _dates(domain: Domain, text: str) -> list[str]:
    """Return the coming dates that the prompt names, and then the next few days."""
    today = domain.settings.clock.date()
    coming = [(today + timedelta(days)).isoformat() for days in range(_DAYS_AHEAD)]
    prose = prose_of(text)
    named = [date for date in coming if prose.find(date)]
    return list(dict.fromkeys([*named, *coming[1 : 1 + _DAYS_TRIED]]))
