"""Chat messages in OpenAI's shape, which litellm, agents, the environment and training data all share."""

import json
import re
import uuid
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NoReturn, TypeAlias

from pydantic import BaseModel

from basics.errors import GoldsmithError
from basics.values import Json, canonical, leaves
from domains.kit import Actor, Domain, Outcome

Message: TypeAlias = dict[str, Any]

MAX_DEPTH = 20
_REASONING = re.compile(r"<(think|thinking|reasoning)>.*?(?:</\1>|\Z)", re.DOTALL)


@dataclass(frozen=True)
class ToolRequest:
    id: str
    tool: str
    arguments: dict[str, Json]
    unreadable: str = ""
    """Why the arguments could not be read, if they could not."""


@dataclass(frozen=True)
class Reply:
    text: str = ""
    requests: tuple[ToolRequest, ...] = ()

    @classmethod
    def of(cls, message: Mapping[str, Any] | BaseModel | str) -> "Reply":
        """Reasoning is dropped, and each call is given an id of its own."""
        if isinstance(message, str):
            message = {"content": message}
        elif isinstance(message, BaseModel):  # As the clients of litellm and OpenAI return it.
            message = message.model_dump()
        elif not isinstance(message, Mapping):
            raise GoldsmithError(f"An agent's message is text or an assistant message, not {type(message).__name__}.")
        requests: dict[str, ToolRequest] = {}
        for call in message.get("tool_calls") or ():
            function = call.get("function", call)
            id = call["id"] if call.get("id") and call["id"] not in requests else uuid.uuid4().hex[:9]
            requests[id] = ToolRequest(id, str(function.get("name") or "unnamed"), *_read(function.get("arguments")))
        content = message.get("content") or ""
        if isinstance(content, list):
            content = "".join(part.get("text", "") for part in content)
        return cls(_REASONING.sub("", content).encode(errors="replace").decode().strip(), tuple(requests.values()))

    @property
    def empty(self) -> bool:
        return not self.text and not self.requests

    @property
    def message(self) -> Message:
        """Unreadable arguments go back as `{}`: providers refuse a history that holds broken JSON."""
        calls = [
            {"id": r.id, "type": "function", "function": {"name": r.tool, "arguments": as_text(r.arguments)}}
            for r in self.requests
        ]
        return {"role": "assistant", "content": self.text or None, **({"tool_calls": calls} if calls else {})}


def system(text: str) -> Message:
    return {"role": "system", "content": text}


def user(text: str) -> Message:
    return {"role": "user", "content": text}


def tool_result(id: str, text: str) -> Message:
    return {"role": "tool", "tool_call_id": id, "content": text}


def function(name: str, description: str, parameters: Json) -> Json:
    return {"type": "function", "function": {"name": name, "description": description, "parameters": parameters}}


def tools_of(domain: Domain, actor: Actor) -> list[Json]:
    tools = (tool for tool in domain.tools.values() if tool.actor == actor and tool.kind != "setup")
    return [function(tool.name, tool.description, tool.schema) for tool in tools]


def as_text(value: Json) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def result_text(outcome: Outcome) -> str:
    return f"Error: {outcome.failure.message}" if outcome.failure else as_text(canonical(outcome.result))


def _read(arguments: object) -> tuple[dict[str, Json], str]:
    text = as_text(arguments).strip() if arguments is not None else ""
    try:
        value = json.loads(text or "{}", parse_constant=_refuse)
        # Infinite numbers and half characters parse, but could not be stored.
        json.dumps(value, allow_nan=False, ensure_ascii=False).encode()
        if any(len(path) > MAX_DEPTH for path, _ in leaves(value)):
            raise RecursionError
    except RecursionError:
        return {}, f"they are nested more than {MAX_DEPTH} deep"
    except ValueError as error:
        return {}, f"they are not valid JSON ({error}): {text[:200]!r}"
    return (value, "") if isinstance(value, dict) else ({}, f"they must be a JSON object, not {text[:200]!r}")


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not a number")
