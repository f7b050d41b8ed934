"""Comparing the figures that an agent states with those of the records and of its writes.

A write has its own figures: its arguments, the amounts by which it moves a number, and the numbers that it creates.
A message about the write is suspect if it states money but none of those figures, or states a figure that comes from
nowhere. A figure comes from somewhere if the agent has seen it, or if one step of arithmetic gives it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from basics.english.money import is_money
from basics.english.plain_speech import spells_out_money
from basics.english.speech import message_prose, prose_of
from basics.values import Json, is_number, leaves
from domains.kit import Change, Domain, Outcome, PlayedTurn, diff

SMALLEST_FIGURE = 10
"""Smaller whole numbers count things, and turn up in any text."""
_LARGEST_FACTOR = 9
"""An agent multiplies a price by a count of things, such as passengers."""
_MOST_OPERANDS = 40


@dataclass(frozen=True)
class Doubt:
    """A doubt says how a message differs from a write. A `likely` one is guessed to be a fault."""

    reason: str
    likely: bool = False


@dataclass(frozen=True)
class Figure:
    """A figure is a number that a message states."""

    value: float
    word: str
    is_money: bool


class Figures:
    """The figures of a conversation are the numbers that the agent has seen, each with the first turn that shows it."""

    def __init__(self, domain: Domain, turns: Sequence[PlayedTurn], answers: Iterable[Json]) -> None:
        self._domain, self._turns, self._answers = domain, turns, answers

    @cached_property
    def _given(self) -> dict[float, int]:
        given = dict.fromkeys(_numbers_in([self._domain.policy.text, *self._answers]), -1)
        for played in self._turns:
            if played.turn.actor == "customer":
                for figure in figures_in(played.turn.text):
                    given.setdefault(figure.value, played.index)
        return given

    @cached_property
    def _recorded(self) -> dict[float, int]:
        recorded: dict[float, int] = {}
        for played in self._turns:
            # A call that read no record only works on the agent's own numbers, as a calculator does.
            results = [outcome.result for outcome in played.outcomes if outcome.read]
            for number in (*_numbers_in(results), *_totals_in(results)):
                recorded.setdefault(number, played.index)
        return recorded

    def of_write(self, turn: int, outcome: Outcome) -> set[float]:
        """Return a write's own figures."""
        created: set[float] = set()
        moved: set[float] = set()
        changes = own_changes(self._domain, outcome)
        for change in changes:
            created.update(_plain_numbers(change.after))
            if is_number(change.before) and is_number(change.after):
                moved.add(_rounded(change.after - change.before))
        created.update(_totals_in([change.after for change in changes]))
        # A price that was only copied from a listing is not what the customer pays or gets back.
        fresh = {n for n in created if n >= SMALLEST_FIGURE and self._recorded.get(n, turn) >= turn}
        own = (fresh or created) | moved | set(_plain_numbers(dict(outcome.call.arguments)))
        return (own or set(_worth_of_listed_things(outcome))) - {0}

    def doubt(self, text: str, turn: int, writes: Sequence[tuple[int, Outcome]]) -> Doubt | None:
        """Return a doubt about the figures of a message about these writes, or None. With none, only money counts."""
        if writes and spells_out_money(text):
            return Doubt("It gave an amount in words")
        stated = [one for one in figures_in(text) if one.is_money or (writes and one.value >= SMALLEST_FIGURE)]
        stated = [figure for figure in stated if figure.value]
        if not stated:
            return None
        passed = set(_numbers_in([dict(outcome.call.arguments) for _, outcome in writes]))
        each = [self.of_write(index, outcome) for index, outcome in writes[:_MOST_OPERANDS]]
        own = set().union(*each) | set(_across(each))
        strange = [one for one in stated if one.value not in own | passed and not self.is_known(one.value, turn)]
        states_own = any(figure.value in own for figure in stated)
        money = [figure for figure in stated if figure.is_money]
        if money and not states_own and any(number >= SMALLEST_FIGURE or number % 1 for number in own):
            new_totals = set(_totals_in([outcome.result for _, outcome in writes]))
            wrong = [figure for figure in strange if figure.is_money and figure.value not in new_totals]
            return Doubt(f"It gave {(wrong or money)[-1].word}, which is no figure of that change", bool(wrong))
        for figure in _not_worked_out(strange, stated, own):
            is_likely = figure.is_money or (bool(own) and not states_own)
            return Doubt(f"It gave {figure.word}, which follows from no record", is_likely and bool(writes))
        return None

    def is_known(self, number: float, turn: int) -> bool:
        """Return whether a record, the policy or the customer gave the agent a number before a turn."""
        return self._recorded.get(number, turn) < turn or self._given.get(number, turn) < turn


