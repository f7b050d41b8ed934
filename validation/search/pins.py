"""Pins: which options a criterion picks, and whether its quote seems to say so.

A criterion first filters the options, then drops those that tools or rules refuse, then takes the first of its
preferences that any option meets, and last ranks what is left.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from basics.english.comparisons import HIGHEST, LOWEST
from basics.values import Json
from domains.kit import Option
from task_format import Criterion, Pin
from validation.expressions import ExpressionError, holds, literals_in, names_in
from validation.search.slots import Slot
from validation.subject import Subject
from validation.word_matching.passage import Passage, features
from validation.word_matching.scales import ranked

_COMPARISON = re.compile(r"""\b(?P<fact>\w+)\s*(?P<operator>[=!]=)\s*(?P<text>'[^']*'|"[^"]*")""")


@dataclass(frozen=True)
class Picked:
    """This is what came of applying a pin's criterion."""

    options: list[Option]
    unsaid: list[str]
    """The criterion goes by these, and the quote doesn't seem to say them."""
    is_unordered: bool
    """The criterion ranks by words, such as sizes, which only a reader can put in order."""


def condition_holds(subject: Subject, when: str | None) -> bool:
    """Return whether a condition holds. It sees the facts, the record `customer`, and what came of each ask."""
    if when is None:
        return True
    customer = subject.replay.start.record(subject.domain.settings.customers, subject.customer or "")
    outcomes = {ask.id: ask.outcome for ask in subject.task.asks}
    return holds(when, {"customer": customer, **subject.case.facts}, outcomes)


def turns_on_a_guess(subject: Subject, when: str | None) -> bool:
    """Return whether a condition names a fact that the task doesn't state."""
    try:
        return bool(subject.unstated(names_in(when or "")))
    except ExpressionError:
        return False


def pin_for(subject: Subject, slot: Slot) -> Pin | None:
    """Return the first of a slot's pins whose condition holds."""
    pins = slot.played.step.pins
    found = next((pins[key] for key in (slot.key, *slot.choice.arguments) if key in pins), ())
    for pin in [found] if isinstance(found, Pin) else found:
        if condition_holds(subject, pin.when):
            return pin
    return None


def has_criterion(pin: Pin) -> bool:
    """Return whether a pin says how to pick, and doesn't only quote."""
    return bool(pin.where or pin.same_as or pin.lowest or pin.highest or pin.prefer or pin.all)


def in_words(criterion: Criterion) -> str:
    """Return a criterion in words."""
    parts = []
    if criterion.where:
        parts.append(f"where {criterion.where}")
    if criterion.same_as:
        parts.append(f"the same {criterion.same_as}")
    if ranking := _ranking_in_words(criterion):
        parts.append(ranking)
    return ", ".join(parts)


def _ranking_in_words(criterion: Criterion) -> str:
    rank = {1: "", 2: "second ", 3: "third "}.get(criterion.rank, f"{criterion.rank}th ")
    if criterion.lowest:
        return f"the {rank}lowest {criterion.lowest}"
    return f"the {rank}highest {criterion.highest}" if criterion.highest else ""


def apply_pin(subject: Subject, slot: Slot, pin: Pin, legal: Callable[[Option], bool]) -> Picked:
    """Return what a pin picks. Raises `ExpressionError` for a criterion that can't be worked out."""
    everything = [*slot.picks, *slot.others]
    options = [option for option in _filtered(subject, pin, everything) if slot.is_pick(option) or legal(option)]
    rankings: list[Criterion] = [pin]
    for preference in pin.prefer:
        meeting = _filtered(subject, preference, options)
        if meeting and _ranked(preference, meeting) != []:
            options, rankings = meeting, [preference, pin]
            break
    is_unordered = False
    for criterion in rankings:
        best = _ranked(criterion, options)
        if best is None:
            is_unordered = True
        else:
            options = best
    quote = Passage(pin.quote)
    unsaid = [words for criterion in (pin, *pin.prefer) for words in _unsaid(criterion, quote, everything)]
    return Picked(options, unsaid, is_unordered)


def _filtered(subject: Subject, criterion: Criterion, options: Sequence[Option]) -> list[Option]:
    if criterion.where:
        known = {fact for option in options for fact in option.facts}
        blank = dict.fromkeys(known & names_in(criterion.where))
        answers = [_meets(criterion.where, {"value": o.value, **blank, **o.facts}) for o in options]
        if answers and all(isinstance(answer, ExpressionError) for answer in answers):
            raise ExpressionError(f"{answers[0]} The facts are {', '.join(sorted(known)) or 'none'}.")
        options = [option for option, answer in zip(options, answers, strict=True) if answer is True]
    for part in (criterion.same_as or "").split(","):
        if part.strip():
            options = [option for option in options if _is_same(subject, part.strip(), option)]
    return list(options)


def _meets(where: str, facts: dict[str, Json]) -> bool | ExpressionError:
    def among(match: re.Match[str]) -> str:
        """A fact with several values "is" each of them."""
        if not isinstance(facts.get(match["fact"]), list | tuple):
            return match[0]
        test = f"({match['text']} in {match['fact']})"
        return test if match["operator"] == "==" else f"!{test}"

    try:
        return holds(_COMPARISON.sub(among, where), facts)
    except ExpressionError as error:
        return error


def _is_same(subject: Subject, part: str, option: Option) -> bool:
    step_id, dot, argument = part.rpartition(".")
    if not dot:
        return part in option.was and option.facts.get(part) == option.was[part]
    step = next((step for step in subject.task.steps if step.id == step_id), None)
    if step is None or argument not in step.arguments:
        raise ExpressionError(f"“{part}” is not an argument of a step of this task.")
    if isinstance(option.value, dict) and argument in option.value:
        return all(step.arguments.get(name) == value for name, value in option.value.items())
    return bool(option.value == step.arguments[argument])


def _ranked(criterion: Criterion, options: list[Option]) -> list[Option] | None:
    """Return the options of the criterion's rank, or None if it ranks by words."""
    fact = criterion.lowest or criterion.highest
    if not fact or not options:
        return options
    having = [option for option in options if option.facts.get(fact) is not None]
    best = ranked(having, fact, LOWEST if criterion.lowest else HIGHEST, criterion.rank)
    if best is None and not (having and all(isinstance(option.facts[fact], str) for option in having)):
        raise ExpressionError(f"The options have no {fact} by which to order them.")
    return best


def _unsaid(criterion: Criterion, quote: Passage, options: Sequence[Option]) -> list[str]:
    feature_sets = [features(option) for option in options]
    said = {mention.feature for mention in quote.mentions(frozenset().union(*feature_sets))}
    unsaid = []
    for literal in literals_in(criterion.where or ""):
        # Another name will do if only options with the value have it: "Visa" says "credit card".
        lacking = [found for found in feature_sets if all(value != literal for _, value in found)]
        is_implied = len(lacking) < len(feature_sets) and bool(said.difference(*lacking))
        if not quote.find(literal) and not is_implied:
            unsaid.append(f"{literal:g}" if isinstance(literal, float) else literal)
    wanted = (LOWEST if criterion.lowest else HIGHEST, criterion.rank)
    known = [(superlative.direction, superlative.rank) for superlative in quote.superlatives]
    # A quote with no superlative that Goldsmith knows may have one that it doesn't.
    if (ranking := _ranking_in_words(criterion)) and known and wanted not in known:
        unsaid.append(ranking)
    return unsaid
