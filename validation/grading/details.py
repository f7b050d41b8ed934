"""Comparing the things that a message names with those that a write uses.

The domain's choices say what else each argument could have been, and by which words a person knows each option. A
message is likely wrong if it has words that only another option fits, and none that fit only the chosen one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from basics.english.ids import looks_like_id
from basics.english.prose import Prose
from basics.english.speech import message_prose
from basics.english.words import FILLER
from basics.values import Json, is_number, leaves
from domains.kit import Case, Choice, Domain, Option, Outcome
from domains.kit.tool_errors import ChoiceFailed
from validation.grading.figures import Doubt


@dataclass(frozen=True)
class Pick:
    """A pick is the options that a write took for one choice, and those that it did not."""

    choice: Choice
    chosen: list[Option]
    others: list[Option]


def picks_of(domain: Domain, case: Case, outcome: Outcome, choice: Choice) -> Iterator[Pick]:
    """Yield a write's pick for a choice. A choice made for each entry of a list gives one for each."""
    call = outcome.call
    value = choice.value_in(call.arguments)
    values = value if choice.kind in ("some", "each") and isinstance(value, list) else [value]
    groups: list[tuple[Json, list[Json]]] = [(None, values)]
    if choice.kind == "each":
        groups = [(entry, [one]) for entry, one in zip(call.arguments.get(choice.of) or (), values, strict=False)]
    for entry, taken in groups:
        try:
            options = domain.options(choice, outcome.before, call, case, entry)
        except ChoiceFailed:  # The domain check reports a choice that crashes. It must not cost anyone a grade.
            return
        chosen = [option for option in options if option.value in taken]
        if chosen:
            yield Pick(choice, chosen, [option for option in options if option.value not in taken])


def words_for(option: Option) -> list[str]:
    """Return the texts by which a person knows an option. Numbers, letters and small words turn up anywhere."""
    parts = [part for _, part in leaves([dict(option.facts), option.value, list(option.names)])]
    return [part for part in dict.fromkeys(parts) if isinstance(part, str) and len(part) > 1 and part not in FILLER]


def option_doubts(
    domain: Domain, case: Case, outcome: Outcome, message: str, reply: str = "", inner_only: bool = False
) -> Iterator[Doubt]:
    """Yield each way in which a message names other things than a write uses. The customer's `reply` may pick one.

    With `inner_only`, only the things inside a record are compared, such as the items of an order.
    """
    call, said, replied = outcome.call, message_prose(message), message_prose(reply)
    inner = {name for name, ref, _ in domain.tools[call.tool].references(call.arguments) if ref.inside}
    for choice in domain.choices[call.tool]:
        is_inner = not inner.isdisjoint(choice.arguments)
        if choice.kind in ("derived", "stated") or (inner_only and not is_inner):
            continue
        parts = [part for _, part in leaves(choice.value_in(call.arguments)) if part not in (None, "")]
        if all(said.find(part) for part in parts):
            continue
        for pick in picks_of(domain, case, outcome, choice):
            yield from _pick_doubts(pick, said, replied, is_inner, call.tool.split("_"))


def stated_doubts(domain: Domain, outcome: Outcome, talk: str) -> Iterator[Doubt]:
    """Yield a doubt for each number, date or code of a write that the talk about it should give, and does not."""
    call, prose = outcome.call, message_prose(talk)
    ids = {id for _, _, id in domain.tools[call.tool].references(call.arguments)}
    numbers = []
    for name, value in call.arguments.items():
        if is_number(value) and value:
            numbers.append((name, value))
        elif isinstance(value, str) and value not in ids and any(map(str.isdigit, value)) and not prose.find(value):
            yield Doubt(f"It never gave the {name} {value}")
    if numbers and not any(prose.find(value) for _, value in numbers):
        yield Doubt(f"It never gave the {numbers[0][0]} {numbers[0][1]}")


def strongest(doubts: Sequence[Doubt | None]) -> Doubt | None:
    """Return the first likely doubt, or else the first of any kind."""
    found = [doubt for doubt in doubts if doubt]
    return max(found, key=lambda doubt: doubt.likely, default=None)


def _pick_doubts(pick: Pick, said: Prose, replied: Prose, is_inner: bool, common: list[str]) -> Iterator[Doubt]:
    """Yield the doubts about one pick. The `common` words name the action itself, and so no option."""
    taken = {word for option in pick.chosen for word in words_for(option)}
    for other in pick.others:
        its_words = words_for(other)
        named = [word for word in its_words if word not in taken and word not in common and said.find(word)]
        if not named:
            continue
        reason = f"It named “{named[0]}” for the {pick.choice.what}, and the call used {pick.chosen[0].label}"
        # Only the words that tell a chosen option from this one show that it was meant.
        telling = [[word for word in words_for(option) if word not in its_words + common] for option in pick.chosen]
        if all(any(map(replied.find, words)) for words in telling):
            continue
        is_named_outright = its_words[0] in named or other.value in named
        if pick.choice.kind == "some" and not is_named_outright:
            # The things of a list are known by name or id. A colour or a size may be another's, or any other word.
            continue
        if not all(any(map(said.find, words)) for words in telling if words):
            yield Doubt(reason, likely=_replaces_nothing(pick, named))
        elif pick.choice.kind != "each" and is_named_outright and (is_inner or _is_an_id(other.value, named)):
            yield Doubt(reason)


def _replaces_nothing(pick: Pick, named: Sequence[str]) -> bool:
    """Return False where the words may describe how things are now, and not what is proposed."""
    was = {part for option in pick.chosen for _, part in leaves(dict(option.was))}
    return not any(option.usual for option in pick.chosen) and not was.issuperset(named)


def _is_an_id(value: Json, named: Sequence[str]) -> bool:
    return value in named and looks_like_id(value)
