"""What a column of a table holds: text, numbers, dates, yes or no, or JSON."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence

from authoring.new_domain.schemas import NAMES_A_KIND
from basics.errors import InputError
from basics.json_text import parse_json
from basics.values import Json
from task_format.restoring import whole_digits
from task_format.spellings import as_keyword, is_day_first, read_date, read_number, read_yes_or_no

_BLANKS = frozenset({"", "-", "–", "—", "n/a", "#n/a", "null", "\\n", "nan"})
_NAMES_A_CODE = re.compile(r"(?:^|[_.])(?:id|zip|zipcode|postcode|code|phone|mobile|pin|sku|number|no|last_four)$")
_NAMES_A_DATE = re.compile(r"(?:^|[_.])(?:date|dob|due|on|since|until|born|joined|expires)$|^date_")
_NUMBER = re.compile(
    r"[-−+(]?(?:[$€£]|USD|EUR|GBP)?\s?[-−]?[\d.,]*\d[\d.,\s'’]*(?:[eE][-+]?\d+)?\s?(?:[$€£)]|USD|EUR|GBP)?"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"(?:\d{{4}}([-/.])\d\d?\1\d\d?|\d\d?([-/.]) ?\d\d?\2 ?\d{{2,4}}|(?:\w+,? )?{_MONTH}\.? \d\d?\w*,? \d{{2,4}}"
    rf"|(?:\w+,? )?\d\d?\w*[- ]{_MONTH}[- ,]+\d{{2,4}}|\d{{4}}-{_MONTH}-\d\d?)"
    r"(?:[ T](?:0?0:00(?::00(?:\.0+)?)?|12:00(?::00)? ?AM)Z?)?",
    re.IGNORECASE,
)


def is_blank(cell: str) -> bool:
    return cell.lower() in _BLANKS


def reader_for(name: str, cells: Sequence[str], declared: Json) -> Callable[[str], Json]:
    """`declared` is the field's part of the domain's schema, or empty. The reader raises `InputError`.

    Most of a column decides what it is, so that one odd cell is reported and does not turn it all into text.
    """
    cells = [cell for cell in cells if not is_blank(cell)]
    kinds = declared.get("type") if isinstance(declared.get("type"), list) else [declared.get("type")]
    kind = "string" if all(isinstance(value, str) for value in declared.get("enum", [0])) else kinds[0]

    def mostly(test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)

    is_code = bool(_NAMES_A_CODE.search(name)) or any(re.match(r"0\d|\+\d+ |\d{16}", cell) for cell in cells)
    is_serial = _NAMES_A_DATE.search(name) and mostly(re.compile(r"[2-5]\d{4}$|(?:19|20)\d{6}$").match)
    if declared.get("format") == "date" or (kind in (None, "string") and (is_serial or mostly(_DATE.fullmatch))):
        day_first = is_day_first(cells)
        return lambda cell: read_date(cell, day_first)
    if kind in ("integer", "number") or (kind is None and not is_code and mostly(_NUMBER.fullmatch)):
        return _number_reader(cells, kind == "integer")
    if kind == "boolean" or (kind is None and mostly(lambda cell: as_keyword(cell) in ("yes", "no", "true", "false"))):
        return lambda cell: read_yes_or_no(as_keyword(cell))
    if kind in ("array", "object") or (kind is None and mostly(re.compile(r'\[\s*[]["{\d]|\{\s*["}]').match)):
        return parse_json
    if "enum" in declared or NAMES_A_KIND.search(name):
        return _keyword_reader(cells, declared.get("enum", ()))
    return (lambda cell: whole_digits(cell, name)) if is_code else (lambda cell: cell.replace("\xa0", " "))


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
        cell = f"-{cell[1:-1]}" if cell.startswith("(") and cell.endswith(")") else cell
        try:
            return read_number(cell, is_whole)
        except InputError:
            if len(marks) != 1 or not (found := re.fullmatch(r"(\D*\d{1,3})([.,])(\d{3})(\D*)", cell)):
                raise
            before, mark, digits, after = found.groups()
            return read_number(f"{before}.{digits}0{after}" if mark in marks else f"{before}{digits}{after}")

    return read
