"""A task as an environment for an RL loop: `reset`, then `step` until it is over."""

import uuid
from collections.abc import Mapping
from copy import copy
from itertools import count
from typing import Any, NamedTuple

from basics.errors import GoldsmithError
from basics.values import Json
from domains.kit import Domain
from domains.kit.tool_errors import CodeStopped
from task_format import Task
from trials.agents import whole_policy_prompt
from trials.chat import Message, Reply, system, tools_of
from trials.dialogue import Dialogue
from trials.judging import judged_or_lost
from trials.models import Model, check_model, with_settings_sent
from trials.results import TrialResult
from trials.settings import MAX_TURNS, PATIENCE, ModelSettings
from validation.replay import NO_SIBLINGS, Siblings
from validation.subject import Subject


class Transition(NamedTuple):
    """A transition is what follows from one message of the agent's."""

    messages: list[Message]
    """This is what the agent sees next: a result for each call, or the customer's answer."""
    reward: float | None
    """This is 1 at the end of a pass, and otherwise 0. With `mask`, it is None at the end of a masked episode."""
    done: bool
    result: TrialResult | None
    """This is there at the end. Learn nothing from one that is `masked`."""


class _Episode(NamedTuple):
    dialogue: Dialogue
    model: Model | None
    seed: int
    trial: int


class Environment:
    """An environment plays one task, one conversation at a time.

    With no `customer` model, a scripted customer reads out its prompt and says yes when asked. With `mask`, an episode
    that is lost, spoiled or unsure ends with the reward None. Any number of environments may run on threads at once.
    Each conversation under way needs one of its own, and `fork` makes another cheaply.
    """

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
        mask: bool = False,
    ) -> None:
        if customer:
            check_model(customer)
        self.tools: list[Json] = tools_of(domain, "agent")
        self._subject, self._customer, self._limits = Subject(task, domain, siblings), customer, (max_turns, patience)
        self._gated, self._agent_name = gated, f"{agent_name}, gated" if gated else agent_name
        self._mask = mask
        self._trials = count()
        self._episode: _Episode | None = None

    def fork(self) -> "Environment":
        """Return another environment for the same task, which shares the replayed task and the numbering of trials."""
        other = copy(self)
        other._episode = None
        return other

    def reset(self, seed: int = 0) -> list[Message]:
        """Start afresh, and return the system message and the customer's first. Raises if the customer fails."""
        self._episode = None
        model = Model(self._customer, seed) if self._customer else None
        dialogue = Dialogue(self._subject, model, *self._limits, self._gated)
        opening = dialogue.open()
        if dialogue.ended:
            raise GoldsmithError(f"The simulated customer could not open the conversation. {dialogue.detail}")
        self._episode = _Episode(dialogue, model, seed, next(self._trials))
        return [system(whole_policy_prompt(self._subject.domain.policy.text)), *opening]

    def step(self, message: Mapping[str, Any] | str) -> Transition:
        """Take the agent's message: text, or an assistant message in OpenAI's shape with `tool_calls`."""
        dialogue = self._under_way().dialogue
        try:
            seen = dialogue.step(Reply.of(message))
        except CodeStopped as error:
            seen = []
            dialogue.end("crash", str(error))
        if not dialogue.ended:
            return Transition(seen, 0.0, False, None)
        result = self.finish()
        return Transition(seen, None if self._mask and result.masked else float(result.passed), True, result)

    def finish(self) -> TrialResult:
        """End the conversation where it stands, and grade it."""
        episode, self._episode = self._under_way(), None
        dialogue, model = episode.dialogue, episode.model
        dialogue.end("finished")
        result = judged_or_lost(
            dialogue.conversation,
            id=uuid.uuid4().hex[:16],
            trial=episode.trial,
            ended=dialogue.ended,
            detail=dialogue.detail,
            agent=self._agent_name,
            customer=model.settings.name if model else "scripted",
            seed=episode.seed,
            prompts={"customer": model.prompt} if model else {},
            usage={"customer": model.usage} if model else {},
        )
        return with_settings_sent(result, None, model) if model else result

    def _under_way(self) -> _Episode:
        episode = self._episode
        if episode is None:
            raise GoldsmithError("No conversation is under way. Call reset first.")
        return episode
