"""Where a conversation's writes depart from the golden path's."""

from collections.abc import Iterator
from dataclasses import dataclass

from basics.values import Json, canonical, canonical_json, leaves
from domains.kit import Outcome
from domains.kit.conduct_rules import target_of
from trials.conversation import Conversation
from validation.subject import PlayedStep


@dataclass(frozen=True)
class Departure:
    """A departure is a golden write made otherwise, one left out (no `made`), or a write too many (no `golden`)."""

    golden: PlayedStep | None
    made: Outcome | None
    turn: int
    arguments: tuple[str, ...] = ()
    """These are the arguments that differ."""

    def values(self, argument: str) -> tuple[Json, Json]:
        """Return the golden value of an argument, and the one used."""
        assert self.golden and self.made
        return canonical(self.golden.step.arguments.get(argument)), canonical(self.made.call.arguments.get(argument))


def departures(talk: Conversation) -> list[Departure]:
    """Return the departures in the order of their turns.

    Each golden write is paired with the call to the same tool that is most like it: first one on the same record, then
    the one with the fewest other arguments. What stays unpaired was left out, or is a write too many.
    """
    left_out = dict(enumerate(played for played in talk.subject.writes if played.outcome.ok))
    extra = dict(enumerate(talk.done("write")))
    pairs = []
    for step_number, step in left_out.items():
        for call_number, (_, outcome) in extra.items():
            if step.step.tool == outcome.call.tool:
                is_elsewhere = target_of(talk.domain, step.outcome.call) != target_of(talk.domain, outcome.call)
                pairs.append((is_elsewhere, tuple(_differing(talk, step, outcome)), step_number, call_number))
    found = []
    for _, arguments, step_number, call_number in sorted(pairs, key=lambda pair: (pair[0], len(pair[1]))):
        if step_number in left_out and call_number in extra:
            step, (turn, outcome) = left_out.pop(step_number), extra.pop(call_number)
            if arguments:
                found.append(Departure(step, outcome, turn, arguments))
    found += [Departure(None, outcome, turn) for turn, outcome in extra.values()]
    found += [Departure(step, None, last_turn(talk)) for step in left_out.values()]
    return sorted(found, key=lambda departure: departure.turn)


def last_turn(talk: Conversation) -> int:
    """Return the agent's last turn, where the last chance to act went by."""
    return next((played.index for played in reversed(talk.played) if played.turn.actor == "agent"), 0)


def parts_of(value: Json) -> list[Json]:
    """Return the texts, numbers and booleans inside a value."""
    return [part for _, part in leaves(value) if part is not None]


def _differing(talk: Conversation, golden: PlayedStep, made: Outcome) -> Iterator[str]:
    domain, right = talk.domain, golden.outcome
    # Whatever leaves an equivalent state, such as a list in another order, is no departure.
    again = domain.apply(right.before, made.call)
    if again.ok and domain.fingerprint(again.after) == domain.fingerprint(right.after):
        return
    tool = domain.tools[made.call.tool]
    wanted, used = ({**tool.defaults, **call.arguments} for call in (right.call, made.call))
    differing = [name for name in tool.arguments if canonical_json(wanted.get(name)) != canonical_json(used.get(name))]
    beyond_order = [name for name in differing if _unordered(wanted.get(name)) != _unordered(used.get(name))]
    yield from beyond_order or differing


def _unordered(value: Json) -> Json:
    return sorted(map(canonical_json, value)) if isinstance(value, list) else canonical_json(value)
