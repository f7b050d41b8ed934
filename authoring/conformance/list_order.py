"""Writes whose result depends on the order in which a list is given. An agent lists items in any order."""

from collections.abc import Iterator
from dataclasses import replace

from authoring.random_calls import Caller, ChoiceCrashed
from basics.findings import Finding
from domains.kit import Call, Case, Domain, State, Tool
from task_format.call_text import call_text

_TRIES_A_CALL = 5
"""Few random calls both list several items and succeed, so this many are made for each call that is asked for."""
_ENOUGH_COMPARISONS = 10


def list_order_faults(domain: Domain, seed: int, calls: int) -> Iterator[Finding]:
    """Report each list of a write that, given backwards, leads to another end state.

    Only a list of options is turned round, with the lists that have an entry for each of its entries. Other lists, such
    as the legs of a journey, may well be in an order that matters.
    """
    caller = Caller(domain, seed)
    for tool in domain.tools.values():
        if tool.kind != "write":
            continue
        for choice in domain.choices[tool.name]:
            if choice.kind != "some" or choice.arguments[0] not in tool.arguments:
                continue
            lists = [choice.arguments[0]]
            lists += [other.arguments[0] for other in domain.choices[tool.name] if other.of == lists[0]]
            yield from _first_fault(domain, caller, tool, lists, calls * _TRIES_A_CALL)


def _first_fault(domain: Domain, caller: Caller, tool: Tool, lists: list[str], tries: int) -> Iterator[Finding]:
    compared = 0
    for _ in range(tries):
        moment = caller.opening()
        try:
            call = caller.likely(tool, moment)
        except ChoiceCrashed:
            return  # The random calls report that.
        if not all(isinstance(call.arguments[name], list) and len(call.arguments[name]) > 1 for name in lists):
            continue
        backwards = replace(call, arguments={**call.arguments, **{name: call.arguments[name][::-1] for name in lists}})
        ends = [_end_state(domain, moment.state, moment.case, attempt) for attempt in (call, backwards)]
        if None in ends:
            continue
        if ends[0] != ends[1]:
            message = (
                f"Listing the same {lists[-1]} of {tool.name} in another order gives another end state, "
                "so a right agent can fail."
            )
            fix = "Correct the tool, or list the field under `unordered` in domain.toml's equivalence."
            example = {"call": call_text(call.tool, call.arguments), "customer": moment.case.customer}
            yield Finding("list-order", "question", message, fix, tool=tool.name, argument=lists[-1], evidence=example)
            return
        compared += 1
        if compared == _ENOUGH_COMPARISONS:
            return


def _end_state(domain: Domain, state: State, case: Case, call: Call) -> str | None:
    """Return the fingerprint of the state after a call, or None if the tool or a rule refuses it."""
    outcome = domain.apply(state, call)
    if not outcome.ok or domain.breaches(state, call, case):
        return None
    return domain.fingerprint(outcome.after)
