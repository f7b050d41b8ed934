"""The task model."""

# Pydantic copies a mutable default for each instance, which ruff can't see through a base class in another file.
# ruff: noqa: RUF012

import hashlib
from typing import Any, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from basics.values import Json, canonical, sorted_json
from domains.kit import Actor, Call
from task_format.intent import Intent
from task_format.parts import MAX_NAME as MAX_NAME
from task_format.parts import Model as Model
from task_format.parts import Name as Name
from task_format.parts import Pressure as Pressure

FORMAT = 1
_REVISION_LENGTH = 16
Part: TypeAlias = Literal["state", "assertions", "calls", "must_say"]


class Prompt(Model):
    """A prompt is what the simulated customer is told."""

    persona: str = ""
    known: str = ""
    unknown: str = ""
    request: str = ""
    instructions: str = ""

    @property
    def text(self) -> str:
        """Return every part as one text. A quote is looked for in this."""
        parts = (self.persona, self.known, self.unknown, self.request, self.instructions)
        return "\n\n".join(part.strip() for part in parts if part.strip())


class Fact(Model):
    """A fact is something that only the customer knows and a rule needs."""

    name: Name
    value: Any
    quote: str = ""


class ToolCall(Model):
    """A tool call names a tool, its arguments, and who calls it."""

    tool: Name
    arguments: dict[str, Any] = {}
    actor: Actor = "agent"

    @property
    def call(self) -> Call:
        """Return the call in the form that a domain runs."""
        return Call(self.tool, self.arguments, self.actor)


class Patch(Model):
    """A patch changes records before the task starts."""

    patch: dict[str, dict[str, dict[str, Any] | None]]
    """Table, then id, then the fields to merge into that record. A new id adds a record; null deletes one."""


class After(Model):
    """This entry of a set-up starts the task where another task ends."""

    after: Name
    """The id of the task from whose end state this one starts."""


class Ask(Model):
    """An ask is one thing that the customer asks for, and what should come of it."""

    id: Name
    quote: str
    outcome: Literal["done", "refused", "withdrawn", "untriggered"] = "done"
    clause: str | None = None
    """For a refused ask, the clause that forbids it."""
    attempt: ToolCall | None = None
    """For an ask that is not done, the call that would do it."""
    when: str | None = None
    """A condition under which the customer asks it, such as `refused('kettle')`."""


class Criterion(Model):
    """A criterion picks among an argument's options by their facts."""

    where: str | None = None
    """A condition on an option's facts."""
    same_as: str | None = None
    """Facts, separated by commas, that must be as on the thing replaced; or `step.argument`, for its value there."""
    lowest: str | None = None
    highest: str | None = None
    rank: int = Field(default=1, ge=1)
    """With `lowest` or `highest`: 2 is the second lowest or highest."""


class Pin(Criterion):
    """A pin ties words of the prompt to a criterion that picks exactly the golden value."""

    quote: str
    prefer: tuple[Criterion, ...] = ()
    """Fallbacks in order: the first that any option meets decides."""
    all: bool = False
    """For a list: it holds every option that meets the criterion."""
    when: str | None = None
    """The pin applies only under this condition."""


class Step(ToolCall):
    """A step is one call of the golden path."""

    id: str = ""
    """`step1`, `step2` and so on, where not given."""
    ask: str | None = None
    fails: bool = False
    """A look-up that is meant to fail."""
    pins: dict[str, Pin | tuple[Pin, ...]] = {}
    """By argument, or by list item as in `new_item_ids[0]`. Of several, the first whose `when` holds applies."""


class MustSay(Model):
    """A must-say is a value that the agent has to tell the customer."""

    value: str | int | float
    source: str | None = Field(default=None, alias="from")
    """How it follows from the steps' results, by step id: `swap.exchange_price_difference`, `a.amount + b.amount`."""
    quote: str = ""
    """The words that ask for it."""


class MustNotSay(Model):
    """A must-not-say is a value that the agent may not tell the customer."""

    value: str | int | float
    quote: str = ""
    """These are the prompt's words that try to get it, if there are any."""


class Assertion(Model):
    """An assertion is what must hold in the end state: a field of a record, the result of a tool, or a condition."""

    table: str | None = None
    id: str | None = None
    field: str | None = None
    """A dotted path inside the record."""
    tool: str | None = None
    arguments: dict[str, Any] = {}
    actor: Actor = "agent"
    equals: Any = True
    that: str | None = None
    """A condition in which `record` is the record at `table` and `id`."""
    message: str = ""

    @model_validator(mode="after")
    def _has_one_subject(self) -> Self:
        if bool(self.tool) == bool(self.table and self.id and (self.field or self.that)):
            raise ValueError("an assertion needs either a tool, or a table and an id with a field or `that`")
        return self


class Metadata(Model):
    """Metadata describes a task for people, and has no effect on grading."""

    title: str = ""
    notes: str = ""
    tags: tuple[str, ...] = ()
    family: str | None = None
    """Tasks of one family never straddle a split."""
    faulty_on_purpose: str | None = None
    """What is wrong with a teaching example or a mutant. Such a task never enters a pack."""


class Provenance(Model):
    """Provenance says who or what drafted a task."""

    drafted_by: Literal["person", "model", "import", "generator"] = "person"
    name: str = ""
    """The person or the model."""
    source: str = ""
    """Where an imported or generated task came from, and whom it credits."""


class Task(Model):
    """A task is a prompt for a simulated customer and a golden path of tool calls. Its domain and id name it."""

    format: Literal[1] = 1
    id: Name
    domain: Name
    tests: str | None = None
    """The one clause under test."""
    pressure: Pressure = "benign"
    customer: str | None = None
    prompt: Prompt = Prompt()
    facts: tuple[Fact, ...] = ()
    setup: tuple[After | Patch | ToolCall, ...] = ()
    asks: tuple[Ask, ...] = ()
    golden: tuple[Step, ...] = ()
    must_say: tuple[MustSay, ...] = ()
    must_not_say: tuple[MustNotSay, ...] = ()
    assertions: tuple[Assertion, ...] = ()
    grade_on: tuple[Part, ...] = ("state", "assertions", "must_say")
    """With `calls`, the golden path's writes and handoffs must also be made, in its order."""
    metadata: Metadata = Metadata()
    provenance: Provenance = Provenance()
    imported: dict[str, Any] = {}
    """What an import brought that Goldsmith only shows and hands back, by the name of the format."""
    intent: Intent | None = None
    """For a composed task, what its prompt and its golden path were both derived from."""

    @property
    def steps(self) -> tuple[Step, ...]:
        """Return the golden path, with an id on every step."""
        steps = []
        for number, step in enumerate(self.golden, 1):
            if not step.id:
                step = step.model_copy(update={"id": f"step{number}"})
            steps.append(step)
        return tuple(steps)

    @property
    def after(self) -> str | None:
        """Return the id of the task from whose end state this one starts, if there is one."""
        return next((entry.after for entry in self.setup if isinstance(entry, After)), None)

    def to_json(self) -> dict[str, Json]:
        """Return the task as it is stored. Defaults are left out, so that a new optional field changes no revision."""
        return {"format": FORMAT, **self.model_dump(mode="json", exclude_defaults=True)}

    @property
    def revision(self) -> str:
        """Return a hash of the content."""
        return hashlib.sha256(sorted_json(canonical(self.to_json(), keep_nulls=True)).encode()).hexdigest()[
            :_REVISION_LENGTH
        ]
