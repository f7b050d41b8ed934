"""Telling and finding the cases at a clause's boundary.

A case is at the boundary if the smallest change would reverse the clause's ruling: a day more or less on the clock, or
one unit more or less in a stated number, a stated date or the figures of a record. The change must work in one
direction only. A rule that demands an exact amount is reversed by both, and has no boundary to speak of.
"""

import copy
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta

from basics.english.dates import ISO_DATE
from basics.values import Json
from domains.kit import Call, Domain
from validation.intents import Moment

_SEARCH_FACTOR = 30
"""A threshold is looked for between 1 and this many times the drawn number."""


def clauses_at_boundary(domain: Domain, moment: Moment, call: Call) -> frozenset[str]:
    """Return the clauses whose ruling on this call is at its boundary."""
    now = _broken(domain, moment, call)
    reversed_by_one: set[str] = set()
    for down, up in zip(_nudged(domain, moment, call, -1), _nudged(domain, moment, call, +1), strict=True):
        reversed_by_one |= (now ^ _broken(domain, *down)) ^ (now ^ _broken(domain, *up))
    return frozenset(reversed_by_one)


def calls_at_thresholds(domain: Domain, moment: Moment, call: Call) -> Iterator[Call]:
    """Yield the call with a stated number moved to just each side of where a clause starts to forbid it."""
    for name in _stated_arguments(domain, call):
        if type(call.arguments[name]) not in (int, float):
            continue
        middle = max(1, int(call.arguments[name]))
        for start, stop in ((1, middle), (middle, middle * _SEARCH_FACTOR)):
            at_start = _broken(domain, moment, _with(call, name, start))
            for clause in sorted(at_start ^ _broken(domain, moment, _with(call, name, stop))):
                low, high = start, stop
                while high - low > 1:
                    half = (low + high) // 2
                    if (clause in _broken(domain, moment, _with(call, name, half))) == (clause in at_start):
                        low = half
                    else:
                        high = half
                yield _with(call, name, low)
                yield _with(call, name, high)


def _broken(domain: Domain, moment: Moment, call: Call) -> set[str]:
    return {ruling.clause for ruling in domain.breaches(moment.state, call, moment.case)}


def _with(call: Call, name: str, value: Json) -> Call:
    return Call(call.tool, {**call.arguments, name: value})


def _stated_arguments(domain: Domain, call: Call) -> list[str]:
    names = []
    for choice in domain.choices[call.tool]:
        if (choice.open or choice.kind == "stated") and choice.arguments[0] in call.arguments:
            names.append(choice.arguments[0])
    return names


def _nudged(domain: Domain, moment: Moment, call: Call, step: int) -> Iterator[tuple[Moment, Call]]:
    state = moment.state
    base = copy.copy(state.base)
    base.now += timedelta(days=step)
    yield Moment(replace(state, base=base), moment.case), call
    for name in _stated_arguments(domain, call):
        value = call.arguments[name]
        if type(value) in (int, float):
            yield moment, _with(call, name, value + step)
        elif isinstance(value, str) and ISO_DATE.fullmatch(value):
            yield moment, _with(call, name, (date.fromisoformat(value) + timedelta(days=step)).isoformat())
    keys = [(domain.settings.customers, moment.case.customer or "")]
    for _, ref, id in domain.tools[call.tool].references(call.arguments):
        keys += domain.resolve(state, ref, id)[:1]
    for key in list(dict.fromkeys(keys))[:2]:
        if record := state.record(*key):
            yield Moment(state.with_records({key: _shifted(record, step)}), moment.case), call


def _shifted(value: Json, step: int) -> Json:
    if isinstance(value, dict):
        return {key: _shifted(part, step) for key, part in value.items()}
    if isinstance(value, list):
        return [_shifted(part, step) for part in value]
    return value + step if type(value) in (int, float) else value
