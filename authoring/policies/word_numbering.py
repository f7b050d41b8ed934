"""The numbers that Word puts before list items and headings.

They are not in a paragraph's text: Word counts as it displays. A policy refers to them ("see 3.2"), so they are
counted here in the same way. Each list has up to nine levels, and a level's pattern, such as `%1.%2`, names the
counters that it shows.
"""

import re
from collections import defaultdict
from string import ascii_lowercase
from typing import Any

from docx.oxml.ns import nsmap
from lxml.etree import XPath

_ROMAN = (("c", 100), ("xc", 90), ("l", 50), ("xl", 40), ("x", 10), ("ix", 9), ("v", 5), ("iv", 4), ("i", 1))
_HIGHEST_SPELT = 399
"""A higher number is written in digits, whatever its format."""


def found(element: Any, path: str, **variables: str | int) -> list[Any]:
    """Return what an XPath finds in an element of a Word document."""
    return XPath(path, namespaces=nsmap)(element, **variables)


def first(element: Any, path: str, default: str = "", **variables: str | int) -> str:
    """Return the first attribute that an XPath finds, or the default."""
    values = found(element, path, **variables)
    return str(values[0]) if values else default


class Numbering:
    """A Numbering gives each item of a document's lists its marker, when asked in the document's order."""

    def __init__(self, definitions: Any) -> None:
        self._definitions = definitions
        self._counters: dict[str, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[str, int]] = set()

    def next_marker(self, list_id: str, level: int) -> str:
        """Return the marker of the list's next item, which is a dash for any kind of bullet."""
        if self._setting(list_id, level, "numFmt", "bullet") in ("bullet", "none"):
            return "-"
        # Lists of one design share their counters, unless one says that it starts again.
        counters = self._counters[self._design(list_id)]
        override = "w:num[@w:numId=$id]/w:lvlOverride[@w:ilvl=$level]/w:startOverride/@w:val"
        restart = first(self._definitions, override, id=list_id, level=level)
        if restart and (list_id, level) not in self._begun:
            counters[level] = int(restart)
        elif level in counters:
            counters[level] += 1
        else:
            counters[level] = self._start(list_id, level)
        self._begun.add((list_id, level))
        for deeper in [other for other in counters if other > level]:
            del counters[deeper]

        def shown(placeholder: re.Match[str]) -> str:
            place = int(placeholder[1]) - 1
            count = counters.get(place, self._start(list_id, place))
            return _formatted(count, self._setting(list_id, place, "numFmt", "decimal"))

        return re.sub(r"%(\d)", shown, self._setting(list_id, level, "lvlText", "-"))

    def _start(self, list_id: str, level: int) -> int:
        return int(self._setting(list_id, level, "start", "1"))

    def _design(self, list_id: str) -> str:
        return first(self._definitions, "w:num[@w:numId=$id]/w:abstractNumId/@w:val", id=list_id)

    def _setting(self, list_id: str, level: int, name: str, default: str) -> str:
        """Return a setting of a level: the list's own, or else that of its design."""
        setting = f"w:lvl[@w:ilvl=$level]/w:{name}/@w:val"
        own = first(self._definitions, f"w:num[@w:numId=$id]/w:lvlOverride/{setting}", id=list_id, level=level)
        path = f"w:abstractNum[@w:abstractNumId=$design]/{setting}"
        return own or first(self._definitions, path, default, design=self._design(list_id), level=level)


def _formatted(number: int, style: str) -> str:
    if not 0 < number <= _HIGHEST_SPELT:
        return str(number)
    if style.endswith("Letter"):
        rounds, position = divmod(number - 1, len(ascii_lowercase))
        text = ascii_lowercase[position] * (rounds + 1)
    elif style.endswith("Roman"):
        text = ""
        for letters, worth in _ROMAN:
            times, number = divmod(number, worth)
            text += letters * times
    else:
        text = str(number)
    return text.upper() if style.startswith("upper") else text
