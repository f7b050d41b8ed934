"""What rules and choices know beyond the database: who is calling, what only they know, and what has been done."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from basics.values import Json
from domains.kit.calls import Outcome
from domains.kit.guarding import guarded


@dataclass(frozen=True)
class FactKind:
    """A fact is something that only the customer knows, such as why they cancel. Declare its kind in `rules.py`.

    `values` maps each value to the words by which a prompt gives it away, so that Goldsmith can propose the fact.
    `silent` is the value to assume when the prompt says nothing of it; with none, rules that need it answer unknown.
    """

    name: str
    question: str
    values: Mapping[Any, Sequence[str]] = field(default_factory=dict)
    silent: Json = None


@dataclass(frozen=True, slots=True)
class Case:
    """A case is what a rule knows beyond the database: the caller, their facts, and the calls so far."""

    customer: str | None = None
    facts: Mapping[str, Json] = field(default_factory=dict)
    history: tuple[Outcome, ...] = ()
    """The calls so far, failed ones included."""
    facts_read: set[str] = field(default_factory=set, compare=False)

    def fact(self, name: str) -> Json:
        """Return the value of a fact, or None where the task doesn't give it."""
        self.facts_read.add(name)
        return self.facts.get(name)

    def done(self, *tools: str) -> list[Outcome]:
        """Return the earlier calls to these tools that succeeded."""
        return [outcome for outcome in self.history if outcome.ok and outcome.call.tool in tools]

    def after(self, outcome: Outcome) -> "Case":
        """Return this case with one more call in its history."""
        return Case(self.customer, self.facts, (*self.history, outcome))


class Hook:
    """A hook is a domain's function that takes, by name, any of `db`, `case`, `call` and the call's arguments."""

    def __init__(self, function: Callable[..., Any], on: str | Sequence[str] = ()) -> None:
        self.function = function
        self._guarded = guarded(function)
        self.name = function.__name__
        self.on = (on,) if isinstance(on, str) else tuple(on)
        self.wants = tuple(inspect.signature(function).parameters)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """Call the function itself, so that one rule or choice can build on another."""
        return self.function(*args, **kwargs)

    def run(self, offered: Mapping[str, Any]) -> Any:
        """Call the function with those of the offered values that it names. A user's own has a time limit."""
        return self._guarded(**{name: offered[name] for name in self.wants if name in offered})
