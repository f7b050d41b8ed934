"""Whether a number is a sum, difference or count of a task's numbers, and how.

Only arithmetic that someone might mean is tried, on numbers that belong together. In order, the number may be a count
of a list's entries, a sum within one column, a difference of two prices or totals, or a sum of such differences. Whole
numbers match by chance far more often than amounts with cents do, so they get fewer tries. Amounts are held in cents.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, islice, permutations
from typing import TypeAlias

from basics.english.money import format_amount
from basics.values import Json, is_number
from domains.kit import diff
from validation.agent_knowledge.nearby import Nearby, cents, scalars

SMALL = 20
"""Whole numbers up to here turn up in any data by chance."""
_LARGEST_COUNT = 100
_TRIES = 5_000
_TRIES_FOR_A_WHOLE_NUMBER = 250
_MOST_DIFFERENCES = 3
_LARGEST_GROUP = 9
"""An amount is multiplied by the length of a list, such as a booking's passengers, only up to this length."""
Column: TypeAlias = list[int]
"""Numbers of one kind, in cents: the prices of an order's lines."""


def working(number: float, near: Nearby) -> str | None:
    """Return one way in which the task yields the number, in words or figures, or None if none is found."""
    target = cents(number)
    records: list[Json] = list(near.records.values())
    records += [result for result in near.results if isinstance(result, dict | list)]
    lists = _entry_lists_in(records)
    whole = target % 100 == 0
    if whole and (count := _as_count(target // 100, lists, near)):
        return count
    if whole and number <= SMALL:
        return None
    for column in _columns_to_add(near, records, lists, whole):
        if terms := _subset(target, column):
            return _added(terms)
    for one, other in _differences(near, lists):
        if abs(one - other) == target:
            return f"{_shown(max(one, other))} − {_shown(min(one, other))}"
    if not whole and (terms := _subset(target, _savings(near, lists), most=_MOST_DIFFERENCES)):
        return f"the differences {_added(terms)}"
    return None


def _added(terms: Sequence[int]) -> str:
    sign = 1 if sum(terms) > 0 else -1
    return " + ".join(_shown(sign * term) for term in terms).replace("+ -", "− ")


def _shown(amount: int) -> str:
    return format_amount(amount / 100, grouped=False)


def entry_lists(value: Json) -> Iterator[list[dict[str, Json]]]:
    """Yield every collection of like entries in a value: a list of dicts, or a dict of them."""
    if isinstance(value, dict | list):
        parts = list(value.values()) if isinstance(value, dict) else value
        if parts and all(isinstance(part, dict) for part in parts):
            yield parts
        for part in parts:
            yield from entry_lists(part)


def _numbers(entry: dict[str, Json]) -> dict[str, int]:
    return {name: cents(value) for name, value in entry.items() if is_number(value)}


def _entry_lists_in(values: Iterable[Json]) -> list[list[dict[str, Json]]]:
    return list(chain.from_iterable(map(entry_lists, values)))


def _columns_in(values: Iterable[Json]) -> Iterable[Column]:
    """Return a column for each field's name, across all the lists in these values."""
    return _columns(chain.from_iterable(_entry_lists_in(values))).values()


def _columns(entries: Iterable[dict[str, Json]]) -> dict[str, Column]:
    columns: dict[str, Column] = {}
    for entry in entries:
        for name, amount in _numbers(entry).items():
            columns.setdefault(name, []).append(amount)
    return columns


def _columns_to_add(near: Nearby, records: list[Json], lists: list[list[Json]], whole: bool) -> Iterator[Column]:
    """Yield the groups of numbers that someone might add up, the likeliest first."""
    yield from _amounts_written(near)
    yield from _columns_in(played.step.arguments for played in near.subject.writes)
    # Lists with the same fields are of one kind, so their totals may be added up in turn.
    totals: dict[tuple[tuple[str, ...], str], Column] = {}
    for entries in lists:
        kind = tuple(sorted(entries[0]))
        for name, column in _columns(entries).items():
            yield column
            totals.setdefault((kind, name), []).append(sum(column))
    for column in totals.values():
        yield list(dict.fromkeys(column))
    yield from _columns(near.records.values()).values()
    if not whole:
        yield from _columns_in(near.records.values())
    for record in records:
        yield from _totals_for_each(record)


def _amounts_written(near: Nearby) -> Iterable[Column]:
    """Return, for each field, the amounts by which the golden path changes it. New numbers make one more column."""
    replay = near.subject.replay
    written: dict[str, Column] = {}
    for change in diff(replay.start, replay.end):
        if isinstance(change.after, int | float) and isinstance(change.before, int | float):
            written.setdefault(str(change.path[-1]), []).append(round((change.after - change.before) * 100))
        elif change.before is None:
            for value in scalars(change.after):
                if not isinstance(value, str):
                    written.setdefault("", []).append(round(value * 100))
    return written.values()


def _totals_for_each(record: Json) -> Iterator[Column]:
    """Yield one list's total, repeated for each entry of another: the fare for each passenger."""
    for entries, group in permutations(entry_lists(record), 2):
        if entries is not group and 1 < len(group) <= _LARGEST_GROUP:
            for column in _columns(entries).values():
                yield [sum(column)] * len(group)


def _subset(target: int, column: Column, most: int = 0) -> Sequence[int]:
    """Return some or all of the numbers that add up to the target or its negative, or nothing if none are found."""
    if len(column) > 1 and abs(sum(column)) == target:
        return column
    largest = most or len(column) - 1
    tries = _TRIES_FOR_A_WHOLE_NUMBER if target % 100 == 0 else _TRIES
    subsets = chain.from_iterable(combinations(column, size) for size in range(2, largest + 1))
    for terms in islice(subsets, tries):
        if abs(sum(terms)) == target:
            return terms
    return ()


def _as_count(count: int, lists: list[list[Json]], near: Nearby) -> str | None:
    if count > _LARGEST_COUNT:
        return None
    # Among all the lists that a customer's records lead to, some list has any small count. So where the golden
    # path only looks things up, just the lists that it is shown are counted.
    candidates = _entry_lists_in(near.results)
    if near.subject.writes or not candidates:
        candidates = lists + _entry_lists_in(near.linked)
    for entries in candidates:
        if words := _counted(count, entries):
            return words
    return None


def _counted(count: int, entries: list[dict[str, Json]]) -> str | None:
    if len(entries) == count:
        return f"a count of {count} entries"
    shared: Counter[tuple[str, str | bool]] = Counter()
    for entry in entries:
        for name, value in entry.items():
            if isinstance(value, str | bool):
                shared[name, value] += 1
    for (name, value), times in shared.items():
        if times == count:
            return f"a count of the entries whose {name.replace('_', ' ')} is {str(value).lower()}"
    return None


def _alternatives(near: Nearby, lists: list[list[Json]]) -> Iterator[tuple[int, str, list[Json]]]:
    """Yield each number of an entry, its name, and the entries of a catalogue that lists the same id."""
    catalogues = _catalogues([*near.linked, *near.records.values()])
    for entry in chain.from_iterable(lists):
        for id in entry.values():
            if not isinstance(id, str) or id not in catalogues:
                continue
            if any(entry is other for other in catalogues[id]):
                continue
            for name, amount in _numbers(entry).items():
                yield amount, name, catalogues[id]


def _catalogues(records: list[Json]) -> dict[str, list[Json]]:
    """Return, for each id in a map of entries such as a product's variants, all the entries of that map."""
    catalogues = {}
    for record in records:
        for part in record.values():
            if isinstance(part, dict) and all(isinstance(entry, dict) for entry in part.values()):
                entries = list(part.values())
                for id in part:
                    catalogues[id] = entries
    return catalogues


def _differences(near: Nearby, lists: list[list[Json]]) -> Iterator[tuple[int, int]]:
    """Yield the pairs that someone might subtract: a price and an alternative's, or two figures of one record."""
    for amount, name, others in _alternatives(near, lists):
        for other in _columns(others).get(name, ()):
            yield amount, other
    for record in near.records.values():
        figures = list(_numbers(record).values())
        for entries in entry_lists(record):
            figures += map(sum, _columns(entries).values())
        yield from combinations(figures, 2)


def _savings(near: Nearby, lists: list[list[Json]]) -> Column:
    """Return by how much each entry differs from the lowest and from the highest of its catalogue."""
    differences = []
    for amount, name, others in _alternatives(near, lists):
        # A false flag usually means that the entry is not on offer.
        offered = [entry for entry in others if all(value is not False for value in entry.values())]
        if column := _columns(offered).get(name):
            differences += [amount - min(column), amount - max(column)]
    return [difference for difference in dict.fromkeys(differences) if difference]
