"""Faults in one argument of a write."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

from authoring.mutator.original import Argument, Fault, Original, plain_option
from basics.values import Json
from domains.kit import Option


def wrong_record(original: Original) -> Iterator[Fault]:
    for argument in original.arguments:
        if argument.is_record:
            yield from _instead(original, argument, argument.others)


def wrong_value(original: Original) -> Iterator[Fault]:
    for argument in original.arguments:
        if not argument.is_record:
            yield from _instead(original, argument, alternatives(original, argument))


def _instead(original: Original, argument: Argument, options: list[Option]) -> Iterator[Fault]:
    """A slip in arithmetic may well break a rule. Any other wrong value that does is a fault of another kind."""
    derived = argument.choice.kind == "derived"
    for option in options:
        for run in original.runs_with(argument, option.value):
            if run.is_rival or (derived and run.ends_elsewhere):
                wrong = f"Step {argument.played.number} has {option.label} as the {argument.choice.what}"
                right = "it works out to" if derived else "the prompt calls for"
                yield original.fault(run.steps, f"{wrong}, but {right} {argument.golden.label}.")


def alternatives(original: Original, argument: Argument) -> list[Option]:
    """The other options of its choice and, where any value goes, slips of the pen."""
    free = argument.choice.open or argument.choice.kind in ("stated", "derived")
    slips = [plain_option(value) for value in _slips(argument.golden.value)] if free else []
    return original.shuffled([*argument.others, *slips])


def _slips(value: Json) -> Iterator[Json]:
    if isinstance(value, bool):
        yield not value
    elif isinstance(value, int | float):
        unit = 10 ** max(0, len(str(int(abs(value)))) - 2)
        yield from (round(value + by * unit, 2) for by in (-2, -1, 1, 2) if value + by * unit > 0)
    elif isinstance(value, dict):
        yield from ({**value, key: slip} for key, part in value.items() for slip in _slips(part))
    elif isinstance(value, list):
        yield from ([*value[:n], slip, *value[n + 1 :]] for n, part in enumerate(value) for slip in _slips(part))
    elif isinstance(value, str):
        yield from _slips_in_text(value)


def _slips_in_text(text: str) -> Iterator[str]:
    """Only in a date or a digit: other words may well mean the same."""
    try:
        day = date.fromisoformat(text) if "-" in text else None
    except ValueError:
        day = None
    if day:
        yield from ((day + timedelta(days=days)).isoformat() for days in (-1, 1, 7))
    elif digit := re.search(r"\d(?=\D*$)", text):
        yield f"{text[: digit.start()]}{(int(digit[0]) + 3) % 10}{text[digit.end() :]}"
