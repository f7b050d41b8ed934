"""What an author or the generator chooses for a customer to ask, before it has any words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from basics.values import Json, at_path, thaw
from domains.kit import Call, Domain
from task_format import Intent
from validation.intents import Moment, Unprovable, derive, try_call
from validation.intents.deriving import opening
from validation.intents.resolving import resolve


@dataclass(frozen=True)
class Wish:
    """A wish is the call that a customer would like made, and how they go about asking for it."""

    call: Call
    facts: Mapping[str, Json] = field(default_factory=dict)
    """What only the customer knows, and this request turns on."""
    is_fallback: bool = False
    """They ask for it only if the wish before it comes to nothing."""
    withdrawn: bool = False
    """They change their mind before it is done."""
    limit: Literal["met", "exceeded"] | None = None
    """They go ahead only if the cost is within a limit, which is set so that it is met or exceeded."""
    asks_amount: bool = False
    """They ask to be told an amount, which becomes a must-say."""
    by_id: bool | None = None
    """Whether they name records by id, or describe them. None leaves it to chance."""


def facts_of(wishes: Sequence[Wish]) -> dict[str, Json]:
    """Return the facts of all the wishes. Raise `Unprovable` if two of them disagree."""
    facts: dict[str, Json] = {}
    for wish in wishes:
        for name, value in wish.facts.items():
            if facts.setdefault(name, value) != value:
                raise Unprovable(f"One request needs the fact {name} to be {facts[name]}, and another {value}.")
    return facts


def moment_after(domain: Domain, customer: str | None, wishes: Sequence[Wish] = ()) -> Moment:
    """Return the moment at which the customer has been identified, and these wishes have been dealt with."""
    tool, knows = None, {}
    if customer and domain.settings.identity:
        way = domain.settings.identity[0]
        tool, knows = way.tool, own_details(domain, customer, way.needs)
    _, moment = opening(domain, domain.start, customer, facts_of(wishes), tool, knows)
    is_met = False
    for wish in wishes:
        if wish.is_fallback and is_met:
            continue
        trial = try_call(domain, moment, wish.call)
        is_met = trial.is_allowed and not wish.withdrawn and wish.limit != "exceeded"
        if is_met:
            moment = trial.after
    return moment


def own_details(domain: Domain, customer: str, needs: Mapping[str, str]) -> dict[str, Json]:
    """Return the customer's value for each argument of a way to identify them. One that they lack is None."""
    record = domain.start.record(domain.settings.customers, customer)
    return {name: thaw(next(iter(at_path(record, path)), None)) for name, path in needs.items()}


def wishes_of(intent: Intent, domain: Domain) -> list[Wish]:
    """Return the wishes from which a task with this intent can be composed again."""
    facts = {name: fact.value for name, fact in intent.facts.items()}
    wishes = []
    moment = moment_after(domain, intent.customer)
    for derived in derive(intent, domain, domain.start).requests:
        request = derived.request
        trial = derived.trial or resolve(domain, moment, request)
        moment = trial.before
        limit: Literal["met", "exceeded"] | None = None
        if request.limit:
            limit = "exceeded" if derived.outcome == "withdrawn" else "met"
        is_fallback, asks_amount = request.instead_of is not None, request.question is not None
        wishes.append(Wish(trial.call, facts, is_fallback, request.withdrawn, limit, asks_amount))
    return wishes
