"""The names of the months and the weekdays, and the patterns of dates."""

import re
from datetime import date

from basics.english.numbers import NUMBER_WORDS

MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
"""These are written out because the names in `calendar` and `strptime` follow the machine's language."""
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_SHORT_MONTHS = [month[:3].lower() for month in MONTHS]
MONTH_PATTERN = f"(?:{'|'.join([*map(str.lower, MONTHS), 'sept', *_SHORT_MONTHS])})"
"""This regular expression matches a month's name in lower case, whole or shortened."""
DAY_PATTERN = r"(?:[12]\d|3[01]|0?[1-9])"
ORDINAL_ENDING_PATTERN = r"(?:st|nd|rd|th)"
MIDNIGHT_PATTERN = r"[ T](?:0?0:00(?::00(?:\.0+)?)?|12:00(?::00)? ?AM)Z?"
"""This regular expression matches the time that a spreadsheet adds to a plain date."""
RELATIVE_TIME_PATTERN = (
    rf"\b(?:\d+|a few|{'|'.join(NUMBER_WORDS)}) (?:hour|day|week|month|year)s\b"
    r"|\b(?:last|this) (?:morning|night|week|month|year)\b|\byesterday\b"
)
"""This regular expression matches a time that is told without a date: "three days", "last week"."""
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
ISO_MOMENT = re.compile(rf"{ISO_DATE.pattern}(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[-+]\d\d:?\d\d)?)?")
"""This matches a date, with or without a time of day."""


def month_number(name: str) -> int:
    """Return the number, from 1 to 12, of a name that `MONTH_PATTERN` matches in any letter case."""
    return _SHORT_MONTHS.index(name[:3].casefold()) + 1


def weekday_named(word: str) -> int | None:
    """Return the weekday that a word names, whole or shortened, with 0 for Monday. Return None if it names none."""
    for number, name in enumerate(WEEKDAYS):
        if len(word) >= len("Mon") and name.casefold().startswith(word.casefold()):
            return number
    return None


def date_in(value: str) -> date | None:
    """Return the date with which a value such as "2024-05-20T09:00" starts, if it starts with one."""
    match = ISO_DATE.match(value)
    try:
        return date.fromisoformat(match[0]) if match else None
    except ValueError:
        return None


def is_time_unit(word: str) -> bool:
    """Return whether a word in lower case is a length of time, such as "days"."""
    return word.removesuffix("s") in ("minute", "hour", "day", "week", "month", "year")


def is_name_of_date(name: str) -> bool:
    """Return whether the name of a field or an argument says that it holds a date, as `due_on` does."""
    return name.split("_")[-1] in ("date", "day", "on") or name.startswith("date_")
