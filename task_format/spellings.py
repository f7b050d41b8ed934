"""Numbers, dates and yes or no as people spell them in a cell. What could be read two ways raises `InputError`."""

import datetime
import math
import re
from contextlib import suppress

from domains.kit import InputError

_MONTH_FORMATS = ("%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y", "%Y %b %d", "%Y %B %d")
_MIDNIGHT = re.compile(r"[ T](?:0?0:00(?::00(?:\.0+)?)?|12:00(?::00)? ?AM)Z?$", re.IGNORECASE)
_EXCEL_DAY_ZERO = datetime.date(1899, 12, 30)


def read_number(text: str) -> int | float:
    plain = re.sub(r"[$€£\s'’]|USD|EUR|GBP", "", text).replace("−", "-")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", plain):
        whole, decimal = re.sub("[.,]", "", plain), plain.replace(",", ".")
        raise InputError(f"{text} could be {whole} or {decimal}.", f"Write {whole} or {decimal}0.")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", plain):
        plain = plain.replace(",", "")
    elif re.fullmatch(r"[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?", plain):
        plain = plain.replace(".", "")
    plain = plain.replace(",", ".")
    if not re.fullmatch(r"[+-]?(\d{1,30}(\.\d*)?|\.\d+)([eE][+-]?\d+)?", plain) or not math.isfinite(float(plain)):
        raise InputError(f"“{text[:60]}” is not a number.", "Write one like 12.50.")
    return int(plain) if plain.lstrip("+-").isdecimal() else float(plain)


def read_yes_or_no(text: str) -> bool:
    if (word := text.lower()) not in ("true", "yes", "y", "1", "false", "no", "n", "0"):
        raise InputError(f"“{text[:60]}” is not yes or no.", "Write true or false.")
    return word in ("true", "yes", "y", "1")


def read_date(text: str) -> str:
    """As 2024-05-24."""
    plain, dates = _MIDNIGHT.sub("", text), set()
    readings: list[tuple[str, ...]] = []
    if match := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", plain) or re.fullmatch(r"(\d{4})(\d\d)(\d\d)", plain):
        readings = [match.groups()]
    elif match := re.fullmatch(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})", plain):
        # With dots, the day comes first everywhere.
        readings = [(match[4], match[3], match[1]), *[(match[4], match[1], match[3])] * (match[2] != ".")]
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
