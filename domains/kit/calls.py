"""A call to a tool, what came of it, and a whole conversation."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from basics.values import Json
from domains.kit.state import Key, State

Actor: TypeAlias = Literal["agent", "customer"]


@dataclass(frozen=True, slots=True)
class Call:
    """A call is one use of a tool, by the agent or by the customer."""

    tool: str
    arguments: Mapping[str, Json] = field(default_factory=dict)
    actor: Actor = "agent"


@dataclass(frozen=True, slots=True)
class Failure:
    """A failure says why a call did nothing.

    `kind` is `unknown_tool`, `bad_arguments` (one missing or extra), `invalid_value`, `crash` (a fault of the domain),
    or the kind of the tool's own refusal. `missing` is set when what failed is a look-up of an id.
    """

    kind: str
    message: str
    argument: str | None = None
    missing: bool = False


@dataclass(frozen=True, slots=True)
class Outcome:
    """An outcome is what came of a call: the states before and after it, and its result or its failure."""

    call: Call
    before: State
    after: State
    result: Json = None
    failure: Failure | None = None
    read: frozenset[Key] = frozenset()
    """The records that the tool looked at."""

    @property
    def ok(self) -> bool:
        """Return whether the call succeeded."""
        return self.failure is None


@dataclass(frozen=True, slots=True)
class Act:
    """An act is one thing that a simulated customer declares, with the tool that would do it and the details."""

    kind: Literal["agrees", "withdraws", "refused", "told_done", "answered"]
    tool: str = ""
    about: str = ""


@dataclass(frozen=True, slots=True)
class Turn:
    """A turn is one message. Its calls' results come from replaying them, so a regrade matches a live run."""

    actor: Actor
    text: str = ""
    calls: tuple[Call, ...] = ()
    declared: tuple[Act, ...] | None = None
    """What a simulated customer declared with this reply. None means that it made no declaration."""


@dataclass(frozen=True, slots=True)
class Episode:
    """An episode is one conversation about one task. `ended` is `finished`, or names what cut it short."""

    task: str
    turns: tuple[Turn, ...]
    trial: int = 0
    ended: str = "finished"
    metadata: Mapping[str, Json] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class PlayedTurn:
    """A played turn holds a turn, its position in the episode (from 0), and the outcome of each of its calls."""

    index: int
    turn: Turn
    outcomes: tuple[Outcome, ...] = ()
