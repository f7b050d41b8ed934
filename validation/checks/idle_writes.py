"""Writes that leave the database as it was."""

from collections.abc import Iterator

from basics.findings import Finding
from domains.kit import Outcome, changed_records
from validation.subject import Subject


def idle_writes(subject: Subject) -> Iterator[Finding]:
    """Report each write that succeeds and changes nothing. If no write changes anything, these are errors."""
    done = [played for played in subject.writes if played.outcome.ok]
    idle = [played for played in done if _is_idle(played.outcome)]
    for played in idle:
        message = f"Step {played.number} changes nothing: the data is already as it sets it."
        if len(idle) < len(done):
            yield played.finding("idle-write", "question", message, "Correct the step, or remove it.")
        else:
            fix = "An agent that does nothing leaves the same data. Correct the step or the set-up."
            yield played.finding("idle-write", "error", message, fix)


def _is_idle(outcome: Outcome) -> bool:
    same_outside_tables = outcome.after.private_state is outcome.before.private_state
    return same_outside_tables and not changed_records(outcome.after, outcome.before)
