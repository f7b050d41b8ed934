"""The search for rival end states. It names no tool or table: all that it knows comes from choices and rules."""

from collections.abc import Iterable
from dataclasses import replace

from basics.findings import Finding, Location
from task_format import Ask
from validation.reports import Decision, Searched, SearchResults
from validation.search import asks, conditions, orders, plans, refusals
from validation.search.arguments import Decider
from validation.search.runner import BUDGET, OutOfBudget, Runner
from validation.search.scopes import Scopes
from validation.search.slots import slots_of
from validation.search.wishes import Fates
from validation.subject import Subject
from validation.word_matching.requests import find_wishes

__all__ = ["one_end_state"]
_FROM_WORDS = """ask-unsupported confirm-conditions confirm-reading confirm-transfer depends-on-pacing loophole-invited
no-fallback not-stated nothing-asked open-choice open-plan pin-says-more prompt-points-elsewhere refusal-needs-step
request-unanswered transfer-declined two-calls-or-one write-not-asked-for""".split()


def one_end_state(subject: Subject, budget: int = BUDGET) -> SearchResults:
    """Search for other right end states, making at most `budget` calls, and return what was found."""
    if not subject.replays:
        return SearchResults()
    runner = Runner(subject, budget)
    search = _Search(runner)
    try:
        search.run()
        searched = Searched(rivals=runner.tried, budget=budget, ended="complete")
    except OutOfBudget:
        searched = Searched(rivals=runner.tried, budget=budget, ended="budget")
        message = f"The search stopped after {budget:,} calls, so it may have missed another right end state."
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
        scopes = Scopes(subject, slots, find_wishes(subject.prompt, subject.domain, subject.persona))
        self._add(asks.stated_asks(scopes))
        self._add(refusals.stated_refusals(runner, scopes))
        for slot in slots:
            decision, findings = Decider(runner, scopes, slot).decide()
            self.decisions.append(decision)
            self._add(findings)
        fates = Fates(runner, scopes).all()
        self.proposed_asks.extend(plans.proposed_asks(scopes, fates))
        self._add(plans.unasked_writes(runner, scopes))
        demanded = refusals.demanded_steps(runner, fates)
        self._add(refusals.missing_steps(subject, demanded))
        self._add(plans.unasked_handoffs(scopes, demanded))
        self._add(plans.unanswered_requests(subject, fates))
        self._add(conditions.unread_conditions(scopes, fates))
        self._add(conditions.pacing(subject))
        self._add(refusals.ways_round(runner, scopes, fates))
        self._add(refusals.missing_fallback(scopes, fates))
        self._add(orders.list_orders(runner))
        # While a single change already gives a rival, combinations of changes would only repeat it.
        settled = all(decision.status not in ("open", "contradicted") for decision in self.decisions)
        self._add(orders.write_orders(runner, slots, widely=settled))

    def _add(self, findings: Iterable[Finding]) -> None:
        """Keep the findings. A fault of the domain is kept once, however many steps show it."""
        for finding in findings:
            if finding.code in _FROM_WORDS:
                finding = replace(finding, from_words=True)
            if finding.of_domain and finding.location:
                fault = (finding.code, finding.tool, finding.argument, finding.location.values)
                if fault in self._domain_faults:
                    continue
                self._domain_faults.add(fault)
            self.findings.append(finding)
