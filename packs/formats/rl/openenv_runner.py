"""What a package exported for OpenEnv runs. This is the only module that imports OpenEnv."""

import argparse
import os
import random
import uuid
from functools import partial
from pathlib import Path
from typing import Any

import uvicorn
from openenv.core import env_server
from openenv.core.env_server.types import EnvironmentMetadata
from pydantic import ConfigDict

from basics.errors import GoldsmithError, InputError
from packs.formats.rl.episodes import PackEpisodes, episodes_of, reward_details
from trials.environment import Environment
from trials.settings import MAX_TURNS, ModelSettings, model_named

MAX_SESSIONS = 256
"""OpenEnv serves one client at a time unless told otherwise. A session here costs only the records that it changes."""


class AgentMessage(env_server.Action):
    """An action is one whole assistant message in OpenAI's shape: text, tool calls, or both."""

    # A client may pass on its model's message as it came, with `role` and reasoning.
    model_config = ConfigDict(extra="ignore")
    content: str | None = None
    tool_calls: list[dict[str, Any]] | None = None


class Seen(env_server.Observation):
    """An observation holds the messages that the agent sees next."""

    task: str
    messages: list[dict[str, Any]]
    tools: list[dict[str, Any]] | None = None
    """The agent's tools, at the start."""
    sure: bool | None = None
    """At the end, whether the reward is sure."""
    masked: bool | None = None
    """At the end, whether to learn nothing from this episode."""
    grade: dict[str, Any] | None = None


class PackEnvironment(env_server.Environment):
    """A pack environment is one client's session, which plays one episode after another."""

    SUPPORTS_CONCURRENT_SESSIONS = True

    def __init__(self, episodes: PackEpisodes, customer: ModelSettings | None) -> None:
        super().__init__()
        self._episodes, self._customer = episodes, customer
        self._environment: Environment | None = None
        self._state = env_server.State()

    def reset(
        self,
        seed: int | None = None,
        episode_id: str | None = None,
        task: str = "",
        split: str = "",
        max_turns: int = MAX_TURNS,
        **unknown: Any,
    ) -> Seen:
        """Start the named task, or else one of the split's: number `seed`, counting round, or any if there is none."""
        self._environment = None
        if unknown:
            raise InputError(f"reset has no argument {', '.join(unknown)}.", "Use task, split, seed or max_turns.")
        if not task:
            names = list(self._episodes.tasks(split))
            task = random.choice(names) if seed is None else names[seed % len(names)]
        environment = self._episodes.environment(task, self._customer, max_turns)
        messages = environment.reset(seed or 0)
        self._environment = environment
        self._state = env_server.State(episode_id=episode_id or uuid.uuid4().hex, task=task)
        return Seen(task=task, messages=messages, tools=environment.tools)

    def step(self, action: AgentMessage, timeout_s: float | None = None, **_: Any) -> Seen:
        """Take the agent's message. A lost episode ends with no reward at all."""
        if self._environment is None:
            raise GoldsmithError("No conversation is under way. Call reset first, over the same WebSocket.")
        transition = self._environment.step({"content": action.content, "tool_calls": action.tool_calls})
        self._state.step_count += 1
        seen = Seen(task=self._state.task, messages=transition.messages, reward=transition.reward, done=transition.done)
        if result := transition.result:
            seen.sure, seen.masked, seen.grade = result.sure, result.masked, reward_details(result)
            if result.lost:
                seen.reward = None
        return seen

    @property
    def state(self) -> Any:
        """Return the episode's id, its task and the number of steps so far."""
        return self._state

    def get_metadata(self) -> Any:
        """Return the pack's name, version and card."""
        pack = self._episodes.pack
        return EnvironmentMetadata(
            name=pack.manifest.name,
            version=pack.manifest.version,
            description=pack.manifest.options.description or f"The tasks of {pack.title}.",
            readme_content=pack.card,
        )


def create_app(pack_file: Path) -> Any:
    """Return the server of a pack. Whoever starts it names the customer's model: a client can't spend its keys."""
    customer = None
    if model := os.environ.get("GOLDSMITH_CUSTOMER_MODEL"):
        customer = model_named(model)
    episodes = episodes_of(pack_file)
    sessions = partial(PackEnvironment, episodes, customer)
    name = episodes.pack.manifest.name
    return env_server.create_app(sessions, AgentMessage, Seen, env_name=name, max_concurrent_envs=MAX_SESSIONS)


def serve(app: Any) -> None:
    """Run a server at the address on the command line."""
    parser = argparse.ArgumentParser(description="Serve a Goldsmith pack as an OpenEnv environment.")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8000)
    address = parser.parse_args()
    uvicorn.run(app, host=address.host, port=address.port)
