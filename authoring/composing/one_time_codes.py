"""Finding the steps of a second check on the caller, such as a one-time code, from a domain's tools alone.

Such a check has three steps. The agent makes a write that the domain's equivalence ignores. That lets a read of the
customer's work, which did not work before. The agent then makes a read that takes what the customer saw.
"""

from collections.abc import Iterator, Sequence

from basics.values import Json
from domains.kit import Call, Case, Domain, Outcome, PlayedTurn, Turn
from domains.kit.settings import Identity
from validation.intents import Moment
from validation.intents.identifying import calls_on_own_details, details_in, reading_of, sendings
from validation.intents.moments import fingerprint_of


def code_checks(domain: Domain, moment: Moment) -> Iterator[tuple[Outcome, Outcome, Outcome]]:
    """Yield each way to send the customer something, have them read it, and check it."""
    customers_reads = [tool for tool in domain.tools_of("customer") if tool.kind == "read"]
    agents_reads = [tool for tool in domain.tools_of("agent") if tool.kind == "read"]
    if not customers_reads or not domain.settings.equivalence.ignore:
        return
    for sent in sendings(domain, moment):
        if fingerprint_of(domain, sent.after) != fingerprint_of(domain, moment.state):
            continue
        for seen in calls_on_own_details(domain, moment.after(sent), customers_reads, {}):
            if not isinstance(seen.result, dict) or domain.apply(moment.state, seen.call).ok:
                continue
            checks = [tool for tool in agents_reads if not seen.result.keys().isdisjoint(tool.arguments)]
            for checked in calls_on_own_details(domain, moment.after(sent), checks, seen.result):
                yield sent, seen, checked


def conduct_breaches(domain: Domain, moment: Moment, calls: Sequence[Call]) -> set[str]:
    """Return the conduct clauses that a conversation of nothing but these calls would break."""
    turns = []
    state = moment.state
    for index, call in enumerate(calls):
        outcome = domain.apply(state, call)
        turns.append(PlayedTurn(index, Turn(call.actor, calls=(call,)), (outcome,)))
        state = outcome.after
    return {ruling.clause for ruling in domain.judge_conduct(turns, moment.case) if ruling.answer == "broken"}


def known_details(domain: Domain, customer: str, way: Identity) -> dict[str, Json] | None:
    """Return what a prompt must tell a customer for a way to identify them, or None if their record lacks too much.

    A code that has yet to be sent is left out, if they can read it with a tool of their own.
    """
    details = details_in(domain, domain.start, customer, way)
    if None not in details.values():
        return details
    known = {name: value for name, value in details.items() if value is not None}
    moment = Moment(domain.start, Case(customer))
    for sent in sendings(domain, moment):
        after = details_in(domain, sent.after, customer, way)
        if None not in after.values():
            codes = [value for name, value in after.items() if name not in known]
            return known if reading_of(domain, moment.after(sent), codes) else after
    return None
