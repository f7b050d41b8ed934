"""A reading, and the record of what was read."""

from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, field_validator, model_validator

from basics.values import Json, thaw
from domains.kit import Actor, Call, Domain

MODEL = "model"
"""A reader of this name, or of a name that starts `model:`, is a model. Any other is a person."""


def same_reader(reader: str) -> str:
    """Return a reader's name without any provider: `model:openai/gpt-5` and `model:gpt-5` give the same."""
    kind, _, name = reader.partition(":")
    if kind == MODEL and name:
        return f"{MODEL}:{name.rpartition('/')[2]}"
    return reader


class _Part(BaseModel):
    # Other tools write readings too, and may add keys of their own.
    model_config = ConfigDict(frozen=True, extra="ignore")


class ReadingCall(_Part):
    """A reading's call is one that the reader would make. With no actor, it is made by whoever has the tool."""

    tool: str
    arguments: dict[str, Any] = {}
    actor: Actor | None = None

    @field_validator("arguments", mode="before")
    @classmethod
    def _null_is_empty(cls, value: Json) -> Json:
        return {} if value is None else value

    @classmethod
    def of(cls, call: Call) -> Self:
        """Return a domain's call in the form that a reading holds."""
        return cls(tool=call.tool, arguments=thaw(dict(call.arguments)), actor=call.actor)

    def call_in(self, domain: Domain) -> Call:
        """Return the call in the form that a domain runs."""
        actor = self.actor
        if actor is None:
            tool = domain.tool_of(self.tool, "agent")
            actor = tool.actor if tool else "agent"
        return Call(self.tool, self.arguments, actor)


class Refusal(_Part):
    """A refusal is a request that the reader would turn down, with the call that would have granted it."""

    request: str = ""
    tool: str | None = None
    arguments: dict[str, Any] | None = None
    clause: str | None = None


class RivalPick(_Part):
    """A pick says whether the prompt rules out one rival of the reader's own answer."""

    label: str
    writes: tuple[ReadingCall, ...] = ()
    ruled_out: bool
    why: str = ""


class Basis(_Part):
    """A basis holds hashes of what was read. The reading lapses when any of them no longer matches."""

    prompt: str
    setting: str
    """The hash of the customer whom the task names, and of the domain's clock."""
    customer: str | None = None
    customers_records: str = ""
    """One hash of all that this customer owns, since a new record can make a description fit two."""
    records: dict[str, str] = {}
    """The other records that the task relies on, by `table/id`."""
    clauses: dict[str, str] = {}


class Reading(_Part):
    """A reading is one reader's answer to a task, given without sight of its golden path.

    It names its task by `task`, or by the key of a blind `case`. The first six keys are enough.
    """

    task: str = ""
    reader: str
    writes: tuple[ReadingCall, ...]
    """The agent's changes and transfers, in order."""
    refused: tuple[str | Refusal, ...] = ()
    answers: tuple[Any, ...] = ()
    """The values that the customer asks to be told."""
    doubt: str | None = None
    """Why the prompt allows more than one outcome, or contradicts itself."""

    case: str = ""
    domain: str = ""
    customer_writes: tuple[ReadingCall, ...] | None = None
    """The changes that the customer makes with their own tools. With None, the golden path's are supplied."""
    facts: dict[str, Any] = {}
    """What only the customer knows and a rule needs, by the fact's name."""
    rivals: tuple[RivalPick, ...] = ()
    outcome_only: bool = False
    """True for a reader who picked or made the calls, and was not asked for refusals and answers."""
    blind: bool = True
    """False for a person who saw the golden path first, as in an approval that predates readings."""
    read: Basis | None = None
    """With None, the reading is taken to be of the task as it is now."""

    @field_validator("reader")
    @classmethod
    def _names_a_reader(cls, reader: str) -> str:
        if not reader.strip():
            raise ValueError("it must say who read the task: model, model:NAME or a person's name")
        return reader

    @field_validator("refused", "answers", "rivals", mode="before")
    @classmethod
    def _null_is_empty(cls, value: Json) -> Json:
        return () if value is None else value

    @field_validator("task", mode="before")
    @classmethod
    def _number_is_an_id(cls, value: Json) -> Json:
        """τ²-bench's tasks have ids such as "7", which a reader may write as a number."""
        return str(value) if type(value) is int else value

    @field_validator("doubt", mode="before")
    @classmethod
    def _blank_is_no_doubt(cls, doubt: Json) -> Json:
        if doubt is False or (isinstance(doubt, str) and not doubt.strip()):
            return None
        return doubt

    @model_validator(mode="after")
    def _names_its_task(self) -> Self:
        if not self.task and not self.case:
            raise ValueError("a reading needs a `task` or a `case`")
        return self

    @property
    def kind(self) -> Literal["model", "person"]:
        """Return whether a model or a person read the task."""
        if self.reader.partition(":")[0].strip().casefold() == MODEL:
            return "model"
        return "person"

    @property
    def who(self) -> str:
        """Return the reader, such that one model is one reader whichever provider serves it."""
        return same_reader(self.reader)

    def to_json(self) -> dict[str, Json]:
        """Return the reading as it is stored: the six keys, and whatever else it has."""
        name = {"task": self.task} if self.task else {"case": self.case}
        empty: dict[str, Json] = {"reader": self.reader, "writes": [], "refused": [], "answers": [], "doubt": None}
        return {**name, **empty, **self.model_dump(mode="json", exclude_defaults=True)}
