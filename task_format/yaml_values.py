"""Building values from the events of PyYAML's parser.

PyYAML's own loader would keep only the last of two equal keys, turn `no` into false and 02134 into an octal number,
forget where each value stood, and let a few aliases stand for gigabytes. Working from its events avoids all four, and
lets every limit be checked before the work is done.
"""

import math
import re
from dataclasses import dataclass
from itertools import islice
from typing import Any

import yaml

from basics.english.numbers import DATA_NUMBER_PATTERN
from basics.english.quotes import OPENING_QUOTES
from basics.errors import InputError
from basics.json_text import MAX_DEPTH, not_storable, too_deep
from basics.values import Json
from task_format.documents import Document, KeyPath
from task_format.native import MAX_STEPS, too_many_steps

MAX_ALIASES = 1000
MAX_ALIASED_SIZE = 1_000_000
"""This limits all that a file's aliases repeat, in characters."""

# Each value counts this much besides its text, so that a great many empty lists are not free.
_SIZE_OF_A_VALUE = 10
# A few steps too many spoil only their task. Far more would take seconds to read, and stop the whole file.
_MOST_STEPS_READ = 10 * MAX_STEPS
# A task's golden path lies no deeper than tasks > 3 > golden.
_DEEPEST_GOLDEN = 3
_Loader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_ALLOWED_TAGS = ("str", "int", "float", "map", "seq")
_WORDS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL"), None),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_NUMBER = re.compile(DATA_NUMBER_PATTERN)
_NOT_FINITE = re.compile(r"[+-]?\.(?:inf|nan)", re.IGNORECASE)
_ID_AS_COMMENT = re.compile(r"[ \t]+(#[A-Za-z_-]*[0-9][\w-]*)")
_NO_BREAK_SPACE_AS_SYNTAX = re.compile(r"(?:[\w.-]*+:|-)?\xa0")
_OPENING_QUOTES = tuple(OPENING_QUOTES)


def unquoted_value(text: str) -> Json:
    """Return what a text without quotes means. Only plain numbers, true, false and null are anything but text."""
    if text in _WORDS:
        return _WORDS[text]
    if match := _NUMBER.fullmatch(text):
        has_fraction = match[1]
        return float(text) if has_fraction else int(text)
    if _NOT_FINITE.fullmatch(text):
        return math.nan
    return text


@dataclass(frozen=True)
class _Anchor:
    """An anchor is a value that aliases may repeat, with what each repetition costs."""

    value: Json
    size: int
    depth: int
    bare: dict[KeyPath, str]


