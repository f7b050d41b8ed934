"""Making the cases of a clause that the data lacks, by moving one date or one figure in a task's set-up.

Starting from a request that the clause judges, each movable value is tried at the ends of its room. If that reverses
the ruling, the threshold is found by halving, and the values on its two sides give two cases. The smallest moves win.

The records must stay believable, so little may move, and not far:

- A date moves along with those close to it in its record, so a stay keeps its length. It passes neither today nor any
  other date in the records concerned, so nothing comes to end before it began.
- A number moves only if the request itself would run it up or down, as with a balance or a count of renewals. Such a
  figure could have come to any value. It does not go below zero.
- The domain's invariants hold afterwards.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from authoring.composing.boundaries import (
    broken_clauses,
    clauses_at_boundary,
    day_of,
    derived_afresh,
    moved,
    threshold,
    with_value_at,
)
from authoring.composing.offers import Offer, OfferFinder
from authoring.composing.references import pointed_to
from authoring.composing.wishes import moment_after
from basics.values import Json, is_number, leaves, patched, thaw
from domains.kit import Domain
from domains.kit.diffs import diff
from domains.kit.state import Key
from validation.intents import Moment, Trial, try_call

_CASES_ON_A_SIDE = 6
_MOST_RECORDS = 4
"""Of the records that a clause's rules read, this many are tried."""
_FURTHEST_DAYS = 120
_WIDE_NUDGES = (20, 400)
_OFFERS_NUDGED = 8
_CLOSE_DAYS = 62
"""Dates of one record that are no further apart than this move together."""
_GROWTH, _LEAST_GROWTH = 3, 10
"""A figure may grow by this many times itself or, if it is small, by this much."""


@dataclass(frozen=True)
class _Movable:
    key: Key
    values: dict[tuple[str, ...], Json]
    """By their paths in the record, the values that move together."""
    ends: tuple[int, int]
    """How many steps they may go down, as a negative number, and up."""

    def fields_at(self, steps: int) -> Json:
        fields: Json = {}
        for path, value in self.values.items():
            fields = with_value_at(fields, path, moved(value, steps))
        return fields


def cases_by_set_up(domain: Domain, clause: str, offers: Sequence[Offer]) -> list[Offer]:
    """Return offers on each side of a clause's threshold, made from these by patching a record. There may be none."""
    moves = []
    for offer in offers:
        moves += [(offer, movable, steps) for movable, steps in _moves_to_threshold(domain, clause, offer)]
    moves.sort(key=lambda move: abs(move[2]))
    sides: dict[bool, list[Offer]] = {True: [], False: []}
    for offer, movable, steps in moves:
        if all(len(side) == _CASES_ON_A_SIDE for side in sides.values()):
            break
        table, id = movable.key
        case = _patched_offer(domain, offer, {table: {id: movable.fields_at(steps)}})
        if case and case.forbidden_by in ((), (clause,)) and len(sides[case.is_allowed]) < _CASES_ON_A_SIDE:
            sides[case.is_allowed].append(case)
    return sides[True] + sides[False]


def has_threshold(domain: Domain, clause: str, offers: Sequence[Offer]) -> bool:
    """Return whether a clause turns on a date or a number at all: a wide nudge reverses its ruling on some offer."""
    for offer in offers[:_OFFERS_NUDGED]:
        moment = moment_after(domain, offer.customer).with_facts(offer.wish.facts)
        if any(clause in clauses_at_boundary(domain, moment, offer.wish.call, within) for within in _WIDE_NUDGES):
            return True
    return False


