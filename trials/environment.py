"""A task as an environment for an RL loop: `reset`, then `step` until it is over."""

import uuid
from collections.abc import Mapping
from typing import Any, NamedTuple

from basics.errors import GoldsmithError
from basics.values import Json
from domains.kit import Domain
from task_format import Task
from trials.agents import whole_policy_prompt
from trials.chat import Message, Reply, system, tools_of
from trials.dialogue import Dialogue
from trials.judging import judged
from trials.models import Model, check_model
from trials.results import TrialResult
from trials.settings import MAX_TURNS, PATIENCE, ModelSettings
from validation.replay import NO_SIBLINGS, Siblings
from validation.subject import Subject


class Transition(NamedTuple):
    messages: list[Message]
    """What the agent sees next: a result for each call, or the customer's answer."""
    reward: float
    """1 for a pass, at the end. Otherwise 0."""
    done: bool
    result: TrialResult | None
    """At the end. Learn nothing from one that is `lost` or `spoiled`."""


class Environment:
    """With no `customer` model, a scripted customer reads out its prompt and says yes when asked."""

    def __init__(
        self,
        task: Task,
        domain: Domain,
        siblings: Siblings = NO_SIBLINGS,
        *,
        customer: ModelSettings | None = None,
        gated: bool = False,
        max_turns: int = MAX_TURNS,
        patience: int = PATIENCE,
        agent_name: str = "outside agent",
    ) -> None:
        if customer:
            check_model(customer)
        self.tools: list[Json] = tools_of(domain, "agent")
        self._subject, self._customer, self._limits = Subject(task, domain, siblings), customer, (max_turns, patience)
        self._gated, self._agent_name = gated, f"{agent_name}, gated" if gated else agent_name
        self._dialogue: Dialogue | None = None
        self._model: Model | None = None
        self._seed, self._trial = 0, -1

    def reset(self, seed: int = 0) -> list[Message]:
        """Start on fresh state. Returns the system message and the customer's first; raises if the customer fails."""
        self._seed, self._trial = seed, self._trial + 1
        self._model = Model(self._customer, seed) if self._customer else None
        self._dialogue, dialogue = None, Dialogue(self._subject, self._model, *self._limits, self._gated)
        opening = dialogue.open()
        if dialogue.ended:
            raise GoldsmithError(f"The simulated customer could not open the conversation. {dialogue.detail}")
        self._dialogue = dialogue
        return [system(whole_policy_prompt(self._subject.domain.policy.text)), *opening]

    def step(self, message: Mapping[str, Any] | str) -> Transition:
        """Take the agent's message: text, or an assistant message in OpenAI's shape with `tool_calls`."""
        dialogue = self._under_way()
        seen = dialogue.step(Reply.of(message))
        result = self.finish() if dialogue.ended else None
        return Transition(seen, float(bool(result and result.passed)), result is not None, result)

    def finish(self) -> TrialResult:
        """End the conversation where it stands, and grade it."""
        dialogue, model, self._dialogue = self._under_way(), self._model, None
        dialogue.end("finished")
        return judged(
            dialogue.conversation,
            id=uuid.uuid4().hex[:16],
            trial=self._trial,
            ended=dialogue.ended,
            detail=dialogue.detail,
            agent=self._agent_name,
            customer=model.settings.name if model else "scripted",
            seed=self._seed,
            prompts={"customer": model.prompt} if model else {},
            usage={"customer": model.usage} if model else {},
        )

    def _under_way(self) -> Dialogue:
        if self._dialogue is None:
            raise GoldsmithError("No conversation is under way. Call reset first.")
        return self._dialogue
