"""A finding as the workbench shows it: which entry of the task it is about, in the author's words."""

from dataclasses import replace

from authoring.must_say import source_words
from basics.findings import Finding
from task_format import Ask, Task
from validation.subject import Subject

_PLACES = {"tests": "clause under test"}


def ask_of(finding: Finding, task: Task) -> Ask | None:
    return next((ask for ask in task.asks if finding.place == f"request {ask.id}"), None)


def must_say_of(finding: Finding, task: Task) -> int | None:
    """The index of the must-say value."""
    return next((n for n in range(len(task.must_say)) if finding.place == f"must-say {n + 1}"), None)


def place_words(finding: Finding) -> str:
    """A request's id is of use only to someone who has the task's file."""
    if finding.of_domain:
        return "a fault of the domain, not of this task"
    if finding.place.startswith("request "):
        quote = finding.evidence.get("quote")
        return f"request “{quote}”" if quote and str(quote) not in finding.message else "request"
    return _PLACES.get(finding.place, finding.place)


def spoken(finding: Finding, subject: Subject) -> Finding:
    """With each must-say value's expression as its working. Only for show: the copy has another key."""
    if (index := must_say_of(finding, subject.task)) is None:
        return finding
    message, fix = finding.message, finding.fix
    if finding.code == "must-say-total" and subject.task.must_say[index].source:
        fix = "If it does, edit the value and choose the words that ask for it."
    for source in {said.source for said in subject.task.must_say if said.source}:
        working = source_words(source, subject)
        message = message.replace(f"({source})", f"(from {working})").replace(f"“{source}”", working)
    return replace(finding, message=message, fix=fix)
