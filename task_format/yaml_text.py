"""YAML in which only plain numbers, true, false and null are not text: `no`, dates and 02134 stay as typed."""

import math
import re
from dataclasses import dataclass, field
from typing import Any

import yaml

from basics.errors import InputError
from basics.json_text import MAX_DEPTH, too_deep
from basics.text_files import plainly_spaced
from basics.values import Json
from task_format.documents import Document, KeyPath
from task_format.native import MAX_STEPS, too_many_steps

MAX_ALIASES = 1000
MAX_ALIASED_SIZE = 1_000_000
"""Of all that aliases repeat, in characters; a value counts ten more than it has."""

_Loader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_BaseDumper: Any = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
_WORDS = {"": None, "~": None} | {
    spelling: value
    for word, value in (("null", None), ("true", True), ("false", False))
    for spelling in (word, word.title(), word.upper())
}
# An exponent needs a dot before it, since 12E345 is more likely a booking code.
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,308})(\.[0-9]+(?:[eE][+-]?[0-9]+)?)?")
_NOT_FINITE = re.compile(r"[+-]?\.(?:inf|nan)", re.IGNORECASE)
_ID_AS_COMMENT = re.compile(r"[ \t]+(#[A-Za-z_-]*[0-9][\w-]*)")
_CURLY = re.compile(r"(?:[“„”]([^“”„]*)[”“]|‘((?:[^‘’]|’(?=\w))*)’)(?=[ \t]*(?:[,\]}:]|#|$))", re.MULTILINE)
_MOST_REPAIRS = 20


def parse_yaml(text: str, file: str = "", keep_faults: bool = False) -> list[Document]:
    """Each document of the text that is not empty. With `keep_faults`, the caller must look at their `faults`."""
    for _ in range(_MOST_REPAIRS):
        builder = _Builder(text, file, keep_faults)
        failure = None
        try:
            documents = builder.documents()
        except yaml.YAMLError as error:
            failure = _syntax_error(error, text, file)
            builder.curly += _curly_values_near(error, text)
        except InputError as error:
            failure = error
        straight = _straightened(text, builder.curly)
        if straight == text and (failure or builder.has_no_break_spaces):
            straight = plainly_spaced(text)
        if straight == text:
            if failure:
                raise failure
            return documents
        text = straight
    raise InputError("Curly quotes stand where YAML needs straight ones.", 'Replace them with ".', file)


def dump_yaml(value: Json) -> str:
    return yaml.dump(value, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=110)


@dataclass
class _Builder:
    """Builds values from libyaml's events, so that every limit holds before the work is done."""

    text: str
    file: str
    keep_faults: bool
    curly: list[int] = field(default_factory=list)
    """Where values start with a curly quote."""
    has_no_break_spaces: bool = False
    """Whether one seems to stand in an indent or beside a key."""
    aliases: int = 0
    aliased_size: int = 0
    size: int = 0
    deepest: int = 0

    def documents(self) -> list[Document]:
        self.next = _Loader(self.text).get_event
        documents = []
        while not isinstance(event := self.next(), yaml.StreamEndEvent):
            if isinstance(event, yaml.NodeEvent):
                self.places: dict[KeyPath, str] = {}
                self.bare: dict[KeyPath, str] = {}
                self.faults: dict[KeyPath, InputError] = {}
                self.anchors: dict[str, tuple[Json, int, int, dict[KeyPath, str]]] = {}
                if (value := self.value(event, ())) is not None:
                    documents.append(Document(value, self.file, _line(event), self.places, self.bare, self.faults))
        return documents

    def value(self, event: Any, path: KeyPath) -> Json:
        self.places.setdefault(path, _line(event))
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event, path)
        if event.tag and event.tag.removeprefix("tag:yaml.org,2002:") not in ("str", "int", "float", "map", "seq"):
            raise self.error(f"YAML reads {event.tag} as a tag.", "Remove it, or put the text in quotes.", event)
        size, deepest, bare, faults = self.size, self.deepest, len(self.bare), len(self.faults)
        self.size, self.deepest = size + 10, len(path)
        if isinstance(event, yaml.ScalarEvent):
            value = self.scalar(event, path)
        elif len(path) >= MAX_DEPTH:
            raise too_deep(self.file, _line(event))
        elif isinstance(event, yaml.MappingStartEvent):
            value = self.mapping(path)
        else:
            value = []
            while not isinstance(item := self.next(), yaml.SequenceEndEvent):
                # A few steps too many spoil only their task. Far more would take seconds to read.
                if len(value) > 10 * MAX_STEPS and len(path) <= 3 and path[-1:] == ("golden",):
                    raise too_many_steps(self.file, _line(event))
                value.append(self.value(item, (*path, len(value))))
        if event.anchor:
            # An alias would carry the fault into other tasks.
            if len(self.faults) > faults:
                raise next(reversed(self.faults.values()))
            inside = zip(range(len(self.bare) - bare), reversed(self.bare.items()), strict=False)
            typed = {key[len(path) :]: text for _, (key, text) in inside}
            self.anchors[event.anchor] = value, self.size - size, self.deepest - len(path), typed
        self.deepest = max(deepest, self.deepest)
        return value

    def mapping(self, path: KeyPath) -> Json:
        own: dict[str, Json] = {}
        merged: dict[str, Json] = {}
        while not isinstance(key := self.next(), yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent):
                raise self.error("A key must be plain text.", "Put text that starts with { or [ in quotes.", key)
            if not key.style and key.value[:1] in tuple("“„”‘"):
                self.curly.append(key.start_mark.index)  # type: ignore[union-attr]
            self.has_no_break_spaces |= not key.style and "\xa0" in key.value
            if key.value in own:
                problem = f"The key “{key.value}” is also on {self.places[(*path, key.value)]}."
                self.fault(problem, "Keep one of the two.", key, path)
            self.places[(*path, key.value)] = _line(key)
            self.size += len(key.value)
            value = self.value(self.next(), (*path, key.value))
            if key.value == "<<" and not key.style:
                for part in value if isinstance(value, list) else [value]:
                    if not isinstance(part, dict):
                        raise self.error("Only keys and values can be merged with <<.", "Correct it there.", key)
                    merged = {**part, **merged}
            else:
                own[key.value] = value
        return {**merged, **own} if merged else own

    def scalar(self, event: Any, path: KeyPath) -> Json:
        text = event.value
        self.size += len(text)
        if event.style or (event.tag or "").endswith(":str"):
            return text
        if text[:1] in tuple("“„”‘"):
            self.curly.append(event.start_mark.index)
        self.has_no_break_spaces |= bool(re.match(r"(?:[\w.-]*+:|-)?\xa0", text))
        if match := _ID_AS_COMMENT.match(self.text, event.end_mark.index):
            problem = f"YAML takes {match[1]} and the rest of the line for a comment."
            self.fault(problem, "Put the whole text in quotes. If it is a comment, put a space after #.", event, path)
        value = _plain(text)
        if isinstance(value, float) and not math.isfinite(value):
            self.fault(f"{text[:20]} is not a number that can be stored.", "Write an ordinary number.", event, path)
        if isinstance(value, int | float) and not event.tag:
            self.bare[path] = text
        return value

    def alias(self, event: Any, path: KeyPath) -> Json:
        if event.anchor not in self.anchors:
            raise self.error(
                f"*{event.anchor} names nothing above it.", "Put text that starts with * in quotes.", event
            )
        value, size, depth, bare = self.anchors[event.anchor]
        self.aliases, self.aliased_size, self.size = self.aliases + 1, self.aliased_size + size, self.size + size
        if self.aliases > MAX_ALIASES or self.aliased_size > MAX_ALIASED_SIZE:
            problem = f"The limit is {MAX_ALIASES:,} aliases, repeating {MAX_ALIASED_SIZE:,} characters in all."
            raise self.error(problem, "Write the values out, or split the file.", event)
        self.deepest = max(self.deepest, len(path) + depth)
        if self.deepest > MAX_DEPTH:
            raise too_deep(self.file, _line(event))
        self.bare.update({(*path, *key): text for key, text in bare.items()})
        return value

    def fault(self, problem: str, fix: str, event: Any, path: KeyPath) -> None:
        if not self.keep_faults:
            raise self.error(problem, fix, event)
        self.faults.setdefault(path, self.error(problem, fix, event))

    def error(self, problem: str, fix: str, event: Any) -> InputError:
        return InputError(problem, fix, self.file, _line(event))


