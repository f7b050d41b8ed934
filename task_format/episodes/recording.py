"""An episode as a file holds it, and the chat messages that two of the formats share."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from basics.errors import InputError
from basics.json_text import parse_json
from basics.values import Json
from domains.kit import Actor, Call, Episode, Turn
from task_format.documents import Document
from task_format.model import Task

_SIGNAL = re.compile(r"###(?:STOP|TRANSFER|OUT-OF-SCOPE)###")


class Spent(NamedTuple):
    """This is what one side of a recorded conversation used, in tokens and dollars."""

    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None


@dataclass(frozen=True)
class Recording:
    """A recording is an episode, with whatever else its file holds about it."""

    episode: Episode
    file: str = ""
    place: str = ""
    domain: str | None = None
    task: Task | None = None
    task_error: InputError | None = None
    """Why the task that the file holds for it could not be read."""
    data_file: Path | None = None
    """The db.json beside a τ² or τ-bench file."""
    reward: float | None = None
    """As the harness that made the file scored it."""
    models: Mapping[Actor, str] = field(default_factory=dict)
    spent: Mapping[Actor, Spent] = field(default_factory=dict)
    warning: str = ""
    """This says why its grade may mean nothing, where the file gives cause for doubt."""


class Shape(BaseModel):
    """A shape is what we need of another program's JSON. The rest is ignored."""

    model_config = ConfigDict(coerce_numbers_to_str=True)


S = TypeVar("S", bound=Shape)


def shaped(shape: type[S], document: Document) -> S:
    """Return a document's value in a shape. Raises `InputError` at the first place that does not fit."""
    try:
        return shape.model_validate(document.value)
    except ValidationError as error:
        first = error.errors()[0]
        problem = f"{first['msg'].replace('Input', 'This').partition(' or instance of')[0]}."
        if first["type"] == "missing":
            problem = "This is missing."
        raise document.error(problem, "Correct it there.", first["loc"]) from None


class _Function(Shape):
    name: str
    arguments: Any = None


class _ToolCall(Shape):
    """τ² puts the name and arguments here; OpenAI's format puts them under `function`."""

    name: str = ""
    arguments: Any = None
    function: _Function | None = None


class _Usage(Shape):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class Message(Shape):
    """A message is one entry of a chat, as τ² and τ-bench record it."""

    role: Literal["system", "developer", "user", "assistant", "tool"]
    content: str | list[dict[str, Any]] | None = None
    tool_calls: list[_ToolCall] | None = None
    usage: _Usage | None = None

    @property
    def text(self) -> str:
        """Return its words, without the signals by which a simulated customer stops."""
        content = self.content or ""
        if isinstance(content, list):
            content = "\n".join(str(part.get("text") or "") for part in content)
        return _SIGNAL.sub("", content).strip()


def turns_of(messages: Iterable[Message]) -> tuple[Turn, ...]:
    """Return the turns of a chat. Tools' replies are left out, since a grade replays the calls."""
    turns = []
    for message in messages:
        if message.role in ("user", "assistant"):
            actor: Actor = "agent" if message.role == "assistant" else "customer"
            named = [call.function or call for call in message.tool_calls or ()]
            turns.append(Turn(actor, message.text, tuple(call_of(c.name, c.arguments, actor) for c in named)))
    return tuple(turns)


def call_of(tool: str, arguments: Json, actor: Actor) -> Call:
    """Return a recorded call. If its arguments can't be read, every tool refuses it, as happened at the time."""
    try:
        value = parse_json(arguments) if isinstance(arguments, str) and arguments.strip() else arguments or {}
    except InputError:
        value = None
    return Call(tool, value if isinstance(value, dict) else {"(unreadable)": arguments}, actor)


def spent_by(messages: Iterable[Message], role: str, cost: float | None) -> Spent:
    """Add up the tokens of one role's messages."""
    usages = [message.usage for message in messages if message.role == role and message.usage]
    return Spent(sum(u.prompt_tokens or 0 for u in usages), sum(u.completion_tokens or 0 for u in usages), cost)
