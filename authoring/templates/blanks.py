"""Blanks such as `<line.number>` and `<bill.total as money>`, and filling them in. Nothing in them runs as code."""

import re
from collections.abc import Callable, Mapping
from datetime import date

from basics.english.dates import MONTHS, WEEKDAYS
from basics.english.lists import first_few
from basics.english.money import format_amount
from basics.errors import GoldsmithError
from basics.values import Json, at_path, canonical, thaw
from task_format.documents import KeyPath, closest

MAX_TEXT = 100_000
NAME = re.compile(r"[A-Za-z_][\w-]*")
PART = re.compile(r"[\w/-]+(?: (?!as )[\w/-]+)*")
_BLANK = re.compile(rf"<<|<(?P<name>{NAME.pattern})(?P<path>(?:\.{PART.pattern})*)(?: as (?P<style>\w+))?>")
TIME = re.compile(r"(?:^|[T ])(\d\d:\d\d)")
"""This finds the time of day in a value that is a time, or a date and a time."""
_DEEPEST_WORDING = 10
_MOST_FIELDS_NAMED = 30


class TemplateError(GoldsmithError):
    """A TemplateError is a fault at `path` in a template. Whoever knows the file makes an `InputError` of it."""

    def __init__(self, problem: str, fix: str, path: KeyPath = ()) -> None:
        super().__init__(f"{problem} {fix}")
        self.problem, self.fix, self.path = problem, fix, path


class Filled(dict[str, Json]):
    """A Filled is a record that fills a role. Its blank, with no field, is its id."""

    def __init__(self, id: str, record: Mapping[str, Json]) -> None:
        super().__init__({"id": id, **record})
        self.id = id


def _day(value: str) -> str:
    day = date.fromisoformat(value[:10])
    return f"{MONTHS[day.month - 1]} {day.day}"


STYLES: dict[str, Callable[[Json], str]] = {
    "date": lambda value: f"{_day(value)}, {value[:4]}",
    "day": _day,
    "month": lambda value: _day(value).split()[0],
    "weekday": lambda value: WEEKDAYS[date.fromisoformat(value[:10]).weekday()],
    "time": lambda value: TIME.findall(value)[0],
    "money": lambda value: format_amount(abs(value)),
    "lower": lambda value: value.lower(),
    "capital": lambda value: value[:1].upper() + value[1:],
    "last4": lambda value: str(value)[-4:],
}


def escaped(text: str) -> str:
    """Return a text written so that nothing in it is taken for a blank."""
    return re.sub(r"<(?![ =])", "<<", text)


def without_blanks(text: str) -> str:
    """Return the words of a text that every case repeats."""
    return _BLANK.sub(" … ", text)


class Blanks:
    """Blanks fills in blanks from `known`. Those of `wording` may hold blanks themselves."""

    def __init__(self, wording: Mapping[str, Json], name_of: Callable[[str], str] = str) -> None:
        self._styles = {**STYLES, "name": name_of}
        self.known: dict[str, Json] = {}
        self._wording = wording
        self._open: list[str] = []

    def fill(self, value: Json, path: KeyPath) -> Json:
        """Return a value with its blanks filled. A text that is just one blank takes the type of what fills it."""
        if isinstance(value, dict):
            return {self.text(key, path): self.fill(part, (*path, key)) for key, part in value.items()}
        if isinstance(value, list | tuple):
            return [self.fill(part, (*path, n)) for n, part in enumerate(value)]
        if isinstance(value, str) and (match := _BLANK.fullmatch(value)):
            found = self._value(match, path)
            if self._open and isinstance(found, dict | list):
                raise TemplateError(f"{value} is not one word or number.", "Name one of its fields.", path)
            return thaw(found)
        return self.text(value, path) if isinstance(value, str) else value

    def text(self, text: str, path: KeyPath) -> str:
        """Return a text with each blank replaced by the word or number that it stands for."""
        size = 0

        def words(match: re.Match[str]) -> str:
            nonlocal size
            value = self._value(match, path)
            if value is None or isinstance(value, dict | list):
                raise TemplateError(f"{match[0]} is not one word or number.", "Name one of its fields.", path)
            written = str(value).lower() if isinstance(value, bool) else str(canonical(value))
            if (size := size + len(written)) > MAX_TEXT:
                raise TemplateError(f"The blanks here come to over {MAX_TEXT:,} characters.", "Shorten them.", path)
            return written

        return _BLANK.sub(words, text)

    def _value(self, match: re.Match[str], path: KeyPath) -> Json:
        if match[0] == "<<":
            return "<"
        value = self._named(match["name"], path)
        if isinstance(value, Filled) and not match["path"]:
            value = value.id
        for part in match["path"].split(".")[1:]:
            if not (found := at_path(value, [part])):
                fix = "Remove it."
                if isinstance(value, dict):
                    fix = f"The fields there are {first_few(list(value), _MOST_FIELDS_NAMED)}."
                raise TemplateError(f"{match[0]} leads nowhere: there is no “{part}”.", fix, path)
            value = found[0]
        if (style := match["style"]) is None:
            return value
        if style not in self._styles:
            raise TemplateError(f"There is no style “{style}”.", f"The styles are {', '.join(self._styles)}.", path)
        try:
            return self._styles[style](value)
        except (TypeError, ValueError, AttributeError, LookupError):
            problem = f"{match[0]} is “{str(value)[:60]}”, which can't be written as {style}."
            raise TemplateError(problem, "Use another field or style.", path) from None

    def _named(self, name: str, path: KeyPath) -> Json:
        if name in self._wording and name not in self.known:
            if name in self._open or len(self._open) >= _DEEPEST_WORDING:
                problem = f"The wording “{name}” is inside itself, or more than {_DEEPEST_WORDING} deep."
                raise TemplateError(problem, "Write it out.", ("wording", name))
            self._open.append(name)
            try:
                self.known[name] = self.fill(self._wording[name], ("wording", name))
            finally:
                self._open.pop()
        if name not in self.known:
            fix = "Name a record, value, wording or earlier step; << is a plain <."
            if meant := closest(name, [*self.known, *self._wording], 0.7):
                fix = f"Did you mean <{meant}>?"
            raise TemplateError(f"Nothing fills <{name}> here.", fix, path)
        return self.known[name]
