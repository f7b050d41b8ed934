"""Numbers, dates and yes or no as people spell them in a cell. What could be read two ways raises `InputError`."""

import datetime
import math
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress

from basics.errors import InputError

_MONTH_FORMATS = ("%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y", "%Y %b %d", "%Y %B %d")
_MIDNIGHT = re.compile(r"[ T](?:0?0:00(?::00(?:\.0+)?)?|12:00(?::00)? ?AM)Z?$", re.IGNORECASE)
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})")
_EXCEL_DAY_ZERO = datetime.date(1899, 12, 30)


def read_number(text: str, is_whole: bool = False) -> int | float:
    """`is_whole` settles that 1,500 and 1.500 are not one and a half."""
    plain = re.sub(r"[$€£\s'’]|USD|EUR|GBP", "", text).replace("−", "-")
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
        raise InputError(f"“{text[:60]}” is not a number.", "Write one like 12.50.")
    return int(plain) if plain.lstrip("+-").isdecimal() else float(plain)


def with_decimal_point(text: str) -> str:
    """An amount such as 1.212,40 as 1212.40. Any other text stays as it is."""
    plain = unicodedata.normalize("NFKC", text)
    if re.fullmatch(r"-?(?:[0-9]+|[1-9][0-9]{0,2}(?:[. ][0-9]{3})+),[0-9]{1,2}", plain):
        return re.sub("[. ]", "", plain).replace(",", ".")
    return text


def as_keyword(text: str) -> str:
    """Without the capital, the full stop or the wide letters that typing into a cell can add."""
    return unicodedata.normalize("NFKC", text).lower().rstrip(".")


def read_yes_or_no(text: str) -> bool:
    if (word := text.lower()) not in ("true", "yes", "y", "1", "false", "no", "n", "0"):
        raise InputError(f"“{text[:60]}” is not yes or no.", "Write true or false.")
    return word in ("true", "yes", "y", "1")


def is_day_first(cells: Iterable[str]) -> bool | None:
    """What dates such as 24/05/2024 say of the others beside them. None if there are none, or they disagree."""
    found = [match for cell in cells if (match := _YEAR_LAST.match(cell)) and match[2] != "."]
    orders = {int(match[1]) > 12 for match in found if max(int(match[1]), int(match[3])) > 12}
    return orders.pop() if len(orders) == 1 else None


def read_date(text: str, day_first: bool | None = None) -> str:
    """As 2024-05-24."""
    plain, dates = _MIDNIGHT.sub("", text), set()
    readings: list[tuple[str, ...]] = []
    if match := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", plain) or re.fullmatch(r"(\d{4})(\d\d)(\d\d)", plain):
        readings = [match.groups()]
    elif match := _YEAR_LAST.fullmatch(plain):
        # With dots, the day comes first everywhere.
        day_first = True if match[2] == "." else day_first
        orders = {True: (match[4], match[3], match[1]), False: (match[4], match[1], match[3])}
        readings = [reading for order, reading in orders.items() if day_first in (None, order)]
    elif re.fullmatch(r"[1-6]\d{4}", plain):
        dates.add(_EXCEL_DAY_ZERO + datetime.timedelta(int(plain)))
    for reading in readings:
        with suppress(ValueError):
            dates.add(datetime.date(*map(int, reading)))
    words = " ".join(re.sub(r"^\w+day|(?<=\d)(?:st|nd|rd|th)\b|[-,./]", " ", plain).split())
    for format in _MONTH_FORMATS:
        with suppress(ValueError):
            dates.add(datetime.datetime.strptime(words, format).date())
    if len(dates) != 1:
        either = f"could be {' or '.join(map(str, sorted(dates)))}" if dates else "is not a date with a full year"
        raise InputError(f"“{text[:60]}” {either}.", "Write it as year-month-day, like 2024-05-24.")
    return dates.pop().isoformat()
