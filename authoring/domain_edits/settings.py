"""Edits to a domain's title, description and clock."""

import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime

from authoring.domain_edits import ChangedMeanwhile, Files
from authoring.new_domain.drafted_tools import quoted
from basics.errors import InputError
from basics.text_files import decode
from domains.kit import Domain

SETTINGS_FILE = "domain.toml"


def with_settings(domain: Domain, seen: Domain, wanted: Mapping[str, str | datetime]) -> Files:
    """Set those of these keys of `domain.toml` that differ from what the user saw. Its other lines stay as they are."""
    text = decode(domain.files[SETTINGS_FILE], SETTINGS_FILE)
    expected = tomllib.loads(text)
    for key, value in wanted.items():
        if value == getattr(seen.settings, key):
            continue
        if getattr(domain.settings, key) not in (value, getattr(seen.settings, key)):
            raise ChangedMeanwhile(f"the {key}")
        line = f"{key} = {value.isoformat() if isinstance(value, datetime) else quoted(value)}\n"
        present = re.search(rf"(?m)^{key} *=.*\n?", text) if key in expected else None
        start, end = present.span() if present else (0, 0)
        text = text[:start] + line + text[end:]
        expected[key] = value
    return settings_file(text, expected)


def settings_file(text: str, expected: Mapping[str, object]) -> Files:
    """Return the file of settings whose lines were edited, or raise `InputError` unless it reads as was meant."""
    with suppress(tomllib.TOMLDecodeError):
        if tomllib.loads(text) == expected:
            return {SETTINGS_FILE: text.encode()}
    fix = "Download the folder, and change it there."
    raise InputError("These settings are written in a way that can't be changed here.", fix, SETTINGS_FILE)
