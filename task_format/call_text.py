"""Calls written as `cancel_pending_order(order_id="#W1", reason="no longer needed")`. Parsed here, and never run."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

from basics.errors import InputError
from basics.json_text import MAX_DEPTH, not_storable, too_deep
from basics.values import Json
from task_format.native import MAX_STEPS, too_many_steps

MAX_LENGTH = 1_000_000
MAX_VALUES = 20_000

_NAME = re.compile(r"[A-Za-z_][\w.-]*")
_BETWEEN_CALLS = re.compile(r"(?:[\s;,•*→>-]|\d{1,4}[.):])*+")
_BETWEEN_VALUES = re.compile(r"[\s,;]*")
_SPACE = re.compile(r"\s*")
_TEXT = re.compile(
    r""""((?:[^"\\]++|\\.)*+)"|'((?:[^'\\]++|\\.)*+)'|[“„”]((?:[^“”"\\]++|\\.)*+)[”“"]"""
    r"|‘((?:[^’\\]++|\\.|’(?=\w))*+)’",
    re.DOTALL,
)
_BARE = re.compile(r"""[^\s,()\[\]{}"'“”‘’=]+""")
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,308})(\.[0-9]+(?:[eE][+-]?[0-9]+)?|e[+-][0-9]+)?")
_ESCAPE = re.compile(r"(?:\\u[0-9a-fA-F]{4})+|\\.", re.DOTALL)
_WORDS = {"true": True, "false": False, "null": None, "none": None}
_LENGTH_SHOWN = 30
_EXAMPLE = 'Write each step like cancel_order(order_id="#W1").'


@dataclass(frozen=True, slots=True)
class WrittenCall:
    """A written call is a tool's name and its values, as a user typed them."""

    tool: str
    arguments: dict[str, Json]
    unnamed: tuple[Json, ...] = ()
    """These values came without a name, before the others. Only the tool knows which arguments they are."""


def call_text(tool: str, arguments: Mapping[str, Json]) -> str:
    """Return a call as text that `parse_calls` reads back the same."""

    def written(name: str) -> str:
        return name if _NAME.fullmatch(name) else json.dumps(name, ensure_ascii=False)

    parts = (f"{written(name)}={json.dumps(value, ensure_ascii=False)}" for name, value in arguments.items())
    return f"{written(tool)}({', '.join(parts)})"


def parse_calls(text: str) -> list[WrittenCall]:
    """Return the calls in a text, which may number or list them. Raise `InputError`, without a file or a place."""
    text = text.strip()
    if text.startswith("[") and text.endswith("]"):
        text = text[1:-1]
    parser = _Parser(text)
    calls: list[WrittenCall] = []
    while parser.take(_BETWEEN_CALLS) and parser.at < len(parser.text):
        if len(calls) == MAX_STEPS:
            raise too_many_steps()
        tool = parser.name("the name of a tool")
        parser.expect("(")
        calls.append(WrittenCall(tool, *parser.arguments(")")))
    return calls


def parse_arguments(text: str) -> dict[str, Json]:
    """Return named values, written as between a call's brackets or as a JSON object."""
    parser = _Parser(text.strip())
    closer = ""
    if parser.skip("{"):
        closer = "}"
    elif parser.skip("("):
        closer = ")"
    arguments, unnamed = parser.arguments(closer)
    if unnamed or parser.at < len(parser.text):
        raise InputError("Each argument needs its name.", 'Write them like order_id="#W1", reason="too late".')
    return arguments


def parse_values(text: str) -> list[Json]:
    """Return one or more values, written as JSON or as Python prints them."""
    parser = _Parser(text)
    values = [parser.value(0)]
    while parser.take(_BETWEEN_VALUES) and parser.at < len(text):
        values.append(parser.value(0))
    return values


