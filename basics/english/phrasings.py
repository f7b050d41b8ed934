"""Filling the slots of a phrasing, such as "your {items:lower} order of {date:day}".

Composed tasks store their phrasings, and are verified by filling them again. So what a style writes must never change:
add a style instead.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date

from basics.english.dates import MONTHS
from basics.english.lists import listed
from basics.english.money import format_amount
from basics.errors import GoldsmithError
from basics.values import Json, at_path, canonical

SLOT = re.compile(r"\{([^{}:]+)(?::(\w+))?\}")
"""This pattern matches a slot. Its groups are a dotted path to the value, and a style."""
_BRACKETED = re.compile(r"\([^()]*\)")
_DATE_LENGTH = len("2024-05-15")


class PhrasingError(GoldsmithError):
    """A PhrasingError says that a slot of a phrasing can't be filled."""


def slots_of(phrasing: str) -> list[str]:
    """Return the name that each slot starts with, in order and once each."""
    return list(dict.fromkeys(match[1].partition(".")[0] for match in SLOT.finditer(phrasing)))


def filled(phrasing: str, values: Mapping[str, Json]) -> str:
    """Return the phrasing with each slot replaced by its value. Raise `PhrasingError` if one has none."""

    def replacement(slot: re.Match[str]) -> str:
        found = at_path(dict(values), slot[1])
        if not found or found[0] is None:
            raise PhrasingError(f"Nothing fills {slot[0]} in the phrasing “{phrasing}”.")
        if slot[2] and slot[2] not in STYLES:
            raise PhrasingError(f"{slot[0]} has no such style. Use {listed(list(STYLES), 'or')}.")
        try:
            return _written(found[0], STYLES.get(slot[2], _plain))
        except (TypeError, ValueError):
            raise PhrasingError(f"{found[0]!r} can't be written in the style of {slot[0]}.") from None

    return SLOT.sub(replacement, phrasing)


def joined(parts: Sequence[str]) -> str:
    """Return "a, b and c". A part with a comma of its own, outside brackets, calls for stronger marks between them.

    Messages have their own `listed`, which is free to change.
    """
    if len(parts) < 2:
        return "".join(parts)
    *first, last = parts
    if not any("," in _BRACKETED.sub("", part) for part in first):
        return f"{', '.join(first)} and {last}"
    if len(first) == 1:
        return f"{first[0]}, and {last}"
    return f"{'; '.join(first)}; and {last}"


def _written(value: Json, style: Callable[[Json], str]) -> str:
    if isinstance(value, list | tuple):
        return joined([_written(part, style) for part in value])
    return style(value)


def _plain(value: Json) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        raise TypeError
    return str(canonical(value))


def _day(value: Json) -> str:
    day = date.fromisoformat(value[:_DATE_LENGTH])
    return f"{MONTHS[day.month - 1]} {day.day}"


def _date(value: Json) -> str:
    return f"{_day(value)}, {date.fromisoformat(value[:_DATE_LENGTH]).year}"


def _lower(value: Json) -> str:
    """Return a name as it stands inside a sentence. A word such as "USB" or "4K" keeps its capitals."""
    words = []
    for word in _plain(value).split(" "):
        words.append(word.lower() if word.istitle() and word[0].isalpha() else word)
    return " ".join(words)


STYLES: dict[str, Callable[[Json], str]] = {
    "day": _day,
    "date": _date,
    "money": format_amount,
    "number": lambda value: f"{canonical(value):,}",
    "lower": _lower,
    "title": lambda value: _plain(value).title(),
    "spaced": lambda value: _plain(value).replace("_", " "),
}
"""These are the ways to write a value: May 21; May 21, 2024; 1,204.50; 1,200; desk lamp; Visa; basic economy."""
