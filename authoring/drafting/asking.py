"""Asking a model for an answer in a given shape, and sending back one that can't be used."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from authoring.sandbox import golden_path
from basics.errors import GoldsmithError, InputError
from basics.json_text import parse_json
from domains.kit import Call, Domain, State
from trials.chat import Message, ToolRequest, as_text, result_text, system, tool_result, tools_of, user
from trials.models import Model
from validation.subject import Subject

TRIES = 3
LOOK_UPS = 12
"""A model may answer this often with look-ups before they start to cost it tries."""
_MOST_FAULTS_TOLD = 10
_LONGEST_RESULT = 2000
A = TypeVar("A", bound=BaseModel)

_ROLE = """\
You help to write tasks for a benchmark of customer service agents. A task is a prompt for a simulated customer, \
written to them as "you", and a golden path: the tool calls of a perfect agent. The golden path must obey the policy \
below, and the prompt must leave exactly one right end state."""


def ask(
    model: Model,
    domain: Domain,
    question: str,
    shape: type[A],
    objections: Callable[[A], Sequence[str]] = lambda answer: (),
    state: State | None = None,
    role: str = _ROLE,
) -> A:
    """Return the model's first answer that meets no objection, or else its last readable one.

    An answer that can't be used goes back with what is wrong with it. With `state`, the model may look records up.
    """
    reads = [tool for tool in tools_of(domain, "agent") if domain.kind_of(tool["function"]["name"]) == "read"]
    form = f"Answer with one JSON object that fits this schema, and nothing else:\n{as_text(shape.model_json_schema())}"
    messages: list[Message] = [system(f"{role}\n\n{domain.policy.text}"), user(f"{question}\n\n{form}")]
    answer, tries, look_ups = None, TRIES, LOOK_UPS if state else 0
    while tries:
        reply = model.reply(messages, reads if state else ())
        messages.append(reply.message if not reply.empty else {"role": "assistant", "content": "…"})
        if reply.requests:
            readable = state if look_ups else None
            for request in reply.requests:
                messages.append(tool_result(request.id, _looked_up(domain, readable, request)))
            if look_ups:
                look_ups -= 1
            else:
                tries -= 1
            continue
        tries -= 1
        try:
            answer = shape.model_validate(parse_json(reply.text[reply.text.find("{") : reply.text.rfind("}") + 1]))
            if not (faults := objections(answer)):
                break
        except InputError as error:
            faults = [f"That is not one JSON object. {error.problem}"]
        except ValidationError as error:
            faults = [f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()]
        messages.append(
            user("\n- ".join(["Correct this, and give the whole answer again:", *faults[:_MOST_FAULTS_TOLD]]))
        )
    if answer is None:
        name = model.settings.name
        raise GoldsmithError(f"{name} gave no usable answer in {TRIES} tries. Try again, or try a stronger model.")
    return answer


def described(subject: Subject) -> str:
    """Return a task as a model is shown it: its prompt, and its golden path with what each step returns."""
    steps = [
        f"{number}. {tried.words}: {tried.call.tool} {as_text(dict(tried.call.arguments))}\n"
        f"   returns {result_text(tried.outcome)[:_LONGEST_RESULT]}"
        for number, tried in enumerate(golden_path(subject).tried, 1)
    ]
    refused = [f"Refused: “{ask.quote}” [{ask.clause}]" for ask in subject.task.asks if ask.outcome == "refused"]
    return "\n".join(["# The prompt", subject.task.prompt.text, "\n# The golden path", *steps, *refused])


def _looked_up(domain: Domain, state: State | None, request: ToolRequest) -> str:
    if state is None or domain.kind_of(request.tool) != "read":
        return "Error: That call is not open to you now. Give your answer."
    if request.unreadable:
        return f"Error: Its arguments could not be read: {request.unreadable}"
    return result_text(domain.apply(state, Call(request.tool, request.arguments)))
