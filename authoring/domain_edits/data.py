"""Edits to a domain's tables, and to its title, description and clock."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from datetime import datetime

from authoring.domain_edits import ChangedMeanwhile, Files
from authoring.foreign_keys import Tables
from authoring.new_domain.drafted_tools import quoted
from authoring.new_domain.growing import grown
from authoring.new_domain.layout import Layout
from authoring.new_domain.scaffolding import data_files
from authoring.new_domain.tables import read_tables
from authoring.new_domain.uploads import Upload, as_files
from basics.errors import InputError
from basics.text_files import decode
from basics.values import thaw
from domains.kit import Domain
from domains.kit.data_schema import fields_of

SETTINGS_FILE = "domain.toml"


def layout_of(domain: Domain) -> Layout:
    """Return a domain's tables, with the links that its schema and its settings state."""
    tables = thaw(domain.start.data())
    links = {}
    for table, settings in domain.settings.tables.items():
        if settings.owner and domain.settings.customers:
            links[table, settings.owner] = domain.settings.customers
    for (table, *inside), part in ((path, part) for path, part in fields_of(domain).items() if path):
        fields = [name for name in inside if name != "*"]
        if table in tables and len(fields) == 1 and part.get("x-ref") in tables:
            links[table, fields[0]] = part["x-ref"]
    return Layout(tables, links, domain.settings.customers)


def uploaded_tables(domain: Domain, uploads: Sequence[Upload]) -> Layout:
    """Return only the uploaded tables, read with the types of the domain's schema."""
    with as_files(uploads) as paths:
        return Layout(read_tables(paths, fields_of(domain)), {}, domain.settings.customers)


def with_tables(domain: Domain, seen: Domain, tables: Tables) -> Files:
    """Put tables in the place of those of the same name."""
    latest, as_seen = domain.start.data(), seen.start.data()
    for name in tables:
        if latest.get(name) != as_seen.get(name):
            raise ChangedMeanwhile(f"the table {name}")
    return _data(domain, tables)


def with_grown_table(domain: Domain, table: str, size: int) -> Files:
    """Grow a table to this many records, with copies of its own."""
    # The same seed would make up the same people as the last time that the table grew.
    return _data(domain, grown(layout_of(domain), table, size, seed=size).tables)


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
    if not _reads_as(text, expected):
        fix = "Download the folder, and change it there."
        raise InputError("These settings are written in a way that can't be changed here.", fix, SETTINGS_FILE)
    return {SETTINGS_FILE: text.encode()}


def _reads_as(text: str, expected: Mapping[str, object]) -> bool:
    try:
        return tomllib.loads(text) == expected
    except tomllib.TOMLDecodeError:
        return False


def _data(domain: Domain, tables: Tables) -> Files:
    return {name: text.encode() for name, text in data_files(domain, tables).items()}
