"""Parsing JSON: strict about what would be misread (a key twice, NaN), lenient about curly quotes."""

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
_CURLY = r'[“”„](?P<curly>(?:[^“”„"\\\n]++|\\.)*+)[“”"]|"(?P<half>(?:[^“”„"\\\n]++|\\.)*+)[“”]'
_JSON_QUOTES = re.compile(f"{_STRING}|{_CURLY}")
_TOML_QUOTES = re.compile(
    rf"""#.*|(?s:"{{3}}.*?"{{3}}|'{{3}}.*?'{{3}})|'[^'\n]*'|{_STRING}|(?P<triple>[“”]{{3}})|{_CURLY}"""
    r"|‘(?P<single>[^‘’'\n]*)’"
)
_NOT_STRUCTURE = bytes(byte for byte in range(256) if byte not in b'"[]{}')
_AFTER_ITEM = re.compile(r"\s*([,\]])\s*")
_LENIENT = json.JSONDecoder()
_MOST_FAULTS = 100
_CUT_SHORT = "it ends too early, as if it was cut short"
_SQUARE = bytes.maketrans(b"{}", b"[]")


class _Misread(ValueError):
    """Well-formed for Python, but not for us. `_located` then finds where."""


def parse_json(text: str, file: str | Path = "", first_line: int = 1) -> Json:
    """`first_line` is the number in the file of the text's first line."""
    try:
        try:
            value = _DECODER.decode(text)
        except json.JSONDecodeError:
            if (straight := straightened(text)) == text:
                raise
            value = _DECODER.decode(text := straight)
    except json.JSONDecodeError as error:
        if not text.strip():
            raise InputError("The file is empty.", "Check that it was saved.", file) from None
        place = f"line {error.lineno + first_line - 1}, column {error.colno}"
        reason = _reason(error)
        fix = "Copy or save it again, or finish it there." if reason == _CUT_SHORT else "Correct it there."
        raise InputError(f"This is not JSON: {reason}.", fix, file, place) from None
    except RecursionError:
        raise too_deep(file) from None
    except ValueError:
        raise _located(text, file, first_line) from None
    if _is_too_deep(text):
        raise too_deep(file)
    if re.search(r"\\u[dD][89a-fA-F]", text) and has_half_a_character(json.dumps(value, ensure_ascii=False)):
        raise _located(text, file, first_line)
    return value


def parse_json_list(text: str, file: str | Path = "") -> tuple[Json, dict[int, InputError]]:
    """As `parse_json`, but an item of a list that would be misread is null, and comes with its error."""
    try:
        return parse_json(text, file), {}
    except InputError as error:
        failure = error
    items: list[Json] = []
    faults: dict[int, InputError] = {}
    mark = re.match(r"\s*(\[)\s*", text)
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
    """The text with straight quotes where curly ones open or close a string. Those inside a string stay."""

    def straight(match: re.Match[str]) -> str:
        if match.lastgroup is None:
            return match[0]
        if match.lastgroup == "triple":
            return '"""'
        quote = "'" if match.lastgroup == "single" else '"'
        return quote + re.sub(r"\\[“”]", r'\\"', match[match.lastgroup]) + quote

    return (_TOML_QUOTES if toml else _JSON_QUOTES).sub(straight, text) if re.search("[“”‘]", text) else text


def has_half_a_character(text: str) -> bool:
    """Whether it holds a lone surrogate, which can't be stored or printed."""
    return not text.isascii() and bool(re.search("[\ud800-\udfff]", text))


def too_deep(file: str | Path, place: str = "") -> InputError:
    return InputError(f"This is nested more than {MAX_DEPTH} levels deep, the limit.", "Flatten it.", file, place)


def _reason(error: json.JSONDecodeError) -> str:
    here = error.doc[error.pos : error.pos + 1]
    if not here or (error.msg.startswith("Unterminated") and "\n" not in error.doc[error.pos :].rstrip()):
        return _CUT_SHORT
    if here in "]}" and error.doc[: error.pos].rstrip().endswith(","):
        return "there is a comma too many before this bracket"
    if here == "\xa0":
        return "this is a no-break space, where an ordinary one belongs"
    if here in "'‘":
        return 'text needs double quotes (")'
    return "JSON can't hold comments" if here in "/#" else error.msg.removesuffix(" at").removesuffix(" starting")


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
    """Peels off the innermost brackets, level by level: many times faster than walking the value."""
    marks = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"").translate(_SQUARE, _NOT_STRUCTURE)
    brackets = b"".join(marks.replace(b'""', b"").split(b'"')[::2])
    for _ in range(MAX_DEPTH):
        brackets = brackets.replace(b"[]", b"")
    return bool(brackets)


def _located(text: str, file: str | Path, first_line: int, start: int = 0, end: int | None = None) -> InputError:
    def place(index: int) -> str:
        line, column = text.count("\n", 0, index) + first_line, index - text.rfind("\n", 0, index)
        return f"line {line}, column {column}"

    open_objects: list[dict[str, int]] = []
    for token in _TOKEN.finditer(text, start, end or len(text)):
        if token["text"]:
            word = json.loads(token["text"])
            if has_half_a_character(word):
                return InputError("This text holds half of a character.", "Retype it.", file, place(token.start()))
            if token["key"] and (first := open_objects[-1].setdefault(word, token.start())) != token.start():
                problem = f"The key “{word}” is also at {place(first)}."
                return InputError(problem, "Keep one of the two.", file, place(token.start()))
        elif token["number"]:
            if not math.isfinite(float(token[0])):
                problem = f"{token[0][:20]} is not a number that can be stored."
                return InputError(problem, "Write an ordinary number, or text in quotes.", file, place(token.start()))
        elif token[0] == "{":
            open_objects.append({})
        else:
            open_objects.pop()
    return InputError("This is not JSON that can be stored.", "Check its numbers and keys.", file)
