"""The functions of formulas that need no records, each with its words and the kinds of value that it takes and gives.

The pickers, the sentences and the evaluation all read this one table, so a function that is added here is in all three.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal, TypeAlias

from basics.cel import ExpressionError
from basics.english.dates import ISO_DATE, ISO_MOMENT
from basics.values import Json, canonical

Kind: TypeAlias = Literal["text", "number", "date", "yes_no", "list", "group", "any"]
_SECONDS_IN_AN_HOUR = 3600
_MONTHS_IN_A_YEAR = 12
_DATE_LENGTH = len("2024-05-20")


@dataclass(frozen=True)
class Function:
    """A function of formulas. `words` has a pair of braces for each value that it takes."""

    words: str
    takes: tuple[Kind, ...]
    gives: Kind
    run: Callable[..., Json]
    reads_clock: bool = False
    """Whether `run` takes the domain's clock before its other values."""


def is_date(text: str) -> bool:
    """Return whether a text is a day of the calendar, written as YYYY-MM-DD."""
    try:
        return date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False


def moment_of(text: str) -> datetime:
    """Return the date, or the date and time, in a text. A time zone is dropped, as the domain's clock has none."""
    try:
        return datetime.fromisoformat(text).replace(tzinfo=None)
    except ValueError:
        raise ExpressionError(f"“{text}” is not a date") from None


def comparable(one: Json, other: Json) -> tuple[Json, Json]:
    """Return two values as they are compared. Beside a plain date, a date with a time counts as its day.

    Compared as texts, 14:30 today would be neither "today" nor "on or before today".
    """
    if not all(isinstance(value, str) and ISO_MOMENT.fullmatch(value) for value in (one, other)):
        return one, other
    if ISO_DATE.fullmatch(one) or ISO_DATE.fullmatch(other):
        return one[:_DATE_LENGTH], other[:_DATE_LENGTH]
    return moment_of(one).isoformat(), moment_of(other).isoformat()


def _days_between(first: str, second: str) -> int:
    return (moment_of(second).date() - moment_of(first).date()).days


def _hours_since(now: datetime, text: str) -> float:
    return (now - moment_of(text)).total_seconds() / _SECONDS_IN_AN_HOUR


def _months_since(now: datetime, text: str) -> int:
    then = moment_of(text)
    months = (now.year - then.year) * _MONTHS_IN_A_YEAR + now.month - then.month
    return months - 1 if now.day < then.day else months


def _days_after(days: float, text: str) -> str:
    try:
        day: date = moment_of(text).date() + timedelta(days=days)
    except OverflowError:
        raise ExpressionError(f"{canonical(days)} days after {text} is not in the calendar") from None
    return day.isoformat()


def _rounded(number: float, places: float) -> float:
    """Round halves away from zero, as people do with money."""
    return float(Decimal(repr(number)).quantize(Decimal(10) ** -int(places), ROUND_HALF_UP))


def _part(text: str, first: float, last: float) -> str:
    return text[max(int(first) - 1, 0) : int(last)]


def _joined(parts: list[Json]) -> str:
    return "".join(str(canonical(part)) for part in parts if part is not None)


def _present(values: list[Json]) -> list[Json]:
    return [value for value in values if value is not None]


FUNCTIONS: dict[str, Function] = {
    "days_since": Function(
        "the number of days since {}", ("date",), "number", lambda now, day: _days_between(day, str(now)), True
    ),
    "days_until": Function(
        "the number of days until {}", ("date",), "number", lambda now, day: _days_between(str(now), day), True
    ),
    "hours_since": Function("the number of hours since {}", ("date",), "number", _hours_since, True),
    "hours_until": Function(
        "the number of hours until {}", ("date",), "number", lambda now, text: -_hours_since(now, text), True
    ),
    "months_since": Function("the number of whole months since {}", ("date",), "number", _months_since, True),
    "years_since": Function(
        "the number of whole years since {}",
        ("date",),
        "number",
        lambda now, text: _months_since(now, text) // _MONTHS_IN_A_YEAR,
        True,
    ),
    "days_between": Function("the number of days from {} to {}", ("date", "date"), "number", _days_between),
    "days_after": Function("the date {} days after {}", ("number", "date"), "date", _days_after),
    "smaller": Function("the smaller of {} and {}", ("number", "number"), "number", min),
    "larger": Function("the larger of {} and {}", ("number", "number"), "number", max),
    "percent": Function("{}% of {}", ("number", "number"), "number", lambda rate, whole: rate * whole / 100),
    "rounded": Function("{} rounded to {} decimal places", ("number", "number"), "number", _rounded),
    "length": Function("the number of characters in {}", ("text",), "number", len),
    "digits": Function("the digits in {}", ("text",), "text", lambda text: "".join(filter(str.isdecimal, text))),
    "lower": Function("{} in lower case", ("text",), "text", lambda text: text.strip().lower()),
    "part": Function("{} from character {} to character {}", ("text", "number", "number"), "text", _part),
    "joined": Function("the text made of {}", ("list",), "text", _joined),
    "sum": Function("the total of {}", ("list",), "number", lambda values: sum(_present(values))),
    "highest": Function("the highest of {}", ("list",), "any", lambda values: max(_present(values), default=None)),
    "lowest": Function("the lowest of {}", ("list",), "any", lambda values: min(_present(values), default=None)),
}

ON_RECORDS: dict[str, tuple[int, ...]] = {
    "record": (2,),
    "records": (1, 3),
    "entries": (1,),
    "id_of": (1,),
    "size": (1,),
    "times_done": (1,),
}
"""These functions need the records or the calls so far. Each has the numbers of values that it may take."""
