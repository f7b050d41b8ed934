"""A task's assertions, but for those with a condition: a condition needs the CEL library, which exports do without."""

from basics.values import Json, at_path, canonical_json
from domains.kit import Call, Domain, State


def assertion_holds(assertion: Json, domain: Domain, state: State) -> bool:
    """Return whether an assertion on a tool's result or on a record's field is true. It has a task file's keys."""
    if assertion.get("tool"):
        call = Call(assertion["tool"], assertion["arguments"], assertion["actor"])
        outcome = domain.apply(state, call, setup=True)
        return outcome.ok and canonical_json(outcome.result) == canonical_json(assertion["equals"])
    record = state.record(assertion["table"], assertion["id"])
    if record is None:
        return assertion["equals"] is None
    found = at_path(record, assertion["field"])
    value = found if "*" in assertion["field"].split(".") else next(iter(found), None)
    return canonical_json(value) == canonical_json(assertion["equals"])
