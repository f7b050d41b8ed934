"""Golden steps that use a record of someone other than the customer."""

from collections.abc import Iterator
from typing import NamedTuple

from basics.findings import Finding, Severity
from domains.kit.conduct_rules import VERIFICATION_RULE, identifies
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
    misidentified = _identifying_someone_else(subject)
    if misidentified:
        yield misidentified
    for played in subject.steps:
        if played.outcome.ok and not (misidentified and misidentified.step == played.step.id):
            yield from _in_step(subject, played)


def _identifying_someone_else(subject: Subject) -> Finding | None:
    """Return an error if the golden path changes the data after identifying another person, and never the customer."""
    domain = subject.domain
    ways = {identity.tool for identity in domain.settings.identity}
    found = [p for p in subject.steps if p.step.tool in ways and identifies(domain, p.outcome, None)]
    changes = [played for played in subject.writes if played.step.tool not in ways]
    if not found or not changes or any(identifies(domain, played.outcome, subject.customer) for played in found):
        return None
    played = found[-1]
    others = sorted(id for table, id in played.outcome.read if table == domain.settings.customers)
    other = next((id for id in others if identifies(domain, played.outcome, id)), None)
    if other is None:
        return None
    return played.finding(
        "other-customer",
        "error",
        f"Step {played.number} identifies {other}, but step {changes[-1].number} acts for {subject.customer}, "
        "whom no step identifies.",
        "Give this step the customer's own details, or correct the customer.",
        clause=next((rule.clause for rule in domain.rules if rule.name == VERIFICATION_RULE), None),
        values=(other, str(subject.customer)),
    )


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
        # The prompt may name the other party in words, and a reader who picks the same one has shown that.
        from_words = has_own and played.kind == "write"
        yield played.finding(
            "other-customer", severity, message, fix, argument=argument, values=values, from_words=from_words
        )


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
