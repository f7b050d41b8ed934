"""Choices: the values that an argument of a write could take, and the words by which a person would name each."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from basics.values import Json
from domains.kit.cases import Hook

ChoiceKind: TypeAlias = Literal["one", "some", "each", "derived", "stated"]


@dataclass(frozen=True, slots=True)
class Option:
    """An option is one candidate value. For a choice over several arguments, `value` is a dict of them."""

    value: Json
    label: str
    """As a picker shows it: "Desk Lamp, white, battery, $143.02"."""
    facts: Mapping[str, Json] = field(default_factory=dict)
    """What a prompt or a pin can pick it by, starting with what it is called.

    Names are identifiers; values are text, numbers, booleans or lists of them.
    """
    names: Sequence[str] = ()
    """Other phrases that mean it: "original payment method"."""
    usual: bool = False
    """What an agent should take when the prompt says nothing, such as the value that the record has now."""
    was: Mapping[str, Json] = field(default_factory=dict)
    """The facts of the thing that it replaces, which stay as they are unless the prompt says otherwise."""


@dataclass(frozen=True, slots=True)
class Derived:
    """A derived value follows from the state and the other arguments. Its working reads "2 bags × $50 = $100"."""

    value: Json
    working: str


class Choice(Hook):
    """A choice says how one argument, or a group that is chosen as one, is decided."""

    def __init__(
        self,
        function: Callable[..., object],
        on: str | Sequence[str],
        argument: str | Sequence[str],
        kind: ChoiceKind,
        what: str = "",
        of: str = "",
        open: bool = False,
    ) -> None:
        super().__init__(function, on)
        self.arguments = (argument,) if isinstance(argument, str) else tuple(argument)
        self.kind, self.of, self.open = kind, of, open
        self.what = what or self.arguments[0].removesuffix("_ids").removesuffix("_id").replace("_", " ")

    def value_in(self, arguments: Mapping[str, Json]) -> Json:
        """Return the value that a call's arguments give to this choice."""
        if len(self.arguments) == 1:
            return arguments.get(self.arguments[0])
        return {name: arguments.get(name) for name in self.arguments}

    def as_arguments(self, value: Json) -> dict[str, Json]:
        """Return the arguments that give this choice a value."""
        return {self.arguments[0]: value} if len(self.arguments) == 1 else dict(value)


def in_deciding_order(unordered: Iterable[Choice]) -> list[Choice]:
    """Return each choice once, after those whose arguments it takes. A circle is broken at its first choice."""
    waiting = list(dict.fromkeys(unordered))
    ordered = []
    while waiting:
        ready = next((choice for choice in waiting if not _waits(choice, waiting)), waiting[0])
        ordered.append(ready)
        waiting.remove(ready)
    return ordered


def _waits(choice: Choice, others: Iterable[Choice]) -> bool:
    needed = {*choice.wants, choice.of}
    return any(other is not choice and needed.intersection(other.arguments) for other in others)


def choices(
    on: str | Sequence[str],
    argument: str | Sequence[str],
    *,
    kind: Literal["one", "some", "each"] = "one",
    of: str = "",
    open: bool = False,
    what: str = "",
) -> Callable[[Callable[..., Iterable[Option]]], Choice]:
    """Declare the options for an argument. Offer all that a person might mean: tools and rules prune the rest.

    The function takes `db`, `case`, `call` and the call's arguments by name. Those that it names are decided first.
    It may name its own argument, to offer the neighbours of the present value, which is None while a form is empty.

    `kind` is `one` (one option), `some` (a list of options) or `each` (a list with an option for each entry of the list
    argument `of`; the function also takes that `entry`). `open` allows any other value that the prompt states.
    """
    return lambda function: Choice(function, on, argument, kind, what, of, open)


def derived(
    on: str | Sequence[str], argument: str, *, what: str = ""
) -> Callable[[Callable[..., Derived | None]], Choice]:
    """Declare how an argument is worked out. The function takes what a `@choices` function does.

    It returns None where the value does not follow from anything, and the prompt must state it.
    """
    return lambda function: Choice(function, on, argument, "derived", what)


class Label(Hook):
    """A label is the function that names a table's records for people."""


def label(table: str) -> Callable[[Callable[..., str]], Label]:
    """Name a table's records in pickers and messages. The function takes `db` and `record`."""
    return lambda function: Label(function, table)


@dataclass(frozen=True)
class Request:
    """A request lists the words by which a prompt asks for a tool: one of `verbs`, with one of any `about` near it.

    Declare it in `choices.py`. Without one, the verb is the first word of the tool's name.
    """

    tool: str
    verbs: Sequence[str]
    about: Sequence[str] = ()
