"""What changed between two states."""

from collections.abc import Iterator
from dataclasses import dataclass

from domains.kit.state import State
from domains.kit.values import Json, canonical


@dataclass(frozen=True, slots=True)
class Change:
    """One field that differs. An empty path is the whole record; None on a side means absent."""

    table: str
    id: str
    path: tuple[str | int, ...]
    before: Json
    after: Json


def changed_records(after: State, before: State | None = None) -> dict[str, Json]:
    """`table/id` to the whole canonical record (None if deleted), for records that differ from `before` or the base."""
    before = before or State(after.base)
    changes = {}
    for table, id in {**before.overlay, **after.overlay}:
        old, new = before.record(table, id), after.record(table, id)
        if old is not new and old != new and (record := canonical(new)) != canonical(old):
            changes[f"{table}/{id}"] = record
    return changes


def diff(before: State, after: State) -> list[Change]:
    """Field by field, for people to read."""
    changes = []
    for key, record in changed_records(after, before).items():
        table, id = key.split("/", 1)
        old = canonical(before.record(table, id))
        changes += [Change(table, id, *difference) for difference in differences(old, record)]
    return changes


def differences(
    old: Json, new: Json, path: tuple[str | int, ...] = ()
) -> Iterator[tuple[tuple[str | int, ...], Json, Json]]:
    """The smallest parts in which two JSON values differ, as (path, old, new)."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            yield from differences(old.get(key), new.get(key), (*path, key))
    elif isinstance(old, list) and isinstance(new, list):
        for index in range(max(len(old), len(new))):
            pair = [side[index] if index < len(side) else None for side in (old, new)]
            yield from differences(pair[0], pair[1], (*path, index))
    elif old != new:
        yield path, old, new
