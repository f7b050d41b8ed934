"""Which of a choice's options fit a pick."""

from collections.abc import Sequence

from basics.values import Json, canonical_json
from domains.kit import Option
from task_format.intent import Pick


def fitting(options: Sequence[Option], pick: Pick) -> list[Option]:
    """Return the options that fit a description, leaving aside its `lowest` or `highest`."""
    return [option for option in options if _fits(option, pick)]


def ranked(options: Sequence[Option], pick: Pick) -> list[list[Option]]:
    """Return the options by a pick's `lowest` or `highest`, the best first. Those that tie share a list."""
    fact = pick.lowest or pick.highest
    by_measure: dict[Json, list[Option]] = {}
    for option in options:
        measure = option.facts.get(fact)
        if isinstance(measure, int | float):
            by_measure.setdefault(measure, []).append(option)
    return [by_measure[measure] for measure in sorted(by_measure, reverse=not pick.lowest)]


def same(one: Json, other: Json) -> bool:
    """Return whether two values are the same, where 1 is 1.0 and the order of keys does not count."""
    if isinstance(one, dict | list) or isinstance(other, dict | list):
        return canonical_json(one) == canonical_json(other)
    return bool(one == other) and isinstance(one, bool) == isinstance(other, bool)


def _fits(option: Option, pick: Pick) -> bool:
    if pick.label and not _reads_alike(option.label, pick.label):
        return False
    if pick.called and pick.called not in option.names:
        return False
    if pick.usual and not option.usual:
        return False
    if pick.keeps:
        for name, old in option.was.items():
            if name not in pick.facts and not same(option.facts.get(name), old):
                return False
    return all(_has(option.facts.get(name), wanted) for name, wanted in pick.facts.items())


def _has(fact: Json, wanted: Json) -> bool:
    if isinstance(fact, list | tuple) and not isinstance(wanted, list):
        return any(_reads_alike(part, wanted) for part in fact)
    return _reads_alike(fact, wanted)


def _reads_alike(one: Json, other: Json) -> bool:
    if isinstance(one, str) and isinstance(other, str):
        return one.casefold() == other.casefold()
    return same(one, other)
