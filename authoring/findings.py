"""A finding as the workbench shows it: which entry of the task it is about, in the author's words."""

from dataclasses import replace

from authoring.must_say import source_words
from basics.findings import Finding, Part
from task_format import Ask, Task
from validation.subject import Subject


def part_of(finding: Finding) -> Part:
    """Return the part of the task that a finding is about, or "" if it names none."""
    return finding.location.part if finding.location else ""


def ask_of(finding: Finding, task: Task) -> Ask | None:
    """Return the request that a finding is about, if the task has it."""
    for ask in task.asks:
        if _is_about(finding, "request", ask.id):
            return ask
    return None


def must_say_of(finding: Finding, task: Task) -> int | None:
    """Return the index of the must-say value that a finding is about, if the task has it."""
    for index in range(len(task.must_say)):
        if _is_about(finding, "must-say", index + 1):
            return index
    return None


def _is_about(finding: Finding, part: Part, entry: str | int) -> bool:
    location = finding.location
    return location is not None and location.part == part and location.entry == entry


def place_words(finding: Finding) -> str:
    """Return where a finding is, in the words of the pages."""
    if finding.of_domain:
        return "a fault of the domain, not of this task"
    if part_of(finding) == "tests":
        return "clause under test"
    if part_of(finding) == "request":
        # A request's id is of use only to someone who has the task's file.
        quote = finding.evidence.get("quote")
        if quote and str(quote) not in finding.message:
            return f"request “{quote}”"
        return "request"
    return finding.place


def spoken(finding: Finding, subject: Subject) -> Finding:
    """Return a copy to show, in which each must-say value's expression is put into words."""
    if (index := must_say_of(finding, subject.task)) is None:
        return finding
    message, fix = finding.message, finding.fix
    if finding.code == "must-say-total" and subject.task.must_say[index].source:
        fix = "If it does, edit the value and choose the words that ask for it."
    for source in {said.source for said in subject.task.must_say if said.source}:
        working = source_words(source, subject)
        message = message.replace(f"({source})", f"(from {working})").replace(f"“{source}”", working)
    return replace(finding, message=message, fix=fix)
