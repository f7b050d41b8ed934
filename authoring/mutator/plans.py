"""Faults in which writes a golden path makes, and in what order."""

from collections.abc import Iterator
from itertools import combinations, islice

from authoring.mutator.arguments import alternatives
from authoring.mutator.original import MOST_TRIED, FaultyTask, Original, PathRun
from task_format import Step


def _in_words(step: Step) -> str:
    return step.tool.replace("_", " ")


def write_dropped(original: Original) -> Iterator[FaultyTask]:
    """Yield tasks whose golden path lacks a write that is needed."""
    for played in original.shuffled(original.subject.writes):
        position = played.number - 1
        run = original.run([*original.steps[:position], *original.steps[position + 1 :]], position)
        if run.ends_elsewhere:
            where = f"after step {position}" if position else "at the start"
            yield original.fault(run.steps, f"A write that is needed is missing {where}: {_in_words(played.step)}.")


def write_added(original: Original) -> Iterator[FaultyTask]:
    """Yield tasks whose golden path has a write that the policy allows but nobody asked for."""
    subject, domain = original.subject, original.domain
    at = _before_any_handoff(original)
    state, case = subject.replay.start, subject.case
    if at:
        previous = subject.steps[at - 1]
        state, case = previous.outcome.after, previous.case.after(previous.outcome)
    for tool in original.shuffled(t for t in domain.tools.values() if t.kind == "write" and t.actor == "agent"):
        steps = original.completed(Step(tool=tool.name), domain.choices[tool.name], state, case)
        for step in islice(steps, MOST_TRIED):
            if (run := _with_step(original, step)).is_rival:
                explanation = f"Step {at + 1} ({_in_words(step)}) makes a change that the customer does not ask for."
                yield original.fault(run.steps, explanation)


def _before_any_handoff(original: Original) -> int:
    return next((p.number - 1 for p in original.subject.steps if p.kind == "handoff"), len(original.steps))


def _with_step(original: Original, step: Step) -> PathRun:
    at = _before_any_handoff(original)
    return original.run([*original.steps[:at], step, *original.steps[at:]])


def clause_broken(original: Original) -> Iterator[FaultyTask]:
    """Yield tasks that break a clause: first by granting a refused request, then by a forbidden argument."""
    task = original.task
    for ask in original.shuffled(task.asks):
        if ask.outcome == "refused" and ask.attempt:
            run = _with_step(original, Step(**ask.attempt.model_dump(), ask=ask.id))
            if run.broken:
                fault = original.fault(run.steps, _breach(run, _before_any_handoff(original) + 1))
                done = ask.model_copy(update={"outcome": "done", "clause": None, "attempt": None})
                asks = tuple(done if other is ask else other for other in task.asks)
                yield FaultyTask(fault.task.model_copy(update={"asks": asks}), fault.explanation)
    for argument in original.arguments:
        for option in alternatives(original, argument):
            for run in original.runs_with(argument, option.value):
                if run.broken:
                    yield original.fault(run.steps, _breach(run, argument.played.number))


def _breach(run: PathRun, number: int) -> str:
    return f"With step {number}, the golden path breaks the clause {run.broken[0].clause}: {run.broken[0].reason}"


def order_swapped(original: Original) -> Iterator[FaultyTask]:
    """Yield tasks in which two writes have changed places, where their order matters."""
    for one, other in original.shuffled(combinations(original.subject.writes, 2)):
        steps = list(original.steps)
        steps[one.number - 1], steps[other.number - 1] = steps[other.number - 1], steps[one.number - 1]
        run, wrong = original.run(steps), f"Steps {one.number} and {other.number} are in the wrong order"
        if run.broken:
            yield original.fault(steps, f"{wrong}, which breaks the clause {run.broken[0].clause}.")
        elif run.failed:
            yield original.fault(steps, f"{wrong}, so a tool refuses: {run.failed}")
        elif run.ends_elsewhere:
            yield original.fault(steps, f"{wrong}, so the records end up otherwise than the customer asks.")
