"""Numbers, dates and yes or no as people spell them in a cell. What could be read two ways raises `InputError`."""

import datetime
import math
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress

from basics.english.dates import MIDNIGHT_PATTERN, MONTHS, ORDINAL_ENDING_PATTERN
from basics.english.money import CURRENCY_PATTERN
from basics.errors import InputError
from task_format.documents import quoted

_MONTH_FORMATS = ("%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y", "%Y %b %d", "%Y %B %d")
_MIDNIGHT = re.compile(f"{MIDNIGHT_PATTERN}$", re.IGNORECASE)
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})")
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)")
_DIGITS_ONLY = re.compile(r"(\d{4})(\d\d)(\d\d)")
# Excel keeps a date as a count of days. These five digits cover 1927 to 2091.
_EXCEL_DAYS = re.compile(r"[1-6]\d{4}")
_EXCEL_DAY_ZERO = datetime.date(1899, 12, 30)


def read_number(text: str, is_whole: bool = False) -> int | float:
    """Return the number in a cell. `is_whole` settles that 1,500 and 1.500 are not one and a half."""
    plain = re.sub(rf"{CURRENCY_PATTERN}|[\s'’]", "", text).replace("−", "-")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", plain):
        whole, decimal = re.sub("[.,]", "", plain), plain.replace(",", ".")
        if not is_whole or plain.endswith(".000"):
            raise InputError(f"{text} could be {whole} or {decimal}.", f"Write {whole} or {decimal}0.")
        return int(whole)
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", plain):
        plain = plain.replace(",", "")
    elif re.fullmatch(r"[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?", plain):
        plain = plain.replace(".", "")
    plain = plain.replace(",", ".")
    if not re.fullmatch(r"[+-]?(\d{1,30}(\.\d*)?|\.\d+)([eE][+-]?\d+)?", plain) or not math.isfinite(float(plain)):
        raise InputError(f"{quoted(text)} is not a number.", "Write one like 12.50.")
    return int(plain) if plain.lstrip("+-").isdecimal() else float(plain)


def with_decimal_point(text: str) -> str:
    """Return an amount such as 1.212,40 as 1212.40. Any other text stays as it is."""
    plain = unicodedata.normalize("NFKC", text)
    if re.fullmatch(r"-?(?:[0-9]+|[1-9][0-9]{0,2}(?:[. ][0-9]{3})+),[0-9]{1,2}", plain):
        return re.sub("[. ]", "", plain).replace(",", ".")
    return text


def as_keyword(text: str) -> str:
    """Return a word without the capital, the full stop or the wide letters that typing into a cell can add."""
    return unicodedata.normalize("NFKC", text).lower().rstrip(".")


def read_yes_or_no(text: str) -> bool:
    """Return whether a cell says yes."""
    if (word := text.lower()) not in ("true", "yes", "y", "1", "false", "no", "n", "0"):
        raise InputError(f"{quoted(text)} is not yes or no.", "Write true or false.")
    return word in ("true", "yes", "y", "1")


def is_day_first(cells: Iterable[str]) -> bool | None:
    """Return what dates such as 24/05/2024 show of the order of day and month: None if nothing, or both orders."""
    orders = set()
    for cell in cells:
        match = _YEAR_LAST.match(cell)
        if not match or match[2] == ".":
            continue
        if int(match[1]) > len(MONTHS):
            orders.add(True)
        elif int(match[3]) > len(MONTHS):
            orders.add(False)
    if len(orders) != 1:
        return None
    return orders.pop()


def read_date(text: str, day_first: bool | None = None) -> str:
    """Return a date as 2024-05-24. Every reading of the text is tried, and exactly one must be a real date."""
    plain = _MIDNIGHT.sub("", text)
    dates = set()
    for year, month, day in _readings_in_digits(plain, day_first):
        with suppress(ValueError):
            dates.add(datetime.date(int(year), int(month), int(day)))
    if _EXCEL_DAYS.fullmatch(plain):
        dates.add(_EXCEL_DAY_ZERO + datetime.timedelta(int(plain)))
    words = " ".join(re.sub(rf"^\w+day|(?<=\d){ORDINAL_ENDING_PATTERN}\b|[-,./]", " ", plain).split())
    for format in _MONTH_FORMATS:
        with suppress(ValueError):
            dates.add(datetime.datetime.strptime(words, format).date())
    fix = "Write it as year-month-day, like 2024-05-24."
    if not dates:
        raise InputError(f"{quoted(text)} is not a date with a full year.", fix)
    if len(dates) > 1:
        raise InputError(f"{quoted(text)} could be {' or '.join(map(str, sorted(dates)))}.", fix)
    return dates.pop().isoformat()


def _readings_in_digits(text: str, day_first: bool | None) -> list[tuple[str, ...]]:
    if match := _YEAR_FIRST.fullmatch(text) or _DIGITS_ONLY.fullmatch(text):
        return [match.groups()]
    match = _YEAR_LAST.fullmatch(text)
    if not match:
        return []
    first, mark, second, year = match.groups()
    # With dots, the day comes first everywhere.
    if day_first or mark == ".":
        return [(year, second, first)]
    if day_first is None:
        return [(year, second, first), (year, first, second)]
    return [(year, first, second)]
