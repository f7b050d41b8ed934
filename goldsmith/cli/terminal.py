"""Printing lines to a terminal or a pipe, whatever text they hold."""

import json
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator, Sequence

_WIDEST = 120
_CONTROLS = {
    code: json.dumps(chr(code))[1:-1] for code in (*range(9), *range(11, 32), *range(127, 160), 0xFFFE, 0xFFFF)
}


def show(lines: Iterable[str]) -> None:
    """Wrapped to the terminal if there is one; in a pipe, each stays one line."""
    width = min(shutil.get_terminal_size().columns, _WIDEST) if sys.stdout.isatty() else 0
    encoding = sys.stdout.encoding or "utf-8"
    for line in map(printable, lines):
        if 0 < width < len(line):
            indent = " " * (len(line) - len(line.lstrip()) + 2)
            line = textwrap.fill(line, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)
        print(line.encode(encoding, "replace").decode(encoding))


def printable(text: str) -> str:
    """With control characters spelt out, so that a task's text can't drive the terminal or break XML."""
    return text.translate(_CONTROLS).encode(errors="backslashreplace").decode()


def columns(header: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [min(max(map(len, column)), 48) for column in zip(header, *rows, strict=True)]
    for row in (header, *rows):
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
