"""The sentences of a prompt that nothing in the task accounts for. A forgotten request hides in one of these."""

from collections.abc import Iterator

from authoring.edits import pins_on
from basics.english.prose import Prose
from basics.values import leaves
from task_format import Task
from validation.reports import Report
from validation.subject import Subject


def unaccounted_sentences(subject: Subject, report: Report) -> dict[str, list[tuple[int, int]]]:
    """Return where such sentences start and end in each part of the prompt, once that is stripped of outer spaces.

    A sentence is accounted for if a request, a pin, a fact or a must-say quotes from it, or if words of it settle a
    value of a step. In what the customer knows, it is enough to give a value of a step or of their own record.
    """
    task = subject.task
    parts = {name: Prose(text.strip()) for name, text in task.prompt if text.strip()}
    accounted: dict[str, set[int]] = {name: set() for name in parts}
    for quote in _quotes(task, report):
        # Words that come up in several sentences can't vouch for any one of them.
        places = [(name, span) for name, prose in parts.items() for span in prose.find(quote)]
        if len({(name, parts[name].tokens[span.start].sentence) for name, span in places}) == 1:
            name, span = places[0]
            accounted[name].update(span)
    if "known" in parts:
        customer = subject.replay.start.record(subject.domain.settings.customers, subject.customer or "")
        for _, value in leaves([customer, *(step.arguments for step in task.golden)]):
            for span in parts["known"].find(value):
                accounted["known"].update(span)
    unaccounted = {}
    for name, prose in parts.items():
        sentences = [sentence for sentence in prose.sentences if accounted[name].isdisjoint(sentence)]
        unaccounted[name] = [(prose.tokens[one.start].start, prose.tokens[one.stop - 1].end) for one in sentences]
    return unaccounted


def _quotes(task: Task, report: Report) -> Iterator[str]:
    for entries in (task.asks, report.proposed_asks, task.facts, task.must_say, task.must_not_say):
        yield from (entry.quote for entry in entries)
    for step in task.steps:
        for argument in step.pins:
            yield from (pin.quote for pin in pins_on(step, argument))
    for decision in report.decisions:
        if decision.status not in ("open", "contradicted"):
            yield from decision.quotes
