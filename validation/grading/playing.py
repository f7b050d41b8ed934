"""Replaying the calls of a conversation."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from basics.findings import Finding, Severity
from domains.kit import Call, Domain, Outcome, PlayedTurn, State, Turn


def play(domain: Domain, start: State, turns: Iterable[Turn]) -> list[PlayedTurn]:
    """Run every call in order. One that fails changes nothing, and the conversation carries on."""
    return play_with(domain.apply, start, turns)


def play_with(apply: Callable[[State, Call], Outcome], state: State, turns: Iterable[Turn]) -> list[PlayedTurn]:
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
    """An episode after its replay."""

    start: State
    turns: list[PlayedTurn]
    ended: str

    @cached_property
    def outcomes(self) -> list[tuple[int, Outcome]]:
        """Each with the index of its turn."""
        return [(played.index, outcome) for played in self.turns for outcome in played.outcomes]

    @cached_property
    def said(self) -> list[tuple[int, str]]:
        """The agent's messages, each with the index of its turn."""
        return [(p.index, p.turn.text) for p in self.turns if p.turn.actor == "agent" and p.turn.text]

    @property
    def end(self) -> State:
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
) -> Finding:
    """`evidence["turn"]` is the turn's index from 0; `place` counts from 1, for people."""
    place, evidence = ("", {}) if turn is None else (f"turn {turn + 1}", {"turn": turn})
    return Finding(code, severity, message, "", place, step, tool, argument, clause, evidence)
