"""Which differences between end states don't count."""

from collections.abc import Callable, Iterator
from typing import Any

from pydantic import BaseModel, ConfigDict

from basics.values import Json, at_path, canonical, sorted_json
from domains.kit.diffs import changed_records
from domains.kit.state import State


class Totals(BaseModel):
    """This names a list of entries that counts only by what it adds up to, such as a payment history."""

    model_config = ConfigDict(extra="forbid", frozen=True)
    path: str
    by: tuple[str, ...]
    sum: str


class Equivalence(BaseModel):
    """An equivalence names what doesn't count, by paths from a table such as `reservations.*.passengers`."""

    model_config = ConfigDict(extra="forbid", frozen=True)
    unordered: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    generated_ids: tuple[str, ...] = ()
    """Tables, or dicts inside records, in which the ids of new entries don't count."""
    totals: tuple[Totals, ...] = ()

    def fingerprint(self, state: State) -> str:
        """Return a text that two states share exactly when they are equivalent.

        The changed records are put in a normal form, new ids are renamed in the order of their content, and records
        that then equal the base's are dropped. So the cost is that of what the state has touched.
        """
        changes = changed_records(state)
        if self == STRICT:
            return sorted_json(changes)
        after: dict[str, dict[str, Json]] = {}
        before: dict[str, dict[str, Json]] = {}
        for key, record in changes.items():
            table, id = key.split("/", 1)
            after.setdefault(table, {})[id] = record
            before.setdefault(table, {})[id] = canonical(state.base.tables[table].get(id))
        self._normalise(before)
        self._normalise(after)
        if names := self._names_for_new_ids(before, after):
            after = _renamed(after, names)
            self._normalise(after)
        return sorted_json(
            {
                f"{table}/{id}": record
                for table, records in after.items()
                for id, record in records.items()
                if record != before[table].get(id)
            }
        )

    def _normalise(self, tables: Json) -> None:
        for path in self.ignore:
            for holder, key in _places(tables, path):
                del holder[key]
        for totals in self.totals:
            _rewrite_lists(tables, totals.path, lambda entries, totals=totals: _added_up(entries, totals))  # type: ignore[misc]
        for path in sorted(self.unordered, key=len, reverse=True):
            _rewrite_lists(tables, path, lambda items: sorted(items, key=sorted_json))

    def _names_for_new_ids(self, before: Json, after: Json) -> dict[str, str]:
        new: dict[str, Json] = {}
        for path in self.generated_ids:
            old = {id for part in at_path(before, path) if part for id, entry in part.items() if entry is not None}
            for part in at_path(after, path):
                new |= {id: entry for id, entry in (part or {}).items() if id not in old and entry is not None}
        blank = dict.fromkeys(new, "")
        by_content = sorted(new, key=lambda id: sorted_json(_renamed(new[id], blank)))
        return {id: f"(new {number})" for number, id in enumerate(by_content, 1)}


STRICT = Equivalence()


def _places(tables: Json, path: str) -> Iterator[tuple[dict[str, Json], str]]:
    *above, last = path.split(".")
    for holder in at_path(tables, above):
        if isinstance(holder, dict):
            yield from ((holder, key) for key in list(holder) if last in ("*", key))


def _rewrite_lists(tables: Json, path: str, rewrite: Callable[[list[Any]], list[Any]]) -> None:
    for holder, key in _places(tables, path):
        if isinstance(holder[key], list):
            holder[key] = rewrite(holder[key])


def _added_up(entries: list[Json], totals: Totals) -> list[Json]:
    sums: dict[str, Json] = {}
    for entry in entries:
        group = {name: entry.get(name) for name in totals.by}
        sums.setdefault(sorted_json(group), {**group, totals.sum: 0})[totals.sum] += entry.get(totals.sum, 0)
    rounded = [{**group, totals.sum: canonical(round(group[totals.sum], 6))} for _, group in sorted(sums.items())]
    return [group for group in rounded if group[totals.sum]]


def _renamed(value: Json, names: dict[str, str]) -> Json:
    if isinstance(value, dict):
        return {names.get(key, key): _renamed(part, names) for key, part in value.items()}
    if isinstance(value, list):
        return [_renamed(part, names) for part in value]
    return names.get(value, value) if isinstance(value, str) else value
