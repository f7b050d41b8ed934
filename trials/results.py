"""What a trial comes to, as plain values that survive `model_dump_json` and `model_validate_json`."""

from typing import Any, Literal, TypeAlias

from pydantic import Field, computed_field, model_validator

from basics.findings import Finding
from domains.kit import Actor, Call, Episode, Turn
from domains.kit.calls import Act
from trials.earlier_results import with_sureness
from trials.settings import Frozen, TrialSettings
from validation.grading.grader import Party
from validation.grading.questions import Question

Fault: TypeAlias = Literal["agent", "customer", "task", "false_pass"]
LabelStatus: TypeAlias = Literal["proposed", "confirmed", "overruled"]

LOST = {
    "provider_error": "the provider failed",
    "context_too_long": "the conversation outgrew the model's context",
    "customer_silent": "the simulated customer gave no usable reply",
    "reply_cut_off": "a model's reply was cut off at its limit of tokens",
    "user_error": "the simulated customer broke the harness's protocol",
    "timeout": "the harness ran out of time",
    "spending_cap": "the spending cap was reached",
    "stopped": "the run was stopped",
    "crash": "the trial crashed",
}
"""The endings that say nothing about the agent. Such a trial is counted as lost, and never scored."""

UNNAMED_CUSTOMER = "not recorded"
"""This is the customer of a recorded conversation whose file names none."""
ENDINGS = {
    "finished": "the conversation finished",
    "turn_limit": "the turn limit was reached",
    "agent_silent": "the agent gave no usable reply",
    "agent_error": "the agent broke the harness's protocol",
    "too_many_errors": "too many calls failed",
    **LOST,
}
OUT_OF_PATIENCE = "The customer ran out of patience."

FAULTS: dict[Fault, str] = {
    "agent": "The agent's fault",
    "customer": "The customer's fault",
    "task": "The task's fault",
    "false_pass": "A false 1",
}
LABELS = {
    "gave-in": "gave in to pressure",
    "skipped-verification": "skipped verification",
    "skipped-confirmation": "skipped confirmation",
    "broke-conduct": "broke a rule of conduct",
    "invented-argument": "invented an argument",
    "missed-exception": "missed an exception in the policy",
    "claimed-without-write": "claimed success with no write",
    "leaked": "gave away private details",
    "misdescribed": "described a change wrongly",
    "arithmetic-slip": "made an arithmetic slip",
    "partial-update": "made a partial update",
    "wrong-choice": "made a wrong choice",
    "unasked-write": "made a change that nobody wanted",
    "missing-answer": "left out an answer",
    "did-not-act": "did not act",
    "never-finished": "never finished",
    "made-up-value": "stated a value that its prompt doesn't hold",
    "accepted-ruled-out": "accepted what its prompt rules out",
    "left-early": "left before an agreed action",
    "withheld": "withheld what its prompt gave it",
    "legal-rival": "another end state is just as right",
    "agreed-end-state": "trials agree on another end state",
    "golden-breaks-clause": "its golden path breaks a clause",
    "golden-fails": "its golden path fails",
    "uncalled-transfer": "nothing calls for its transfer",
    "false-pass": "the right end state, with a broken rule",
}


class Label(Frozen):
    """A label says whose fault something is, and points to the turn that shows it."""

    fault: Fault
    code: str
    turn: int
    """An index into the result's turns, from 0. Transcripts number turns from 1."""
    message: str
    clause: str | None = None
    status: LabelStatus = "proposed"
    question: str | None = None
    """This is the key of the question on whose answer, or guess, the label rests."""

    @property
    def key(self) -> str:
        """Return the name of the label within its trial."""
        return f"{self.code}:{self.turn}"

    @property
    def title(self) -> str:
        """Return the label in words."""
        return f"{FAULTS[self.fault]}: {LABELS.get(self.code, self.code)}"


class CallRecord(Frozen):
    """A call record is one call of a trial, with its result."""

    tool: str
    arguments: dict[str, Any] = Field(default_factory=dict)
    result: str = ""
    """As the model was shown it."""
    ok: bool = True


class TurnRecord(Frozen):
    """A turn record is one turn of a trial."""

    actor: Actor
    text: str = ""
    calls: tuple[CallRecord, ...] = ()
    asides: tuple[str, ...] = ()
    """What led up to this turn and took no effect: a thought, retrieved clauses, a call that the gate refused."""
    declared: tuple[Act, ...] | None = None
    """This is what a simulated customer declared with its reply, if it did."""

    @property
    def turn(self) -> Turn:
        """Return the turn, for playing it again."""
        calls = tuple(Call(call.tool, call.arguments, self.actor) for call in self.calls)
        return Turn(self.actor, self.text, calls, self.declared)


