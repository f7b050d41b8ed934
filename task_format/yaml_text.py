"""YAML in which only plain numbers, true, false and null are not text: `no`, dates and 02134 stay as typed.

A word processor curls the quotes around values and leaves no-break spaces in indents. Only the parser can tell those
from the same characters inside a sentence. So the text is parsed, the places where a value starts with a curly quote
are straightened, and it is parsed again, until nothing changes.
"""

import re
from typing import Any

import yaml

from basics.english.quotes import CLOSING_DOUBLE_QUOTES, CURLY_DOUBLE_QUOTES, OPENING_QUOTES
from basics.errors import InputError
from basics.json_text import MAX_DEPTH, too_deep
from basics.text_files import plainly_spaced
from basics.values import Json
from task_format.documents import Document
from task_format.yaml_values import DocumentBuilder, unquoted_value

_BaseDumper: Any = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
_LINE_WIDTH = 110
_MOST_REPAIRS = 20
_IN_CURLY_QUOTES = re.compile(
    rf"(?:[{CURLY_DOUBLE_QUOTES}]([^{CURLY_DOUBLE_QUOTES}]*)[{CLOSING_DOUBLE_QUOTES}]"
    r"|‘((?:[^‘’]|’(?=\w))*)’)"  # a ’ before a letter is an apostrophe
    r"(?=[ \t]*(?:[,\]}:]|#|$))",  # the quotes must enclose the whole value
    re.MULTILINE,
)
_BEFORE_A_CURLY_VALUE = re.compile(r"(?:[:,-] +|[\[{])(?=[“„‘])")
# Outside double quotes, YAML or the repairs above would change these.
_NEEDS_DOUBLE_QUOTES = re.compile(f"[\r\x85\xa0\u2028\u2029\ufeff]|^[{OPENING_QUOTES}]")


def parse_yaml(text: str, file: str = "", keep_faults: bool = False) -> list[Document]:
    """Return each document of the text that is not empty. Raise `InputError`.

    With `keep_faults`, a fault that spoils only one part is put in its document's `faults`, for the caller to look at.
    """
    for _ in range(_MOST_REPAIRS):
        builder = DocumentBuilder(text, file, keep_faults)
        failure = None
        try:
            documents = builder.documents()
        except yaml.YAMLError as error:
            failure = _syntax_error(error, text, file)
            builder.curly_starts += _curly_values_near(error, text)
        except InputError as error:
            failure = error
        repaired = _straightened(text, builder.curly_starts)
        if repaired == text and (failure or builder.has_no_break_spaces):
            repaired = plainly_spaced(text)
        if repaired == text:
            if failure:
                raise failure
            return documents
        text = repaired
    raise InputError("Curly quotes stand where YAML needs straight ones.", 'Replace them with ".', file)


def dump_yaml(value: Json) -> str:
    """Return the value as YAML that `parse_yaml` reads back the same."""
    return yaml.dump(value, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=_LINE_WIDTH)


def _straightened(text: str, starts: list[int]) -> str:
    parts = []
    done = 0
    for start in sorted(starts):
        if start >= done and (match := _IN_CURLY_QUOTES.match(text, start)):
            inside = match[1] or match[2] or ""
            parts += [text[done:start], "'", inside.replace("'", "''"), "'"]
            done = match.end()
    parts.append(text[done:])
    return "".join(parts)


def _curly_values_near(error: yaml.YAMLError, text: str) -> list[int]:
    """Return where curly values start on the line of an error. A colon or a bracket inside one stops the parser."""
    mark = getattr(error, "problem_mark", None)
    if mark is None:
        return []
    line_start = text.rfind("\n", 0, mark.index) + 1
    return [line_start + match.end() for match in _BEFORE_A_CURLY_VALUE.finditer(text[line_start : mark.index])]


def _syntax_error(error: yaml.YAMLError, text: str, file: str) -> InputError:
    """Return the error for a user. The advice follows from the character at which the parser stopped."""
    mark = getattr(error, "problem_mark", None)
    if mark is None:
        line = text.encode().count(b"\n", 0, getattr(error, "position", 0)) + 1
        return InputError("There is an invisible control character here.", "Retype the line.", file, f"line {line}")
    before = text[: mark.index]
    open_brackets = before.count("[") + before.count("{") - before.count("]") - before.count("}")
    if open_brackets > MAX_DEPTH:
        return too_deep(file, f"line {mark.line + 1}")
    if mark.index >= len(text):
        fix = "Close the quote or bracket that is still open. The file may have been cut short."
    elif text[mark.index] == ":":
        fix = "Put text that holds a colon in quotes, and check the indentation."
    elif text[mark.index] == "\t":
        fix = "Indent with spaces, not tabs."
    else:
        fix = "Check the indentation, quotes and brackets here and just above."
    place = f"line {mark.line + 1}, column {mark.column + 1}"
    return InputError(f"This is not YAML: {getattr(error, 'problem', '')}.", fix, file, place)


class _Dumper(_BaseDumper):  # type: ignore[misc]
    def ignore_aliases(self, data: Json) -> bool:
        """Write a repeated value out each time, since people edit these files."""
        return True

    def represent_text(self, text: str) -> Any:
        """Write a text in the plainest style that reads back the same."""
        style = None
        if _NEEDS_DOUBLE_QUOTES.search(text) or not isinstance(unquoted_value(text), str):
            style = '"'
        elif "\n" in text:
            style = "|"
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _Dumper.represent_text)
