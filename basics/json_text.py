"""Parsing JSON: strict about what would be misread (a key twice, NaN), lenient about curly quotes.

Python's `json` does the parsing, with hooks that stop it at anything that would be misread. The hooks are not told
where they are, so only after such a stop is the text scanned again, token by token, to name the line and the column.
"""

import json
import math
import re
from pathlib import Path

from basics.errors import InputError
from basics.values import Json

MAX_DEPTH = 64

_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_TOKEN = re.compile(
    rf"(?P<text>{_STRING})(?P<key>\s*:)?|[{{}}]|(?P<number>NaN|-?Infinity|-?[0-9]+(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?)"
)
# A string in curly quotes, or one that opens straight and closes curly.
_CURLY = r'[“”„](?P<curly>(?:[^“”„"\\\n]++|\\.)*+)[“”"]|"(?P<half>(?:[^“”„"\\\n]++|\\.)*+)[“”]'
# These also match sound strings and comments, without a named group, so that curly quotes inside them are stepped over.
_JSON_QUOTES = re.compile(f"{_STRING}|{_CURLY}")
_TOML_QUOTES = re.compile(
    rf"""#.*|(?s:"{{3}}.*?"{{3}}|'{{3}}.*?'{{3}})|'[^'\n]*'|{_STRING}|(?P<triple>[“”]{{3}})|{_CURLY}"""
    r"|‘(?P<single>[^‘’'\n]*)’"
)
_NOT_STRUCTURE = bytes(byte for byte in range(256) if byte not in b'"[]{}')
_LIST_START = re.compile(r"\s*(\[)\s*")
_SURROGATE = re.compile("[\ud800-\udfff]")
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_LONGEST_NUMBER_SHOWN = 20
_AFTER_ITEM = re.compile(r"\s*([,\]])\s*")
_LENIENT = json.JSONDecoder()
_MOST_FAULTS = 100
_OPEN_STRING = re.compile(r'"(?:[^"\\\n]++|\\.)*+\\?')
_SQUARE = bytes.maketrans(b"{}", b"[]")


class _Misread(ValueError):
    """The text is well formed for Python, but would be misread. `_located` then finds where."""


def parse_json(text: str, file: str | Path = "", first_line: int = 1) -> Json:
    """Return the value of a JSON text, or raise `InputError`. `first_line` is the text's first line in its file."""
    try:
        try:
            value = _DECODER.decode(text)
        except json.JSONDecodeError:
            straight = straightened(text)
            if straight == text:
                raise
            text = straight
            value = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise _syntax_error(error, file, first_line) from None
    except RecursionError:
        raise too_deep(file) from None
    except ValueError:
        raise _located(text, file, first_line) from None
    if _is_too_deep(text):
        raise too_deep(file)
    if _ESCAPED_SURROGATE.search(text) and has_lone_surrogate(json.dumps(value, ensure_ascii=False)):
        raise _located(text, file, first_line)
    return value


def parse_json_list(text: str, file: str | Path = "") -> tuple[Json, dict[int, InputError]]:
    """Return the value as `parse_json` does, and the errors of its items if it is a list.

    An item that would be misread is null in the list, so that it does not hide the others. To find such items, Python's
    lenient decoder tells where each one ends, and each is then parsed strictly by itself.
    """
    try:
        return parse_json(text, file), {}
    except InputError as error:
        failure = error
    items: list[Json] = []
    faults: dict[int, InputError] = {}
    mark = _LIST_START.match(text)
    try:
        while mark and mark[1] != "]" and len(faults) <= _MOST_FAULTS:
            start = mark.end()
            end = _LENIENT.raw_decode(text, start)[1]
            try:
                items.append(parse_json(text[start:end]))
            except InputError:
                faults[len(items)] = _located(text, file, 1, start, end)
                items.append(None)
            mark = _AFTER_ITEM.match(text, end)
    except (ValueError, RecursionError):
        raise failure from None
    if not mark or mark[1] != "]" or mark.end() < len(text) or _is_too_deep(text):
        raise failure
    return items, faults


def straightened(text: str, toml: bool = False) -> str:
    """Return the text with straight quotes where curly ones open or close a string. Those inside a string stay."""

    def straight(match: re.Match[str]) -> str:
        if match.lastgroup is None:
            return match[0]
        if match.lastgroup == "triple":
            return '"""'
        quote = "'" if match.lastgroup == "single" else '"'
        return quote + re.sub(r"\\[“”]", r'\\"', match[match.lastgroup]) + quote

    if not re.search("[“”‘]", text):
        return text
    if toml:
        return _TOML_QUOTES.sub(straight, text)
    return _JSON_QUOTES.sub(straight, text)


