"""Finding where a text gives the value of a record's field, in any of the ways in which people write it."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from authoring.templates.blanks import STYLES, TIME
from authoring.templates.code_names import names_of_codes
from authoring.templates.parts import Part, Path
from basics.english.dates import MONTHS, WEEKDAYS, date_in
from basics.english.money import is_money
from basics.english.prose import Prose
from basics.english.weekdays import weekday_beside
from basics.values import Json
from domains.kit import Domain

_LONGEST_CASED = 3
"""A text this short, such as "IN" or "OR", is an ordinary word in another letter case."""
_SMALL = 100
"""A whole number under this, with no currency sign, matches a field too easily by chance."""

Field = tuple[Part, Path]
"""A field is a part and a path in its record. An empty path stands for the part's id."""


class Mention(NamedTuple):
    """A mention is a stretch of text that gives the value of some fields, written in one of the `STYLES`."""

    start: int
    end: int
    fields: list[Field]
    style: str


class MentionFinder:
    """A MentionFinder looks for the values of some fields."""

    def __init__(self, domain: Domain, fields: Mapping[Json, list[Field]]) -> None:
        self.domain, self._fields = domain, fields

    def in_text(self, text: str) -> list[Mention]:
        """Return every mention in a text. They may overlap."""
        return [*self._mentions(text), *self._lone_weekday_mentions(text)]

    def _mentions(self, text: str) -> Iterator[Mention]:
        prose = Prose(text)
        for value, fields in self._fields.items():
            if not isinstance(value, str):
                yield from _number_mentions(prose, value, fields)
                continue
            yield from _text_mentions(text, value, fields)
            for name in names_of_codes(self.domain).get(value, ()):
                yield from (mention._replace(style="name") for mention in _text_mentions(text, name, fields))
            for token in prose.tokens:
                if token.kind == "time" and token.key in TIME.findall(value):
                    yield Mention(token.start, token.end, fields, "time")
            if date_in(value):
                yield from self._date_mentions(prose, value, fields)
            else:
                yield from self._ending_mentions(text, value, fields)

    def _date_mentions(self, prose: Prose, date: str, fields: list[Field]) -> Iterator[Mention]:
        year, month, day = date[: len("2024-05-20")].split("-")
        for position, token in enumerate(prose.tokens):
            if token.kind == "date" and token.key == f"{month}-{day}" and token.year in ("", year):
                yield Mention(token.start, token.end, fields, "date" if token.year else "day")
                if (beside := weekday_beside(prose, position)) is not None:
                    yield Mention(prose.tokens[beside].start, prose.tokens[beside].end, fields, "weekday")
        # "In May" is about a booking or a bill, and only by chance about the customer's birthday.
        part, _ = fields[0]
        if part.source.table != self.domain.settings.customers:
            for match in re.finditer(rf"(?<=\bin ){MONTHS[int(month) - 1]}\b", prose.text):
                yield Mention(match.start(), match.end(), fields, "month")

    def _lone_weekday_mentions(self, text: str) -> Iterator[Mention]:
        """Yield each weekday that has no date beside it and is that of a record, as in "your Friday appointment"."""
        prose = Prose(text)
        dated = {weekday_beside(prose, at) for at, token in enumerate(prose.tokens) if token.kind == "date"}
        for value, fields in self._fields.items():
            day = date_in(value) if isinstance(value, str) else None
            if day is None or fields[0][0].source.table == self.domain.settings.customers:
                continue
            for span in prose.find(WEEKDAYS[day.weekday()]):
                token = prose.tokens[span.start]
                if span.start not in dated:
                    yield Mention(token.start, token.start + len(WEEKDAYS[day.weekday()]), fields, "weekday")

    def _ending_mentions(self, text: str, value: str, fields: list[Field]) -> Iterator[Mention]:
        ending = STYLES["last4"](value)
        if ending != value and ending.isdigit() and ending not in self._fields:
            for match in re.finditer(rf"(?:ending|ends)(?: in| with)? ({ending})\b", text):
                yield Mention(match.start(1), match.end(1), fields, "last4")


def is_small(value: str | float) -> bool:
    """Return whether a value is a whole number so small that it matches a field by chance."""
    return not isinstance(value, str) and value == int(value) and abs(value) < _SMALL


def _number_mentions(prose: Prose, number: float, fields: list[Field]) -> Iterator[Mention]:
    for position, token in enumerate(prose.tokens):
        if token.kind != "number" or float(token.key) != number:
            continue
        if is_money(prose, position) or "," in token.word:
            yield Mention(token.start, token.end, fields, "money")
        elif not is_small(number):
            yield Mention(token.start, token.end, fields, "")


def _text_mentions(text: str, value: str, fields: list[Field]) -> Iterator[Mention]:
    if len(value) <= 1:
        return
    flags = re.IGNORECASE if len(value) > _LONGEST_CASED else re.NOFLAG
    for match in re.finditer(rf"(?<![\w#$]){re.escape(value)}(?=s?(?!\w))", text, flags):
        style = ""
        for case in ("lower", "capital"):
            if match[0] != value and match[0] == STYLES[case](value):
                style = case
        yield Mention(match.start(), match.end(), fields, style)
