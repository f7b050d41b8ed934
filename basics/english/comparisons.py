"""Words that compare things, such as "the second cheapest" and "before noon"."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from basics.english.limits import ABOVE, BELOW, LIMITS
from basics.english.moods import MarkedProse
from basics.english.numbers import RANKS
from basics.english.words import DETERMINERS, phrases

Measure: TypeAlias = Literal["money", "time", ""]

LOWEST, HIGHEST = -1, 1
_MONEY_WORDS = ("price", "cost", "fare", "fee", "amount", "total", "balance", "charge")
_SUPERLATIVES: list[tuple[int, Measure, tuple[str, ...]]] = [
    (LOWEST, "money", phrases("cheapest, least expensive")),
    (HIGHEST, "money", phrases("most expensive, priciest, dearest")),
    (LOWEST, "time", phrases("earliest, oldest, soonest")),
    (HIGHEST, "time", phrases("latest, newest, most recent")),
    (LOWEST, "", phrases("lowest, smallest, fewest, least, minimum")),
    (HIGHEST, "", phrases("highest, largest, biggest, most, maximum")),
]
_COMPARATIVES = phrases("more, less, fewer, cheaper, earlier, later, lower, higher, smaller, larger, bigger, last")
_SHORTEST_SUPERLATIVE = 6
"""Shorter words in -est, such as "rest" and "guest", compare nothing."""


@dataclass(frozen=True, slots=True)
class Superlative:
    """A superlative is a phrase that asks for the most or the least of something."""

    span: range
    direction: int
    """This is `LOWEST` or `HIGHEST`."""
    measure: Measure
    """This is empty where the word doesn't say what it measures, as "highest" doesn't."""
    rank: int


def superlatives(prose: MarkedProse) -> list[Superlative]:
    """Return the superlatives whose direction is known, in the order of the text."""
    taken = {position for span in prose.spans(LIMITS) for position in span} | prose.negated
    found = []
    for direction, measure, wordings in _SUPERLATIVES:
        for span in prose.spans(wordings):
            if span.start in taken:
                continue
            taken.update(span)
            rank = RANKS.get(prose.word_before(span.start), 1)
            if rank > 1:
                span = range(span.start - 1, span.stop)
            found.append(Superlative(span, direction, measure, rank))
    return sorted(found, key=lambda superlative: superlative.span.start)


def other_comparisons(prose: MarkedProse) -> list[range]:
    """Return the words that compare or set a limit, where only a reader can say what they come to."""
    known = {position for superlative in superlatives(prose) for position in superlative.span}
    found = [*prose.spans(_COMPARATIVES), *prose.spans(LIMITS)]
    for position, token in enumerate(prose.tokens):
        before = prose.word_before(position)
        if token.kind in ("time", "number") and before in BELOW | ABOVE:
            found.append(range(position - 1, position + 1))
        elif token.word.endswith(("est", "er")) and len(token.word) >= _SHORTEST_SUPERLATIVE:
            # Most words in -er are nouns, so one counts only before "one" or "than".
            compares = prose.keys[position + 1 : position + 2] in (["1"], ["than"])
            if compares or (token.word.endswith("est") and before in DETERMINERS | RANKS.keys()):
                found.append(range(position, position + 1))
    return [span for span in found if span.start not in known]


def names_money(name: str) -> bool:
    """Return whether the name of a field, such as `unit_price`, says that it holds money."""
    return any(part.startswith(_MONEY_WORDS) for part in name.split("_"))