def has_lone_surrogate(text: str) -> bool:
    """Return whether a text holds half of a character, such as half an emoji, which can't be stored or printed."""
    return not text.isascii() and bool(_SURROGATE.search(text))


def not_storable(number: str, file: str | Path = "", place: str = "") -> InputError:
    """Return the error for NaN, an infinity, or a number too large for JSON."""
    problem = f"{number[:_LONGEST_NUMBER_SHOWN]} is not a number that can be stored."
    return InputError(problem, "Write an ordinary number, or text in quotes.", file, place)


def too_deep(file: str | Path, place: str = "") -> InputError:
    """Return the error for a value that is nested past the limit."""
    return InputError(f"This is nested more than {MAX_DEPTH} levels deep, the limit.", "Flatten it.", file, place)


def _syntax_error(error: json.JSONDecodeError, file: str | Path, first_line: int) -> InputError:
    if not error.doc.strip():
        return InputError("The file is empty.", "Check that it was saved.", file)
    place = f"line {error.lineno + first_line - 1}, column {error.colno}"
    rest = error.doc[error.pos :].rstrip("\n")
    if not rest or _OPEN_STRING.fullmatch(rest):
        problem = "This is not JSON: it ends too early, as if it was cut short."
        return InputError(problem, "Copy or save it again, or finish it there.", file, place)
    return InputError(f"This is not JSON: {_reason(error)}.", "Correct it there.", file, place)


def _reason(error: json.JSONDecodeError) -> str:
    here = error.doc[error.pos]
    if here in "]}" and error.doc[: error.pos].rstrip().endswith(","):
        return "there is a comma too many before this bracket"
    if here == "\xa0":
        return "this is a no-break space, where an ordinary one belongs"
    if here in "'‘":
        return 'text needs double quotes (")'
    if here in "/#":
        return "JSON can't hold comments"
    return error.msg.removesuffix(" at").removesuffix(" starting")


def _object(pairs: list[tuple[str, Json]]) -> Json:
    if len(value := dict(pairs)) < len(pairs):
        raise _Misread
    return value


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise _Misread
    return number


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=_finite, parse_constant=_finite)


def _is_too_deep(text: str) -> bool:
    """Return whether well-formed JSON is nested past the limit.

    The text is cut down to the brackets outside its strings. Removing every empty pair then takes off one level, so
    whatever is left after `MAX_DEPTH` rounds is too deep. On a large database this is many times faster than a walk.
    """
    unescaped = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    quotes_and_brackets = unescaped.translate(_SQUARE, _NOT_STRUCTURE).replace(b'""', b"")
    outside_strings = quotes_and_brackets.split(b'"')[::2]
    brackets = b"".join(outside_strings)
    for _ in range(MAX_DEPTH):
        brackets = brackets.replace(b"[]", b"")
    return bool(brackets)


def _located(text: str, file: str | Path, first_line: int, start: int = 0, end: int | None = None) -> InputError:
    """Return the error for the first thing between `start` and `end` that would be misread."""

    def place(index: int) -> str:
        line = text.count("\n", 0, index) + first_line
        column = index - text.rfind("\n", 0, index)
        return f"line {line}, column {column}"

    # For each object that is open at this point, this holds where each of its keys stood.
    open_objects: list[dict[str, int]] = []
    for token in _TOKEN.finditer(text, start, end or len(text)):
        if token["text"]:
            word = json.loads(token["text"])
            if has_lone_surrogate(word):
                return InputError("This text holds half of a character.", "Retype it.", file, place(token.start()))
            if token["key"] and (first := open_objects[-1].setdefault(word, token.start())) != token.start():
                problem = f"The key “{word}” is also at {place(first)}."
                return InputError(problem, "Keep one of the two.", file, place(token.start()))
        elif token["number"]:
            if not math.isfinite(float(token[0])):
                return not_storable(token[0], file, place(token.start()))
        elif token[0] == "{":
            open_objects.append({})
        else:
            open_objects.pop()
    return InputError("This is not JSON that can be stored.", "Check its numbers and keys.", file)
