"""Rules: small functions that cite a clause of the policy and answer allowed, broken or unknown."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from domains.kit.cases import Hook
from domains.kit.state import Key


@dataclass(frozen=True, slots=True)
class Ruling:
    """A ruling is a rule's answer. The rule gives the first four fields, and the domain adds the rest."""

    answer: Literal["allowed", "broken", "unknown"]
    reason: str = ""
    argument: str | None = None
    turn: int | None = None
    """For a conduct rule, the index of the turn at fault."""
    clause: str = ""
    rule: str = ""
    read: frozenset[Key] = frozenset()
    """The records that the answer turns on."""
    facts: frozenset[str] = frozenset()
    """The facts that the answer turns on."""
    crashed: bool = False


ALLOWED = Ruling("allowed")


def broken(reason: str, argument: str | None = None, turn: int | None = None) -> Ruling:
    """Return the ruling that the clause is broken, with the reason and the argument or turn to blame."""
    return Ruling("broken", reason, argument, turn)


def unknown(reason: str, argument: str | None = None) -> Ruling:
    """Return the ruling that the rule can't tell, such as when the task lacks a fact."""
    return Ruling("unknown", reason, argument)


def require(condition: object, otherwise: str, argument: str | None = None) -> Ruling:
    """Return `ALLOWED` if the condition holds, and else a broken ruling with the reason `otherwise`."""
    return ALLOWED if condition else broken(otherwise, argument)


class Rule(Hook):
    """A rule checks one clause. `minor` marks a clause about form, whose breach is a note and fails nobody."""

    def __init__(
        self,
        function: Callable[..., object],
        clause: str,
        kind: Literal["state", "conduct", "invariant"],
        on: str | Sequence[str] = (),
        minor: bool = False,
        instead: str | None = None,
    ) -> None:
        super().__init__(function, on)
        self.clause, self.kind, self.minor, self.instead = clause, kind, minor, instead


def rule(
    clause: str, *, on: str | Sequence[str], instead: str | None = None
) -> Callable[[Callable[..., Ruling]], Rule]:
    """Judge a call to the tools in `on` against the state before it, whether or not the tool would refuse it.

    The function takes `db`, `case`, `call` and the call's arguments by name, as it needs them. `instead` names a
    tool, such as a transfer, that the agent must call where this rule forbids a request.
    """
    return lambda function: Rule(function, clause, "state", on, instead=instead)


def invariant(clause: str) -> Callable[[Callable[..., Iterable[Ruling]]], Rule]:
    """Judge an end state, yielding a ruling for each breach.

    The function takes `db`, `start` (a `Db` of the start state), `case` and `changed` (the table and id of each record
    that differs) by name. Look only at what changed and its neighbours: the search runs it on every rival.
    """
    return lambda function: Rule(function, clause, "invariant")


def conduct(clause: str, *, minor: bool = False) -> Callable[[Callable[..., Iterable[Ruling]]], Rule]:
    """Judge a conversation, yielding a ruling with its `turn` for each breach.

    The function takes `turns` (a list of `PlayedTurn`), `domain` and `case` by name. A gate runs it on a conversation
    that is still going on, so what has not happened yet is no breach.
    """
    return lambda function: Rule(function, clause, "conduct", minor=minor)
