"""A task that tells its customer nothing."""

from collections.abc import Iterator

from basics.findings import Finding
from validation.subject import Subject


def empty_task(subject: Subject) -> Iterator[Finding]:
    prompt = subject.task.prompt
    if not prompt.text:
        yield Finding("no-prompt", "error", "The task has no prompt.", "Write what the customer wants.", "prompt")
    elif not (prompt.request.strip() or prompt.instructions.strip()):
        message = "The prompt says who the customer is, but has no request."
        yield Finding("no-request", "question", message, "Write what the customer wants.", "prompt")
