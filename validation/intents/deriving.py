"""Playing an intent through: what comes of each request, and the proof that only one end state meets them all.

Each request means one call (see `resolving`), so the requests in one order lead to one end state. If the prompt fixes
the order, that is the proof. If not, every other order is played too, and must come to the same.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Literal, TypeAlias

from basics.values import Json
from domains.kit import Call, Case, Domain, Outcome, State
from domains.kit.conduct_rules import identifies
from task_format.intent import Intent, Pick, Request
from validation.intents.amounts import Amount, amount_at
from validation.intents.identifying import identification_steps
from validation.intents.moments import Moment, fingerprint_of, options_at
from validation.intents.picking import fitting, same
from validation.intents.resolving import HANDOFF_TEXT, resolve
from validation.intents.trying import Trial, Unprovable, try_call

RequestOutcome: TypeAlias = Literal["done", "refused", "withdrawn", "untriggered"]
MOST_IN_ANY_ORDER = 3
"""More requests than these have too many orders to play, and are too many to say in one breath."""


@dataclass(frozen=True)
class DerivedRequest:
    """A derived request is a request with what comes of it."""

    request: Request
    outcome: RequestOutcome
    trial: Trial | None
    """None for a fallback that is never needed."""
    steps: tuple[Outcome, ...] = ()
    """What is done for it. For a refused request, that is any transfer which the policy demands instead."""
    answer: Amount | None = None
    """What the customer must be told."""

    @property
    def clauses(self) -> list[str]:
        """Return the clauses that forbid it."""
        return list(dict.fromkeys(ruling.clause for ruling in self.trial.breaches)) if self.trial else []


@dataclass(frozen=True)
class Derivation:
    """A derivation is all that follows from an intent."""

    identification: Outcome | None
    requests: tuple[DerivedRequest, ...]
    end: State
    is_transferred: bool
    opening_steps: tuple[Outcome, ...]
    """The identification, after any steps by which the customer gets a code for it."""


def derive(intent: Intent, domain: Domain, start: State) -> Derivation:
    """Return what follows from an intent. Raise `Unprovable`, with the reason, unless exactly one end state does."""
    facts = {name: fact.value for name, fact in intent.facts.items()}
    identification, moment = opening(domain, start, intent.customer, facts, intent.identified_by, intent.knows)
    groups = _with_their_fallbacks(intent.requests)
    derivation = _play(domain, identification, moment, groups)
    if identification and not identification.ok and any(derived.steps for derived in derivation.requests):
        raise Unprovable("The customer can't be identified, and yet the rules let a request be done.")
    if intent.in_order:
        return derivation
    if len(groups) > MOST_IN_ANY_ORDER:
        raise Unprovable(f"More than {MOST_IN_ANY_ORDER} requests have to be raised in order.")
    if len(groups) > 1 and any(_has_follow_ons(derived) for derived in derivation.requests):
        raise Unprovable("Two changes could be carried through together or one by one, so they must come in order.")
    for order in list(permutations(groups))[1:]:
        if _summary(domain, _play(domain, identification, moment, order)) != _summary(domain, derivation):
            raise Unprovable("The outcome depends on the order of the requests, which the prompt leaves open.")
    return derivation


def opening(
    domain: Domain, start: State, customer: str | None, facts: dict[str, Json], tool: str | None, knows: dict[str, Json]
) -> tuple[Outcome | None, Moment]:
    """Return the call that identifies the customer, if the domain has one, and the moment after it."""
    if customer is not None and start.record(domain.settings.customers, customer) is None:
        raise Unprovable(f"There is no customer {customer}.")
    silent = {name: kind.silent for name, kind in domain.facts.items() if kind.silent is not None}
    moment = Moment(start, Case(customer, silent | facts))
    if tool is None:
        return None, moment
    ways = [way for way in domain.settings.identity if way.tool == tool]
    ways.sort(key=lambda way: not way.needs.keys() <= knows.keys())
    steps = identification_steps(domain, moment, ways[0], knows) if ways else ()
    if not steps:
        raise Unprovable(f"What the customer knows is not enough for {tool} to identify them.")
    outcome = steps[-1]
    if outcome.ok and not identifies(domain, outcome, customer):
        raise Unprovable(f"Given a customer's own details, {tool} does not find that customer.")
    for step in steps:
        moment = moment.after(step)
    return outcome, moment


def derive_request(domain: Domain, moment: Moment, request: Request) -> DerivedRequest:
    """Return what comes of a request that the customer makes at this moment."""
    trial = resolve(domain, moment, request)
    if not trial.is_allowed:
        if request.withdrawn:
            raise Unprovable("The request is refused, so the customer has nothing to change their mind about.")
        return DerivedRequest(request, "refused", trial, _demanded_steps(domain, moment, trial))
    is_write = domain.kind_of(request.tool) == "write"
    if is_write and fingerprint_of(domain, trial.after.state) == fingerprint_of(domain, moment.state):
        raise Unprovable("The request changes nothing.")
    if request.withdrawn:
        return DerivedRequest(request, "withdrawn", trial)
    if request.limit and _amount(domain, trial, request.limit.amount).value > request.limit.at_most:
        return DerivedRequest(request, "withdrawn", trial)
    answer = _amount(domain, trial, request.question.amount) if request.question else None
    return DerivedRequest(request, "done", trial, trial.steps, answer)


def _has_follow_ons(derived: DerivedRequest) -> bool:
    return derived.outcome == "done" and derived.trial is not None and derived.steps[-1] is not derived.trial.outcome


def _with_their_fallbacks(requests: Sequence[Request]) -> list[list[Request]]:
    if len({request.id for request in requests}) < len(requests):
        raise Unprovable("Two requests have the same id.")
    groups: list[list[Request]] = []
    for request in requests:
        if request.instead_of is None:
            groups.append([request])
        elif groups and groups[-1][-1].id == request.instead_of:
            groups[-1].append(request)
        else:
            raise Unprovable(f"The fallback {request.id} must come straight after {request.instead_of}.")
    return groups


def _play(domain: Domain, identification: Outcome | None, start: Moment, groups: Sequence[list[Request]]) -> Derivation:
    moment = start
    played: list[DerivedRequest] = []
    unmet: list[DerivedRequest] = []
    is_transferred = False
    for group in groups:
        if is_transferred:
            raise Unprovable("A transfer ends the conversation, so no request can come after it.")
        is_met = False
        for request in group:
            if is_transferred:
                raise Unprovable("A transfer ends the conversation, so the customer never comes to their fallback.")
            if is_met:
                played.append(DerivedRequest(request, "untriggered", None))
                continue
            derived = derive_request(domain, moment, request)
            if derived.trial and moment is not start:
                _require_same_record(domain, start, request, derived.trial.call)
            played.append(derived)
            is_met = bool(derived.steps)
            for step in derived.steps:
                moment = moment.after(step)
                is_transferred = is_transferred or domain.kind_of(step.call.tool) == "handoff"
        if not is_met:
            unmet += played[-len(group) :]
    _require_refusals_to_stand(domain, unmet, moment)
    return Derivation(identification, tuple(played), moment.state, is_transferred, start.case.history)


def _require_refusals_to_stand(domain: Domain, unmet: list[DerivedRequest], end: Moment) -> None:
    """A good agent would go back to a request once a later one has removed what stood in its way."""
    for derived in unmet:
        trial = derived.trial
        if trial is None or derived.outcome != "refused" or trial.before.state is end.state:
            continue
        is_asked_again = any(step.call == trial.call for step in end.case.history)
        if not is_asked_again and try_call(domain, end, trial.call, carry_through=False).is_allowed:
            raise Unprovable("A later request makes a refused one possible, so an agent could go back to it.")


def _require_same_record(domain: Domain, start: Moment, request: Request, call: Call) -> None:
    """The customer describes a record as it was when they called. That must not have been another record."""
    for choice in domain.choices[request.tool][:1]:
        pick = request.picks.get(choice.arguments[0])
        if not isinstance(pick, Pick) or pick.value is not None or pick.lowest or pick.highest:
            continue
        for option in fitting(options_at(domain, start, choice, Call(request.tool)), pick):
            if not same(option.value, choice.value_in(call.arguments)):
                raise Unprovable(f"At the start, the description of the {choice.what} fits {option.label}.")


def _demanded_steps(domain: Domain, moment: Moment, refused: Trial) -> tuple[Outcome, ...]:
    rules = {ruling.rule for ruling in refused.breaches}
    demanded = next((rule.instead for rule in domain.rules if rule.instead and rule.name in rules), None)
    if demanded is None:
        return ()
    if domain.kind_of(demanded) != "handoff":
        raise Unprovable(f"The policy demands {demanded} instead, and nothing says with which arguments.")
    arguments = dict.fromkeys(domain.tools[demanded].schema["required"], HANDOFF_TEXT)
    trial = try_call(domain, moment, Call(demanded, arguments))
    if not trial.is_allowed:
        raise Unprovable(f"The policy demands {demanded} instead, which it does not allow.")
    return trial.steps


def _amount(domain: Domain, trial: Trial, place: str) -> Amount:
    amount = amount_at(domain, trial.outcome, place)
    if amount is None:
        raise Unprovable(f"The call has no amount at {place}.")
    return amount


def _summary(domain: Domain, derivation: Derivation) -> Json:
    """Return all that a grader would look at, which must not depend on the order."""
    outcomes = {}
    for derived in derivation.requests:
        outcomes[derived.request.id] = (derived.outcome, derived.answer and derived.answer.value)
    return fingerprint_of(domain, derivation.end), derivation.is_transferred, outcomes