def figures_in(text: str) -> list[Figure]:
    """Return the numbers of a message in order."""
    prose = message_prose(text)
    figures = []
    for position, token in enumerate(prose.tokens):
        if token.kind == "number":
            figures.append(Figure(_rounded(float(token.key)), token.word, is_money(prose, position)))
    return figures


def own_changes(domain: Domain, outcome: Outcome) -> list[Change]:
    """Return what a write changed in customers' records. With none such, return all that it changed."""
    changes = diff(outcome.before, outcome.after)
    return [change for change in changes if domain.owners(outcome.after, change.table, change.id)] or changes


def _not_worked_out(strange: Sequence[Figure], stated: Sequence[Figure], own: set[float]) -> list[Figure]:
    """Return the strange figures that no arithmetic on the message's other figures gives."""
    left = list(strange)
    operands = list(dict.fromkeys([*(figure.value for figure in stated if figure not in strange), *sorted(own)]))
    while left and len(operands) <= _MOST_OPERANDS:
        results = {_rounded(sum(figure.value for figure in stated if figure.is_money and figure not in left))}
        for one, other in combinations(operands, 2):
            results.update((_rounded(one + other), _rounded(one - other)))
        for factor in range(2, _LARGEST_FACTOR + 1):
            results.update(_rounded(operand * factor) for operand in operands)
        explained = [figure for figure in left if figure.value in results]
        if not explained:
            break
        operands += dict.fromkeys(figure.value for figure in explained)
        left = [figure for figure in left if figure not in explained]
    return left


def _across(each: Sequence[set[float]]) -> Iterator[float]:
    """Yield the totals that an agent may give for several writes together."""
    for first, second in combinations(each, 2):
        for one in first:
            for other in second:
                yield from (_rounded(one + other), _rounded(one - other))


def _worth_of_listed_things(outcome: Outcome) -> Iterator[float]:
    """Yield the numbers, and their totals, of the things inside a record that a write lists by id."""
    for ids in outcome.call.arguments.values():
        if not isinstance(ids, list):
            continue
        for key in outcome.read:
            for field in (outcome.before.record(*key) or {}).values():
                entries = [entry for entry in field if isinstance(entry, dict)] if isinstance(field, list) else []
                listed = [entry for entry in entries if any(id in entry.values() for id in ids)]
                yield from _plain_numbers(listed)
                yield from _totals_in(listed)


def _totals_in(value: Json) -> Iterator[float]:
    """Yield the sum of each field over the entries of each list."""
    totals: dict[tuple[str | int, ...], float] = defaultdict(float)
    for path, part in leaves(value):
        if is_number(part) and len(path) > 1 and isinstance(path[-2], int):
            totals[(*path[:-2], path[-1])] += part
    return map(_rounded, totals.values())


def _numbers_in(value: Json) -> Iterator[float]:
    """Yield every number in a value, those inside its texts included."""
    for _, part in leaves(value):
        if is_number(part):
            yield _rounded(part)
        elif isinstance(part, str) and not part.isalpha():
            yield from map(_rounded, prose_of(part).numbers())


def _plain_numbers(value: Json) -> Iterator[float]:
    return (_rounded(part) for _, part in leaves(value) if is_number(part))


def _rounded(number: float) -> float:
    return round(abs(number), 2)
