"""Golden steps that use a record of someone other than the customer."""

from collections.abc import Iterator

from basics.findings import Finding, Severity
from validation.agent_knowledge.given import gives
from validation.subject import PlayedStep, Subject


def other_customers(subject: Subject) -> Iterator[Finding]:
    if not subject.customer:
        return
    for played in subject.steps:
        if not played.outcome.ok:
            continue
        owned = list(_owned(subject, played))
        has_own = any(subject.customer in owners for _, _, owners in owned)
        ruled_on = {ruling.argument for ruling in played.rulings if ruling.answer == "broken"}
        if played.kind == "write" and ruled_on & {argument for argument, _, _ in owned}:
            continue
        for argument, id, owners in owned:
            given = gives(subject.prompt, id)
            # Beside a record of their own, one that the customer names is the other party, such as a payee.
            if subject.customer in owners or (has_own and given):
                continue
            severity: Severity = "error" if played.kind == "write" and not has_own else "note" if given else "question"
            whose = "is another customer" if id in owners else f"belongs to {owners[0]}"
            message = f"Step {played.number} uses {id}, which {whose}. The customer is {subject.customer}."
            fix = "" if severity == "note" else "Pick one of the customer's own records, or correct the customer."
            yield played.finding("other-customer", severity, message, fix, argument=argument)


def _owned(subject: Subject, played: PlayedStep) -> Iterator[tuple[str, str, list[str]]]:
    domain, state = subject.domain, played.outcome.before
    for argument, ref, id in dict.fromkeys(domain.tools[played.step.tool].references(played.step.arguments)):
        if owners := [owner for key in domain.resolve(state, ref, id) for owner in domain.owners(state, *key)]:
            yield argument, id, owners
