"""Reading users' files as text and as JSON. Every reader starts here."""

import json
from pathlib import Path

from domains.kit.errors import InputError
from domains.kit.values import Json


def read_text(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"The file can't be read ({error.strerror}).", "Check the path.", file) from None
    except UnicodeDecodeError:
        raise InputError("The file is not text.", "Save it as UTF-8.", file) from None


def read_json(file: Path) -> Json:
    try:
        return json.loads(read_text(file))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"This is not JSON: {error.msg}.", "Correct it there.", file, place) from None
