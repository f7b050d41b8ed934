"""Asking a model to read one task."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from basics.errors import GoldsmithError, InputError
from domains.kit import Call, Domain, State
from task_format import Task
from trials.budget import Budget, TrialEnded
from trials.chat import Message, ToolRequest, function, result_text, tool_result, user
from trials.models import Model, scrubbed
from trials.reading.messages import case_messages, rivals_message
from trials.reading.replies import picks_in_reply, reading_in_reply
from trials.results import Usage
from trials.settings import ModelSettings
from validation.readings import Reading, stamped
from validation.readings.cases import blind_case
from validation.readings.rivals import rivals_of
from validation.replay import NO_SIBLINGS, Siblings
from validation.subject import Subject

T = TypeVar("T")

MOST_LOOKUP_ROUNDS = 10
_TRIES = 3
"""A reply that can't be understood is asked for again, up to this many replies in all."""
_LONGEST_RESULT = 20_000


@dataclass(frozen=True)
class ReadResult:
    """A read result is a model's reading of one task, or the reason that there is none, and what it cost."""

    reading: Reading | None
    usage: Usage
    problem: str = ""
    """Why there is no reading or, beside one, why its rivals went unjudged."""
    ended: str = "finished"
    """Otherwise `unusable_reply`, `crash`, or a key of `trials.results.LOST` such as `spending_cap`."""


def reader_name(model: str) -> str:
    """Return the name under which a model's readings are kept."""
    return f"model:{model}"


def read_task(
    task: Task,
    domain: Domain,
    siblings: Siblings = NO_SIBLINGS,
    *,
    model: ModelSettings,
    budget: Budget | None = None,
    lookups: bool = True,
) -> ReadResult:
    """Have a model solve a task blind, and then judge the rivals of its own answer. This never raises.

    With `lookups`, the model may use the agent's look-up tools on the task's start state.
    """
    reader = Model(model, budget=budget)
    try:
        case = blind_case(task, domain, siblings)
        talk = _Talk(reader, domain, case.start, case_messages(case, domain), lookups)
        reading = talk.answer(lambda text: reading_in_reply(text, task.id, reader_name(model.name)))
        reading, problem = _with_picks(talk, Subject(task, domain, siblings), reading)
        return ReadResult(stamped(reading, task, domain, siblings), reader.usage, problem)
    except TrialEnded as error:
        return ReadResult(None, reader.usage, error.detail, error.ended)
    except _UnusableReply as error:
        return ReadResult(None, reader.usage, f"The model's reply could not be used. {error}", "unusable_reply")
    except Exception as error:
        problem = str(error) if isinstance(error, GoldsmithError) else f"{type(error).__name__}: {error}"
        return ReadResult(None, reader.usage, scrubbed(problem), "crash")


def _with_picks(talk: "_Talk", subject: Subject, reading: Reading) -> tuple[Reading, str]:
    """Guard against a lucky guess. A reading with a doubt needs no guard, since it vouches for nothing."""
    rivals = [] if reading.doubt else rivals_of(subject, reading)
    if not rivals:
        return reading, ""
    random.Random(subject.task.prompt.text).shuffle(rivals)
    talk.messages.append(rivals_message([rival.label for rival in rivals]))
    try:
        picks = talk.answer(lambda text: picks_in_reply(text, rivals))
    except _UnusableReply as error:
        return reading, f"The model did not judge the rivals of its answer, so it may have guessed. {error}"
    return reading.model_copy(update={"rivals": picks}), ""


class _UnusableReply(GoldsmithError):
    pass


class _Talk:
    """A talk is one conversation with a reader, whose look-ups it answers."""

    def __init__(self, model: Model, domain: Domain, start: State, messages: list[Message], lookups: bool) -> None:
        self.model, self.domain, self.start, self.messages = model, domain, start, messages
        self.tools = {tool.name: tool for tool in domain.tools_of("agent") if lookups and tool.kind == "read"}
        self.rounds = 0

    def answer(self, understand: Callable[[str], T]) -> T:
        """Return what `understand` makes of the model's next answer, telling the model what is wrong with a bad one."""
        problem = ""
        for _ in range(_TRIES):
            if problem:
                self.messages.append(user(f"{problem} Answer again, with only the JSON object that was asked for."))
            try:
                return understand(self._next_text())
            except InputError as error:
                problem = error.problem
        raise _UnusableReply(problem)

    def _next_text(self) -> str:
        offered = [function(tool.name, tool.description, tool.schema) for tool in self.tools.values()]
        while True:
            reply = self.model.reply(self.messages, offered)
            if not reply.empty:
                self.messages.append(reply.message)
            if not reply.requests:
                return reply.text
            self.messages += [tool_result(request.id, self._result_of(request)) for request in reply.requests]
            self.rounds += 1
            if self.rounds > MOST_LOOKUP_ROUNDS:
                raise InputError("There is no time for more look-ups.")

    def _result_of(self, request: ToolRequest) -> str:
        if request.tool not in self.tools:
            return "Error: you can only look things up. Put the calls that change something in your answer."
        if request.unreadable:
            return f"Error: the arguments can't be read, since {request.unreadable}."
        text = result_text(self.domain.apply(self.start, Call(request.tool, request.arguments)))
        if len(text) > _LONGEST_RESULT:
            return f"{text[:_LONGEST_RESULT]} (The rest is left out. Ask for less.)"
        return text
