"""What an exported `task.py` runs. The only module that imports Inspect."""

import atexit
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import cast

from anyio import from_thread, to_thread
from inspect_ai import Epochs, Task
from inspect_ai.dataset import MemoryDataset, Sample, json_dataset
from inspect_ai.model import (
    ChatMessage,
    ChatMessageAssistant,
    ChatMessageSystem,
    ChatMessageTool,
    ChatMessageUser,
    get_model,
)
from inspect_ai.scorer import CORRECT, INCORRECT, Score, Scorer, Target, accuracy, mean_score, pass_k, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import ToolCall, ToolInfo, ToolParams
from pydantic import TypeAdapter

from basics.errors import GoldsmithError, InputError
from basics.values import Json
from domains.kit import Episode
from packs.formats.scripted_players import ScriptedPlayers
from packs.pack import read_pack
from packs.packed_domains import opened
from trials.agents import whole_policy_prompt
from trials.chat import Message, Reply, system, tools_of
from trials.dialogue import Dialogue
from trials.models import Model
from validation.grading import RIGHT, Grader, scripted_agents
from validation.subject import Subject

_SCRIPTS = {"golden": RIGHT, "silent": "does nothing"}
_PATIENCE = 10
_EPISODE = TypeAdapter(Episode)
SubjectOf = Callable[[TaskState], Subject]


def inspect_task(
    folder: Path, *, split: str = "", k: int = 1, agent: str = "model", customer: str = "model", max_turns: int = 60
) -> Task:
    """The Inspect task of an exported folder. Runs the domain code of the pack in it."""
    pack = read_pack(folder / "pack.zip")
    for name, value, allowed in (
        ("agent", agent, ["model", *_SCRIPTS, "wrong"]),
        ("customer", customer, ["model", "scripted"]),
        ("split", split, ["", *sorted(set(pack.splits.values()))]),
    ):
        if value not in allowed:
            raise InputError(f"There is no {name} “{value}”.", f"Use one of {', '.join(filter(None, allowed))}.")
    stack = ExitStack()
    atexit.register(stack.close)
    domains = stack.enter_context(opened(pack, trust=True)).all()

    def subject_of(state: TaskState) -> Subject:
        siblings = pack.siblings(state.metadata["domain"])
        return Subject(siblings[state.metadata["task"]], domains[state.metadata["domain"]], siblings)

    def scripted(sample: Sample) -> Iterator[Sample]:
        """The sample once for each scripted agent that is to play it."""
        about = sample.metadata or {}
        siblings = pack.siblings(about["domain"])
        if agent in _SCRIPTS:
            yield sample.model_copy(update={"metadata": {**about, "agent": _SCRIPTS[agent]}})
            return
        for name in scripted_agents(siblings[about["task"]], domains[about["domain"]], siblings):
            if name != RIGHT:
                yield sample.model_copy(update={"id": f"{sample.id}: {name}", "metadata": {**about, "agent": name}})

    samples = [s for s in json_dataset(str(folder / "samples.jsonl")) if split in ("", (s.metadata or {})["split"])]
    if agent != "model":
        samples = [played for sample in samples for played in scripted(sample)]
    return Task(
        dataset=MemoryDataset(samples, name=pack.title),
        solver=conversation(subject_of, customer, max_turns),
        scorer=goldsmith_grade(subject_of),
        epochs=Epochs(k, [mean_score(), pass_k(k)]) if k > 1 else None,
        version=pack.manifest.version,
        metadata={"pack": pack.title, "digest": pack.digest},
    )


@solver
def conversation(subject_of: SubjectOf, customer: str, max_turns: int) -> Solver:
    def play(state: TaskState) -> None:
        subject = subject_of(state)
        speaker, caller = _Side(_asking(None)), _Side(_asking("customer")) if customer == "model" else None
        if script := state.metadata.get("agent"):
            episode = scripted_agents(subject.task, subject.domain, subject.siblings)[script]
            players = ScriptedPlayers(episode)
            speaker, caller = _Side(lambda *_: players.reply("agent")), _Side(lambda *_: players.reply("customer"))
        dialogue = Dialogue(subject, cast(Model | None, caller), max_turns, _PATIENCE, gated=False)
        opening, tools = system(whole_policy_prompt(subject.domain.policy.text)), tools_of(subject.domain, "agent")
        try:
            dialogue.open()
            while not dialogue.ended:
                dialogue.step(speaker.reply([opening, *dialogue.messages], tools))
        finally:
            # One of Inspect's own limits may end the conversation; it is then graded as cut short.
            episode = dialogue.conversation.episode(state.epoch - 1, dialogue.ended or "turn_limit")
            state.store.set("episode", _EPISODE.dump_python(episode, mode="json"))
            state.messages = list(_messages([opening, *dialogue.messages]))
        if dialogue.ended == "customer_silent":
            raise GoldsmithError(f"The customer's model failed, so the agent gets no score. {dialogue.detail}")

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        await to_thread.run_sync(play, state)
        return state

    return solve


@scorer(metrics=[accuracy(), stderr()])
def goldsmith_grade(subject_of: SubjectOf) -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        if "episode" not in state.store:
            raise GoldsmithError("No conversation was recorded: this task needs its own solver.")
        grade = Grader(subject_of(state)).grade(_EPISODE.validate_python(state.store.get("episode")))
        return Score(
            value=CORRECT if grade.passed else INCORRECT,
            explanation="\n".join(finding.message for finding in grade.findings),
            metadata={"state": grade.state, "resolution": grade.resolution, "policy": grade.policy},
        )

    return score


class _Side:
    """All that a `Dialogue` needs of a model."""

    def __init__(self, reply: Callable[[Sequence[Message], Sequence[Json]], Reply]) -> None:
        self.reply = reply


def _asking(role: str | None) -> Callable[[Sequence[Message], Sequence[Json]], Reply]:
    async def ask(messages: Sequence[Message], tools: Sequence[Json]) -> Reply:
        functions = (tool["function"] for tool in tools)
        described = [
            ToolInfo(name=f["name"], description=f["description"], parameters=ToolParams(**f["parameters"]))
            for f in functions
        ]
        message = (await get_model(role=role).generate(list(_messages(messages)), described)).message
        calls = [
            # Inspect empties arguments that it can't parse; as text, they are refused for what they are.
            {"id": call.id, "name": call.function, "arguments": call.parse_error or call.arguments}
            for call in message.tool_calls or ()
        ]
        return Reply.of({"content": message.text, "tool_calls": calls})

    return lambda messages, tools: from_thread.run(ask, messages, tools)


def _messages(messages: Sequence[Message]) -> Iterator[ChatMessage]:
    tools: dict[str, str] = {}
    for message in messages:
        text = message["content"] or ""
        if message["role"] == "assistant":
            calls = [ToolCall(r.id, r.tool, r.arguments) for r in Reply.of(message).requests]
            tools |= {call.id: call.function for call in calls}
            yield ChatMessageAssistant(content=text, tool_calls=calls or None)
        elif message["role"] == "tool":
            yield ChatMessageTool(content=text, tool_call_id=(id := message["tool_call_id"]), function=tools[id])
        else:
            yield ChatMessageSystem(content=text) if message["role"] == "system" else ChatMessageUser(content=text)