class _Parser:
    """The parser moves from left to right, with a method for each part of a call.

    Python's `ast` would not do, since people write ids without quotes, numbers with a zero in front, and curly quotes.
    """

    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise InputError(f"This is longer than {MAX_LENGTH:,} characters, the limit.", "Split the task.")
        self.text = text
        self.at = 0
        self.values = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.at):
            self.at = match.end()
        return match

    def skip(self, mark: str) -> bool:
        """Move past the mark if it comes next, and return whether it did. The empty mark is the end of the text."""
        self.take(_SPACE)
        if not mark:
            return self.at == len(self.text)
        if not self.text.startswith(mark, self.at):
            return False
        self.at += len(mark)
        return True

    def expect(self, mark: str) -> None:
        if not self.skip(mark):
            raise self.error(f"“{mark}”")

    def error(self, wanted: str) -> InputError:
        rest = self.text[self.at : self.at + _LENGTH_SHOWN]
        if not rest:
            return InputError(f"There should be {wanted} at the end.", _EXAMPLE)
        return InputError(f"There should be {wanted} at “{rest}”.", _EXAMPLE)

    def name(self, wanted: str) -> str:
        self.take(_SPACE)
        if match := self.take(_NAME):
            return match[0]
        if match := self.take(_TEXT):
            return _unescaped(match)
        raise self.error(wanted)

    def key(self) -> str | None:
        """Return the next name if = or : follows it. Otherwise stay in place, and return None."""
        start = self.at
        self.take(_SPACE)
        if _NAME.match(self.text, self.at) or _TEXT.match(self.text, self.at):
            name = self.name("a name")
            if self.skip("=") or self.skip(":"):
                return name
        self.at = start
        return None

    def arguments(self, closer: str, depth: int = 0) -> tuple[dict[str, Json], tuple[Json, ...]]:
        named: dict[str, Json] = {}
        unnamed: list[Json] = []
        while not self.skip(closer):
            if (key := self.key()) is None:
                if named or closer == "}":
                    raise self.error("a name and “=”")
                unnamed.append(self.value(depth))
            elif key in named:
                raise InputError(f"“{key}” is given twice in one step.", "Keep one of the two.")
            else:
                named[key] = self.value(depth)
            end = self.at
            if self.skip(closer):
                break
            if not self.skip(",") and "\n" not in self.text[end : self.at]:
                raise self.error(f"a comma or “{closer}”" if closer else "a comma")
        return named, tuple(unnamed)

    def value(self, depth: int) -> Json:
        if depth >= MAX_DEPTH:
            raise too_deep("")
        self.values += 1
        if self.values > MAX_VALUES:
            raise InputError(f"This has more than {MAX_VALUES:,} values, the limit.", "Split the task.")
        if self.skip("{"):
            return self.arguments("}", depth + 1)[0]
        if self.skip("["):
            items = []
            while not self.skip("]"):
                items.append(self.value(depth + 1))
                if self.skip("]"):
                    break
                self.expect(",")
            return items
        if match := self.take(_TEXT):
            return _unescaped(match)
        if match := self.take(_BARE):
            return _bare(match[0])
        raise self.error("a value, or a closing quote,")


def _bare(word: str) -> Json:
    """Return what a word without quotes means. It is text unless it is plainly a number, so 02134 stays as typed."""
    match = _NUMBER.fullmatch(word)
    if word.lower().lstrip("+-") in ("nan", "inf", "infinity") or (match and not math.isfinite(float(word))):
        raise not_storable(word)
    if match:
        return float(word) if match[1] else int(word)
    return _WORDS.get(word.lower(), word)


def _unescaped(text: re.Match[str]) -> str:
    def character(escape: re.Match[str]) -> str:
        letter = escape[0][1]
        is_code_point = escape[0] != f"\\{letter}"
        if is_code_point or letter in '"\\/bfnrt':
            return json.loads(f'"{escape[0]}"')
        if letter in "'“”‘’":
            return letter
        # Any other backslash is meant as itself, as in a Windows path.
        return escape[0]

    return _ESCAPE.sub(character, text[text.lastindex or 1])
