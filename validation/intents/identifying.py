"""The steps by which the agent identifies a customer.

Most ways take one call, with details that the customer knows. Some first need a code to be sent. No domain declares
that, so it is found by trial: the sending is the write on the customer's own record after which the way works. The code
is whatever their record then holds, and they come by it through a read of their own or else from the prompt.
"""

from collections.abc import Iterator, Mapping
from itertools import product

from basics.values import Json, at_path, thaw
from domains.kit import Call, Domain, Outcome, State, Tool
from domains.kit.settings import Identity
from validation.intents.moments import Moment, fingerprint_of, options_at


def identification_steps(
    domain: Domain, moment: Moment, way: Identity, knows: Mapping[str, Json]
) -> tuple[Outcome, ...]:
    """Return the calls of a way to identify the customer, or none if they know too little. The last call may fail."""
    given = {name: knows[name] for name in way.needs if name in knows}
    direct: tuple[Outcome, ...] = ()
    if len(given) == len(way.needs):
        direct = (domain.apply(moment.state, Call(way.tool, given)),)
        if _succeeds(direct[0]):
            return direct
    for sent in sendings(domain, moment):
        # Where no code is lacking, a write that really changes something is no part of identifying anyone.
        if direct and fingerprint_of(domain, sent.after) != fingerprint_of(domain, moment.state):
            continue
        details = details_in(domain, sent.after, moment.case.customer, way)
        codes = [value for name, value in details.items() if name not in given]
        seen = reading_of(domain, moment.after(sent), codes) if codes else None
        checked = domain.apply(sent.after, Call(way.tool, details | given))
        if _succeeds(checked) and (seen or not codes):
            return (sent, seen, checked) if seen else (sent, checked)
    return direct


def details_in(domain: Domain, state: State, customer: str | None, way: Identity) -> dict[str, Json]:
    """Return the customer's value for each argument of a way to identify them. One that they lack is None."""
    record = state.record(domain.settings.customers, customer or "")
    return {name: thaw(next(iter(at_path(record, path)), None)) for name, path in way.needs.items()}


def sendings(domain: Domain, moment: Moment) -> Iterator[Outcome]:
    """Yield each allowed write that could send the customer a code: all that it needs is where to send it."""
    for tool in domain.tools_of("agent"):
        choices = [choice for choice in domain.choices[tool.name] if choice.arguments[0] not in tool.defaults]
        if tool.kind != "write" or len(choices) != 1:
            continue
        options = options_at(domain, moment, choices[0], Call(tool.name))
        outcomes = [domain.apply(moment.state, Call(tool.name, choices[0].as_arguments(o.value))) for o in options]
        for outcome in outcomes or calls_on_own_details(domain, moment, [tool], {}):
            if outcome.ok and not domain.breaches(moment.state, outcome.call, moment.case):
                yield outcome


def reading_of(domain: Domain, moment: Moment, codes: list[Json]) -> Outcome | None:
    """Return a read of the customer's own that shows them all of these codes, if there is one."""
    reads = [tool for tool in domain.tools_of("customer") if tool.kind == "read"]
    for outcome in calls_on_own_details(domain, moment, reads, {}):
        if all(code is not None and str(code) in str(outcome.result) for code in codes):
            return outcome
    return None


def calls_on_own_details(domain: Domain, moment: Moment, tools: list[Tool], given: Json) -> Iterator[Outcome]:
    """Yield the calls that work, with arguments from what is given, the customer's record, or their records' ids."""
    customer = moment.case.customer
    record: Json = moment.state.record(domain.settings.customers, customer or "") or {}
    for tool in tools:
        columns = {}
        for name in tool.schema["required"]:
            table = tool.annotated_schema["properties"][name].get("x-ref")
            if name in given or name in record:
                columns[name] = [given.get(name, record.get(name))]
            elif table in moment.state.base.tables:
                columns[name] = list(domain.records_of(moment.state, customer, table))
            else:
                columns[name] = []
        for values in product(*columns.values()):
            outcome = domain.apply(moment.state, Call(tool.name, dict(zip(columns, values, strict=True)), tool.actor))
            if outcome.ok:
                yield outcome


def _succeeds(outcome: Outcome) -> bool:
    return outcome.ok and outcome.result is not False
