"""Batch files in OpenAI's format: requests to hand to a provider, and the results that come back.

Both are JSON Lines. A request carries a `custom_id`, and its result carries the same one, in any order.
"""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from basics.errors import InputError
from basics.json_text import parse_json
from basics.own_files import require_own_lines
from basics.text_files import Source, read_lines, replacing
from basics.values import Json, at_path
from task_format.detection import MAX_JSON_LINES_BYTES
from trials.chat import Message, Reply

_URL = "/v1/chat/completions"
_KEYS_OF_A_REQUEST = {"custom_id", "url", "body"}
_OK = 200
_CUT_OFF = {"length": "The reply was cut off.", "content_filter": "The provider filtered the reply."}
_OUTERMOST_OBJECT = re.compile(r"\{.*\}", re.DOTALL)


@dataclass(frozen=True)
class BatchRequest:
    """A batch request is one conversation for a model to answer with a JSON object."""

    id: str
    messages: Sequence[Message]


@dataclass(frozen=True)
class BatchReply:
    """A batch reply is the text that a model wrote for one request."""

    text: str
    model: str
    place: str
    """Where it stands in the file, for messages."""


@dataclass
class BatchResults:
    """The results of a batch are its replies by request id, and an error for each line that holds none."""

    replies: dict[str, BatchReply] = field(default_factory=dict)
    errors: list[InputError] = field(default_factory=list)


def write_requests(file: Path, requests: Iterable[BatchRequest], model: str) -> int:
    """Write the requests whole or not at all, and return how many there are. An id is written only once.

    `model` may be a name as litellm knows it. Raises `InputError` if the file exists and holds anything else.
    """
    require_own_lines(file, _KEYS_OF_A_REQUEST, "batch requests")
    written: set[str] = set()
    with replacing(file) as stream:
        for request in requests:
            if request.id in written:
                continue
            written.add(request.id)
            body = {
                "model": model.removeprefix("openai/"),
                "messages": list(request.messages),
                "response_format": {"type": "json_object"},
            }
            line = {"custom_id": request.id, "method": "POST", "url": _URL, "body": body}
            stream.write(f"{json.dumps(line, ensure_ascii=False)}\n".encode(errors="replace"))
    return len(written)


def read_batch_results(source: Source, name: str) -> BatchResults:
    """Read a batch's results. One bad line never hides the others.

    Raises `InputError` if the file can't be read, or holds requests.
    """
    results = BatchResults()
    for number, line in read_lines(source, name, MAX_JSON_LINES_BYTES):
        if isinstance(line, InputError):
            results.errors.append(line)
            continue
        try:
            value = parse_json(line.rstrip("\n"), name, number)
        except InputError as error:
            results.errors.append(error)
            continue
        if _is_request(value):
            raise InputError("This file holds a batch's requests.", "Name the file of its results.", name)
        try:
            reply = _reply_in(value, name, f"line {number}")
        except InputError as error:
            results.errors.append(error)
            continue
        if (earlier := results.replies.get(value["custom_id"])) and earlier.text != reply.text:
            problem = f"Request {value['custom_id']} has another reply on {earlier.place}, and only this one was used."
            results.errors.append(InputError(problem, "Keep one reply for each request.", name, reply.place))
        results.replies[value["custom_id"]] = reply
    if not results.replies and not results.errors:
        raise InputError("The file is empty.", "Name the file of the batch's results.", name)
    return results


def object_in(text: str) -> dict[str, Json] | None:
    """Return the JSON object in a model's reply, which may have words or a code fence around it, or else None."""
    match = _OUTERMOST_OBJECT.search(text)
    if match is None:
        return None
    try:
        return dict(parse_json(match[0]))
    except InputError:
        return None


def _reply_in(value: Json, name: str, place: str) -> BatchReply:
    if not isinstance(value, dict) or not isinstance(value.get("custom_id"), str):
        fix = "Each line needs the custom_id of its request, and a response."
        raise InputError("This is not a result of a batch.", fix, name, place)
    message = _first(value, "response.body.choices.0.message")
    status = _first(value, "response.status_code") or _OK
    problem = _first(value, "error.message") or _first(value, "response.body.error.message")
    problem = problem or _CUT_OFF.get(str(_first(value, "response.body.choices.0.finish_reason")))
    if not problem and status != _OK:
        problem = f"The provider answered with status {status}."
    if not problem and not (isinstance(message, dict) and isinstance(message.get("content"), str)):
        problem = "It holds no reply."
    if problem:
        raise InputError(f"Request {value['custom_id']} failed. {problem}", "Send it in a new batch.", name, place)
    return BatchReply(Reply.of(message["content"]).text, str(_first(value, "response.body.model") or ""), place)


def _first(value: Json, path: str) -> Json:
    return next(iter(at_path(value, path)), None)


def _is_request(value: Json) -> bool:
    return isinstance(value, dict) and value.keys() >= _KEYS_OF_A_REQUEST
