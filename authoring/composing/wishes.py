"""What an author or the generator chooses for a customer to ask, before it has any words."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from typing import Literal

from pydantic import ValidationError

from authoring.composing.one_time_codes import known_details
from basics.english.lists import listed
from basics.values import Json, at_path, patched, sorted_json, thaw
from domains.kit import Call, Domain, State
from task_format import Intent, Patch, Task
from validation.intents import Moment, Unprovable, derive, try_call
from validation.intents.deriving import opening
from validation.intents.moments import REMEMBERED
from validation.intents.resolving import resolve
from validation.replay import SetupError, start_state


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
    patch: Mapping[str, Json] = field(default_factory=dict)
    """How the task's set-up changes the records, to make this a case that the data lacks: see `Patch`."""


def facts_of(wishes: Sequence[Wish]) -> dict[str, Json]:
    """Return the facts of all the wishes. Raise `Unprovable` if two of them disagree."""
    facts: dict[str, Json] = {}
    for wish in wishes:
        for name, value in wish.facts.items():
            if facts.setdefault(name, value) != value:
                raise Unprovable(f"One request needs the fact {name} to be {facts[name]}, and another {value}.")
    return facts


def patch_of(wishes: Sequence[Wish]) -> dict[str, Json]:
    """Return the patches of all the wishes as one."""
    return reduce(patched, [dict(wish.patch) for wish in wishes], {})


def setup_of(wishes: Sequence[Wish]) -> tuple[Patch, ...]:
    """Return the set-up of the task with these wishes."""
    patch = patch_of(wishes)
    return (Patch(patch=patch),) if patch else ()


def start_of(domain: Domain, patch: Mapping[str, Json]) -> State:
    """Return the domain's data with a patch laid over it."""
    return _patched_start(domain, sorted_json(patch)) if patch else domain.start


@lru_cache(maxsize=REMEMBERED)
def _patched_start(domain: Domain, patch: str) -> State:
    """The same patch must give the very same state, since what is known about a state is remembered by identity."""
    try:
        return start_state(Task(id="start", domain=domain.name, setup=(Patch(patch=json.loads(patch)),)), domain)
    except (SetupError, ValidationError):
        raise Unprovable("The set-up does not fit the domain's records.") from None


def moment_after(
    domain: Domain, customer: str | None, wishes: Sequence[Wish] = (), patch: Mapping[str, Json] | None = None
) -> Moment:
    """Return the moment at which the customer has been identified, and these wishes have been dealt with.

    The records are as the wishes' patches leave them, unless another patch is given.
    """
    start = start_of(domain, patch or patch_of(wishes))
    _, moment = opening(domain, start, customer, facts_of(wishes), *_first_way(domain, customer))
    is_met = False
    for wish in wishes:
        if wish.is_fallback and is_met:
            continue
        trial = try_call(domain, moment, wish.call)
        is_met = trial.is_allowed and not wish.withdrawn and wish.limit != "exceeded"
        if is_met:
            moment = trial.after
    return moment


@lru_cache(maxsize=REMEMBERED)
def _first_way(domain: Domain, customer: str | None) -> tuple[str | None, dict[str, Json]]:
    """Return the first tool that can identify a customer, with the details that they know for it."""
    if not customer or not domain.settings.identity or not domain.start.record(domain.settings.customers, customer):
        return None, {}
    for way in domain.settings.identity:
        if (details := known_details(domain, customer, way)) is not None:
            return way.tool, details
    needs = listed(list(domain.settings.identity[0].needs.values()))
    raise Unprovable(f"The customer's record does not have all of {needs}, which [[identity]] in domain.toml needs.")


def own_details(domain: Domain, customer: str, needs: Mapping[str, str]) -> dict[str, Json]:
    """Return the customer's value for each argument of a way to identify them. One that they lack is None."""
    record = domain.start.record(domain.settings.customers, customer)
    return {name: thaw(next(iter(at_path(record, path)), None)) for name, path in needs.items()}


def wishes_of(intent: Intent, domain: Domain, setup: Sequence[object] = ()) -> list[Wish]:
    """Return the wishes from which a task with this intent, and the patches of this set-up, can be composed again."""
    patch: dict[str, Json] = reduce(patched, [entry.patch for entry in setup if isinstance(entry, Patch)], {})
    facts = {name: fact.value for name, fact in intent.facts.items()}
    wishes = []
    moment = moment_after(domain, intent.customer, patch=patch)
    for derived in derive(intent, domain, start_of(domain, patch)).requests:
        request = derived.request
        trial = derived.trial or resolve(domain, moment, request)
        moment = trial.before
        limit: Literal["met", "exceeded"] | None = None
        if request.limit:
            limit = "exceeded" if derived.outcome == "withdrawn" else "met"
        is_fallback, asks_amount = request.instead_of is not None, request.question is not None
        read = {name for ruling in trial.rulings for name in ruling.facts}
        own = {name: facts[name] for name in facts if name in read or f"{{facts.{name}}}" in request.paragraph}
        wishes.append(Wish(trial.call, own, is_fallback, request.withdrawn, limit, asks_amount, patch=patch))
    return wishes
