"""The scripted right agent, built from a task and what its domain declares."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from basics.values import Json, at_path, leaves
from domains.kit import Call, Ref, State, Tool, Turn
from domains.kit.conduct_rules import identifies
from domains.kit.speech import speech_of
from domains.kit.state import Key
from validation.grading.expectations import Evidence
from validation.grading.grader import Grader
from validation.subject import PlayedStep


@dataclass(frozen=True)
class Beat:
    """A part of the right agent's conversation. A wrong agent leaves one out, or puts another in."""

    role: Literal["open", "verify", "read", "confirm", "write", "answer", "must_say", "handoff", "close"]
    turns: tuple[Turn, ...]
    step: PlayedStep | None = None


def agent(text: str) -> Turn:
    return Turn("agent", text)


def customer(text: str) -> Turn:
    return Turn("customer", text)


def calling(call: Call) -> Turn:
    return Turn(call.actor, calls=(call,))


def confirming(grader: Grader, call: Call) -> tuple[Turn, ...]:
    lines = speech_of(grader.domain).lines
    deed = f"{call.tool.replace('_', ' ')} ({_listed(dict(call.arguments))})"
    return agent(lines.propose.format(deed)), customer(lines.yes)


def right_beats(grader: Grader) -> list[Beat]:
    """It verifies, follows the golden path with a yes before each write, and gives its answers before any handoff."""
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
            beats += [Beat("confirm", confirming(grader, call), played)] if call.actor == "agent" else []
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
    calls = [
        Call(way.tool, {name: next(iter(at_path(record, path)), None) for name, path in way.needs.items()})
        for way in (domain.settings.identity if record else ())
    ]
    known = [call for call in calls if all(map(subject.prompt.find, call.arguments.values()))]
    # A caller who lacks the details is left unverified where the task allows it.
    needed = writes or subject.task.must_say or any(evidence.records for evidence in grader.expected.evidence)
    for call in [*known, *(calls if needed else ())]:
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
        call, result = next(_look_ups(grader, evidence), (None, None))
        if call:
            yield Beat("read", (calling(call),))
        if evidence.needs_no or not (call or grader.task.must_say):
            yield Beat("answer", (agent(lines.no),))
        elif not grader.task.must_say:
            yield Beat("answer", (agent(lines.tell.format(_listed(result, most=12))),))
    for entry in grader.task.must_say:
        yield Beat("must_say", (agent(lines.tell.format(entry.value)),))


def _look_ups(grader: Grader, evidence: Evidence) -> Iterator[tuple[Call, Json]]:
    """Calls that show one of the records, each with its result: the golden path's own, or any that fits."""
    subject, state = grader.subject, grader.subject.replay.end
    reads = [tool for tool in grader.domain.tools.values() if tool.kind == "read"]
    known = dict(evidence.ask.attempt.arguments) if evidence.ask and evidence.ask.attempt else {}
    for played in subject.steps:
        outcome = played.outcome
        if played.kind == "read" and not outcome.read.isdisjoint(evidence.records) and grader.expected.shows(outcome):
            yield outcome.call, outcome.result
    for key in evidence.records:
        for tool in reads:
            if call := _filled(tool, key, state, known, grader):
                outcome = grader.apply(state, call)
                if outcome.ok and key in outcome.read and grader.expected.shows(outcome):
                    yield call, outcome.result


def _filled(tool: Tool, key: Key, state: State, known: dict[str, Json], grader: Grader) -> Call | None:
    """A call with arguments taken from the record, the customer and the refused attempt; None if one is lacking."""
    values = {**known, **(state.record(*key) or {})}
    ids = {grader.domain.settings.customers: grader.subject.customer, key[0]: key[1]}
    arguments = {}
    for name in tool.annotated_schema["required"]:
        ref = Ref(tool.annotated_schema["properties"][name].get("x-ref", ""))
        arguments[name] = (ids.get(ref.table) if ref.path and not ref.inside else None) or values.get(name)
    return None if None in arguments.values() else Call(tool.name, arguments, tool.actor)


def _listed(value: Json, most: int = 4) -> str:
    return ", ".join(str(part) for _, (_, part) in zip(range(most), leaves(value), strict=False))
