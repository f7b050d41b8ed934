"""Putting options in order by one of their facts."""

import re
from collections.abc import Sequence

from basics.english.comparisons import Superlative, names_money
from basics.english.naming import names_field
from basics.values import Json
from domains.kit import Option
from validation.word_matching.passage import Passage

_QUANTITY = re.compile(r"\$?(?P<number>\d+(?:\.\d+)?)[ -]?(?P<unit>[a-z% ]*)", re.IGNORECASE)
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d:\d\d.*")
_FACT_REACH = 2
"""In "the highest total price", the fact's name stands this far from the superlative."""


def magnitudes(values: Sequence[Json]) -> list[float] | None:
    """Return numbers that order the values, or None unless all are numbers, moments, or quantities of one unit."""
    if not values or any(type(value) not in (str, int, float) for value in values):
        return None
    if not any(isinstance(value, str) for value in values):
        return [float(value) for value in values]
    texts = [str(value).lower() for value in values]
    if all(_MOMENT.fullmatch(text) for text in texts):
        in_order = sorted(set(texts))
        return [float(in_order.index(text)) for text in texts]
    quantities = [match for text in texts if (match := _QUANTITY.fullmatch(text))]
    units = {quantity["unit"].removesuffix("s") for quantity in quantities}
    if len(quantities) < len(texts) or len(units) > 1:
        return None
    return [float(quantity["number"]) for quantity in quantities]


def ranked(options: Sequence[Option], fact: str, direction: int, rank: int = 1) -> list[Option] | None:
    """Return the options that tie for a rank, or None if the fact can't order them."""
    sizes = magnitudes([option.facts.get(fact) for option in options])
    if sizes is None:
        return None
    best_first = sorted(set(sizes), key=lambda size: -direction * size)
    if rank > len(best_first):
        return []
    return [option for option, size in zip(options, sizes, strict=True) if size == best_first[rank - 1]]


def ordering_facts(options: Sequence[Option]) -> list[str]:
    """Return the facts by which all of the options can be put in order."""
    return [fact for fact in options[0].facts if magnitudes([option.facts.get(fact) for option in options])]


def fact_meant(passage: Passage, superlative: Superlative, options: Sequence[Option]) -> str | None:
    """Return the fact that a superlative is about, or None if its words don't show which."""
    facts = ordering_facts(options)
    if superlative.measure == "money":
        facts = [fact for fact in facts if names_money(fact)]
    elif superlative.measure == "time":
        facts = [fact for fact in facts if _MOMENT.fullmatch(str(options[0].facts[fact]))]
    around = passage.near(superlative.span, _FACT_REACH)
    named = [fact for fact in facts if names_field(passage, around, fact)]
    if named:
        return named[0]
    if superlative.measure and facts:
        return facts[0]
    return None
