"""Telling an earlier output of a command from someone's other file, before writing over it."""

from collections.abc import Set
from pathlib import Path

from basics.errors import InputError
from basics.json_text import parse_json
from basics.text_files import MAX_DATA_BYTES, read_lines


def require_own_lines(file: Path, keys: Set[str], what: str, but_not: str = "") -> None:
    """Raise `InputError` unless the file is new, empty, or JSON Lines that start with an object that has these keys.

    `but_not` is a key that tells another kind of file, which has them too.
    """
    if not file.is_file() or file.stat().st_size == 0:
        return
    try:
        _, line = next(read_lines(file, str(file), max(MAX_DATA_BYTES, file.stat().st_size)), (0, ""))
        first = parse_json(line) if isinstance(line, str) else None
    except InputError:
        first = None
    if not (isinstance(first, dict) and keys <= first.keys() and but_not not in first):
        raise InputError(f"This file holds something other than {what}.", "Name another file.", file)
