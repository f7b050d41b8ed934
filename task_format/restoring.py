"""Giving a value the type that its tool expects, where a file could not say: the zip code 30114 is text."""

import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache

from basics.errors import InputError
from basics.values import Json, at_path, leaves
from domains.kit import Domain, Ref
from task_format.call_text import parse_values
from task_format.documents import KeyPath
from task_format.spellings import read_date, read_number, read_yes_or_no

_SCIENTIFIC = re.compile(r"[0-9](?:[.,]([0-9]+))?[eE]\+([0-9]{1,3})")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:([,. '\xa0\u202f])[0-9]{3})(?:\1[0-9]{3})*|[0-9]+[.,]0+")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def argument_schema(domain: Domain | None, tool: Json) -> Json:
    """Empty for a tool that is not known."""
    return domain.tools[tool].annotated_schema if domain and isinstance(tool, str) and tool in domain.tools else {}


def with_text_restored(value: Json, domain: Domain, bare: Mapping[KeyPath, str]) -> Json:
    """A task's JSON, in which each number typed without quotes is text if its tool or its record says so."""

    def restored(part: Json, schema: Json, path: KeyPath) -> Json:
        if isinstance(part, list):
            return [restored(item, _part(schema, "items"), (*path, n)) for n, item in enumerate(part)]
        if isinstance(part, dict):
            return {key: restored(item, _property(schema, key), (*path, key)) for key, item in part.items()}
        return bare[path] if path in bare and _kinds(schema) == {"string"} else part

    def entry(part: Json, path: KeyPath) -> None:
        if "arguments" in part:
            schema = argument_schema(domain, part.get("tool"))
            part["arguments"] = restored(part["arguments"], schema, (*path, "arguments"))
        if "attempt" in part:
            entry(part["attempt"], (*path, "attempt"))
        for table, records in part.get("patch", {}).items():
            for id in records:
                records[id] = restored(records[id], _record_schema(domain, table, id), (*path, "patch", table, id))
        if part.keys() >= {"table", "id", "field", "equals"}:
            schema = _record_schema(domain, part["table"], part["id"])
            for key in part["field"].split("."):
                schema = _part(schema, "items") if _kinds(schema) == {"array"} else _property(schema, key)
            part["equals"] = restored(part["equals"], schema, (*path, "equals"))

    for key in ("golden", "setup", "asks", "assertions"):
        for index, part in enumerate(value.get(key, ())):
            entry(part, (key, index))
    return value


@dataclass
class Restorer:
    """Reads what a spreadsheet may have changed. Says in `notes` what it restored, and raises where it can't tell."""

    domain: Domain | None
    day_first: bool | None = None
    """The order of day and month, if the sheet's other dates show it."""
    notes: list[str] = field(default_factory=list)

    def written(self, value: Json, schema: Json, name: str = "") -> Json:
        """A value from a call or from JSON. What is in quotes there stays as it is."""
        if isinstance(value, list):
            return [self.written(item, _part(schema, "items"), name) for item in value]
        if isinstance(value, dict):
            return {key: self.written(item, _property(schema, key), key) for key, item in value.items()}
        if type(value) is int and _kinds(schema) == {"string"}:
            return self.digits(str(value), schema, name)
        return value

    def cell(self, text: str, schema: Json, name: str) -> Json:
        """A value that has a cell to itself."""
        kinds = _kinds(schema)
        if kinds & {"array", "object"} and text[0] in "[{":
            values = parse_values(text)
            value = values if "array" in kinds and (text[0] == "{" or len(values) > 1) else values[0]
            return self.written(value, schema, name)
        if "array" in kinds:
            items = [text] if _is_number(text) else re.split(r"[,;\n]", text)
            return [self.cell(item.strip(), _part(schema, "items"), name) for item in items if item.strip()]
        if kinds and kinds <= {"integer", "number"}:
            return read_number(text, is_whole=kinds == {"integer"})
        if kinds == {"boolean"}:
            return read_yes_or_no(text)
        if words := _part(schema, "enum"):
            return next((word for word in words if str(word).casefold() == text.casefold()), text)
        if re.search(r"\d", text) and not _ISO_DATE.fullmatch(text) and self._is_date(schema, name):
            return self.noted(name, text, read_date(text, self.day_first))
        return self.digits(text, schema, name)

    def digits(self, text: str, schema: Json, name: str) -> str:
        """An id or a zip code, with any zeros that it lost."""
        if not _is_number(text):
            return text
        known = self._known(schema, name)
        if text in known or (known and not any(value.isdecimal() for value in known)):
            return text
        digits = whole_digits(text, name) if known or _SCIENTIFIC.fullmatch(text) else text
        stated = re.fullmatch(r"\^?(?:\\d|\[0-9\])\{(\d+)\}\$?", _part(schema, "pattern") or "")
        widths = {int(stated[1])} if stated else {len(value) for value in known if value.isdecimal()}
        alike = sorted(value for value in known if value.isdecimal() and value.lstrip("0") == digits.lstrip("0"))
        if digits in alike or not digits.isdecimal():
            return self.noted(name, text, digits)
        if len(alike) > 1:
            raise InputError(f"{name} {text} could be {' or '.join(alike)}.", "Format the cell as text, and retype it.")
        if alike or (len(widths) == 1 and (stated or 0 < min(widths) - len(digits) <= 2)):
            return self.noted(name, text, alike[0] if alike else digits.zfill(min(widths)))
        if digits[0] != "0" and (not widths or len(digits) < max(widths)):
            self.notes.append(f"{name} {text} is read as text. Check that it has not lost a zero in front.")
        return self.noted(name, text, digits)

    def noted(self, name: str, text: str, restored: str) -> str:
        if restored != text:
            self.notes.append(f"{name} {text} is read as {restored}.")
        return restored

    def _known(self, schema: Json, name: str) -> frozenset[str]:
        return _values(self.domain, _part(schema, "x-ref") or "", name) if self.domain else frozenset()

    def _is_date(self, schema: Json, name: str) -> bool:
        if _part(schema, "format") == "date" or "YYYY-MM-DD" in (_part(schema, "description") or ""):
            return True
        known = self._known(schema, name)
        return bool(known) and all(_ISO_DATE.fullmatch(value) for value in known)


def whole_digits(text: str, name: str) -> str:
    """The digits of a whole number, however a spreadsheet shows it."""
    if match := _SCIENTIFIC.fullmatch(text):
        if len(match[1] or "") < int(match[2]):
            problem = f"A spreadsheet has shortened {name} to {text}, and its last digits are lost."
            raise InputError(problem, "Format the column as text, and enter it again.")
        return f"{Decimal(text.replace(',', '.')).normalize():f}"
    if match := _GROUPED.fullmatch(text):
        return text.replace(match[1], "") if match[1] else re.split("[.,]", text)[0]
    return text


def _is_number(text: str) -> bool:
    return bool(re.fullmatch("[0-9]+", text) or _SCIENTIFIC.fullmatch(text) or _GROUPED.fullmatch(text))


def _part(schema: Json, key: str) -> Json:
    return next((option[key] for option in (schema, *schema.get("anyOf", ())) if key in option), {})


def _property(schema: Json, key: str) -> Json:
    return _part(schema, "properties").get(key, {})


def _kinds(schema: Json) -> set[str]:
    return {option.get("type", "any") for option in schema.get("anyOf", [schema] if schema else [])} - {"null"}


def _record_schema(domain: Domain, table: str, id: str) -> Json:
    """The types of a record as it is or, for a new one, of the table's first."""

    def schema_of(value: Json) -> Json:
        if isinstance(value, dict):
            return {"type": "object", "properties": {key: schema_of(part) for key, part in value.items()}}
        if isinstance(value, list):
            return {"type": "array", "items": schema_of(value[0]) if value else {}}
        return {"type": "string"} if isinstance(value, str) else {}

    records = _tables(domain).get(table, {})
    return schema_of(records.get(id) or next(iter(records.values()), None))


def _tables(domain: Domain) -> Mapping[str, Mapping[str, Json]]:
    with suppress(InputError):
        return domain.start.base.tables
    return {}


@lru_cache(maxsize=256)
def _values(domain: Domain, ref: str, name: str) -> frozenset[str]:
    """The ids that a reference can name or, without one, the texts that the data holds under this name."""
    if not ref:
        texts = _texts_by_field(domain)
        return frozenset(texts.get(name) or texts.get(name.removesuffix("s")) or ())
    records, inside = _tables(domain).get(Ref(ref).table, {}), Ref(ref).inside
    parts = [part for record in records.values() for part in at_path(record, inside)] if inside else [dict(records)]
    found = (id for part in parts for id in (part if isinstance(part, dict | list) else [part]))
    return frozenset(id for id in found if isinstance(id, str))


@lru_cache(maxsize=4)
def _texts_by_field(domain: Domain) -> dict[object, set[str]]:
    texts: dict[object, set[str]] = defaultdict(set)
    for path, value in leaves(_tables(domain)):
        if isinstance(value, str):
            texts[path[-2] if isinstance(path[-1], int) else path[-1]].add(value)
    return texts
