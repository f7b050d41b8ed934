"""Values that are no option of their choice, such as free text, an amount or a new address: the prompt gives them."""

from basics.values import Json, leaves
from domains.kit import Option
from validation.search.runner import Runner
from validation.search.slots import Slot
from validation.word_matching.contest import Scope, Weighing, Zone
from validation.word_matching.mentions import Mention
from validation.word_matching.passage import Passage


def weigh_stated(result: Weighing, scope: Scope, runner: Runner, slot: Slot, pick: Option) -> None:
    passage = scope.passage
    parts = [(path, part) for path, part in leaves(pick.value) if part not in ("", None)]
    if slot.options and not slot.choice.open:
        # The choices don't know this value, so it rules out nothing unless the prompt spells all of it out.
        result.doubtful = True
        if not all(any(span.start not in scope.spoken_for for span in passage.find(part)) for _, part in parts):
            result.standing += [option for option in slot.others if slot.rival(runner, option)]
            return
    missing = []
    for path, part in parts:
        spans = [s for s in passage.find(part) if s.start not in scope.spoken_for]
        sure = [s for s in spans if s.start not in passage.negated and not scope.is_hedged(s)]
        if spans:
            best = min(sure or spans, key=lambda span: scope.zones[span.start])
            result.rule_out([], [best], not sure)
            if not path:
                _heed_other_amounts(result, scope, part, best)
        elif spelt := _spelt_out(passage, part):
            result.rule_out([], [spelt], True)
        else:
            missing.append((path, part))
    if slot.options:
        result.ruled_out += slot.others if result.support else []
        missing = _not_on_file(result, slot, missing) if isinstance(pick.value, dict) else missing
    elif missing and not _matters(runner, slot, pick.value):
        missing = []
    result.unstated += [str(part) for _, part in missing]


def _spelt_out(passage: Passage, code: Json) -> range | None:
    """Capitalised words that a two-letter code could stand for: "New York" for NY, "Texas" for TX."""
    if not isinstance(code, str) or len(code) != 2 or not code.isupper():
        return None
    written = [passage.quote(range(n, n + 1)) for n in range(len(passage.tokens))] + [""]
    for n, word in enumerate(written):
        if word.startswith(code[0]) and passage.word_before(n):
            if written[n + 1].startswith(code[1]):
                return range(n, n + 2)
            if code[1].lower() in word[1:]:
                return range(n, n + 1)
    return None


def _not_on_file(result: Weighing, slot: Slot, missing: list[tuple[Json, Json]]) -> list[tuple[Json, Json]]:
    """A value that the prompt gives in part may take the rest from one on file: a new street number, a new surname."""
    on_file = [dict(leaves(option.value)) for option in slot.options]
    missing = [(path, part) for path, part in missing if not all(known.get(path) == part for known in on_file)]
    if missing and result.support and any(all(known.get(path) == part for path, part in missing) for known in on_file):
        result.doubtful = True
        return []
    return [(path, part) for path, part in missing if not any(known.get(path) == part for known in on_file)] or missing


def _matters(runner: Runner, slot: Slot, value: Json) -> bool:
    """Whether another value would end elsewhere. A code that only an earlier result gives is forced, not chosen."""
    if isinstance(value, list | dict) or slot.index is not None:
        return True
    if slot.played.step.arguments.get(slot.choice.arguments[0]) is None:
        return False
    other = not value if isinstance(value, bool) else f"{value} (reworded)" if isinstance(value, str) else value + 1
    if runner.rival(slot.played, slot.choice.as_arguments(other)):
        return True
    if (
        isinstance(value, int | float)
        and not isinstance(value, bool)
        and runner.rival(slot.played, slot.choice.as_arguments(value - 1))
    ):
        return True
    call = slot.played.outcome.call
    accepted = runner.domain.apply(
        slot.played.outcome.before,
        type(call)(call.tool, {**call.arguments, slot.choice.arguments[0]: other}, call.actor),
    ).ok
    told = any(part == value for earlier in slot.played.case.history for _, part in leaves(earlier.result))
    return not (accepted or told)


def _heed_other_amounts(result: Weighing, scope: Scope, part: Json, said: range) -> None:
    """Another sum of money in the words about this very step could be the one that is meant."""
    passage = scope.passage
    if isinstance(part, str | bool):
        return
    for n, token in enumerate(passage.tokens):
        if (
            not passage.is_money(n)
            or float(token.key) == part
            or n in scope.explained
            or n in passage.negated
            or scope.zones[n] != Zone.OWN
        ):
            continue
        if scope.zones[said.start] != Zone.OWN and (n in scope.vouched or n not in passage.conditional):
            result.favoured = (
                Option(float(token.key), passage.quote(range(n, n + 1))),
                Mention(("amount", token.key), range(n, n + 1)),
            )
        elif n not in scope.vouched or said.start not in scope.vouched:
            result.doubtful = True
