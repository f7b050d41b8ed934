"""Ids that a tool accepts although they name nothing."""

from collections.abc import Iterator

from basics.findings import Finding
from validation.agent_knowledge.given import gives
from validation.subject import Subject


def missing_records(subject: Subject) -> Iterator[Finding]:
    """Report each id of a successful step that names no record, before the step or after it."""
    domain = subject.domain
    for played in subject.steps:
        outcome = played.outcome
        if not outcome.ok:
            continue
        for argument, ref, id in domain.tools[played.step.tool].references(played.step.arguments):
            if not id or domain.resolve(outcome.before, ref, id) or domain.resolve(outcome.after, ref, id):
                continue
            message = f"Step {played.number} uses {id}, which is not in the data."
            if played.kind == "read" and gives(subject.prompt, id):
                # The customer gives this id, so the look-up is meant to find nothing.
                yield played.finding("missing-record", "note", message, argument=argument, values=(str(id),))
            else:
                fix = "Pick one that exists, or add it in the set-up."
                yield played.finding("missing-record", "error", message, fix, argument=argument, values=(str(id),))