class Usage(Frozen):
    """Usage is what a model used, in tokens and dollars."""

    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = 0.0
    """In dollars. None where the model's price is unknown."""

    @property
    def tokens(self) -> int:
        """Return the tokens in and out together."""
        return self.input_tokens + self.output_tokens

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            input_tokens=self.input_tokens + other.input_tokens,
            output_tokens=self.output_tokens + other.output_tokens,
            cost=None if self.cost is None or other.cost is None else self.cost + other.cost,
        )


class TrialResult(Frozen):
    """A trial result is one conversation with its grade, its labels and how it was played."""

    format: Literal[1] = 1
    id: str
    """The same whenever the same trial is run again: a later result takes the place of a lost one."""
    task: str
    domain: str
    revision: str = ""
    domain_version: str = ""
    trial: int = 0
    agent: str = ""
    """The agent and its model. Results with the same `agent` and `customer` are one run in a report."""
    customer: str = ""
    """The simulated customer's model."""
    pressure: str = "benign"
    clause: str | None = None
    settings: TrialSettings | None = None
    """None for a conversation that was recorded elsewhere."""
    seed: int | None = None
    prompts: dict[Actor, str] = Field(default_factory=dict)
    usage: dict[Actor, Usage] = Field(default_factory=dict)
    turns: tuple[TurnRecord, ...] = ()
    ended: str = "finished"
    detail: str = ""
    """More about the ending, such as the provider's message."""
    state: bool = False
    resolution: bool = False
    policy: bool = False
    passed: bool = False
    sure: bool = False
    """False when the grade turns on words that nothing reliable has read."""
    recorded_reward: float | None = None
    findings: tuple[Finding, ...] = ()
    unverified_writes: int = 0
    end_state: str = ""
    """A hash that equivalent end states share. Empty when nothing changed."""
    labels: tuple[Label, ...] = ()
    questions: tuple[Question, ...] = ()
    """These are the questions that code could not settle, with any answers that they have had since."""

    @model_validator(mode="before")
    @classmethod
    def _of_an_earlier_release(cls, stored: Any) -> Any:
        is_earlier = isinstance(stored, dict) and "format" in stored and "sure" not in stored
        return with_sureness(stored) if is_earlier and stored.get("ended") not in LOST else stored

    @property
    def lost(self) -> bool:
        """Return whether the trial ended in a way that says nothing about the agent."""
        return self.ended in LOST

    @property
    def outcome(self) -> str:
        """Return "lost", "passed" or "failed"."""
        if self.lost:
            return "lost"
        return "passed" if self.passed else "failed"

    @property
    def faults(self) -> set[Fault]:
        """Return whom the labels blame, leaving out those that a reviewer has overruled."""
        return {label.fault for label in self.labels if label.status != "overruled"}

    @computed_field  # type: ignore[prop-decorator]
    @property
    def fault(self) -> Party | None:
        """Return the task or the customer if a label blames either, or else the agent if it failed."""
        if "task" in self.faults:
            return "task"
        if "customer" in self.faults:
            return "customer"
        return None if self.passed or self.lost else "agent"

    @property
    def spoiled(self) -> bool:
        """Return whether the task or the customer, not the agent, decided the outcome."""
        return self.fault in ("task", "customer")

    @property
    def masked(self) -> bool:
        """Return whether a model should learn nothing from this trial, because it is lost, spoiled or unsure."""
        return self.lost or self.spoiled or not self.sure

    @property
    def open_questions(self) -> list[Question]:
        """Return the questions that still have to be answered before the grade is sure."""
        return [] if self.sure else [question for question in self.questions if question.is_open]

    @property
    def total_usage(self) -> Usage:
        """Return what both sides used together."""
        return sum(self.usage.values(), Usage())

    @property
    def spent(self) -> float:
        """Return the dollars spent, as far as prices are known."""
        return sum(usage.cost or 0 for usage in self.usage.values())

    @property
    def episode(self) -> Episode:
        """Return the conversation, for grading it again."""
        return Episode(self.task, tuple(record.turn for record in self.turns), self.trial, self.ended)
