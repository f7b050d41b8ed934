"""Faults in one argument of a write."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

from authoring.mutator.original import Argument, FaultyTask, Original, plain_option
from basics.values import Json
from domains.kit import Option


def wrong_record(original: Original) -> Iterator[FaultyTask]:
    """Yield tasks in which a write names another record than the right one."""
    for argument in original.arguments:
        if argument.is_record:
            yield from _instead(original, argument, argument.others)


def wrong_value(original: Original) -> Iterator[FaultyTask]:
    """Yield tasks in which a write has another value, such as an amount or a date, than the right one."""
    for argument in original.arguments:
        if not argument.is_record:
            yield from _instead(original, argument, alternatives(original, argument))


def _instead(original: Original, argument: Argument, options: list[Option]) -> Iterator[FaultyTask]:
    """A slip in arithmetic may well break a rule. Any other wrong value that does is a fault of another kind."""
    derived = argument.choice.kind == "derived"
    for option in options:
        for run in original.runs_with(argument, option.value):
            if run.is_rival or (derived and run.ends_elsewhere):
                wrong = f"Step {argument.played.number} has {option.label} as the {argument.choice.what}"
                right = "it works out to" if derived else "the prompt calls for"
                yield original.fault(run.steps, f"{wrong}, but {right} {argument.golden.label}.")


def alternatives(original: Original, argument: Argument) -> list[Option]:
    """Return the other options of an argument's choice and, where any value goes, slips of the pen."""
    options = list(argument.others)
    if argument.choice.open or argument.choice.kind in ("stated", "derived"):
        options += map(plain_option, _slips(argument.golden.value))
    return original.shuffled(options)


def _slips(value: Json) -> Iterator[Json]:
    """Yield values that differ from this one in a single small way."""
    if isinstance(value, bool):
        yield not value
    elif isinstance(value, int | float):
        yield from _slips_in_number(value)
    elif isinstance(value, dict):
        for key, part in value.items():
            for slip in _slips(part):
                yield {**value, key: slip}
    elif isinstance(value, list):
        for position, part in enumerate(value):
            for slip in _slips(part):
                yield [*value[:position], slip, *value[position + 1 :]]
    elif isinstance(value, str):
        yield from _slips_in_text(value)


def _slips_in_number(number: float) -> Iterator[float]:
    # The second digit changes, so that the slip is in proportion: 1,250 may become 1,350.
    digits = len(str(int(abs(number))))
    unit = 10 ** max(0, digits - 2)
    for units in (-2, -1, 1, 2):
        slip = number + units * unit
        if slip > 0:
            yield round(slip, 2)


def _slips_in_text(text: str) -> Iterator[str]:
    """Yield a text with its date or its last digit changed. Other words may well mean the same, so they stay."""
    try:
        day = date.fromisoformat(text) if "-" in text else None
    except ValueError:
        day = None
    if day:
        yield from ((day + timedelta(days=days)).isoformat() for days in (-1, 1, 7))
    elif digit := re.search(r"\d(?=\D*$)", text):
        yield f"{text[: digit.start()]}{(int(digit[0]) + 3) % 10}{text[digit.end() :]}"
