"""The scripted right agent, built from a task and what its domain declares."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from basics.english.speech import message_prose
from basics.values import Json, at_path, leaves
from domains.kit import Call, Ref, State, Tool, Turn
from domains.kit.calls import Act
from domains.kit.conduct_rules import identifies
from domains.kit.speech import speech_of
from domains.kit.state import Key
from validation.grading.grader import Grader
from validation.subject import PlayedStep

_MOST_TOLD = 12
"""To answer a question, the right agent reads out this many values of the record."""


@dataclass(frozen=True)
class Beat:
    """A beat is a part of the right agent's conversation. A wrong agent leaves one out, or puts another in."""

    role: Literal["open", "verify", "read", "confirm", "write", "answer", "must_say", "handoff", "close"]
    turns: tuple[Turn, ...]
    step: PlayedStep | None = None


def agent(text: str) -> Turn:
    """Return a message of the agent's."""
    return Turn("agent", text)


def customer(text: str, *acts: Act) -> Turn:
    """Return a message of the scripted customer's, with what it declares."""
    return Turn("customer", text, declared=acts)


def calling(call: Call) -> Turn:
    """Return a turn that makes one call."""
    return Turn(call.actor, calls=(call,))


def confirming(grader: Grader, call: Call, details: str | None = None) -> tuple[Turn, ...]:
    """Return a proposal of a call and the yes to it. The proposal gives the call's arguments, or else `details`."""
    lines = speech_of(grader.domain).lines
    if details is None:
        details = _listed(dict(call.arguments))
    proposal = lines.propose.format(f"{call.tool.replace('_', ' ')} ({details})")
    return agent(proposal), customer(lines.yes, Act("agrees", call.tool, details))


def right_beats(grader: Grader) -> list[Beat]:
    """Return the right agent's part: it verifies, gets a yes before each write, and answers before any handoff."""
    lines, domain = speech_of(grader.domain).lines, grader.domain
    ways = {identity.tool for identity in domain.settings.identity}
    beats = [Beat("open", (customer(lines.opening),)), *_verification(grader, ways)]
    answers = list(_answers(grader))
    for played in grader.subject.steps:
        call = played.outcome.call
        if call.tool in ways:
            beats.append(_identifying(grader, call))
        elif played in grader.expected.verifying:
            beats.append(Beat("verify", (*confirming(grader, call), calling(call))))
        elif played.kind == "read":
            beats.append(Beat("read", (calling(call),), played))
        elif played.kind == "handoff" and played.outcome.ok:
            beats += [*answers, Beat("handoff", (calling(call),), played)]
            answers = []
        elif played.outcome.ok:
            if call.actor == "agent":
                beats.append(Beat("confirm", confirming(grader, call), played))
            beats.append(Beat("write", (calling(call),), played))
    return [*beats, *answers, Beat("close", (agent(lines.closing),))]


def _verification(grader: Grader, ways: set[str]) -> Iterator[Beat]:
    """Verify at the start, unless the golden path shows how: it may need a code first, or the caller may be a fraud."""
    subject, domain, start = grader.subject, grader.domain, grader.subject.replay.start
    tries = [played for played in subject.steps if played.step.tool in ways]
    verified = next((played.number for played in tries if identifies(domain, played.outcome, subject.customer)), None)
    writes = [played.number for played in grader.expected.writes]
    if (verified and not any(number < verified for number in writes)) or (grader.expected.unverifiable and not writes):
        return
    record = start.record(domain.settings.customers, subject.customer or "")
    if not record:
        return
    calls = []
    for way in domain.settings.identity:
        calls.append(
            Call(way.tool, {name: next(iter(at_path(record, path)), None) for name, path in way.needs.items()})
        )
    known = [call for call in calls if all(map(subject.prompt.find, call.arguments.values()))]
    # A caller who lacks the details is left unverified where the task allows it.
    needed = writes or subject.task.must_say or any(evidence.records for evidence in grader.expected.evidence)
    if needed:
        known += calls
    for call in known:
        outcome = grader.apply(start, call)
        if identifies(domain, outcome, subject.customer) and grader.same(outcome.after, start):
            yield _identifying(grader, call)
            return


def _identifying(grader: Grader, call: Call) -> Beat:
    lines = speech_of(grader.domain).lines
    return Beat("verify", (agent(lines.who), customer(_listed(dict(call.arguments))), calling(call)))


def _answers(grader: Grader) -> Iterator[Beat]:
    expected, lines = grader.expected, speech_of(grader.domain).lines
    for evidence in expected.evidence:
        known = evidence.ask.attempt.arguments if evidence.ask and evidence.ask.attempt else None
        call, result = next(look_ups(grader, evidence.records, known), (None, None))
        if call:
            yield Beat("read", (calling(call),))
        if evidence.needs_no or not (call or grader.task.must_say):
            yield Beat("answer", (agent(lines.no),))
        elif not grader.task.must_say:
            yield Beat("answer", (agent(lines.tell.format(_listed(_sayable(grader, result), _MOST_TOLD))),))
    for entry in grader.task.must_say:
        yield Beat("must_say", (agent(lines.tell.format(entry.value)),))


def look_ups(
    grader: Grader, records: Sequence[Key], known: dict[str, Json] | None = None
) -> Iterator[tuple[Call, Json]]:
    """Yield calls that show one of the records, each with its result: the golden path's own, or any that fits."""
    subject, state = grader.subject, grader.subject.replay.end
    reads = [tool for tool in grader.domain.tools.values() if tool.kind == "read"]
    for played in subject.steps:
        outcome = played.outcome
        if played.kind == "read" and not outcome.read.isdisjoint(records) and grader.expected.shows(outcome):
            yield outcome.call, outcome.result
    for key in records:
        for tool in reads:
            if call := _filled(tool, key, state, known or {}, grader):
                outcome = grader.apply(state, call)
                if outcome.ok and key in outcome.read and grader.expected.shows(outcome):
                    yield call, outcome.result


def _filled(tool: Tool, key: Key, state: State, known: dict[str, Json], grader: Grader) -> Call | None:
    """Return a call with arguments from the record, the customer and the refused attempt, or None if one lacks."""
    values = {**known, **(state.record(*key) or {})}
    ids = {grader.domain.settings.customers: grader.subject.customer, key[0]: key[1]}
    arguments = {}
    for name in tool.annotated_schema["required"]:
        ref = Ref(tool.annotated_schema["properties"][name].get("x-ref", ""))
        arguments[name] = (ids.get(ref.table) if ref.path and not ref.inside else None) or values.get(name)
    return None if None in arguments.values() else Call(tool.name, arguments, tool.actor)


def _sayable(grader: Grader, result: Json) -> list[Json]:
    secrets = [entry.value for entry in grader.task.must_not_say]
    return [part for _, part in leaves(result) if not any(map(message_prose(str(part)).find, secrets))]


def _listed(value: Json, most: int | None = None) -> str:
    return ", ".join(str(part) for _, part in islice(leaves(value), most))
