"""A task that tells its customer nothing."""

from collections.abc import Iterator

from basics.findings import Finding, Location
from validation.subject import Subject


def empty_task(subject: Subject) -> Iterator[Finding]:
    """Report a task that has no prompt, or whose prompt has no request."""
    prompt = subject.task.prompt
    fix = "Write what the customer wants."
    location = Location("prompt")
    if not prompt.text:
        yield Finding("no-prompt", "error", "The task has no prompt.", fix, "prompt", location=location)
    elif not (prompt.request.strip() or prompt.instructions.strip()):
        message = "The prompt says who the customer is, but has no request."
        yield Finding("no-request", "question", message, fix, "prompt", location=location)
