"""Telling and finding the cases at a clause's boundary.

A case is at the boundary if the smallest change would reverse the clause's ruling: a day more or less on the clock, or
one unit more or less in a stated number, a stated date or the figures of a record. The change must work in one
direction only. A rule that demands an exact amount is reversed by both, and has no boundary to speak of.
"""

import copy
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from functools import cache, partial

from authoring.composing.references import references_in
from basics.english.dates import ISO_DATE
from basics.values import Json, is_number, leaves, thaw
from domains.kit import Call, Domain
from validation.intents import Moment
from validation.intents.moments import options_at
from validation.intents.picking import same

_SEARCH_FACTOR = 30
"""A threshold is looked for between 1 and this many times the drawn number."""
_DAYS_SEARCHED = 400
_DECIMALS = 6


def clauses_at_boundary(domain: Domain, moment: Moment, call: Call, within: int = 1) -> frozenset[str]:
    """Return the clauses whose ruling on this call is at its boundary, or within so many days or units of it."""
    now = broken_clauses(domain, moment, call)
    reversed_by_one: set[str] = set()
    for down, up in zip(_nudged(domain, moment, call, -within), _nudged(domain, moment, call, within), strict=True):
        reversed_by_one |= (now ^ broken_clauses(domain, *down)) ^ (now ^ broken_clauses(domain, *up))
    return frozenset(reversed_by_one)


def calls_at_thresholds(domain: Domain, moment: Moment, call: Call) -> Iterator[Call]:
    """Yield the call with a stated number or date moved to just each side of where a clause starts to forbid it."""
    for path, value in _stated_figures(domain, call):
        for each in _at_thresholds_of(domain, moment, call, path, value):
            if _keeps_to_the_options(domain, moment, call, each):
                yield each


def threshold(is_reversed: Callable[[int], bool], near: int, far: int) -> tuple[int, int]:
    """Return two neighbours between `near` and `far`: at the first a ruling is as at `near`, and at the second not."""
    while abs(far - near) > 1:
        half = (near + far) // 2
        if is_reversed(half):
            far = half
        else:
            near = half
    return near, far


def broken_clauses(domain: Domain, moment: Moment, call: Call) -> set[str]:
    """Return the clauses whose rules forbid a call."""
    return {ruling.clause for ruling in domain.breaches(moment.state, call, moment.case)}


def derived_afresh(domain: Domain, moment: Moment, call: Call) -> Call:
    """Return a call with each of its derived values worked out again, as a fee must be once a date has moved."""
    for choice in domain.choices[call.tool]:
        if derived := domain.derive(choice, moment.state, call, moment.case):
            call = Call(call.tool, {**call.arguments, **choice.as_arguments(thaw(derived.value))})
    return call


def day_of(value: Json) -> date | None:
    """Return the day of a date or a time, or None for any other value."""
    if isinstance(value, str) and (match := ISO_DATE.match(value)):
        with suppress(ValueError):
            return date.fromisoformat(match[0])
    return None


def moved(value: Json, steps: int) -> Json:
    """Return a number with so many units added, or a date or a time with so many days."""
    if day := day_of(value):
        return ISO_DATE.sub((day + timedelta(days=steps)).isoformat(), value, count=1)
    return round(value + steps, _DECIMALS)


def with_value_at(holder: Json, path: Sequence[str], value: Json) -> Json:
    """Return nested maps with one value replaced."""
    if not path:
        return value
    return {**holder, path[0]: with_value_at(holder.get(path[0], {}), path[1:], value)}


def _at_thresholds_of(domain: Domain, moment: Moment, call: Call, path: Sequence[str], value: Json) -> Iterator[Call]:
    if day := day_of(value):
        # A date stays on its side of today: nobody books for last week.
        to_today = (domain.settings.clock.date() - day).days
        ends = [to_today, _DAYS_SEARCHED if to_today <= 0 else -_DAYS_SEARCHED]
    else:
        value = max(1, int(value))
        ends = [1 - value, value * (_SEARCH_FACTOR - 1)]

    def call_at(steps: int) -> Call:
        return derived_afresh(domain, moment, Call(call.tool, with_value_at(call.arguments, path, moved(value, steps))))

    @cache
    def broken_at(steps: int) -> set[str]:
        return broken_clauses(domain, moment, call_at(steps))

    def is_reversed(clause: str, steps: int) -> bool:
        return clause in broken_at(0) ^ broken_at(steps)

    for end in ends:
        for clause in sorted(broken_at(0) ^ broken_at(end)):
            yield from map(call_at, threshold(partial(is_reversed, clause), 0, end))


def _keeps_to_the_options(domain: Domain, moment: Moment, call: Call, changed: Call) -> bool:
    """Return whether the values that depend on a moved one are still on offer. A payment may no longer add up."""
    names = {name for name, value in changed.arguments.items() if value != call.arguments.get(name)}
    for choice in domain.choices[call.tool]:
        if choice.kind == "one" and not choice.open and not names.isdisjoint(choice.wants):
            value = choice.value_in(changed.arguments)
            if not any(same(option.value, value) for option in options_at(domain, moment, choice, changed)):
                return False
    return True


def _stated_figures(domain: Domain, call: Call) -> Iterator[tuple[list[str], Json]]:
    """Yield each number and date that the customer states, with its path among the arguments. Lists are left out."""
    for choice in domain.choices[call.tool]:
        name = choice.arguments[0]
        if (choice.open or choice.kind == "stated") and not isinstance(call.arguments.get(name), list):
            for path, value in leaves(call.arguments.get(name), (name,)):
                is_in_a_list = any(isinstance(part, int) for part in path)
                if not is_in_a_list and (is_number(value) or day_of(value)):
                    yield list(map(str, path)), value


def _nudged(domain: Domain, moment: Moment, call: Call, step: int) -> Iterator[tuple[Moment, Call]]:
    state = moment.state
    base = copy.copy(state.base)
    base.now += timedelta(days=step)
    yield Moment(replace(state, base=base), moment.case), call
    for path, value in _stated_figures(domain, call):
        yield moment, Call(call.tool, with_value_at(call.arguments, path, moved(value, step)))
    keys = [(domain.settings.customers, moment.case.customer or "")]
    for _, ref, id in references_in(domain, call):
        keys += domain.resolve(state, ref, id)[:1]
    for key in list(dict.fromkeys(keys))[:2]:
        if record := state.record(*key):
            yield Moment(state.with_records({key: _shifted(record, step)}), moment.case), call


def _shifted(value: Json, step: int) -> Json:
    if isinstance(value, dict):
        return {key: _shifted(part, step) for key, part in value.items()}
    if isinstance(value, list):
        return [_shifted(part, step) for part in value]
    return value + step if is_number(value) else value
