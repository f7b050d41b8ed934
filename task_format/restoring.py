"""Giving a value the type that its tool expects, where a file could not say: the zip code 30114 is text."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from basics.english.dates import ISO_DATE
from basics.errors import InputError
from basics.values import Json
from domains.kit import Domain
from task_format.call_text import parse_values
from task_format.documents import KeyPath
from task_format.spellings import read_date, read_number, read_yes_or_no
from task_format.value_schemas import (
    argument_schema,
    known_values,
    property_schema,
    record_schema,
    schema_part,
    types_of,
)

# These are the ways in which a spreadsheet shows a whole number: 6.08649E+09; and 6,086,499 or 6086499.00.
_SCIENTIFIC = re.compile(r"[0-9](?:[.,](?P<decimals>[0-9]+))?[eE]\+(?P<exponent>[0-9]{1,3})")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:(?P<mark>[,. '\xa0\u202f])[0-9]{3})(?:(?P=mark)[0-9]{3})*|[0-9]+[.,]0+")
# This matches a schema's pattern that asks for a fixed number of digits, such as ^\d{5}$.
_FIXED_WIDTH = re.compile(r"\^?(?:\\d|\[0-9\])\{(?P<width>\d+)\}\$?")
# A number that is shorter than the data's by more than this is likelier a mistake than a code that lost its zeros.
_MOST_LOST_ZEROS = 2


def with_text_restored(value: Json, domain: Domain, bare: Mapping[KeyPath, str]) -> Json:
    """Return a task's JSON with each number that was typed without quotes as text, if its tool or record says so.

    `bare` holds how each such number was typed. The value is changed in place.
    """
    for key in ("golden", "setup", "asks", "assertions"):
        for index, entry in enumerate(value.get(key, ())):
            _restore_entry(entry, (key, index), domain, bare)
    return value


def _restore_entry(entry: Json, path: KeyPath, domain: Domain, bare: Mapping[KeyPath, str]) -> None:
    if "arguments" in entry:
        schema = argument_schema(domain, entry.get("tool"))
        entry["arguments"] = _as_typed(entry["arguments"], schema, (*path, "arguments"), bare)
    if "attempt" in entry:
        _restore_entry(entry["attempt"], (*path, "attempt"), domain, bare)
    for table, records in entry.get("patch", {}).items():
        for id, record in records.items():
            records[id] = _as_typed(record, record_schema(domain, table, id), (*path, "patch", table, id), bare)
    if entry.keys() >= {"table", "id", "field", "equals"}:
        schema = record_schema(domain, entry["table"], entry["id"])
        for key in entry["field"].split("."):
            schema = schema_part(schema, "items") if types_of(schema) == {"array"} else property_schema(schema, key)
        entry["equals"] = _as_typed(entry["equals"], schema, (*path, "equals"), bare)


def _as_typed(value: Json, schema: Json, path: KeyPath, bare: Mapping[KeyPath, str]) -> Json:
    if isinstance(value, list):
        item_schema = schema_part(schema, "items")
        return [_as_typed(item, item_schema, (*path, index), bare) for index, item in enumerate(value)]
    if isinstance(value, dict):
        return {key: _as_typed(part, property_schema(schema, key), (*path, key), bare) for key, part in value.items()}
    if path in bare and types_of(schema) == {"string"}:
        return bare[path]
    return value


@dataclass
class Restorer:
    """A restorer undoes what a spreadsheet does to values, such as dropping the zero in front of a zip code.

    It says in `notes` what it restored, and raises `InputError` where it can't tell what was meant.
    """

    domain: Domain | None
    day_first: bool | None = None
    """This is the order of day and month, if the sheet's other dates show it."""
    notes: list[str] = field(default_factory=list)

    def written(self, value: Json, schema: Json, name: str = "") -> Json:
        """Return a value from a call or from JSON. What was in quotes there stays as it is."""
        if isinstance(value, list):
            return [self.written(item, schema_part(schema, "items"), name) for item in value]
        if isinstance(value, dict):
            return {key: self.written(item, property_schema(schema, key), key) for key, item in value.items()}
        if type(value) is int and types_of(schema) == {"string"}:
            return self.digits(str(value), schema, name)
        return value

    def cell(self, text: str, schema: Json, name: str) -> Json:
        """Return the value of an argument that has a cell to itself."""
        types = types_of(schema)
        if types & {"array", "object"} and text.startswith(("[", "{")):
            values = parse_values(text)
            lacks_outer_brackets = "array" in types and (text.startswith("{") or len(values) > 1)
            return self.written(values if lacks_outer_brackets else values[0], schema, name)
        if "array" in types:
            return self._list_in_cell(text, schema_part(schema, "items"), name)
        if types and types <= {"integer", "number"}:
            return read_number(text, is_whole=types == {"integer"})
        if types == {"boolean"}:
            return read_yes_or_no(text)
        if allowed := schema_part(schema, "enum"):
            return _as_allowed(text, allowed)
        if re.search(r"\d", text) and not ISO_DATE.fullmatch(text) and self._is_date(schema, name):
            return self.noted(name, text, read_date(text, self.day_first))
        return self.digits(text, schema, name)

    def digits(self, text: str, schema: Json, name: str) -> str:
        """Return an id or a zip code, with any zeros that it lost.

        The domain's data is the evidence. A value that it holds is right as it stands, and one that differs from a
        single value there only by zeros in front is that value. Failing both, the width of the values decides.
        """
        if not _is_number(text):
            return text
        known = self._known(schema, name)
        if text in known:
            return text
        numeric = list(filter(str.isdecimal, known))
        if known and not numeric:
            return text
        digits = text
        if known or _SCIENTIFIC.fullmatch(text):
            digits = whole_digits(text, name)
        if digits in known or not digits.isdecimal():
            return self.noted(name, text, digits)
        alike = sorted(value for value in numeric if value.lstrip("0") == digits.lstrip("0"))
        if len(alike) > 1:
            raise InputError(f"{name} {text} could be {' or '.join(alike)}.", "Format the cell as text, and retype it.")
        if alike:
            return self.noted(name, text, alike[0])
        return self.noted(name, text, self._padded(text, digits, numeric, schema, name))

    def noted(self, name: str, text: str, restored: str) -> str:
        """Return the restored text, and add a note if it differs from what the cell held."""
        if restored != text:
            self.notes.append(f"{name} {text} is read as {restored}.")
        return restored

    def _padded(self, text: str, digits: str, numeric: Collection[str], schema: Json, name: str) -> str:
        """Pad the digits to the width that the schema states, or that all the data has. Warn if that is unclear."""
        if stated := _FIXED_WIDTH.fullmatch(schema_part(schema, "pattern") or ""):
            return digits.zfill(int(stated["width"]))
        widths = set(map(len, numeric))
        if len(widths) == 1 and 0 < max(widths) - len(digits) <= _MOST_LOST_ZEROS:
            return digits.zfill(max(widths))
        if not digits.startswith("0") and (not widths or len(digits) < max(widths)):
            self.notes.append(f"{name} {text} is read as text. Check that it has not lost a zero in front.")
        return digits

    def _list_in_cell(self, text: str, item_schema: Json, name: str) -> list[Json]:
        if _is_number(text):
            # The commas of 6,086,499 don't make it a list of three.
            return [self.cell(text, item_schema, name)]
        items = []
        for item in re.split(r"[,;\n]", text):
            if item.strip():
                items.append(self.cell(item.strip(), item_schema, name))
        return items

    def _known(self, schema: Json, name: str) -> frozenset[str]:
        if self.domain is None:
            return frozenset()
        return known_values(self.domain, schema_part(schema, "x-ref") or "", name)

    def _is_date(self, schema: Json, name: str) -> bool:
        if schema_part(schema, "format") == "date" or "YYYY-MM-DD" in (schema_part(schema, "description") or ""):
            return True
        known = self._known(schema, name)
        return bool(known) and all(map(ISO_DATE.fullmatch, known))


def whole_digits(text: str, name: str) -> str:
    """Return the digits of a whole number, however a spreadsheet shows it. Raise `InputError` if some are lost."""
    if match := _SCIENTIFIC.fullmatch(text):
        if len(match["decimals"] or "") < int(match["exponent"]):
            problem = f"A spreadsheet has shortened {name} to {text}, and its last digits are lost."
            raise InputError(problem, "Format the column as text, and enter it again.")
        return f"{Decimal(text.replace(',', '.')).normalize():f}"
    if match := _GROUPED.fullmatch(text):
        if match["mark"]:
            return text.replace(match["mark"], "")
        return re.split("[.,]", text)[0]
    return text


def _as_allowed(text: str, allowed: list[Json]) -> Json:
    for value in allowed:
        if str(value).casefold() == text.casefold():
            return value
    return text


def _is_number(text: str) -> bool:
    return bool(re.fullmatch("[0-9]+", text) or _SCIENTIFIC.fullmatch(text) or _GROUPED.fullmatch(text))
