"""Finding the steps of a second check on the caller, such as a one-time code, from a domain's tools alone.

Such a check has three steps. The agent makes a write that the domain's equivalence ignores. That lets a read of the
customer's work, which did not work before. The agent then makes a read that takes what the customer saw.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from authoring.composing.sampling import ref_of
from basics.values import Json
from domains.kit import Call, Domain, Outcome, PlayedTurn, Tool, Turn
from validation.intents import Moment


def code_checks(domain: Domain, moment: Moment) -> Iterator[tuple[Outcome, Outcome, Outcome]]:
    """Yield each way to send the customer something, have them read it, and check it."""
    customers_reads = [tool for tool in domain.tools_of("customer") if tool.kind == "read"]
    agents_reads = [tool for tool in domain.tools_of("agent") if tool.kind == "read"]
    if not customers_reads or not domain.settings.equivalence.ignore:
        return
    for sent in _sendings(domain, moment):
        for seen in _calls_on_own_details(domain, moment.after(sent), customers_reads, {}):
            if not isinstance(seen.result, dict) or domain.apply(moment.state, seen.call).ok:
                continue
            checks = [tool for tool in agents_reads if not seen.result.keys().isdisjoint(tool.arguments)]
            for checked in _calls_on_own_details(domain, moment.after(sent), checks, seen.result):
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


def _sendings(domain: Domain, moment: Moment) -> Iterator[Outcome]:
    for tool in domain.tools_of("agent"):
        choices = domain.choices[tool.name]
        if tool.kind != "write" or len(choices) != 1:
            continue
        for option in domain.options(choices[0], moment.state, Call(tool.name), moment.case):
            call = Call(tool.name, choices[0].as_arguments(option.value))
            outcome = domain.apply(moment.state, call)
            is_ignored = outcome.ok and domain.fingerprint(outcome.after) == domain.fingerprint(moment.state)
            if is_ignored and not domain.breaches(moment.state, call, moment.case):
                yield outcome


def _calls_on_own_details(domain: Domain, moment: Moment, tools: list[Tool], given: Json) -> Iterator[Outcome]:
    """Yield the calls that work, with arguments from what is given, the customer's record, or their records' ids."""
    customer = moment.case.customer
    record: Json = moment.state.record(domain.settings.customers, customer or "") or {}
    for tool in tools:
        columns = {}
        for name in tool.schema["required"]:
            ref = ref_of(tool, name)
            if name in given or name in record:
                columns[name] = [given.get(name, record.get(name))]
            elif ref and not ref.inside:
                columns[name] = list(domain.records_of(moment.state, customer, ref.table))
            else:
                columns[name] = []
        for values in product(*columns.values()):
            outcome = domain.apply(moment.state, Call(tool.name, dict(zip(columns, values, strict=True)), tool.actor))
            if outcome.ok:
                yield outcome
