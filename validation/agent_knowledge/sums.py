"""Whether a number is a sum, difference or count of a task's numbers, and how.

Only arithmetic that someone might mean is tried, on numbers that belong together. Whole numbers match by chance far
more often than amounts with cents do, so they get fewer tries.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice
from typing import TypeAlias

from basics.values import Json
from domains.kit import diff
from validation.agent_knowledge.nearby import Nearby, cents, scalars

SMALL = 20
"""Whole numbers up to here turn up in any data by chance."""
_TRIES = 5_000
Column: TypeAlias = list[int]
"""Numbers of one kind, in cents: the prices of an order's lines."""


def working(number: float, near: Nearby) -> str | None:
    """One way in which the task yields the number, in words or figures."""
    target = cents(number)
    records = [*near.records.values(), *(result for result in near.results if isinstance(result, dict | list))]
    lists = [entries for record in records for entries in entry_lists(record)]
    whole = target % 100 == 0
    if whole and target <= 100_00:
        for entries in (*lists, *(entries for record in near.linked for entries in entry_lists(record))):
            if counted := _counted(target // 100, entries):
                return counted
    if whole and number <= SMALL:
        return None
    for column in _columns_to_add(near, records, lists, whole):
        if terms := _subset(target, column):
            return _added(terms)
    for one, other in _differences(near, lists):
        if abs(one - other) == target:
            return f"{_shown(max(one, other))} − {_shown(min(one, other))}"
    if not whole and (terms := _subset(target, _savings(near, lists), most=3)):
        return f"the differences {_added(terms)}"
    return None


def _added(terms: Sequence[int]) -> str:
    sign = 1 if sum(terms) > 0 else -1
    return " + ".join(_shown(sign * term) for term in terms).replace("+ -", "− ")


def _shown(amount: int) -> str:
    return f"{amount / 100:.2f}".removesuffix(".00")


def entry_lists(value: Json) -> Iterator[list[dict[str, Json]]]:
    """Every collection of like entries in a value: a list of dicts, or a dict of them."""
    if isinstance(value, dict | list):
        parts = list(value.values()) if isinstance(value, dict) else value
        if parts and all(isinstance(part, dict) for part in parts):
            yield parts
        for part in parts:
            yield from entry_lists(part)


def _numbers(entry: dict[str, Json]) -> dict[str, int]:
    return {name: cents(v) for name, v in entry.items() if isinstance(v, int | float) and not isinstance(v, bool)}


def _columns(entries: Iterable[dict[str, Json]]) -> dict[str, Column]:
    columns: dict[str, Column] = {}
    for entry in entries:
        for name, amount in _numbers(entry).items():
            columns.setdefault(name, []).append(amount)
    return columns


def _columns_to_add(near: Nearby, records: list[Json], lists: list[list[Json]], whole: bool) -> Iterator[Column]:
    replay = near.subject.replay
    written: dict[str, Column] = {}
    for change in diff(replay.start, replay.end):
        if isinstance(change.after, int | float) and isinstance(change.before, int | float):
            written.setdefault(str(change.path[-1]), []).append(round((change.after - change.before) * 100))
        elif change.before is None:
            for value in scalars(change.after):
                if not isinstance(value, str):
                    written.setdefault("", []).append(round(value * 100))
    yield from written.values()
    passed = (entries for played in near.subject.writes for entries in entry_lists(played.step.arguments))
    yield from _columns(entry for entries in passed for entry in entries).values()
    totals: dict[tuple[tuple[str, ...], str], Column] = {}
    for entries in lists:
        for name, column in _columns(entries).items():
            yield column
            totals.setdefault((tuple(sorted(entries[0])), name), []).append(sum(column))
    yield from (list(dict.fromkeys(column)) for column in totals.values())
    yield from _columns(near.records.values()).values()
    if not whole:
        own = [entry for record in near.records.values() for entries in entry_lists(record) for entry in entries]
        yield from _columns(own).values()
    for record in records:
        # So much for each of several: a fare for each passenger.
        within = list(entry_lists(record))
        for entries, others in ((a, b) for a in within for b in within if a is not b and 1 < len(b) <= 9):
            yield from ([sum(column)] * len(others) for column in _columns(entries).values())


def _subset(target: int, column: Column, most: int = 0) -> Sequence[int]:
    """Some of the numbers, or all of them, that add up to the target or its negative."""
    if len(column) > 1 and abs(sum(column)) == target:
        return column
    sizes = range(2, (most or len(column) - 1) + 1)
    tries = 250 if target % 100 == 0 else _TRIES
    subsets = islice((terms for size in sizes for terms in combinations(column, size)), tries)
    return next((terms for terms in subsets if abs(sum(terms)) == target), ())


def _counted(count: int, entries: list[dict[str, Json]]) -> str | None:
    if len(entries) == count:
        return f"a count of {count} entries"
    shared = Counter((name, v) for entry in entries for name, v in entry.items() if isinstance(v, str | bool))
    for (name, value), times in shared.items():
        if times == count:
            return f"a count of the entries whose {name.replace('_', ' ')} is {str(value).lower()}"
    return None


def _alternatives(near: Nearby, lists: list[list[Json]]) -> Iterator[tuple[int, str, list[Json]]]:
    """Each number of an entry, its name, and the other entries of a catalogue that lists the same id."""
    catalogue = {id: list(part.values()) for record in near.linked for part in _keyed(record) for id in part}
    catalogue |= {id: list(part.values()) for record in near.records.values() for part in _keyed(record) for id in part}
    for entry in (entry for entries in lists for entry in entries):
        for id in (value for value in entry.values() if isinstance(value, str) and value in catalogue):
            if not any(entry is other for other in catalogue[id]):
                yield from ((amount, name, catalogue[id]) for name, amount in _numbers(entry).items())


def _keyed(record: Json) -> Iterator[dict[str, Json]]:
    return (p for p in record.values() if isinstance(p, dict) and all(isinstance(e, dict) for e in p.values()))


def _differences(near: Nearby, lists: list[list[Json]]) -> Iterator[tuple[int, int]]:
    for amount, name, others in _alternatives(near, lists):
        yield from ((amount, other) for other in _columns(others).get(name, ()))
    for record in near.records.values():
        columns = [column for entries in entry_lists(record) for column in _columns(entries).values()]
        yield from combinations([*_numbers(record).values(), *map(sum, columns)], 2)


def _savings(near: Nearby, lists: list[list[Json]]) -> Column:
    """What each entry would differ by at the catalogue's lowest and highest, among entries with no false flag."""
    found: dict[int, None] = {}
    for amount, name, others in _alternatives(near, lists):
        if column := _columns(e for e in others if all(v is not False for v in e.values())).get(name):
            found |= {amount - min(column): None, amount - max(column): None}
    return [difference for difference in found if difference]
