"""What an exported `task.py` runs. The only module that imports Inspect."""

import atexit
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import cast

from anyio import CapacityLimiter, from_thread, to_thread
from inspect_ai import Epochs, Task
from inspect_ai.dataset import MemoryDataset, Sample, json_dataset
from inspect_ai.model import (
    ChatMessage,
    ChatMessageAssistant,
    ChatMessageSystem,
    ChatMessageTool,
    ChatMessageUser,
    ContentText,
    ModelOutput,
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
from trials.budget import TrialEnded
from trials.chat import Message, Reply, system, tools_of
from trials.dialogue import Dialogue
from trials.models import Model, scrubbed
from trials.providers.replies import check_ending
from trials.results import LOST
from validation.grading import RIGHT, Grader, scripted_agents
from validation.subject import Subject

_SCRIPTS = {"golden": RIGHT, "silent": "does nothing"}
_PATIENCE = 10
_AS_RECEIVED = "inspect_message"
# A lost conversation is a sample with an error and no score. The run fails once this share of them is lost.
_MOST_LOST = 0.5
_EPISODE = TypeAdapter(Episode)
SubjectOf = Callable[[TaskState], Subject]


def inspect_task(
    folder: Path, *, split: str = "", k: int = 1, agent: str = "model", customer: str = "model", max_turns: int = 60
) -> Task:
    """Return the Inspect task of an exported folder. This runs the domain code of the pack in it."""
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
        """Yield the sample once for each scripted agent that is to play it."""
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
        fail_on_error=_MOST_LOST,
        version=pack.manifest.version,
        metadata={"pack": pack.title, "digest": pack.digest},
    )


@solver
def conversation(subject_of: SubjectOf, customer: str, max_turns: int) -> Solver:
    """Return the solver that plays a sample as a conversation between the agent and the customer."""

    def play(state: TaskState) -> None:
        subject = subject_of(state)
        speaker = _Side(_asking(None))
        caller = _Side(_asking("customer")) if customer == "model" else None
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
        except TrialEnded as error:
            dialogue.end(error.ended, error.detail)
        finally:
            # One of Inspect's own limits may end the conversation; it is then graded as cut short.
            episode = dialogue.conversation.episode(state.epoch - 1, dialogue.ended or "turn_limit")
            state.store.set("episode", _EPISODE.dump_python(episode, mode="json"))
            state.messages = list(_messages([opening, *dialogue.messages]))
        if dialogue.ended in LOST:
            raise GoldsmithError(f"The agent gets no score, because {LOST[dialogue.ended]}. {dialogue.detail}")

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        # Inspect limits how many samples run at once. anyio's shared limiter would stop them at 40.
        await to_thread.run_sync(play, state, limiter=CapacityLimiter(1))
        return state

    return solve


@scorer(metrics=[accuracy(), stderr()])
def goldsmith_grade(subject_of: SubjectOf) -> Scorer:
    """Return the scorer that grades the recorded conversation as Goldsmith does."""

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
    """A side is all that a `Dialogue` needs of a model."""

    def __init__(self, reply: Callable[[Sequence[Message], Sequence[Json]], Reply]) -> None:
        self.reply = reply


def _asking(role: str | None) -> Callable[[Sequence[Message], Sequence[Json]], Reply]:
    """Return a function that asks one of Inspect's models for its reply, from the thread of a conversation."""

    async def ask(messages: Sequence[Message], tools: Sequence[Json]) -> Reply:
        functions = (tool["function"] for tool in tools)
        described = [
            ToolInfo(name=f["name"], description=f["description"], parameters=ToolParams(**f["parameters"]))
            for f in functions
        ]
        model = get_model(role=role)
        return _reply(model.name, await model.generate(list(_messages(messages)), described))

    return lambda messages, tools: from_thread.run(ask, messages, tools)


def _reply(name: str, output: ModelOutput) -> Reply:
    """Return the model's reply. Raise `TrialEnded` if it is unfinished: Inspect then puts an error in its text."""
    if output.error or output.empty:
        raise TrialEnded("provider_error", f"{name} gave no reply. {scrubbed(output.error or '')}".strip())
    check_ending(name, {output.stop_reason})
    message = output.message
    if any(isinstance(part, ContentText) and part.refusal for part in message.content):
        raise TrialEnded("provider_error", f"{name} refused to reply.")
    calls = [
        # Inspect empties arguments that it can't parse; as text, they are refused for what they are.
        {"id": call.id, "name": call.function, "arguments": call.parse_error or call.arguments}
        for call in message.tool_calls or ()
    ]
    reply = Reply.of({"content": message.text, "tool_calls": calls})
    # Inspect keeps reasoning and signatures in several parts of a message, so the whole of it goes back.
    return replace(reply, reasoning={_AS_RECEIVED: message.model_dump(mode="json")})


def _messages(messages: Sequence[Message]) -> Iterator[ChatMessage]:
    tool_of_call: dict[str, str] = {}
    for message in messages:
        text = message["content"] or ""
        if message["role"] == "assistant":
            assistant = _assistant_message(message)
            tool_of_call |= {call.id: call.function for call in assistant.tool_calls or ()}
            yield assistant
        elif message["role"] == "tool":
            id = message["tool_call_id"]
            yield ChatMessageTool(content=text, tool_call_id=id, function=tool_of_call[id])
        elif message["role"] == "system":
            yield ChatMessageSystem(content=text)
        else:
            yield ChatMessageUser(content=text)


def _assistant_message(message: Message) -> ChatMessageAssistant:
    requests = Reply.of(message).requests
    if _AS_RECEIVED not in message:
        calls = [ToolCall(request.id, request.tool, request.arguments) for request in requests]
        return ChatMessageAssistant(content=message["content"] or "", tool_calls=calls or None)
    received = ChatMessageAssistant.model_validate(message[_AS_RECEIVED])
    for call, request in zip(received.tool_calls or (), requests, strict=True):
        call.id = request.id  # A call that came with no id of its own was given one.
    return received
