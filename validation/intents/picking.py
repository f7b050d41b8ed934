"""Which of a choice's options fit a pick."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from basics.english.phrasings import SLOT, STYLES
from basics.values import Json, canonical_json
from domains.kit import Option, State
from task_format.intent import Pick


def fitting(options: Sequence[Option], pick: Pick) -> list[Option]:
    """Return the options that fit a description, leaving aside its `lowest` or `highest`."""
    return [option for option in options if _fits(option, pick)]


def fitting_by_name(options: Sequence[Option], pick: Pick, state: State) -> list[Option]:
    """Return the options that fit a description, going by the names that it gives to linked records."""
    unlinked = {name: value for name, value in pick.facts.items() if name not in pick.links}
    found = fitting(options, pick.model_copy(update={"facts": unlinked})) if pick.links else fitting(options, pick)
    for fact, link in pick.links.items():
        records: list[Json] = [state.record(link.table, str(option.facts.get(fact))) or {} for option in found]
        names = [record.get(link.field) for record in records]
        found = [option for option, name in zip(found, names, strict=True) if _reads_alike(name, link.name)]
    return found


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
    styles = _date_styles(pick.words)
    for name, wanted in pick.facts.items():
        fact = option.facts.get(name)
        if name in styles:
            fact, wanted = _as_said(fact, styles[name]), _as_said(wanted, styles[name])
        if not _has(fact, wanted):
            return False
    return True


@lru_cache(maxsize=1024)
def _date_styles(words: str) -> Mapping[str, str]:
    """Return the style of each fact that a phrasing says only as a day, and so without its time, or its year."""
    slots = SLOT.findall(words)
    in_full = {name for name, style in slots if not style}
    return {name: style for name, style in slots if style in ("day", "date") and name not in in_full}


def _as_said(fact: Json, style: str) -> Json:
    if isinstance(fact, list | tuple):
        return [_as_said(part, style) for part in fact]
    try:
        return STYLES[style](fact)
    except (TypeError, ValueError):
        return fact


def _has(fact: Json, wanted: Json) -> bool:
    if isinstance(fact, list | tuple) and not isinstance(wanted, list):
        return any(_reads_alike(part, wanted) for part in fact)
    return _reads_alike(fact, wanted)


def _reads_alike(one: Json, other: Json) -> bool:
    if isinstance(one, str) and isinstance(other, str):
        return one.casefold() == other.casefold()
    return same(one, other)
