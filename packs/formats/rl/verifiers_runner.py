"""What a package exported for verifiers runs. This is the only module that imports verifiers."""

import asyncio
from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar

import verifiers.v1 as vf
from openai import AsyncOpenAI

from basics.errors import GoldsmithError
from packs.formats.rl.episodes import episodes_of, reward_details
from trials.chat import system
from trials.environment import Environment
from trials.providers.replies import check_ending
from trials.results import TrialResult
from trials.settings import MAX_TURNS, ModelSettings, model_named

_DETAILS = "goldsmith"
"""The key in a trace's `info` under which the grade is kept."""


class PackTaskData(vf.TaskData):
    """A row names its task. The customer's prompt is not for the agent's eyes, so the row has none."""

    split: str
    revision: str
    customer: ModelSettings | None
    max_turns: int


class PackTask(vf.Task[PackTaskData]):
    """A task is scored by the grade that the harness leaves in its trace."""

    @property
    def key(self) -> str:
        """Return a name that stays the same whichever split is run."""
        return f"{self.data.id}@{self.data.revision}"

    @vf.reward
    async def passed(self, trace: vf.Trace) -> float:
        """Return 1 if the agent resolved the task and kept to the policy."""
        return float(trace.info.get(_DETAILS, {}).get("passed", False))

    @vf.metric
    async def grade(self, trace: vf.Trace) -> dict[str, float]:
        """Return whether the reward is sure, and whether to mask it. An episode that verifiers stopped has no grade."""
        details = trace.info.get(_DETAILS, {"sure": False, "masked": True})
        return {"sure": float(details["sure"]), "masked": float(details["masked"])}


class PackTasksetConfig(vf.TasksetConfig):
    """These are the options under `--env.taskset`."""

    split: str = ""
    """Only the tasks of this split."""
    customer_model: str = ""
    """The simulated customer's model, as litellm names it. With none, the customer is scripted."""
    customer_api_base: str = ""
    """The address of that model, if it is not its provider's usual one."""
    max_turns: int = MAX_TURNS
    """The most messages of both sides, each round of tool calls included."""


class PackTaskset(vf.Taskset[PackTask, PackTasksetConfig]):
    """A taskset lists a pack's tasks. An exported package names the pack in a subclass."""

    pack_file: ClassVar[Path]

    def load(self) -> Iterator[PackTask]:
        """Yield each task."""
        episodes, config, customer = episodes_of(self.pack_file), self.config, None
        if config.customer_model:
            customer = model_named(config.customer_model, config.customer_api_base)
        for name, task in episodes.tasks(config.split).items():
            data = PackTaskData(
                id=name,
                name=name,
                prompt="",
                split=episodes.split_of(task),
                revision=task.revision,
                customer=customer,
                max_turns=config.max_turns,
            )
            yield PackTask(data, config.task)


class PackHarness(vf.Harness[vf.HarnessConfig]):
    """A harness plays the conversation in this process. An exported package names the pack in a subclass."""

    APPENDS_SYSTEM_PROMPT = True
    EXECUTES_CODE = False
    NEEDS_CONTAINER = False
    pack_file: ClassVar[Path]

    async def launch(
        self, ctx: Any, trace: vf.Trace, runtime: Any, endpoint: str, secret: str, mcp_urls: Any, data: PackTaskData
    ) -> vf.ProgramResult:
        """Play one episode. Only the agent is asked through `endpoint`, since whatever goes there is trained on."""
        environment = await asyncio.to_thread(self._environment, data)
        # verifiers retries by itself, and has its own limits on time.
        async with AsyncOpenAI(base_url=endpoint, api_key=secret, max_retries=0, timeout=None) as client:
            result = await _play(environment, client, ctx.model, data.system_prompt)
        if result.lost:
            raise GoldsmithError(f"The episode was lost, so the agent gets no score. {result.detail}")
        trace.info[_DETAILS] = reward_details(result)
        return vf.ProgramResult(exit_code=0, stdout="", stderr="")

    def _environment(self, data: PackTaskData) -> Environment:
        return episodes_of(self.pack_file).environment(data.id, data.customer, data.max_turns)


async def _play(environment: Environment, client: Any, model: str, system_prompt: str | None) -> TrialResult:
    messages = await asyncio.to_thread(environment.reset)
    if system_prompt:
        messages[0] = system(system_prompt)
    while True:
        response = await client.chat.completions.create(model=model, messages=messages, tools=environment.tools)
        choice = response.choices[0]
        check_ending(model, {choice.finish_reason})  # A reply that was cut off or filtered earns no score.
        # It goes back as it came, reasoning and all: a trainer needs the very tokens that it sampled.
        reply = choice.message.model_dump(exclude_none=True)
        transition = await asyncio.to_thread(environment.step, reply)
        if transition.result:
            return transition.result
        messages += [reply, *transition.messages]
