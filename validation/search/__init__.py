"""The search for rival end states. It names no tool or table: all that it knows comes from choices and rules.

A rival is a sequence of calls that the tools and the rules allow, and that ends somewhere else than the golden path.
The search makes rivals by changing one argument, dropping a write, adding one that the prompt seems to ask for, and
putting writes in another order. That a rival is legal is proved by replaying it. Whether the prompt rules it out is
guessed by word matching, so those findings are marked `from_words` and are never errors.
"""

from collections.abc import Iterable

from basics.findings import Finding, Location
from task_format import Ask
from validation.reports import Decision, Searched, SearchResults
from validation.search import asks, conditions, fallbacks, loopholes, orders, plans, refusals
from validation.search.arguments import Decider
from validation.search.request_outcomes import request_outcomes
from validation.search.runner import BUDGET, OutOfBudget, Runner
from validation.search.scopes import Scopes
from validation.search.slots import slots_of
from validation.subject import Subject
from validation.word_matching.requests import find_requests

__all__ = ["one_end_state"]


def one_end_state(subject: Subject, budget: int = BUDGET) -> SearchResults:
    """Search for other right end states, making at most `budget` calls, and return what was found."""
    if not subject.replays:
        return SearchResults()
    runner = Runner(subject, budget)
    search = _Search(runner)
    try:
        search.run()
        searched = Searched(rivals=runner.tried, budget=budget, ended="complete")
    except OutOfBudget as limit:
        searched = Searched(rivals=runner.tried, budget=budget, ended="budget")
        message = f"The search stopped after {limit}, so it may have missed another right end state."
        fix = "Name the records and values in the prompt, or split the task."
        search.findings.append(Finding("search-budget", "question", message, fix))
    for what, tool, error in dict.fromkeys(runner.crashes):
        message = f"The choices of {what} for {tool} crashed: {error}."
        fix = "Correct the domain's choices.py."
        location = Location(values=(what, tool, error))
        search.findings.append(
            Finding("choices-crash", "question", message, fix, "domain", of_domain=True, location=location)
        )
    return SearchResults(tuple(search.findings), tuple(search.decisions), tuple(search.proposed_asks), searched)


class _Search:
    """A search keeps its results as it goes, so that they survive running out of budget."""

    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.findings: list[Finding] = []
        self.decisions: list[Decision] = []
        self.proposed_asks: list[Ask] = []
        self._domain_faults: set[tuple[object, ...]] = set()

    def run(self) -> None:
        runner, subject = self.runner, self.runner.subject
        slots = [slot for played in subject.writes for slot in slots_of(runner, played)]
        scopes = Scopes(subject, slots, find_requests(subject.prompt, subject.domain, subject.persona))
        self._add(asks.stated_asks(scopes))
        self._add(refusals.stated_refusals(runner, scopes))
        for slot in slots:
            decision, findings = Decider(runner, scopes, slot).decide()
            self.decisions.append(decision)
            self._add(findings)
        outcomes = request_outcomes(runner, scopes)
        refused = refusals.refused_calls(subject, outcomes)
        demanded = refusals.demanded_steps(runner, refused)
        self.proposed_asks.extend(plans.proposed_asks(scopes, outcomes))
        self._add(plans.unasked_writes(runner, scopes, outcomes))
        self._add(refusals.missing_steps(subject, demanded))
        self._add(plans.unasked_handoffs(scopes, demanded))
        self._add(plans.unanswered_requests(subject, outcomes))
        self._add(conditions.unread_conditions(scopes, outcomes))
        self._add(conditions.pacing(subject))
        self._add(loopholes.ways_round(runner, scopes, refused))
        self._add(fallbacks.after_a_refusal(scopes, outcomes))
        self._add(fallbacks.over_a_limit(scopes, outcomes))
        self._add(fallbacks.no_way_out(scopes))
        self._add(orders.list_orders(runner))
        # While a single change already gives a rival, combinations of changes would only repeat it.
        settled = all(decision.status not in ("open", "contradicted") for decision in self.decisions)
        self._add(orders.write_orders(runner, scopes, widely=settled))

    def _add(self, findings: Iterable[Finding]) -> None:
        """Keep the findings. A fault of the domain is kept once, however many steps show it."""
        for finding in findings:
            if finding.of_domain and finding.location:
                fault = (finding.code, finding.tool, finding.argument, finding.location.values)
                if fault in self._domain_faults:
                    continue
                self._domain_faults.add(fault)
            self.findings.append(finding)
