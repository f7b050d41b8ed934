"""Whether a task's assertions hold in an end state."""

from collections.abc import Iterator

from basics.values import Json, at_path, canonical_json, sorted_json
from domains.kit import Call, Domain, State
from task_format import Assertion, Task
from validation.expressions import ExpressionError, holds


def failed_assertions(task: Task, domain: Domain, state: State) -> Iterator[tuple[int, str]]:
    """Yield the number, from 1, of each assertion that does not hold, and why."""
    for number, assertion in enumerate(task.assertions, 1):
        if problem := _problem(assertion, domain, state):
            yield number, f"{assertion.message} {problem}".strip()


def _problem(assertion: Assertion, domain: Domain, state: State) -> str:
    if assertion.tool:
        outcome = domain.apply(state, Call(assertion.tool, assertion.arguments, assertion.actor), setup=True)
        if outcome.failure:
            return f"{assertion.tool} fails: {outcome.failure.message}"
        return _differs(f"The answer of {assertion.tool}", outcome.result, assertion.equals)
    name = f"{assertion.table}/{assertion.id}"
    record = state.record(assertion.table or "", assertion.id or "")
    if record is None:
        return "" if assertion.equals is None and not assertion.that else f"There is no record {name}."
    if assertion.that:
        try:
            if not holds(assertion.that, {"record": record}):
                return f"“{assertion.that}” is not true of {name}."
        except ExpressionError as error:
            return str(error)
    if not assertion.field:
        return ""
    found = at_path(record, assertion.field)
    value = found if "*" in assertion.field.split(".") else next(iter(found), None)
    return _differs(f"The {assertion.field} of {name}", value, assertion.equals)


def _differs(what: str, value: Json, wanted: Json) -> str:
    if canonical_json(value) == canonical_json(wanted):
        return ""
    return f"{what} is {sorted_json(value)}, not {sorted_json(wanted)}."
