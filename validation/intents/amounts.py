"""The amounts that a customer can ask about or set a limit on: an argument of a call, or a part of its result."""

from dataclasses import dataclass

from basics.values import Json, at_path, canonical
from domains.kit import Domain, Outcome

NEW_ENTRY = "new"
"""In a path, this stands for the one entry that the call added to a list."""


@dataclass(frozen=True)
class Amount:
    """An amount is a number, with the place in the call's result where it stands, if it stands there."""

    value: int | float
    in_result: tuple[str, ...] | None


def amount_at(domain: Domain, outcome: Outcome, place: str) -> Amount | None:
    """Return the amount at a place such as `arguments.fee` or `result.payments.new.amount`, if there is one."""
    root, *path = place.split(".")
    holder = {"arguments": dict(outcome.call.arguments), "result": outcome.result}.get(root)
    if NEW_ENTRY in path:
        position = path.index(NEW_ENTRY)
        had = _length(record_before(domain, outcome), path[:position])
        if _length(holder, path[:position]) != had + 1:
            return None
        path[position] = str(had)
    found = at_path(holder, path)
    if len(found) != 1 or isinstance(found[0], bool) or not isinstance(found[0], int | float):
        return None
    return Amount(canonical(round(found[0], 2)), tuple(path) if root == "result" else None)


def record_before(domain: Domain, outcome: Outcome) -> Json:
    """Return the first record that a call names, as it was before the call, or None."""
    for _, ref, id in domain.tools[outcome.call.tool].references(outcome.call.arguments):
        return outcome.before.record(ref.table, id)
    return None


def _length(holder: Json, path: list[str]) -> int:
    return len(at_path(holder, [*path, "*"]))
