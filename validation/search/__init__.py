"""The search for rival end states. It names no tool or table: all that it knows comes from choices and rules."""

from collections.abc import Iterator

from domains.kit import Finding
from task_format import Ask
from validation.reading.requests import find_wishes
from validation.reports import Decision, Searched
from validation.search import asks, orders, plans
from validation.search.arguments import Decider
from validation.search.runner import BUDGET, OutOfBudget, Runner
from validation.search.scopes import Scopes
from validation.search.slots import slots_of
from validation.search.wishes import Fates
from validation.subject import Subject

__all__ = ["one_end_state", "proposed_asks"]


def one_end_state(subject: Subject, budget: int = BUDGET) -> Iterator[Finding | Decision | Searched]:
    if not subject.replays:
        return
    runner = Runner(subject, budget)
    results: list[Finding | Decision] = []
    try:
        results.extend(_search(runner, results))
        ended = "complete"
    except OutOfBudget:
        ended = "budget"
        message = (
            f"The search stopped after {budget:,} calls, so there may be other right end states that it did not reach."
        )
        yield Finding(
            "search-budget", "question", message, "Name the records and values in the prompt, or split the task."
        )
    yield from (
        {repr(result): result for result in results}.values()
        if any(isinstance(r, Finding) and r.of_domain for r in results)
        else results
    )
    for crash in dict.fromkeys(runner.crashes):
        yield Finding("choices-crash", "question", crash, "Correct the domain's choices.py.", "domain", of_domain=True)
    yield Searched.model_validate({"rivals": runner.tried, "budget": budget, "ended": ended})


def _scopes(runner: Runner) -> Scopes:
    subject = runner.subject
    slots = [slot for played in subject.writes for slot in slots_of(runner, played)]
    return Scopes(subject, slots, find_wishes(subject.prompt, subject.domain))


def _search(runner: Runner, so_far: list[Finding | Decision]) -> Iterator[Finding | Decision]:
    scopes = _scopes(runner)
    yield from asks.stated_asks(runner, scopes)
    for slot in scopes.slots:
        yield from Decider(runner, scopes, slot).decide()
    fates = Fates(runner, scopes).all()
    yield from plans.unasked_writes(runner, scopes)
    yield from plans.unanswered_requests(runner, fates)
    yield from plans.conditions(runner, scopes, fates)
    yield from plans.pacing(runner.subject)
    yield from asks.refusals_in_context(runner, scopes, fates)
    yield from orders.list_orders(runner)
    # While a single change already gives a rival, combinations of changes would only repeat it.
    settled = not any(isinstance(r, Decision) and r.status in ("open", "contradicted") for r in so_far)
    yield from orders.write_orders(runner, scopes.slots, widely=settled)


def proposed_asks(subject: Subject) -> tuple[Ask, ...]:
    """The task's asks, and Goldsmith's reading of the requests that they leave out."""
    if not subject.replays:
        return subject.task.asks
    runner = Runner(subject)
    try:
        scopes = _scopes(runner)
        fates = Fates(runner, scopes).all()
    except OutOfBudget:
        return subject.task.asks
    unmarked = [fate for fate in fates if not any(fate.wish.verb.start in span for span in scopes.asks.values())]
    return (*subject.task.asks, *(plans.ask_from(subject, fate) for fate in unmarked if fate.outcome != "unanswered"))
