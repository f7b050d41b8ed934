"""Pins that a model proposes for the decisions that a task leaves unsettled."""

from collections.abc import Collection
from dataclasses import dataclass

from pydantic import BaseModel

from authoring.drafting.asking import ask, described
from authoring.edits import add_pin, edited
from authoring.pins import pinnables
from basics.errors import GoldsmithError
from basics.values import Json, canonical
from task_format import Pin, Task
from trials.chat import as_text
from trials.models import Model
from validation.checking import check_task
from validation.reports import Decision, Report
from validation.subject import Subject

_MOST_OPTIONS = 40
_HOW = """\
For each decision below, find the words of the prompt that single out the golden value, and say how. `quote` is those \
words, exactly. `where` is a condition on an option's facts, such as "power == 'battery' && price < 100". `lowest` or \
`highest` names a fact. A pin may use only what its quote says. Where the prompt does not settle a decision, leave it \
out."""


@dataclass(frozen=True)
class ProposedPin:
    """A proposed pin is a model's pin for one argument, with what the checks made of it."""

    step: str
    argument: str
    pin: Pin
    model: str
    problem: str = ""
    """Why the checks don't accept it. Empty if it settles its decision."""


class _Pinned(BaseModel):
    step: str
    argument: str
    pin: Pin


class _Pins(BaseModel):
    pins: tuple[_Pinned, ...]


def unsettled(report: Report) -> list[Decision]:
    """Return the decisions of a report that still wait for a pin."""
    return [decision for decision in report.decisions if decision.status in ("open", "proposed")]


def propose_pins(model: Model, subject: Subject) -> list[ProposedPin]:
    """Return a model's pins for the unsettled decisions. Each is checked by itself, on the task as it is."""
    task, domain = subject.task, subject.domain
    report = check_task(task, domain, subject.siblings)
    wanted = {(decision.step, decision.argument) for decision in unsettled(report)}
    decisions = _as_shown(subject, wanted)
    if not decisions:
        raise GoldsmithError("No decision of this task is waiting for a pin.")
    known = {finding.key for finding in report.findings}

    def problem(one: _Pinned) -> str:
        if (one.step, one.argument) not in wanted:
            return f"{one.argument} of {one.step} is not waiting for a pin."
        after = check_task(add_pin(task, one.step, one.argument, one.pin), domain, subject.siblings)
        new = [f.message for f in after.findings if f.severity in ("error", "question") and f.key not in known]
        pinned = any((d.step, d.argument, d.status) == (one.step, one.argument, "pinned") for d in after.decisions)
        if new:
            return new[0]
        return "" if pinned else "It does not single out the golden value."

    def objections(answer: _Pins) -> list[str]:
        return [f"{one.argument}: {fault}" for one in answer.pins if (fault := problem(one))]

    answer = ask(model, domain, f"{described(subject)}\n\n{_HOW}\n{as_text(decisions)}", _Pins, objections)
    last = {(one.step, one.argument): one for one in answer.pins}
    return [ProposedPin(one.step, one.argument, one.pin, model.settings.name, problem(one)) for one in last.values()]


def _as_shown(subject: Subject, wanted: Collection[tuple[str, str]]) -> list[Json]:
    """Return these decisions as the model is shown them, each with its options."""
    decisions = []
    for played in subject.writes:
        for target in pinnables(subject, played):
            if (played.step.id, target.key) not in wanted:
                continue
            options = []
            for option in target.options[:_MOST_OPTIONS]:
                options.append({"label": option.label, "facts": canonical(dict(option.facts))})
            decisions.append(
                {"step": played.step.id, "argument": target.key, "golden": target.label, "options": options}
            )
    return decisions


def with_pin(task: Task, proposed: ProposedPin) -> Task:
    """Return the task with a proposed pin. Its provenance then says that a model had a part in it."""
    credit = f"Pins were proposed by {proposed.model}."
    source = task.provenance.source if credit in task.provenance.source else f"{task.provenance.source} {credit}"
    task = add_pin(task, proposed.step, proposed.argument, proposed.pin)
    return edited(task, provenance=edited(task.provenance, source=source.strip()))
