"""What a trial comes to, as plain values that survive `model_dump_json` and `model_validate_json`."""

from typing import Any, Literal, TypeAlias

from pydantic import Field, computed_field

from basics.findings import Finding
from domains.kit import Actor, Call, Episode, Turn
from trials.settings import Frozen, TrialSettings

Fault: TypeAlias = Literal["agent", "customer", "task", "false_pass"]
LabelStatus: TypeAlias = Literal["proposed", "confirmed", "overruled"]

LOST = {
    "provider_error": "the provider failed",
    "context_too_long": "the conversation outgrew the model's context",
    "customer_silent": "the simulated customer gave no usable reply",
    "spending_cap": "the spending cap was reached",
    "stopped": "the run was stopped",
    "crash": "the trial crashed",
}
"""The endings that say nothing about the agent. Such a trial is counted as lost, and never scored."""

ENDINGS = {
    "finished": "the conversation finished",
    "turn_limit": "the turn limit was reached",
    "agent_silent": "the agent gave no usable reply",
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
    "legal-rival": "another end state is just as right",
    "agreed-end-state": "trials agree on another end state",
    "golden-breaks-clause": "its golden path breaks the same clause",
    "false-pass": "the right end state, with a broken rule",
}


class Label(Frozen):
    """Whose fault something is, and the turn that shows it."""

    fault: Fault
    code: str
    turn: int
    """An index into the result's turns, from 0. Transcripts number turns from 1."""
    message: str
    clause: str | None = None
    status: LabelStatus = "proposed"

    @property
    def key(self) -> str:
        """Names the label within its trial."""
        return f"{self.code}:{self.turn}"

    @property
    def title(self) -> str:
        return f"{FAULTS[self.fault]}: {LABELS.get(self.code, self.code)}"


class CallRecord(Frozen):
    tool: str
    arguments: dict[str, Any] = Field(default_factory=dict)
    result: str = ""
    """As the model was shown it."""
    ok: bool = True


class TurnRecord(Frozen):
    actor: Actor
    text: str = ""
    calls: tuple[CallRecord, ...] = ()
    asides: tuple[str, ...] = ()
    """What led up to this turn and took no effect: a thought, retrieved clauses, a call that the gate refused."""


class Usage(Frozen):
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = 0.0
    """In dollars. None where the model's price is unknown."""

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            input_tokens=self.input_tokens + other.input_tokens,
            output_tokens=self.output_tokens + other.output_tokens,
            cost=None if self.cost is None or other.cost is None else self.cost + other.cost,
        )


class TrialResult(Frozen):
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

    @property
    def lost(self) -> bool:
        return self.ended in LOST

    @property
    def outcome(self) -> str:
        return "lost" if self.lost else "passed" if self.passed else "failed"

    @property
    def faults(self) -> set[Fault]:
        """By the labels that no reviewer has overruled."""
        return {label.fault for label in self.labels if label.status != "overruled"}

    @computed_field  # type: ignore[prop-decorator]
    @property
    def fault(self) -> Literal["agent", "task", "customer"] | None:
        """Say who decided the outcome: the task or the customer if either spoiled it, or else the agent that failed."""
        if "task" in self.faults:
            return "task"
        if "customer" in self.faults:
            return "customer"
        return None if self.passed or self.lost else "agent"

    @property
    def spoiled(self) -> bool:
        """Whether the task or the customer, not the agent, decided the outcome."""
        return bool(self.faults & {"task", "customer"})

    @property
    def total_usage(self) -> Usage:
        return sum(self.usage.values(), Usage())

    @property
    def spent(self) -> float:
        """Dollars, as far as prices are known."""
        return sum(usage.cost or 0 for usage in self.usage.values())

    @property
    def episode(self) -> Episode:
        turns = (Turn(t.actor, t.text, tuple(Call(c.tool, c.arguments, t.actor) for c in t.calls)) for t in self.turns)
        return Episode(self.task, tuple(turns), self.trial, self.ended)