def _line(event: Any) -> str:
    return f"line {event.start_mark.line + 1}"


def _plain(text: str) -> Json:
    if text in _WORDS:
        return _WORDS[text]
    if match := _NUMBER.fullmatch(text):
        return float(text) if match[1] else int(text)
    return math.nan if _NOT_FINITE.fullmatch(text) else text


def _straightened(text: str, starts: list[int]) -> str:
    parts, done = [], 0
    for start in sorted(starts):
        if start >= done and (match := _CURLY.match(text, start)):
            inside = match[match.lastindex or 1]
            parts += [text[done:start], "'", inside.replace("'", "''"), "'"]
            done = match.end()
    return "".join([*parts, text[done:]])


def _curly_values_near(error: yaml.YAMLError, text: str) -> list[int]:
    """A colon or a bracket between curly quotes stops the parser before it reports the value."""
    if not (mark := getattr(error, "problem_mark", None)):
        return []
    start = text.rfind("\n", 0, mark.index) + 1
    return [start + match.end() for match in re.finditer(r"(?:[:,-] +|[\[{])(?=[“„‘])", text[start : mark.index])]


def _syntax_error(error: yaml.YAMLError, text: str, file: str) -> InputError:
    if not (mark := getattr(error, "problem_mark", None)):
        line = text.encode().count(b"\n", 0, getattr(error, "position", 0)) + 1
        return InputError("There is an invisible control character here.", "Retype the line.", file, f"line {line}")
    problem, fix = getattr(error, "problem", ""), "Check the indentation, quotes and brackets here and just above."
    if "nesting depth" in problem:
        return too_deep(file, f"line {mark.line + 1}")
    if "mapping values" in problem:
        fix = "Put text that holds a colon in quotes, and check the indentation."
    elif "end of stream" in problem or mark.index >= len(text):
        fix = "Close the quote or bracket that is still open. The file may have been cut short."
    elif text[mark.index : mark.index + 1] == "\t":
        fix = "Indent with spaces, not tabs."
    return InputError(f"This is not YAML: {problem}.", fix, file, f"line {mark.line + 1}, column {mark.column + 1}")


class _Dumper(_BaseDumper):  # type: ignore[misc]
    def ignore_aliases(self, data: Json) -> bool:
        return True

    def text(self, text: str) -> Any:
        if re.search("[\r\x85\xa0\u2028\u2029\ufeff]|^[“„”‘]", text) or not isinstance(_plain(text), str):
            return self.represent_scalar("tag:yaml.org,2002:str", text, '"')
        return self.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


_Dumper.add_representer(str, _Dumper.text)
