"""Telling which records a call looked at. τ² does not say, so this goes by the ids in its arguments and its result."""

import re
from collections.abc import Iterator, Mapping

from basics.values import Json, leaves
from domains.kit.state import Key, State

_WORD = re.compile(r"[\w#@.-]*\w")
_FIELDS_IN_COMMON = 2
"""An object is taken for a record when it has that record's id and at least one more of its fields."""


def records_shown(state: State, arguments: Mapping[str, Json], result: Json) -> set[Key]:
    """Return the records that the arguments name, that a text result names, or that the result holds a copy of."""
    named = {value for _, value in leaves(dict(arguments)) if isinstance(value, str)}
    if isinstance(result, str):
        named |= {result, *_WORD.findall(result)}
    found = {(table, id) for id in named for table in state.base.tables if state.record(table, id) is not None}
    for part in _objects_in(result):
        for id in {str(value) for value in part.values() if isinstance(value, str | int)}:
            for table in state.base.tables:
                if _is_copy(part, state.record(table, id)):
                    found.add((table, id))
    return found


def _objects_in(value: Json) -> Iterator[Mapping[str, Json]]:
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for part in value:
            yield from _objects_in(part)


def _is_copy(part: Mapping[str, Json], record: Json) -> bool:
    if record is None:
        return False
    shared = [field for field in part if field in record]
    return len(shared) >= _FIELDS_IN_COMMON and all(part[field] == record[field] for field in shared)
