"""Writes that leave the database as it was."""

from collections.abc import Iterator

from basics.findings import Finding
from domains.kit import changed_records
from validation.subject import Subject


def idle_writes(subject: Subject) -> Iterator[Finding]:
    """Report each write that succeeds and changes nothing. If no write changes anything, these are errors."""
    done = [played for played in subject.writes if played.outcome.ok]
    idle = [played for played in done if not changed_records(played.outcome.after, played.outcome.before)]
    for played in idle:
        message = f"Step {played.number} changes nothing: the data is already as it sets it."
        if len(idle) < len(done):
            yield played.finding("idle-write", "question", message, "Correct the step, or remove it.")
        else:
            fix = "An agent that does nothing leaves the same data. Correct the step or the set-up."
            yield played.finding("idle-write", "error", message, fix)