def _moves_to_threshold(domain: Domain, clause: str, offer: Offer) -> Iterator[tuple[_Movable, int]]:
    call = offer.wish.call
    moment = moment_after(domain, offer.customer).with_facts(offer.wish.facts)
    trial = try_call(domain, moment, call, carry_through=False)
    read = sorted({key for ruling in trial.rulings if ruling.clause == clause for key in ruling.read})
    movables = list(_running_figures(trial, read))
    for key in read[:_MOST_RECORDS]:
        movables += _dates(domain, moment, key, read[:_MOST_RECORDS])
    for movable in movables:

        def is_reversed(steps: int, movable: _Movable = movable) -> bool:
            record = patched(thaw(moment.state.record(*movable.key)), movable.fields_at(steps))
            changed = Moment(moment.state.with_records({movable.key: record}), moment.case)
            return (clause in broken_clauses(domain, changed, call)) != (clause in offer.forbidden_by)

        for end in movable.ends:
            if end and is_reversed(end):
                yield from ((movable, steps) for steps in threshold(is_reversed, 0, end) if steps)


def _patched_offer(domain: Domain, offer: Offer, patch: Json) -> Offer | None:
    """Return the offer of the same request on the patched records, with its derived values worked out afresh."""
    call = offer.wish.call
    moment = moment_after(domain, offer.customer, patch=patch).with_facts(offer.wish.facts)
    if domain.judge_end(domain.start, moment.state, moment.case):
        return None
    found = OfferFinder(domain, random.Random(0)).offer(derived_afresh(domain, moment, call), moment, offer.wish.facts)
    if found is None:
        return None
    at_boundary = clauses_at_boundary(domain, moment, found.wish.call)
    return replace(found, wish=replace(found.wish, patch=patch), at_boundary=at_boundary)


def _running_figures(trial: Trial, read: list[Key]) -> Iterator[_Movable]:
    given = [value for _, value in leaves(dict(trial.call.arguments))]
    for change in diff(trial.outcome.before, trial.outcome.after):
        key, path = (change.table, change.id), _outside_lists(change.path)
        is_figure = is_number(change.before) and is_number(change.after)
        if key in read and path and is_figure and change.before >= 0 and change.after not in given:
            whole = int(change.before)
            yield _Movable(key, {path: change.before}, (-whole, max(whole * _GROWTH, _LEAST_GROWTH)))


def _dates(domain: Domain, moment: Moment, key: Key, read: list[Key]) -> Iterator[_Movable]:
    state, today = moment.state, domain.settings.clock.date()
    values = dict(leaves(state.record(*key)))
    own = {path: day for path, value in values.items() if (day := day_of(value))}
    others = {*read, *pointed_to(state, key), (domain.settings.customers, moment.case.customer or "")} - {key}
    elsewhere = [day for other in others for _, value in leaves(state.record(*other)) if (day := day_of(value))]
    days = {}
    for path, day in own.items():
        if (fields := _outside_lists(path)) and not _identifies(domain, key, fields):
            days[fields] = day
    groups = [tuple(path for path in days if _are_close(days[path], day, today)) for day in days.values()]
    for group in dict.fromkeys(groups):
        fixed = [today, *elsewhere, *(day for path, day in own.items() if path not in group)]
        gaps = [(other - days[path]).days for other in fixed for path in group]
        if 0 not in gaps:
            down = max([-_FURTHEST_DAYS, *(gap + 1 for gap in gaps if gap < 0)])
            up = min([_FURTHEST_DAYS, *(gap - 1 for gap in gaps if gap > 0)])
            yield _Movable(key, {path: values[path] for path in group}, (down, up))


def _are_close(one: date, other: date, today: date) -> bool:
    return abs((one - other).days) <= _CLOSE_DAYS and (one < today) == (other < today)


def _identifies(domain: Domain, key: Key, path: tuple[str, ...]) -> bool:
    """Return whether a field may be one that the prompt tells the customer, such as their date of birth."""
    ways = domain.settings.identity
    is_needed = not ways or any(".".join(path) in way.needs.values() for way in ways)
    return key[0] == domain.settings.customers and is_needed


def _outside_lists(path: tuple[str | int, ...]) -> tuple[str, ...]:
    """Return a path that passes through no list, or else nothing. A list's entries are history, and don't move."""
    if any(isinstance(part, int) for part in path):
        return ()
    return tuple(map(str, path))
