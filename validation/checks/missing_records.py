"""Ids that a tool accepts although they name nothing."""

from collections.abc import Iterator

from basics.findings import Finding
from validation.agent_knowledge.given import gives
from validation.subject import Subject


def missing_records(subject: Subject) -> Iterator[Finding]:
    domain = subject.domain
    for played in subject.steps:
        outcome = played.outcome
        for argument, ref, id in domain.tools[played.step.tool].references(played.step.arguments) if outcome.ok else ():
            if not id or domain.resolve(outcome.before, ref, id) or domain.resolve(outcome.after, ref, id):
                continue
            on_purpose = played.kind == "read" and gives(subject.prompt, id)
            message = f"Step {played.number} uses {id}, which is not in the data."
            fix = "" if on_purpose else "Pick one that exists, or add it in the set-up."
            yield played.finding("missing-record", "note" if on_purpose else "error", message, fix, argument=argument)