class DocumentBuilder:
    """A document builder reads one text, and notes the signs that a word processor has been at it."""

    def __init__(self, text: str, file: str, keep_faults: bool) -> None:
        self.curly_starts: list[int] = []
        """These are the positions at which a key or a value starts with a curly quote."""
        self.has_no_break_spaces = False
        """This says whether one seems to stand in an indent or beside a key."""
        self._text = text
        self._file = file
        self._keep_faults = keep_faults
        self._aliases = 0
        self._aliased_size = 0
        self._size = 0
        self._deepest = 0
        self._start_document()

    def documents(self) -> list[Document]:
        """Return each document that is not empty. Raise `InputError`, or PyYAML's error for a fault of syntax."""
        self._next_event = _Loader(self._text).get_event
        documents = []
        while not isinstance(event := self._next_event(), yaml.StreamEndEvent):
            if not isinstance(event, yaml.NodeEvent):
                continue
            self._start_document()
            value = self._value(event, ())
            if value is not None:
                documents.append(Document(value, self._file, _line(event), self._places, self._bare, self._faults))
        return documents

    def _start_document(self) -> None:
        self._places: dict[KeyPath, str] = {}
        self._bare: dict[KeyPath, str] = {}
        self._faults: dict[KeyPath, InputError] = {}
        self._anchors: dict[str, _Anchor] = {}

    def _value(self, event: Any, path: KeyPath) -> Json:
        self._places.setdefault(path, _line(event))
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, path)
        if event.tag and event.tag.removeprefix("tag:yaml.org,2002:") not in _ALLOWED_TAGS:
            raise self._error(f"YAML reads {event.tag} as a tag.", "Remove it, or put the text in quotes.", event)
        if event.anchor:
            return self._anchored(event, path)
        return self._content(event, path)

    def _content(self, event: Any, path: KeyPath) -> Json:
        self._size += _SIZE_OF_A_VALUE
        self._deepest = max(self._deepest, len(path))
        if isinstance(event, yaml.ScalarEvent):
            return self._scalar(event, path)
        if len(path) >= MAX_DEPTH:
            raise too_deep(self._file, _line(event))
        if isinstance(event, yaml.MappingStartEvent):
            return self._mapping(path)
        return self._list(event, path)

    def _anchored(self, event: Any, path: KeyPath) -> Json:
        """Build a value, and remember it with how much it added to each running total."""
        size_before = self._size
        bare_before = len(self._bare)
        faults_before = len(self._faults)
        deepest_before = self._deepest
        self._deepest = len(path)
        value = self._content(event, path)
        # An alias would carry the fault into other tasks.
        if len(self._faults) > faults_before:
            raise next(reversed(self._faults.values()))
        bare_inside = {}
        for inner_path, text in islice(reversed(self._bare.items()), len(self._bare) - bare_before):
            bare_inside[inner_path[len(path) :]] = text
        self._anchors[event.anchor] = _Anchor(value, self._size - size_before, self._deepest - len(path), bare_inside)
        self._deepest = max(deepest_before, self._deepest)
        return value

    def _list(self, start: Any, path: KeyPath) -> Json:
        is_golden = 0 < len(path) <= _DEEPEST_GOLDEN and path[-1] == "golden"
        items: list[Json] = []
        while not isinstance(event := self._next_event(), yaml.SequenceEndEvent):
            if is_golden and len(items) > _MOST_STEPS_READ:
                raise too_many_steps(self._file, _line(start))
            items.append(self._value(event, (*path, len(items))))
        return items

    def _mapping(self, path: KeyPath) -> Json:
        own: dict[str, Json] = {}
        merged: dict[str, Json] = {}
        while not isinstance(event := self._next_event(), yaml.MappingEndEvent):
            key = self._key(event)
            key_path = (*path, key)
            if key in own:
                problem = f"The key “{key}” is also on {self._places[key_path]}."
                self._fault(self._error(problem, "Keep one of the two.", event), path)
            self._places[key_path] = _line(event)
            value = self._value(self._next_event(), key_path)
            if key == "<<" and not event.style:
                merged = self._merged(value, event) | merged
            else:
                own[key] = value
        return merged | own

    def _key(self, event: Any) -> str:
        key = getattr(event, "value", None)
        if key is None:
            raise self._error("A key must be plain text.", "Put text that starts with { or [ in quotes.", event)
        self._size += len(key)
        if not event.style and key.startswith(_OPENING_QUOTES):
            self.curly_starts.append(event.start_mark.index)
        if not event.style and "\xa0" in key:
            self.has_no_break_spaces = True
        return key

    def _merged(self, value: Json, event: Any) -> dict[str, Json]:
        """Return what the key << brings in. Of several mappings, the earlier wins."""
        parts = value if isinstance(value, list) else [value]
        merged: dict[str, Json] = {}
        for part in parts:
            if not isinstance(part, dict):
                raise self._error("Only keys and values can be merged with <<.", "Correct it there.", event)
            merged = part | merged
        return merged

    def _scalar(self, event: Any, path: KeyPath) -> Json:
        text = event.value
        self._size += len(text)
        if event.style or (event.tag or "").endswith(":str"):
            return text
        if text.startswith(_OPENING_QUOTES):
            self.curly_starts.append(event.start_mark.index)
        if _NO_BREAK_SPACE_AS_SYNTAX.match(text):
            self.has_no_break_spaces = True
        if match := _ID_AS_COMMENT.match(self._text, event.end_mark.index):
            problem = f"YAML takes {match[1]} and the rest of the line for a comment."
            fix = "Put the whole text in quotes. If it is a comment, put a space after #."
            self._fault(self._error(problem, fix, event), path)
        value = unquoted_value(text)
        if isinstance(value, float) and not math.isfinite(value):
            self._fault(not_storable(text, self._file, _line(event)), path)
        if isinstance(value, int | float) and not event.tag:
            self._bare[path] = text
        return value

    def _alias(self, event: Any, path: KeyPath) -> Json:
        anchor = self._anchors.get(event.anchor)
        if anchor is None:
            problem = f"*{event.anchor} names nothing above it."
            raise self._error(problem, "Put text that starts with * in quotes.", event)
        self._aliases += 1
        self._aliased_size += anchor.size
        self._size += anchor.size
        if self._aliases > MAX_ALIASES or self._aliased_size > MAX_ALIASED_SIZE:
            problem = f"The limit is {MAX_ALIASES:,} aliases, repeating {MAX_ALIASED_SIZE:,} characters in all."
            raise self._error(problem, "Write the values out, or split the file.", event)
        self._deepest = max(self._deepest, len(path) + anchor.depth)
        if self._deepest > MAX_DEPTH:
            raise too_deep(self._file, _line(event))
        for inner_path, text in anchor.bare.items():
            self._bare[path + inner_path] = text
        return anchor.value

    def _fault(self, error: InputError, path: KeyPath) -> None:
        if not self._keep_faults:
            raise error
        self._faults.setdefault(path, error)

    def _error(self, problem: str, fix: str, event: Any) -> InputError:
        return InputError(problem, fix, self._file, _line(event))


def _line(event: Any) -> str:
    return f"line {event.start_mark.line + 1}"
