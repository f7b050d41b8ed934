"""JSON values: frozen and editable records, the canonical form, and dotted paths."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, NoReturn, TypeAlias

Json: TypeAlias = Any


class Record(dict[str, Any]):
    """A record is a dict whose fields also read as attributes, as in `order.status`.

    A field named like a dict method (`items`, `values`, `keys`) needs brackets: `order["items"]`.
    """

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"this record has no field {name!r}")
        # Python gets here only after a failed look-up, which is slow, and rules read fields millions of times.
        if not name.startswith("_"):
            setattr(Record, name, _field_property(name))
        return self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


def _field_property(name: str) -> property:
    def read(record: Record) -> Any:
        try:
            return record[name]
        except KeyError:
            raise AttributeError(name) from None

    return property(read)


def _refuse(*_: object, **__: object) -> NoReturn:
    raise TypeError("this record is read-only: change the copy that db.<table>.edit(id) returns")


class _FrozenRecord(Record):
    __slots__ = ()
    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)


class _FrozenList(list[Any]):
    __slots__ = ()
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (list(self),)


# The copies below test each part's type before they recurse. They run on every record, and most parts are scalars.
_FINISHED = frozenset({str, int, float, bool, type(None), _FrozenRecord, _FrozenList})
_SCALARS = frozenset({str, int, float, bool, type(None)})


def is_number(value: Json) -> bool:
    """Return whether a value is a number. Python takes true and false for numbers too, and this does not."""
    return isinstance(value, int | float) and not isinstance(value, bool)


def freeze(value: Json) -> Json:
    """Return a deep read-only copy. Parts that are frozen already are shared."""
    if type(value) in _FINISHED:
        return value
    if isinstance(value, dict):
        return _FrozenRecord({k: v if type(v) in _FINISHED else freeze(v) for k, v in value.items()})
    if isinstance(value, list | tuple):
        return _FrozenList([v if type(v) in _FINISHED else freeze(v) for v in value])
    raise TypeError(f"{type(value).__name__} is not JSON: use text, numbers, booleans, lists and dicts")


def thaw(value: Json, mapping: type[dict[str, Any]] = dict) -> Json:
    """Return a deep editable copy, made of plain dicts and lists unless `mapping` says otherwise."""
    if isinstance(value, dict):
        return mapping({k: v if type(v) in _SCALARS else thaw(v, mapping) for k, v in value.items()})
    if isinstance(value, list | tuple):
        return [v if type(v) in _SCALARS else thaw(v, mapping) for v in value]
    return value


def canonical(value: Json, keep_nulls: bool = False) -> Json:
    """Return a plain copy in which 1.0 is 1 and, unless `keep_nulls` is set, null fields are absent."""
    kind = type(value)
    if kind is str or kind is int:
        return value
    if isinstance(value, dict):
        return {
            k: v if type(v) is str else canonical(v, keep_nulls)
            for k, v in value.items()
            if keep_nulls or v is not None
        }
    if isinstance(value, list | tuple):
        return [canonical(v, keep_nulls) for v in value]
    if kind is float and value.is_integer():
        return int(value)
    return value


sorted_json = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode


def canonical_json(value: Json) -> str:
    """Return one text for all values that differ only in key order, in 1 against 1.0, or in null against absent."""
    return sorted_json(canonical(value))


def leaves(value: Json, path: tuple[str | int, ...] = ()) -> Iterator[tuple[tuple[str | int, ...], Json]]:
    """Yield every scalar inside a value, with the keys and indexes that lead to it."""
    if isinstance(value, dict):
        for key, part in value.items():
            yield from leaves(part, (*path, key))
    elif isinstance(value, list | tuple):
        for index, part in enumerate(value):
            yield from leaves(part, (*path, index))
    else:
        yield path, value


def at_path(value: Json, path: str | Sequence[str]) -> list[Json]:
    """Return the values at a dotted path such as `address.zip` or `items.*.price`: none, if it leads nowhere."""
    if isinstance(path, str):
        path = path.split(".")
    found = [value]
    for part in path:
        below: list[Json] = []
        for here in found:
            if isinstance(here, dict):
                if part == "*":
                    below.extend(here.values())
                elif part in here:
                    below.append(here[part])
            elif isinstance(here, list) and part == "*":
                below.extend(here)
            elif isinstance(here, list) and part.isdecimal() and int(part) < len(here):
                below.append(here[int(part)])
        found = below
    return found


def patched(old: Json, patch: Json) -> Json:
    """Return `old` with the patch laid over it: maps merge key by key, and anything else replaces what was there."""
    if isinstance(old, dict) and isinstance(patch, dict):
        return {**old, **{key: patched(old.get(key), part) for key, part in patch.items()}}
    return patch
