"""Pins: whether a criterion picks exactly the golden value, and whether its quote really says so."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from basics.values import Json
from domains.kit import Option
from task_format import Criterion, Pin
from validation.expressions import ExpressionError, holds, literals_in, names_in
from validation.search.slots import Slot
from validation.subject import Subject
from validation.word_matching.mentions import features, find_mentions
from validation.word_matching.passage import Passage
from validation.word_matching.scales import extremes, ranked

_COMPARISON = re.compile(r"""\b(\w+)\s*([=!])=\s*('[^']*'|"[^"]*")""")


@dataclass(frozen=True)
class Picked:
    options: list[Option]
    unsaid: list[str]
    """What the criterion goes by, and the quote doesn't say."""


def condition_holds(subject: Subject, when: str | None) -> bool:
    """Conditions see the task's facts, the customer's record as `customer`, and what came of each ask."""
    if when is None:
        return True
    customer = subject.replay.start.record(subject.domain.settings.customers, subject.customer or "")
    return holds(when, {"customer": customer, **subject.case.facts}, {a.id: a.outcome for a in subject.task.asks})


def pin_for(subject: Subject, slot: Slot) -> Pin | None:
    pins = slot.played.step.pins
    keys = [slot.key] if slot.index is not None else []
    found = next((pins[key] for key in (*keys, *slot.choice.arguments) if key in pins), ())
    return next(
        (pin for pin in ([found] if isinstance(found, Pin) else found) if condition_holds(subject, pin.when)), None
    )


def has_criterion(pin: Pin) -> bool:
    return bool(pin.where or pin.same_as or pin.lowest or pin.highest or pin.prefer or pin.all)


def in_words(criterion: Criterion) -> str:
    rank = {1: "", 2: "second ", 3: "third "}.get(criterion.rank, f"{criterion.rank}th ")
    parts = [
        criterion.where and f"where {criterion.where}",
        criterion.same_as and f"the same {criterion.same_as}",
        criterion.lowest and f"the {rank}lowest {criterion.lowest}",
        criterion.highest and f"the {rank}highest {criterion.highest}",
    ]
    return ", ".join(part for part in parts if part)


def apply_pin(subject: Subject, slot: Slot, pin: Pin, legal: Callable[[Option], bool]) -> Picked:
    """Raises `ExpressionError` for a criterion that can't be worked out."""

    def possible(options: Sequence[Option]) -> list[Option]:
        return [option for option in options if any(option is pick for pick in slot.picks) or legal(option)]

    everything = [*slot.picks, *slot.others]
    picked = possible(_filtered(subject, pin, everything))
    for fallback in pin.prefer:
        if narrowed := _ranked(fallback, _filtered(subject, fallback, picked)):
            picked = narrowed
            break
    quote = Passage(pin.quote)
    return Picked(_ranked(pin, picked), [word for c in (pin, *pin.prefer) for word in _unsaid(c, quote, everything)])


def _filtered(subject: Subject, criterion: Criterion, options: Sequence[Option]) -> list[Option]:
    if criterion.where:
        known = {fact for option in options for fact in option.facts}
        blank = dict.fromkeys(known & names_in(criterion.where))
        answers = [_meets(criterion.where, {"value": o.value, **blank, **o.facts}) for o in options]
        if answers and all(isinstance(answer, ExpressionError) for answer in answers):
            raise ExpressionError(f"{answers[0]} The facts are {', '.join(sorted(known)) or 'none'}.")
        options = [option for option, answer in zip(options, answers, strict=True) if answer is True]
    for part in (part.strip() for part in (criterion.same_as or "").split(",") if part.strip()):
        options = [option for option in options if _is_same(subject, part, option)]
    return list(options)


def _meets(where: str, facts: dict[str, Json]) -> bool | ExpressionError:
    def among(match: re.Match[str]) -> str:
        """A fact with several values "is" each of them."""
        several = isinstance(facts.get(match[1]), list | tuple)
        return f"{'!' * (match[2] == '!')}({match[3]} in {match[1]})" if several else match[0]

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


def _ranked(criterion: Criterion, options: list[Option]) -> list[Option]:
    fact = criterion.lowest or criterion.highest
    if not fact or not options:
        return options
    best = ranked(
        [o for o in options if o.facts.get(fact) is not None], fact, -1 if criterion.lowest else 1, criterion.rank
    )
    if best is None:
        raise ExpressionError(f"The options have no {fact} by which to order them.")
    return best


def _unsaid(criterion: Criterion, quote: Passage, options: Sequence[Option]) -> list[str]:
    has = [features(option) for option in options]
    said = {mention.feature for mention in find_mentions(quote, frozenset().union(*has))}
    unsaid = []
    for literal in literals_in(criterion.where or ""):
        # Another name for every option that has the value will do: "Visa" says "credit card".
        having = [found for found in has if any(value == literal for _, value in found)]
        implied = any(all(found in having for found in has if feature in found) for feature in said) and having
        if not quote.find(literal) and not implied:
            unsaid.append(f"{literal:g}" if isinstance(literal, float) else literal)
    sign = -1 if criterion.lowest else 1 if criterion.highest else 0
    ordering = [extreme for extreme in extremes(quote) if extreme.rank == criterion.rank]
    loosely = not extremes(quote) and any(
        token.word.endswith(("est", "er")) or token.word in ("first", "next", "just") for token in quote.tokens
    )
    if sign and not loosely and not any(extreme.sign == sign for extreme in ordering):
        unsaid.append(in_words(criterion.model_copy(update={"where": None, "same_as": None})))
    return unsaid
