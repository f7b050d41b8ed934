"""What a column of a table holds: text, numbers, dates, yes or no, or JSON."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence

from authoring.new_domain.schemas import NAMES_A_KIND
from basics.english.dates import ISO_MOMENT, MIDNIGHT_PATTERN, MONTH_PATTERN
from basics.english.money import CURRENCY_PATTERN
from basics.errors import InputError
from basics.json_text import parse_json
from basics.values import Json
from task_format.restoring import whole_digits
from task_format.spellings import as_keyword, is_day_first, read_date, read_number, read_yes_or_no

_BLANKS = frozenset({"", "-", "–", "—", "n/a", "#n/a", "null", "\\n", "nan"})
_YES_OR_NO = ("yes", "no", "y", "n", "true", "false")
_ALSO_NAMES = ("Nan", "NAN", "Null")
"""Programs write a missing value as NaN, nan, NULL or null. Spelt as here, the words are people's names."""
_NAMES_A_CODE = re.compile(r"(?:^|[_.])(?:id|zip|zipcode|postcode|code|phone|mobile|pin|sku|number|no|last_four)$")
_NAMES_A_DATE = re.compile(r"(?:^|[_.])(?:date|dob|due|on|since|until|born|joined|expires)$|^date_")
_NUMBER = re.compile(
    rf"[-−+(]?{CURRENCY_PATTERN}?\s?[-−]?[\d.,]*\d[\d.,\s'’]*(?:[eE][-+]?\d+)?\s?(?:\)|{CURRENCY_PATTERN})?"
)
_MONTH = rf"{MONTH_PATTERN}[a-z]*"
"""A misspelt month still makes its column one of dates, so that the cell is reported."""
_STARTS_LIKE_A_CODE = re.compile(r"0\d|\+\d+ |\d{16}")
"""A leading zero, a country's dialling code and a card's sixteen digits would all be lost in a number."""
_DATE_AS_NUMBER = re.compile(r"[2-5]\d{4}$|(?:19|20)\d{6}$")
"""A date may come as Excel's count of days (45432), or without separators (20240520)."""
_TIME_OF_DAY = re.compile(
    r",? (?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))? ?(?P<half>[ap]m)?$", re.IGNORECASE
)
_STARTS_LIKE_JSON = re.compile(r'\[\s*[]["{\d]|\{\s*["}]')
_DATE = re.compile(
    rf"(?:\d{{4}}([-/.])\d\d?\1\d\d?|\d\d?([-/.]) ?\d\d?\2 ?\d{{2,4}}|(?:\w+,? )?{_MONTH}\.? \d\d?\w*,? \d{{2,4}}"
    rf"|(?:\w+,? )?\d\d?\w*[- ]{_MONTH}[- ,]+\d{{2,4}}|\d{{4}}-{_MONTH}-\d\d?)"
    rf"(?:{MIDNIGHT_PATTERN})?",
    re.IGNORECASE,
)


def is_blank(cell: str) -> bool:
    """Return whether a cell is empty, or holds one of the marks that stand for no value."""
    return cell.lower() in _BLANKS


def reader_for(name: str, cells: Sequence[str], declared: Json) -> Callable[[str], Json]:
    """Return a function that reads one cell of a column, and raises `InputError` if it can't.

    `declared` is the field's part of the domain's schema, or empty. Where it is silent, most of the column decides what
    the column is, so that one odd cell is reported and does not turn it all into text.
    """
    if declared.get("format") == "text":
        return _read_text
    cells = [cell for cell in cells if not is_blank(cell)]
    kind = _declared_kind(declared)

    def mostly(test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)

    if declared.get("format") == "date-time":
        return _moment_reader(cells)
    is_code = bool(_NAMES_A_CODE.search(name)) or any(map(_STARTS_LIKE_A_CODE.match, cells))
    is_serial = _NAMES_A_DATE.search(name) and mostly(_DATE_AS_NUMBER.match)
    if declared.get("format") == "date" or (kind in (None, "string") and (is_serial or mostly(_DATE.fullmatch))):
        day_first = is_day_first(cells)
        return lambda cell: read_date(cell, day_first)
    if kind in ("integer", "number") or (kind is None and not is_code and mostly(_NUMBER.fullmatch)):
        return _number_reader(cells, kind == "integer")
    if kind == "boolean" or (kind is None and mostly(lambda cell: as_keyword(cell) in _YES_OR_NO)):
        return lambda cell: read_yes_or_no(as_keyword(cell))
    if kind in ("array", "object") or (kind is None and mostly(_STARTS_LIKE_JSON.match)):
        return parse_json
    if "enum" in declared or NAMES_A_KIND.search(name):
        return _keyword_reader(cells, declared.get("enum", ()))
    if is_code:
        return lambda cell: whole_digits(cell, name)
    return _read_text


def is_missing(cell: str, reader: Callable[[str], Json]) -> bool:
    """Return whether a cell gives its record no value. In a column of plain text, Nan and Null are names."""
    if reader is _read_text and cell in _ALSO_NAMES:
        return False
    return is_blank(cell)


def _read_text(cell: str) -> str:
    return cell.replace("\xa0", " ")


def _moment_reader(cells: Sequence[str]) -> Callable[[str], Json]:
    """Read dates, and keep the time of day of those that have one."""
    day_first = is_day_first(cells)

    def read(cell: str) -> Json:
        if ISO_MOMENT.fullmatch(cell) and not _DATE.fullmatch(cell):
            return cell
        found = _TIME_OF_DAY.search(cell)
        if not found or _DATE.fullmatch(cell):
            return read_date(cell, day_first)
        hour = int(found["hour"])
        if found["half"]:
            hour = hour % 12 + (12 if found["half"].lower() == "pm" else 0)
        return f"{read_date(cell[: found.start()], day_first)}T{hour:02}:{found['minute']}:{found['second'] or '00'}"

    return read


def _declared_kind(declared: Json) -> str | None:
    if "enum" in declared and all(isinstance(value, str) for value in declared["enum"]):
        return "string"
    kind = declared.get("type")
    return kind[0] if isinstance(kind, list) else kind


def _keyword_reader(cells: Sequence[str], allowed: Sequence[Json]) -> Callable[[str], Json]:
    """`Open` and `open.` are one value: as the schema spells it, or else as most cells do."""
    spellings = [*(cell for cell, _ in reversed(Counter(cells).most_common())), *allowed]
    usual = {as_keyword(str(spelling)): spelling for spelling in spellings}
    return lambda cell: cell if cell in allowed else usual[as_keyword(cell)]


def _number_reader(cells: Sequence[str], is_whole: bool) -> Callable[[str], Json]:
    """Where one cell shows the decimal mark, as 12,50 does, that settles a cell such as 1,500."""
    marks = {found[1] for cell in cells if (found := re.search(r"([.,])(?:\d\d?|\d{4,})\D*$", cell))}
    marks |= {found[1] for cell in cells if (found := re.match(r"\D*0([.,])\d", cell))}

    def read(cell: str) -> Json:
        cell = unicodedata.normalize("NFKC", cell)
        # Accountants put a negative amount in brackets.
        if cell.startswith("(") and cell.endswith(")"):
            cell = f"-{cell[1:-1]}"
        try:
            return read_number(cell, is_whole)
        except InputError:
            if len(marks) != 1 or not (found := re.fullmatch(r"(\D*\d{1,3})([.,])(\d{3})(\D*)", cell)):
                raise
            before, mark, digits, after = found.groups()
            return read_number(f"{before}.{digits}0{after}" if mark in marks else f"{before}{digits}{after}")

    return read
