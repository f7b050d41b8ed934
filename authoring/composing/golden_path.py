"""The golden path, the asks and the must-says of an intent, from what it was derived to come to."""

from authoring.composing.look_ups import LookUps, texts_in
from authoring.composing.one_time_codes import code_checks, conduct_breaches
from basics.values import thaw
from domains.kit import Call, Domain, Outcome
from task_format import Ask, Intent, MustSay, Step, ToolCall
from task_format.intent import each_pick
from validation.intents import Derivation, DerivedRequest, Moment
from validation.intents.deriving import opening
from validation.intents.rendering import request_words


def golden_path(domain: Domain, intent: Intent, derivation: Derivation) -> list[Step]:
    """Return the steps of a right agent: identification, look-ups, any second check, and what each request takes."""
    look_ups = LookUps(domain, intent.customer, _told(intent))
    steps = []
    for outcome in derivation.opening_steps:
        steps.append(_step(outcome.call, fails=not outcome.ok))
        if not outcome.ok:
            return steps
        if outcome.call.actor == "agent":
            look_ups.saw(outcome)
    facts = {name: fact.value for name, fact in intent.facts.items()}
    _, start = opening(domain, domain.start, intent.customer, facts, None, {})
    is_checked = False
    for derived in derivation.requests:
        if derived.trial is None:
            continue
        steps += [_step(call) for call in look_ups.before(derived.trial)]
        if derived.steps and not is_checked and (check := _second_check(domain, start, steps, derived.steps)):
            steps += [_step(outcome.call, ask=derived.request.id) for outcome in check]
            is_checked = True
        for outcome in derived.steps:
            is_requested = outcome is derived.trial.outcome
            steps.append(_step(outcome.call, ask=derived.request.id, id=derived.request.id if is_requested else ""))
            look_ups.saw(outcome)
    return steps


def asks_of(intent: Intent, derivation: Derivation) -> list[Ask]:
    """Return an ask for each request, with the condition under which the customer comes to it."""
    asks: list[Ask] = []
    outcomes = {derived.request.id: derived.outcome for derived in derivation.requests}
    last_done = None
    for derived in derivation.requests:
        request = derived.request
        when = None
        if request.instead_of:
            when = f"refused('{request.instead_of}') || withdrawn('{request.instead_of}')"
        elif intent.in_order and last_done:
            when = f"done('{last_done}')"
        attempt = None
        if derived.trial and derived.outcome != "done":
            attempt = ToolCall(tool=request.tool, arguments=thaw(dict(derived.trial.call.arguments)))
        clause = derived.clauses[0] if derived.clauses else None
        outcome = outcomes[request.id]
        asks.append(
            Ask(id=request.id, quote=request_words(request), outcome=outcome, clause=clause, attempt=attempt, when=when)
        )
        if outcome == "done":
            last_done = request.id
    return asks


def must_say_of(derived: DerivedRequest) -> MustSay | None:
    """Return what the agent must tell the customer about a request, if they ask."""
    if derived.answer is None or derived.request.question is None:
        return None
    source = None
    if derived.answer.in_result is not None:
        parts = [f"[{part}]" if part.isdecimal() else f".{part}" for part in derived.answer.in_result]
        source = derived.request.id + "".join(parts)
        if derived.answer.value < 0:
            source = f"0 - {source}"
    answer = {"value": abs(derived.answer.value), "from": source, "quote": derived.request.question.words}
    return MustSay.model_validate(answer)


def _told(intent: Intent) -> set[str]:
    """Return the texts that the prompt states outright."""
    values = list(intent.knows.values())
    for request in intent.requests:
        for picks in request.picks.values():
            values += [pick.value for pick in each_pick(picks)]
    return set(texts_in(values))


def _second_check(domain: Domain, start: Moment, steps: list[Step], writes: tuple[Outcome, ...]) -> tuple[Outcome, ...]:
    """Return the steps of a second check, if the domain has one and these writes would break a clause without it."""
    before, after = [step.call for step in steps], [outcome.call for outcome in writes]
    for check in code_checks(domain, Moment(writes[0].before, start.case)):
        checked = [*before, *(outcome.call for outcome in check), *after]
        if conduct_breaches(domain, start, checked) < conduct_breaches(domain, start, [*before, *after]):
            return check
        break
    return ()


def _step(call: Call, **more: object) -> Step:
    return Step.model_validate(
        {"tool": call.tool, "arguments": thaw(dict(call.arguments)), "actor": call.actor, **more}
    )
