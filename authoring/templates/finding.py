"""Finding more cases for a template. Each one kept is a valid task."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256

from authoring.templates.blanks import TemplateError
from authoring.templates.filling import task_of
from authoring.templates.model import MAX_CASES, Ids, Template
from authoring.templates.records import Casting
from authoring.wording import counted
from basics.values import Json, leaves
from domains.kit import Domain
from task_format import Ask, Task
from task_format.documents import Document
from validation.checking import check_task
from validation.subject import Subject

_TRIES_A_CUSTOMER, _CHECKS_A_CUSTOMER = 200, 6
_MISSES_IN_A_ROW = 120
"""After this many full checks with no valid task, the search gives up."""


@dataclass
class Found:
    cases: dict[int, dict[str, str]] = field(default_factory=dict)
    """Those kept, then the new ones."""
    tasks: dict[int, Task] = field(default_factory=dict)
    added: list[int] = field(default_factory=list)
    dropped: dict[int, str] = field(default_factory=dict)
    """The listed cases that are no longer valid, each with why."""
    passed_over: Counter[str] = field(default_factory=Counter)
    """How many candidates each kind of fault ruled out, by the first example of it."""
    gave_up: bool = False
    """The search stopped at its limit, with customers still untried."""

    def shortfall(self) -> list[str]:
        """Why there are no more."""
        ending = "The search stopped after many misses in a row." if self.gave_up else "No other customer fits."
        common = self.passed_over.most_common(3)
        return [ending, *(f"Passed over {counted(count, 'case')} like this: {why}" for why, count in common)]


def find_more(
    template: Template,
    domain: Domain,
    count: int,
    document: Document | None = None,
    progress: Callable[[int], object] | None = None,
    *,
    relatives: Sequence[Task] = (),
) -> Found:
    """Keeps the listed cases that are still valid, and adds new ones until there are `count`, each for a new customer.

    `relatives` are tasks made before, which the template does not list: their ids and customers are not used again.
    The same template and data always give the same cases. Raises `TemplateError` for a fault that no case could mend.
    """
    search = _Search(template, domain, document, {value for task in relatives for _, value in leaves(task.to_json())})
    found = search.found
    for number, ids in sorted(template.cases.items()):
        if fault := search.consider(number, ids):
            found.dropped[number] = fault[1]
    taken = {task.id for task in relatives}
    for number in range(max(template.cases, default=0) + 1, MAX_CASES + 1):
        if template.task_id(number) in taken:
            continue
        if len(found.cases) >= count or not search.add(number):
            break
        found.added.append(number)
        if progress:
            progress(len(found.cases))
    if search.errors and not (found.cases or search.any_filled):
        raise search.errors[0]
    return found


class _Search:
    def __init__(self, template: Template, domain: Domain, document: Document | None, used: set[Json]) -> None:
        self.template, self.domain, self.document, self.used = template, domain, document, used
        self.lead = next(iter(template.records))
        self.found = Found()
        self.errors: list[TemplateError] = []
        self.any_filled = False
        self._checks = 0
        self._spent: set[tuple[str, str]] = set()
        self._examples: dict[str, str] = {}
        self._also_forbidding = self._forbidding_the_original()

    def add(self, number: int) -> bool:
        casting, last_valid = Casting(self.template, self.domain, number), self._checks
        used = self.used | {ids.get(self.lead) for ids in (self.template.original, *self.found.cases.values())}
        # Shuffled by the template's id, so that templates don't all take the first few customers.
        for lead in sorted(casting.leads(), key=lambda id: sha256(f"{self.template.template}/{id}".encode()).digest()):
            if lead in used or (key := (lead, repr(casting.wording))) in self._spent:
                continue
            if self._checks - last_valid >= _MISSES_IN_A_ROW:
                self.found.gave_up = True
                return False
            self._spent.add(key)
            for ids in self._candidates(casting, lead):
                if not (fault := self.consider(number, ids)):
                    return True
                self.found.passed_over[self._examples.setdefault(*fault)] += 1
        self.errors += filter(None, casting.troubles.values())
        return False

    def _candidates(self, casting: Casting, lead: str) -> Iterator[Ids]:
        before = self._checks
        try:
            for _, ids in zip(range(_TRIES_A_CUSTOMER), casting.cases(lead), strict=False):
                if self._checks - before >= _CHECKS_A_CUSTOMER:
                    return
                yield ids
        except TemplateError as error:
            self.errors.append(error)

    def consider(self, number: int, ids: Ids) -> tuple[str, str] | None:
        """Keeps the case if its task is valid. Otherwise gives the kind of fault, and the fault in words."""
        try:
            task = task_of(self.template, self.domain, number, ids, self.document)
        except TemplateError as error:
            self.errors.append(error)
            return str(error.path), error.problem
        self.any_filled = True
        if fault := self._plain_fault(Subject(task, self.domain)):
            return fault
        self._checks += 1
        report = check_task(task, self.domain)
        if report.verdict != "valid":
            return report.findings[0].code, report.findings[0].message
        self.found.cases[number], self.found.tasks[number] = dict(ids), task
        return None

    def _plain_fault(self, subject: Subject) -> tuple[str, str] | None:
        """What a replay shows, at a small part of the cost of a check."""
        for played in subject.steps:
            if (failure := played.outcome.failure) and played.kind != "read":
                return failure.kind, f"Step {played.number} fails. {failure.message}"
            for ruling in played.rulings:
                if ruling.answer == "broken" and played.outcome.ok:
                    return ruling.clause, f"Step {played.number} breaks {ruling.clause}. {ruling.reason}"
        for ask, others in _refusals(subject):
            if others is None:
                return f"{ask.id} allowed", f"The request that should be refused is not forbidden by {ask.clause}."
            if more := others - self._also_forbidding.get(ask.id, set()):
                return f"{ask.id} muddled", f"The refusal would test {', '.join(sorted(more))} as well as {ask.clause}."
        return None

    def _forbidding_the_original(self) -> dict[str, set[str]]:
        if not self.template.original:
            return {}
        try:
            original = task_of(self.template, self.domain, 1, self.template.original, self.document)
        except TemplateError:
            return {}
        self.any_filled = True
        return {ask.id: others or set() for ask, others in _refusals(Subject(original, self.domain))}


def _refusals(subject: Subject) -> Iterator[tuple[Ask, set[str] | None]]:
    """Each refused ask that a rule decides, with the other clauses that forbid it; None if its own doesn't."""
    domain = subject.domain
    judged = {rule.clause for rule in domain.rules if rule.kind != "conduct"}
    moments = [(subject.replay.start, subject.case)]
    moments += [(played.outcome.after, played.case.after(played.outcome)) for played in subject.writes]
    for ask in subject.task.asks:
        if ask.outcome == "refused" and ask.attempt and ask.clause in judged:
            call, others = ask.attempt.call, []
            for state, case in moments:
                rulings = domain.judge(state, call, case) + domain.judge_end(
                    state, domain.apply(state, call).after, case
                )
                if ask.clause in (clauses := {ruling.clause for ruling in rulings if ruling.answer == "broken"}):
                    others.append(clauses - {ask.clause})
            yield ask, min(others, key=len, default=None)
