"""A value as it was read from a file, and where each part of it stood."""

import difflib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar

from basics.errors import InputError
from basics.values import Json

T = TypeVar("T")
KeyPath: TypeAlias = tuple[str | int, ...]


@dataclass(frozen=True)
class Document:
    value: Json
    file: str = ""
    place: str = ""
    """Where it starts: "line 3", "entry 2", "row 5"."""
    places: Mapping[KeyPath, str] = field(default_factory=dict)
    """Where its parts stand, as far as the format tells."""
    bare: Mapping[KeyPath, str] = field(default_factory=dict)
    """How each number and boolean was typed, in formats where one without quotes may be meant as text."""
    faults: Mapping[KeyPath, InputError] = field(default_factory=dict)
    """Parts that could not be read. They spoil the task that they are in, and no other."""

    def parts(self, path: KeyPath = ()) -> list["Document"]:
        """A document for each item of the list at this path."""
        items = value_at(self.value, path)

        def split(whole: Mapping[KeyPath, T]) -> list[dict[KeyPath, T]]:
            shares: list[dict[KeyPath, T]] = [{} for _ in items]
            for key, part in whole.items():
                if len(key) > len(path) and key[: len(path)] == path:
                    shares[int(key[len(path)])][key[len(path) + 1 :]] = part
            return shares

        shared = zip(items, split(self.places), split(self.bare), split(self.faults), strict=True)
        return [
            Document(item, self.file, places.get((), _joined(self.place, f"entry {n}")), places, bare, faults)
            for n, (item, places, bare, faults) in enumerate(shared, 1)
        ]

    def place_of(self, path: KeyPath) -> str:
        nearest = next((self.places[path[:n]] for n in range(len(path), 0, -1) if path[:n] in self.places), self.place)
        words = " > ".join(str(part + 1) if isinstance(part, int) else part for part in path)
        return f"{nearest} ({words})" if nearest and words else nearest or words

    def error(self, problem: str, fix: str, path: KeyPath = ()) -> InputError:
        return InputError(problem, fix, self.file, self.place_of(path))


def value_at(value: Json, path: KeyPath) -> Json:
    for part in path:
        value = value[part]
    return value


def closest(word: str, known: Iterable[str], cutoff: float = 0.75) -> str | None:
    """The known word that this one is probably a misspelling of."""
    return next(iter(difflib.get_close_matches(word[:100].strip().lower(), list(known), 1, cutoff)), None)


def _joined(*places: str) -> str:
    return ", ".join(filter(None, places))
