"""Chat messages in OpenAI's shape, which litellm, agents, the environment and training data all share."""

import json
import re
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NoReturn, TypeAlias

from pydantic import BaseModel

from basics.errors import GoldsmithError
from basics.values import Json, canonical, leaves
from domains.kit import Actor, Domain, Outcome

Message: TypeAlias = dict[str, Any]

MAX_DEPTH = 20
REASONING_FIELDS = (
    "reasoning_content",  # DeepSeek, Kimi, llama.cpp and Ollama
    "reasoning",  # vLLM and OpenRouter
    "reasoning_details",  # OpenRouter and MiniMax
    "thinking_blocks",  # Claude
    "reasoning_items",  # OpenAI
    "extra_content",  # Gemini, behind an address that speaks OpenAI's protocol
    "provider_specific_fields",  # Gemini's signatures and the order of OpenAI's items, as litellm keeps them
)
"""These fields of a message or a tool call hold a model's reasoning, which its provider wants back unchanged."""

_TAGGED_REASONING = re.compile(r"<(think|thinking|reasoning)>.*?(?:</\1>|\Z)", re.DOTALL)
_CLOSING_TAG = re.compile(r"</(?:think|thinking|reasoning)>")
_CALL_ID_LENGTH = 9  # Mistral accepts no other.
_QUOTED_LENGTH = 200


@dataclass(frozen=True)
class ToolRequest:
    """A tool request is a call that a model has asked for, and that has not run yet."""

    id: str
    tool: str
    arguments: dict[str, Json]
    unreadable: str = ""
    """This says why the arguments could not be read, if they could not."""
    reasoning: Mapping[str, Json] = field(default_factory=dict)
    """These are the provider's own fields on the call, such as Gemini's signature."""


@dataclass(frozen=True)
class Reply:
    """A reply is one message of a model. Its reasoning goes back to that model alone, and is never part of `text`."""

    text: str = ""
    requests: tuple[ToolRequest, ...] = ()
    reasoning: Mapping[str, Json] = field(default_factory=dict)
    """These are the provider's own fields on the message, which Goldsmith carries without reading them."""
    inline_reasoning: str = ""
    """This is the `<think>` block that the model wrote ahead of its text, with its tags."""

    @classmethod
    def of(cls, message: Mapping[str, Any] | BaseModel | str) -> "Reply":
        """Read text or an assistant message, and give each of its calls an id of its own."""
        if isinstance(message, str):
            message = {"content": message}
        elif isinstance(message, BaseModel):  # As the clients of litellm and OpenAI return it.
            message = message.model_dump()
        elif not isinstance(message, Mapping):
            raise GoldsmithError(f"An agent's message is text or an assistant message, not {type(message).__name__}.")
        content = message.get("content") or ""
        if isinstance(content, list):
            content = "".join(part.get("text", "") for part in content)
        content = content.encode(errors="replace").decode()  # Half a character could not be stored.
        requests = _requests(message.get("tool_calls") or ())
        return cls(_spoken(content), requests, reasoning_in(message), _inline_reasoning(content))

    @property
    def empty(self) -> bool:
        """A reply is empty when it holds no text and no call."""
        return not self.text and not self.requests

    @property
    def message(self) -> Message:
        """Return the reply as its model is to see it in later turns, with its reasoning.

        Unreadable arguments go back as `{}`, because providers refuse a history that holds broken JSON.
        """
        message = {"role": "assistant", "content": self.inline_reasoning + self.text or None, **self.reasoning}
        for request in self.requests:
            called = {"name": request.tool, "arguments": as_text(request.arguments)}
            call = {"id": request.id, "type": "function", "function": called, **request.reasoning}
            message.setdefault("tool_calls", []).append(call)
        return message


def reasoning_in(part: Mapping[str, Any]) -> dict[str, Json]:
    """Return the reasoning fields of a message or a call. Empty text counts, since DeepSeek demands even that back."""
    return {name: part[name] for name in REASONING_FIELDS if part.get(name) not in (None, [], {})}


def system(text: str) -> Message:
    """Return a system message."""
    return {"role": "system", "content": text}


def user(text: str) -> Message:
    """Return a message from whoever the model is talking to."""
    return {"role": "user", "content": text}


def tool_result(id: str, text: str) -> Message:
    """Return the message that answers the tool call with this id."""
    return {"role": "tool", "tool_call_id": id, "content": text}


def function(name: str, description: str, parameters: Json) -> Json:
    """Return the description of a tool, as a model is given it."""
    return {"type": "function", "function": {"name": name, "description": description, "parameters": parameters}}


def tools_of(domain: Domain, actor: Actor) -> list[Json]:
    """Return the descriptions of the tools that one side may call."""
    return [function(tool.name, tool.description, tool.schema) for tool in domain.tools_of(actor)]


def as_text(value: Json) -> str:
    """Return text as it is, and any other value as JSON."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def result_text(outcome: Outcome) -> str:
    """Return what a model is shown of a call's outcome."""
    return f"Error: {outcome.failure.message}" if outcome.failure else as_text(canonical(outcome.result))


def _spoken(content: str) -> str:
    # Where a chat template writes the opening tag itself, the reply holds only the closing one.
    return _CLOSING_TAG.split(_TAGGED_REASONING.sub("", content))[-1].strip()


def _inline_reasoning(content: str) -> str:
    thought, closing_tag, _ = content.lstrip().partition("</think>")
    thought = thought.removeprefix("<think>")
    if not closing_tag or "<think>" in thought:
        return ""
    return f"<think>{thought}</think>\n\n"


def _requests(calls: Sequence[Mapping[str, Any]]) -> tuple[ToolRequest, ...]:
    requests: dict[str, ToolRequest] = {}
    for call in calls:
        id = call.get("id")
        if not id or id in requests:
            id = uuid.uuid4().hex[:_CALL_ID_LENGTH]
        called = call.get("function", call)
        arguments, unreadable = _read_arguments(called.get("arguments"))
        requests[id] = ToolRequest(id, str(called.get("name") or "unnamed"), arguments, unreadable, reasoning_in(call))
    return tuple(requests.values())


def _read_arguments(arguments: object) -> tuple[dict[str, Json], str]:
    text = as_text(arguments).strip() if arguments is not None else ""
    too_deep = f"they are nested more than {MAX_DEPTH} deep"
    try:
        value = json.loads(text or "{}", parse_constant=_refuse)
        # Infinite numbers and half characters parse, but could not be stored.
        json.dumps(value, allow_nan=False, ensure_ascii=False).encode()
        if any(len(path) > MAX_DEPTH for path, _ in leaves(value)):
            return {}, too_deep
    except RecursionError:
        return {}, too_deep
    except ValueError as error:
        return {}, f"they are not valid JSON ({error}): {text[:_QUOTED_LENGTH]!r}"
    if not isinstance(value, dict):
        return {}, f"they must be a JSON object, not {text[:_QUOTED_LENGTH]!r}"
    return value, ""


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not a number")
