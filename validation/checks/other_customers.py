"""Golden steps that use a record of someone other than the customer."""

from collections.abc import Iterator
from typing import NamedTuple

from basics.findings import Finding, Severity
from validation.agent_knowledge.given import gives
from validation.subject import PlayedStep, Subject


class _OwnedRecord(NamedTuple):
    argument: str
    id: str
    owners: list[str]


def other_customers(subject: Subject) -> Iterator[Finding]:
    """Report each record of a successful step that belongs to someone other than the customer."""
    if not subject.customer:
        return
    for played in subject.steps:
        if played.outcome.ok:
            yield from _in_step(subject, played)


def _in_step(subject: Subject, played: PlayedStep) -> Iterator[Finding]:
    records = _owned_records(subject, played)
    ruled_on = {ruling.argument for ruling in played.rulings if ruling.answer == "broken"}
    if played.kind == "write" and any(record.argument in ruled_on for record in records):
        # A rule objects to one of these records already, and its finding cites the clause.
        return
    has_own = any(subject.customer in record.owners for record in records)
    for argument, id, owners in records:
        given = gives(subject.prompt, id)
        # Beside a record of their own, one that the customer names is the other party, such as a payee.
        if subject.customer in owners or (has_own and given):
            continue
        severity: Severity = "question"
        fix = "Pick one of the customer's own records, or correct the customer."
        if played.kind == "write" and not has_own:
            severity = "error"
        elif given:
            severity, fix = "note", ""
        whose = "is another customer" if id in owners else f"belongs to {owners[0]}"
        message = f"Step {played.number} uses {id}, which {whose}. The customer is {subject.customer}."
        values = (str(id), str(subject.customer))
        yield played.finding("other-customer", severity, message, fix, argument=argument, values=values)


def _owned_records(subject: Subject, played: PlayedStep) -> list[_OwnedRecord]:
    domain, state = subject.domain, played.outcome.before
    references = domain.tools[played.step.tool].references(played.step.arguments)
    records = []
    for argument, ref, id in dict.fromkeys(references):
        owners: list[str] = []
        for key in domain.resolve(state, ref, id):
            owners.extend(domain.owners(state, *key))
        if owners:
            records.append(_OwnedRecord(argument, id, owners))
    return records
