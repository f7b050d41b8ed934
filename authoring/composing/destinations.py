"""Finding the field in which a stated value ends up, whatever the argument is called, and what such fields hold.

The tool is tried with a telltale value for each such argument, and the changes are searched for those values.
"""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from itertools import cycle, islice

from basics.english.dates import ISO_DATE, is_name_of_date
from basics.values import Json, at_path, is_number, leaves, thaw
from domains.kit import Call, Case, Choice, Domain, Outcome, State
from domains.kit.diffs import diff

_TRIES = 12
_TELLTALE_NUMBERS = (7, 3, 13, 17, 19, 23)
"""These are small, so that no balance is too low for them, and unlike the figures that a tool writes by itself."""
_RECORDS_SAMPLED = 300


@dataclass(frozen=True)
class Destination:
    """A destination is a field of a table. In its path, `*` stands for any entry of a list."""

    table: str
    path: tuple[str, ...]
    is_added: bool = False
    """The value is added to the field or taken from it, and does not replace it."""


@lru_cache(maxsize=256)
def column_of(domain: Domain, place: Destination) -> list[Json]:
    """Return what a field holds in the domain's data."""
    records = islice(domain.start.base.tables[place.table].values(), _RECORDS_SAMPLED)
    return [value for record in records for value in at_path(record, place.path) if value not in (None, "")]


@lru_cache(maxsize=256)
def numbers_named(domain: Domain, name: str) -> list[float]:
    """Return the numbers that the data has under a field name, in any table."""
    records = [list(rows.values())[:_RECORDS_SAMPLED] for rows in domain.start.base.tables.values()]
    return [value for path, value in leaves(records) if path[-1] == name and is_number(value)]


@lru_cache(maxsize=8)
def holders_of(domain: Domain) -> dict[str, list[Mapping[str, Json]]]:
    """Return, for each field name, records and parts of records that have text under it."""
    holders: dict[str, list[Mapping[str, Json]]] = {}
    for rows in domain.start.base.tables.values():
        waiting: list[Json] = list(rows.values())[:_RECORDS_SAMPLED]
        while waiting:
            part = waiting.pop()
            if isinstance(part, list):
                waiting += part
            elif isinstance(part, dict):
                waiting += [inner for inner in part.values() if isinstance(inner, dict | list)]
                for name, value in part.items():
                    if isinstance(value, str) and value and len(holders.setdefault(name, [])) < 2 * _RECORDS_SAMPLED:
                        holders[name].append(part)
    return holders


def value_schema(schema: Json) -> Json:
    """Return an argument's schema without its alternative of null."""
    inner: Json = next((part for part in schema.get("anyOf", ()) if part.get("type") != "null"), {})
    return {**schema, **inner}


def is_date_argument(domain: Domain, name: str, schema: Json) -> bool:
    """Return whether an argument takes a date: by its format, its description, its name, or the fields of that name."""
    if schema.get("format") == "date" or "YYYY-MM-DD" in schema.get("description", "") or is_name_of_date(name):
        return True
    field = name.removeprefix("new_")
    return any(ISO_DATE.fullmatch(holder[field]) for holder in holders_of(domain).get(field, ())[:1])


@lru_cache(maxsize=256)
def destinations_of(domain: Domain, tool: str) -> dict[str, Destination]:
    """Return the destination of each argument that the customer states, where one can be found."""
    telltales = _telltales(domain, tool)
    if not telltales:
        return {}
    chance = random.Random(tool)
    customers: list[str | None] = [*domain.start.base.tables.get(domain.settings.customers, ())] or [None]
    for customer in islice(cycle(customers), _TRIES):
        try:
            outcome = domain.apply(domain.start, _call(domain, tool, Case(customer), telltales, chance))
        except Exception:
            # This customer has no option for some argument, or the domain's code was not written for such values.
            continue
        if outcome.ok:
            found = {name: next(_places(outcome, value), None) for name, value in telltales.items()}
            return {name: place for name, place in found.items() if place}
    return {}


def is_added(domain: Domain, state: State, call: Call, argument: str) -> bool | None:
    """Return whether a call moves a figure by this number, or sets one to it. Return None if it does neither."""
    number, outcome = call.arguments[argument], domain.apply(state, call)
    if not outcome.ok:
        place = destinations_of(domain, call.tool).get(argument)
        return place.is_added if place and "*" not in place.path else None
    changes = diff(outcome.before, outcome.after)
    figures = [change for change in changes if is_number(change.before) and is_number(change.after)]
    if any(round(abs(change.after - change.before), 2) == number != change.after for change in figures):
        return True
    if any(change.after == number for change in figures):
        # A figure that was nothing, or twice the number, may have been moved all the same.
        place = destinations_of(domain, call.tool).get(argument)
        return bool(place and place.is_added)
    return None


def _telltales(domain: Domain, tool: str) -> dict[str, Json]:
    telltales: dict[str, Json] = {}
    stated = [choice for choice in domain.choices[tool] if choice.kind == "stated" or choice.open]
    for choice, number in zip(stated, _TELLTALE_NUMBERS, strict=False):
        name, *others = choice.arguments
        schema = value_schema(domain.tools[tool].annotated_schema["properties"][name])
        if schema.get("type") in ("integer", "number"):
            telltales[name] = number
        elif schema.get("type", "string") != "string" or others:
            continue
        elif is_date_argument(domain, name, schema):
            telltales[name] = (domain.settings.clock.date() + timedelta(weeks=len(telltales) + 1)).isoformat()
        else:
            telltales[name] = f"Telltale {number}"
    return telltales


def _call(domain: Domain, tool: str, case: Case, telltales: dict[str, Json], chance: random.Random) -> Call:
    call = Call(tool)
    for choice in domain.choices[tool]:
        name = choice.arguments[0]
        value = telltales[name] if name in telltales else _any_value(domain, choice, call, case, chance)
        call = Call(tool, {**call.arguments, **choice.as_arguments(thaw(value))})
    return call


def _any_value(domain: Domain, choice: Choice, call: Call, case: Case, chance: random.Random) -> Json:
    if derived := domain.derive(choice, domain.start, call, case):
        return derived.value
    value = chance.choice(domain.options(choice, domain.start, call, case)).value
    return [value] if choice.kind == "some" else value


def _places(outcome: Outcome, telltale: Json) -> Iterator[Destination]:
    """Yield the fields that took the value: first those that were there before, and then those of new entries."""
    changes = diff(outcome.before, outcome.after)
    for change in changes:
        path = tuple("*" if isinstance(key, int) else key for key in change.path)
        is_figure = is_number(change.before) and is_number(change.after)
        if change.after == telltale:
            yield Destination(change.table, path)
        elif is_figure and round(abs(change.after - change.before), 2) == telltale:
            yield Destination(change.table, path, is_added=True)
    for change in changes:
        for inner, value in leaves(change.after):
            if inner and value == telltale:
                # The last key of a new entry's own path is its id, or its position.
                entry = (*change.path[:-1], "*") if change.path else ()
                yield Destination(change.table, tuple("*" if isinstance(key, int) else key for key in entry + inner))
