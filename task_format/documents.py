"""A value as it was read from a file, and where each part of it stood."""

import difflib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar

from basics.errors import InputError
from basics.values import Json

T = TypeVar("T")
KeyPath: TypeAlias = tuple[str | int, ...]
"""A key path is the keys and the list positions that lead to a part of a value."""

_LONGEST_QUOTED = 60
# Comparing words takes quadratic time, and no key or name that could be meant is this long.
_LONGEST_COMPARED = 100


@dataclass(frozen=True)
class Document:
    """A document is one value from a file, with what is needed to tell a user where a fault in it lies."""

    value: Json
    file: str = ""
    place: str = ""
    """This is where it starts, such as "line 3", "entry 2", "row 5"."""
    places: Mapping[KeyPath, str] = field(default_factory=dict)
    """This says where its parts stand, as far as the format tells."""
    bare: Mapping[KeyPath, str] = field(default_factory=dict)
    """This says how each number and boolean was typed, in formats where one without quotes may be meant as text."""
    faults: Mapping[KeyPath, InputError] = field(default_factory=dict)
    """These parts could not be read. They spoil the task that they are in, and no other."""

    def parts(self, path: KeyPath = ()) -> list["Document"]:
        """Return a document for each item of the list at this path."""
        items = value_at(self.value, path)
        places = _by_item(self.places, path, len(items))
        bare = _by_item(self.bare, path, len(items))
        faults = _by_item(self.faults, path, len(items))
        documents = []
        for index, item in enumerate(items):
            place = places[index].get((), _joined(self.place, f"entry {index + 1}"))
            documents.append(Document(item, self.file, place, places[index], bare[index], faults[index]))
        return documents

    def place_of(self, path: KeyPath) -> str:
        """Return where a part stands, such as "line 7 (golden > 2 > tool)"."""
        nearest = self.place
        steps = []
        for depth, key in enumerate(path, 1):
            nearest = self.places.get(path[:depth], nearest)
            # People count the entries of a list from 1.
            steps.append(str(key + 1) if isinstance(key, int) else key)
        trail = " > ".join(steps)
        if nearest and trail:
            return f"{nearest} ({trail})"
        return nearest or trail

    def error(self, problem: str, fix: str, path: KeyPath = ()) -> InputError:
        """Return an error about the part at this path."""
        return InputError(problem, fix, self.file, self.place_of(path))


def value_at(value: Json, path: KeyPath) -> Json:
    """Return the part of a value that a path leads to."""
    for part in path:
        value = value[part]
    return value


def closest(word: str, known: Iterable[str], cutoff: float = 0.75) -> str | None:
    """Return the known word that this one is probably a misspelling of. `cutoff` is the least likeness, from 0 to 1."""
    matches = difflib.get_close_matches(word[:_LONGEST_COMPARED].strip().lower(), list(known), n=1, cutoff=cutoff)
    if not matches:
        return None
    return matches[0]


def quoted(text: str) -> str:
    """Return the start of a user's text in quotation marks, for an error message."""
    return f"“{text[:_LONGEST_QUOTED]}”"


def _by_item(by_path: Mapping[KeyPath, T], list_path: KeyPath, count: int) -> list[dict[KeyPath, T]]:
    """Share out a mapping among the items of a list, with each path made to start at its item."""
    shares: list[dict[KeyPath, T]] = [{} for _ in range(count)]
    depth = len(list_path)
    for path, part in by_path.items():
        if len(path) > depth and path[:depth] == list_path:
            shares[int(path[depth])][path[depth + 1 :]] = part
    return shares


def _joined(*places: str) -> str:
    return ", ".join(filter(None, places))
