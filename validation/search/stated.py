"""Values that are no option of their choice, such as free text, an amount or a new address.

The prompt must give every part of such a value, except those that an agent can take from a value on file.
"""

from typing import TypeAlias

from basics.english.money import is_money
from basics.english.naming import spelt_out
from basics.values import Json, leaves
from domains.kit import Option
from validation.search.runner import Runner, with_arguments
from validation.search.slots import Slot
from validation.word_matching.passage import Mention
from validation.word_matching.scope import Relevance, Scope
from validation.word_matching.weighing import Weighing

_Parts: TypeAlias = dict[tuple[str | int, ...], Json]
"""These are the parts of a value, by their paths in it."""


def weigh_stated(result: Weighing, scope: Scope, runner: Runner, slot: Slot, pick: Option) -> None:
    """Add to a weighing the words that give a golden value, and the parts of it that no words give."""
    passage = scope.passage
    parts = {path: part for path, part in leaves(pick.value) if part not in ("", None)}
    places = {}
    for path, part in parts.items():
        places[path] = [span for span in passage.find(part) if scope.relevance(span.start) != Relevance.NONE]
    if slot.options and not slot.choice.open:
        # The choices don't know this value, so it rules out nothing unless the prompt spells all of it out.
        result.doubtful = True
        if not all(places.values()):
            result.standing += [option for option in slot.others if slot.rival(runner, option)]
            return
    missing: _Parts = {}
    for path, part in parts.items():
        sure = [span for span in places[path] if span.start not in passage.negated and not scope.is_hedged(span)]
        if places[path]:
            best = min(sure or places[path], key=lambda span: scope.relevance(span.start))
            result.rule_out([], best, doubtful=not sure)
            if not path and type(part) in (int, float):
                _heed_other_amounts(result, scope, part, best)
        elif words := spelt_out(passage, str(part)):
            result.rule_out([], words, doubtful=True)
        else:
            missing[path] = part
    if slot.options:
        if result.support:
            result.ruled_out += slot.others
        if isinstance(pick.value, dict):
            missing = _not_on_file(result, slot, missing)
    elif missing and not _is_chosen(runner, slot, pick.value):
        return
    result.unstated += map(str, missing.values())


def _not_on_file(result: Weighing, slot: Slot, missing: _Parts) -> _Parts:
    """A value that the prompt gives in part may take the rest from one on file: a new street number, a new surname."""
    on_file = [dict(leaves(option.value)) for option in slot.options]
    holders = {path: [known for known in on_file if known.get(path) == part] for path, part in missing.items()}
    missing = {path: part for path, part in missing.items() if len(holders[path]) < len(on_file)}
    if missing and result.support and any(all(known in holders[path] for path in missing) for known in on_file):
        result.doubtful = True
        return {}
    return {path: part for path, part in missing.items() if not holders[path]} or missing


def _is_chosen(runner: Runner, slot: Slot, value: Json) -> bool:
    """Return whether another value would end elsewhere. A code that an earlier result gives is forced, not chosen."""
    played = slot.played
    if isinstance(value, list | dict) or slot.index is not None:
        return True
    if played.step.arguments.get(slot.choice.arguments[0]) is None:
        return False
    others: list[Json]
    if isinstance(value, bool):
        others = [not value]
    elif isinstance(value, str):
        others = [f"{value} (reworded)"]
    else:
        others = [value + 1, value - 1]
    if any(runner.rival(played, slot.choice.as_arguments(other)) for other in others):
        return True
    call = with_arguments(played.outcome.call, slot.choice.as_arguments(others[0]))
    if runner.domain.apply(played.outcome.before, call).ok:
        return False
    return not any(part == value for earlier in played.case.history for _, part in leaves(earlier.result))


def _heed_other_amounts(result: Weighing, scope: Scope, amount: float, said: range) -> None:
    """Another sum of money in the words about this very step could be the one that is meant."""
    passage = scope.passage
    for position, token in enumerate(passage.tokens):
        if token.kind != "number" or scope.relevance(position) != Relevance.OWN or not is_money(passage, position):
            continue
        if float(token.key) == amount or scope.is_explained(position) or position in passage.negated:
            continue
        span = range(position, position + 1)
        if scope.relevance(said.start) != Relevance.OWN and not scope.is_hedged(span):
            result.favour(Option(float(token.key), passage.quote(span)), Mention(("", token.key), span))
        elif position not in scope.vouched or said.start not in scope.vouched:
            result.doubtful = True
