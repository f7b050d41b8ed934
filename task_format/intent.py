"""The intent of a composed task: what the customer wants, as data, with the phrasing that was used for each part.

Every field called `words`, and each part of a `Wording`, is a phrasing: text with slots in braces, which
`basics.english.phrasings` fills from the data beside it. So the prompt follows from the intent alone.
"""

# Pydantic copies a mutable default for each instance, which ruff can't see through a base class in another file.
# ruff: noqa: RUF012

import hashlib
from typing import Any, Literal

from pydantic import Field

from basics.values import canonical, sorted_json
from task_format.parts import Model, Name, Pressure

MOST_REQUESTS = 24
_SEAL_LENGTH = 16


class LinkedName(Model):
    """A linked name is what the prompt calls a record that an option points to, such as a booking's class."""

    table: Name
    field: Name
    name: str


class Pick(Model):
    """A pick is how the customer singles out one value: outright, or by a description that fits just one option."""

    words: str
    """Its slots are `value`, `label`, `called`, the names of its `facts`, and `entry` for what it replaces."""
    value: Any = None
    """The value itself, such as an id or an amount. With this, the pick describes nothing."""
    label: str = ""
    """The option has this label."""
    called: str = ""
    """This is one of the option's other names."""
    facts: dict[str, Any] = {}
    """The option has these facts. A fact that is a list has to hold the value given here."""
    links: dict[str, LinkedName] = {}
    """For each of those facts that is a record's id, the name that the words give in its place."""
    keeps: bool = False
    """Its other facts are as on the thing that it replaces."""
    usual: bool = False
    """It is the option that the domain calls usual, such as what the record has now."""
    lowest: str = ""
    """Of the available options that fit, it has the lowest value of this fact."""
    highest: str = ""


def each_pick(picks: Pick | tuple[Pick, ...]) -> tuple[Pick, ...]:
    """Return the picks of an argument, whether it is a list or not."""
    return (picks,) if isinstance(picks, Pick) else picks


class Limit(Model):
    """A limit is a condition: the customer goes ahead only if an amount is no more than this."""

    amount: Name
    """Where the amount is: `arguments.fee`, `result.charged`, or `result.payments.new.amount` for an added entry."""
    at_most: int | float
    words: str
    """Its slot is `at_most`."""


class Question(Model):
    """A question asks to be told an amount once the request is done."""

    amount: Name
    """Where the amount is, as in a limit."""
    words: str


class Request(Model):
    """A request is one thing that the customer asks for. What comes of it follows from the domain."""

    id: Name
    tool: Name
    picks: dict[str, Pick | tuple[Pick, ...]] = {}
    """By argument, with a pick for each entry of a list. The records and the policy must settle all the others."""
    instead_of: str | None = None
    """For a fallback, the earlier request that has to come to nothing first."""
    withdrawn: bool = False
    """The customer changes their mind before it is done."""
    limit: Limit | None = None
    question: Question | None = None
    words: str
    """What is asked, starting with a verb. Its slots are the picks."""
    paragraph: str
    """All that the prompt says of it. Its slots are the picks, `the request`, `the limit` and `the question`."""


class StatedFact(Model):
    """A stated fact is something that only the customer knows, and that the prompt tells them."""

    value: Any
    words: str


class Wording(Model):
    """The wording has a phrasing for each part of the prompt.

    Its slots are `knows.NAME`, `facts.NAME` and `requests.ID`. A request's paragraph may have `facts.NAME` too.
    """

    persona: str = ""
    known: str = ""
    unknown: str = ""
    request: str = ""
    instructions: str = ""


class Intent(Model):
    """An intent is a customer, what they know, and their requests."""

    format: Literal[1] = 1
    customer: str | None = None
    identified_by: str | None = None
    """The tool that finds the customer from what they know."""
    knows: dict[str, Any] = {}
    """Their own details: the arguments of that tool, and anything else that the prompt tells them."""
    asks_to_be_identified: bool = False
    """The prompt has them ask for that before any change, so the agent must do it though no rule says so."""
    facts: dict[str, StatedFact] = {}
    requests: tuple[Request, ...] = Field(min_length=1, max_length=MOST_REQUESTS)
    in_order: bool = False
    """The prompt has them raise one request at a time. Otherwise every order must end in the same state."""
    pressure: Pressure = "benign"
    wording: Wording = Wording()
    setup: str = ""
    """A hash of the set-up that the words were chosen for. With none, the set-up is not compared."""
    seal: str = ""
    """A hash of all the rest. It shows that the phrasings are still those that were chosen for these requests."""

    @property
    def due_seal(self) -> str:
        """Return the seal that goes with this content."""
        content = self.model_dump(mode="json", exclude_defaults=True, exclude={"seal"})
        return hashlib.sha256(sorted_json(canonical(content)).encode()).hexdigest()[:_SEAL_LENGTH]
