"""The search for rival end states. It names no tool or table: all that it knows comes from choices and rules."""

from collections.abc import Iterator

from basics.findings import Finding
from task_format import Ask
from validation.reports import Decision, Searched
from validation.search import asks, conditions, orders, plans, refusals
from validation.search.arguments import Decider
from validation.search.runner import BUDGET, OutOfBudget, Runner
from validation.search.scopes import Scopes
from validation.search.slots import slots_of
from validation.search.wishes import Fates
from validation.subject import Subject
from validation.word_matching.requests import find_wishes

__all__ = ["one_end_state"]


def one_end_state(subject: Subject, budget: int = BUDGET) -> Iterator[Finding | Decision | Ask | Searched]:
    """The asks are Goldsmith's reading of the requests that the task's own leave out."""
    if not subject.replays:
        return
    runner, ended = Runner(subject, budget), "complete"
    of_domain: set[str] = set()
    try:
        for result in _search(runner):
            if isinstance(result, Finding) and result.of_domain:
                if result.message in of_domain:
                    continue
                of_domain.add(result.message)
            yield result
    except OutOfBudget:
        ended = "budget"
        message = f"The search stopped after {budget:,} calls, so it may have missed another right end state."
        fix = "Name the records and values in the prompt, or split the task."
        yield Finding("search-budget", "question", message, fix)
    for crash in dict.fromkeys(runner.crashes):
        yield Finding("choices-crash", "question", crash, "Correct the domain's choices.py.", "domain", of_domain=True)
    yield Searched.model_validate({"rivals": runner.tried, "budget": budget, "ended": ended})


def _search(runner: Runner) -> Iterator[Finding | Decision | Ask]:
    subject = runner.subject
    slots = [slot for played in subject.writes for slot in slots_of(runner, played)]
    scopes = Scopes(subject, slots, find_wishes(subject.prompt, subject.domain, subject.persona))
    yield from asks.stated_asks(scopes)
    yield from refusals.stated_refusals(runner, scopes)
    settled = True
    for slot in slots:
        decision, findings = Decider(runner, scopes, slot).decide()
        settled &= decision.status not in ("open", "contradicted")
        yield decision
        yield from findings
    fates = Fates(runner, scopes).all()
    yield from plans.proposed_asks(scopes, fates)
    yield from plans.unasked_writes(runner, scopes)
    demanded = refusals.demanded_steps(runner, fates)
    yield from refusals.missing_steps(subject, demanded)
    yield from plans.unasked_handoffs(scopes, demanded)
    yield from plans.unanswered_requests(subject, fates)
    yield from conditions.unread_conditions(scopes, fates)
    yield from conditions.pacing(subject)
    yield from refusals.ways_round(runner, scopes, fates)
    yield from refusals.missing_fallback(scopes, fates)
    yield from orders.list_orders(runner)
    # While a single change already gives a rival, combinations of changes would only repeat it.
    yield from orders.write_orders(runner, slots, widely=settled)
