"""Replaying the calls of a conversation."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from basics.findings import Finding, Location, Severity
from domains.kit import Call, Domain, Outcome, PlayedTurn, State, Turn
from domains.kit.calls import Act


def play(domain: Domain, start: State, turns: Iterable[Turn]) -> list[PlayedTurn]:
    """Run every call in order. One that fails changes nothing, and the conversation carries on."""
    return play_with(domain.apply, start, turns)


def play_with(apply: Callable[[State, Call], Outcome], state: State, turns: Iterable[Turn]) -> list[PlayedTurn]:
    """Do as `play` does, with a given way to run a call."""
    played = []
    for index, turn in enumerate(turns):
        outcomes = []
        for call in turn.calls:
            outcomes.append(apply(state, call))
            state = outcomes[-1].after
        played.append(PlayedTurn(index, turn, tuple(outcomes)))
    return played


@dataclass(frozen=True)
class Conversation:
    """A conversation is an episode after its replay."""

    start: State
    turns: list[PlayedTurn]
    ended: str

    @cached_property
    def outcomes(self) -> list[tuple[int, Outcome]]:
        """Return the outcome of every call, each with the index of its turn."""
        return [(played.index, outcome) for played in self.turns for outcome in played.outcomes]

    @cached_property
    def said(self) -> list[tuple[int, str]]:
        """Return the agent's messages, each with the index of its turn."""
        return [(p.index, p.turn.text) for p in self.turns if p.turn.actor == "agent" and p.turn.text]

    @cached_property
    def heard(self) -> list[tuple[int, str]]:
        """Return the customer's messages, each with the index of its turn."""
        return [(p.index, p.turn.text) for p in self.turns if p.turn.actor == "customer" and p.turn.text]

    @cached_property
    def acts(self) -> list[tuple[int, Act]]:
        """Return what the customer declared, each act with the index of its turn."""
        return [(played.index, act) for played in self.turns for act in played.turn.declared or ()]

    @cached_property
    def undeclared(self) -> list[tuple[int, str]]:
        """Return the agent's messages to which the customer's reply, if there is one, came with no declaration."""
        found: list[tuple[int, str]] = []
        waiting: list[tuple[int, str]] = []
        for played in self.turns:
            turn = played.turn
            if turn.actor == "agent" and turn.text:
                waiting.append((played.index, turn.text))
            elif turn.declared is not None:
                waiting = []
            elif turn.text:
                found += waiting
                waiting = []
        return found + waiting

    @property
    def last_said(self) -> int:
        """Return the index of the agent's last message, or 0 if it has none."""
        return self.said[-1][0] if self.said else 0

    @property
    def end(self) -> State:
        """Return the state after the last call."""
        return self.outcomes[-1][1].after if self.outcomes else self.start


def finding_at(
    turn: int | None,
    code: str,
    message: str,
    *,
    severity: Severity = "error",
    tool: str | None = None,
    argument: str | None = None,
    clause: str | None = None,
    step: str | None = None,
    location: Location | None = None,
) -> Finding:
    """Return a finding about a turn. `evidence["turn"]` counts from 0, and `place` from 1, for people."""
    place, evidence = ("", {}) if turn is None else (f"turn {turn + 1}", {"turn": turn})
    return Finding(
        code, severity, message, "", place, step, tool, argument, clause, evidence, location=location or Location()
    )
