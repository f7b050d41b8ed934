"""What changed between two states."""

from collections.abc import Iterator
from dataclasses import dataclass

from basics.values import Json, canonical
from domains.kit.state import Key, State

_ABSENT = object()


@dataclass(frozen=True, slots=True)
class Change:
    """A change is one field that differs. An empty path is the whole record, and None means absent."""

    table: str
    id: str
    path: tuple[str | int, ...]
    before: Json
    after: Json


def changed_records(after: State, before: State | None = None) -> dict[str, Json]:
    """Return each record that differs from `before` or the base, by `table/id`. A deleted one is None."""
    return {"/".join(key): canonical(after.record(*key)) for key in changed_keys(after, before)}


def changed_keys(after: State, before: State | None = None) -> list[Key]:
    """Return the table and id of each record that differs from `before` or the base."""
    before = before or State(after.base)
    old, new = before.overlay, after.overlay
    # States share the records that no call between them has written. After a long chain, those are nearly all.
    keys = [key for key, record in old.items() if new.get(key, _ABSENT) is not record]
    keys += [key for key in new if key not in old]
    return [key for key in keys if not _same(before.record(*key), after.record(*key))]


def _same(old: Json, new: Json) -> bool:
    if old is new or old == new:
        return True
    if isinstance(old, dict) and isinstance(new, dict):
        return all(_same(old.get(key), new.get(key)) for key in {**old, **new})
    return isinstance(old, list) and isinstance(new, list) and len(old) == len(new) and all(map(_same, old, new))


def diff(before: State, after: State) -> list[Change]:
    """Return what changed between two states, field by field."""
    changes = []
    for key, record in changed_records(after, before).items():
        table, id = key.split("/", 1)
        old = canonical(before.record(table, id))
        changes += [Change(table, id, *difference) for difference in differences(old, record)]
    return changes


def differences(
    old: Json, new: Json, path: tuple[str | int, ...] = ()
) -> Iterator[tuple[tuple[str | int, ...], Json, Json]]:
    """Yield the smallest parts in which two JSON values differ, as (path, old, new)."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            yield from differences(old.get(key), new.get(key), (*path, key))
    elif isinstance(old, list) and isinstance(new, list):
        for index in range(max(len(old), len(new))):
            pair = [side[index] if index < len(side) else None for side in (old, new)]
            yield from differences(pair[0], pair[1], (*path, index))
    else:
        yield path, old, new
