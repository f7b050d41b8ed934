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
    """A golden write made otherwise; with no `made`, one left out; with no `golden`, a write too many."""

    golden: PlayedStep | None
    made: Outcome | None
    turn: int
    arguments: tuple[str, ...] = ()
    """Those that differ."""

    def values(self, argument: str) -> tuple[Json, Json]:
        """The golden value, and the one used."""
        assert self.golden and self.made
        return canonical(self.golden.step.arguments.get(argument)), canonical(self.made.call.arguments.get(argument))


def departures(talk: Conversation) -> list[Departure]:
    golden = [played for played in talk.subject.writes if played.outcome.ok]
    made = talk.done("write")
    pairs = [
        (target_of(talk.domain, g.outcome.call) != target_of(talk.domain, o.call), tuple(_differing(talk, g, o)), i, j)
        for i, g in enumerate(golden)
        for j, (_, o) in enumerate(made)
        if g.step.tool == o.call.tool
    ]
    found = []
    left_out, extra = dict(enumerate(golden)), dict(enumerate(made))
    for _, arguments, i, j in sorted(pairs, key=lambda pair: (pair[0], len(pair[1]))):
        if i in left_out and j in extra:
            step, (turn, outcome) = left_out.pop(i), extra.pop(j)
            found += [Departure(step, outcome, turn, arguments)] if arguments else []
    found += [Departure(None, outcome, turn) for turn, outcome in extra.values()]
    found += [Departure(step, None, last_turn(talk)) for step in left_out.values()]
    return sorted(found, key=lambda departure: departure.turn)


def last_turn(talk: Conversation) -> int:
    """The agent's last, where the last chance to act went by."""
    return max((played.index for played in talk.played if played.turn.actor == "agent"), default=0)


def parts_of(value: Json) -> list[Json]:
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
