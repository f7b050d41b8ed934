"""Finding more cases for a template. The task of each one kept passes the checks.

Customers are tried in a fixed shuffled order. Each candidate is first replayed, which is cheap and rules out most, and
only then fully checked. There are limits for each customer and for misses in a row, so a hopeless search ends soon.
Words may fit only the original's product or plan, and among all the others those cases would be missed. So a search
that falls short goes round again, with the catalog records of the original.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import islice

from authoring.templates.blanks import TemplateError
from authoring.templates.contradictions import Contradictions
from authoring.templates.filling import task_of
from authoring.templates.model import MAX_CASES, Ids, Template
from authoring.templates.records import RoleFiller
from basics.english.plurals import counted
from basics.values import Json, leaves
from domains.kit import Domain
from domains.kit.tool_errors import ChoiceFailed, CodeStopped
from task_format import Ask, Task
from task_format.documents import Document
from validation.checking import check_task
from validation.crashes import CHECK_CRASHED
from validation.readings import passes_checks
from validation.subject import Subject

_TRIES_A_CUSTOMER = 200
_CHECKS_A_CUSTOMER = 6
_REASONS_SHOWN = 3
_MOST_STOPS = 3
"""If the domain's code does not finish on more cases than these, it is at fault, and the search ends."""
_MISSES_IN_A_ROW = 120
"""After this many full checks with no task that passes, the search gives up."""


@dataclass
class Found:
    """A Found is the outcome of a search for cases: those kept, added, dropped and passed over."""

    cases: dict[int, dict[str, str]] = field(default_factory=dict)
    """Those kept, then the new ones."""
    tasks: dict[int, Task] = field(default_factory=dict)
    added: list[int] = field(default_factory=list)
    dropped: dict[int, str] = field(default_factory=dict)
    """The listed cases that no longer pass the checks, each with why."""
    passed_over: Counter[str] = field(default_factory=Counter)
    """How many candidates each kind of fault ruled out, by the first example of it."""
    gave_up: bool = False
    """The search stopped at its limit, with customers still untried."""

    def shortfall(self) -> list[str]:
        """Return, in sentences, why no more cases were found."""
        ending = "The search stopped after many misses in a row." if self.gave_up else "No other customer fits."
        common = self.passed_over.most_common(_REASONS_SHOWN)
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
    """Keep the listed cases that still pass, and add more up to `count`, each for a new customer.

    `relatives` are tasks made before, which the template does not list: their ids and customers are not used again.
    The same template and data always give the same cases. Raises `TemplateError` for a fault that no case could mend.
    """
    used = set()
    for relative in relatives:
        for _, value in leaves(relative.to_json()):
            used.add(value)
    search = _Search(template, domain, document, used)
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
        self._stops = 0
        self._spent: set[tuple[str, str]] = set()
        self._examples: dict[str, str] = {}
        self._contradictions = Contradictions(template, domain)
        self._narrowings = [template, *_nearer_to_the_original(template, domain)]
        self._also_forbidding = self._forbidding_the_original()

    def add(self, number: int) -> bool:
        """Look for a case that passes, to give this number, and return whether one was found."""
        while not self._add_within(self._narrowings[0], number):
            if len(self._narrowings) == 1:
                return False
            del self._narrowings[0]
            self._spent.clear()
            self.found.gave_up = False
        return True

    def _add_within(self, narrowed: Template, number: int) -> bool:
        filler, last_valid = RoleFiller(narrowed, self.domain, number), self._checks
        used = self.used | {ids.get(self.lead) for ids in (self.template.original, *self.found.cases.values())}
        # Shuffled by the template's id, so that templates don't all take the first few customers.
        for lead in sorted(filler.leads(), key=lambda id: sha256(f"{self.template.template}/{id}".encode()).digest()):
            if lead in used or (key := (lead, repr(filler.wording))) in self._spent:
                continue
            if self._checks - last_valid >= _MISSES_IN_A_ROW:
                self.found.gave_up = True
                return False
            self._spent.add(key)
            for ids in self._candidates(filler, lead):
                if not (fault := self.consider(number, ids)):
                    return True
                self.found.passed_over[self._examples.setdefault(*fault)] += 1
        self.errors += filter(None, filler.condition_errors.values())
        return False

    def _candidates(self, filler: RoleFiller, lead: str) -> Iterator[Ids]:
        before = self._checks
        try:
            for ids in islice(filler.cases(lead), _TRIES_A_CUSTOMER):
                if self._checks - before >= _CHECKS_A_CUSTOMER:
                    return
                yield ids
        except TemplateError as error:
            self.errors.append(error)

    def consider(self, number: int, ids: Ids) -> tuple[str, str] | None:
        """Keep a case if its task passes the checks. Otherwise return the kind of fault, and the fault in words."""
        try:
            return self._consider(number, ids)
        except ChoiceFailed as error:
            return "choices-crash", error.problem
        except CodeStopped as error:
            self._stops += 1
            if self._stops > _MOST_STOPS:
                raise
            return CHECK_CRASHED, error.problem

    def _consider(self, number: int, ids: Ids) -> tuple[str, str] | None:
        try:
            task = task_of(self.template, self.domain, number, ids, self.document)
        except TemplateError as error:
            self.errors.append(error)
            return str(error.path), error.problem
        self.any_filled = True
        if untrue := self._contradictions.in_case(number, ids, task):
            return "contradiction", untrue
        if fault := self._plain_fault(Subject(task, self.domain)):
            return fault
        self._checks += 1
        report = check_task(task, self.domain)
        if not passes_checks(report):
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


def _nearer_to_the_original(template: Template, domain: Domain) -> list[Template]:
    """Return the template with the original's own catalog records: first the whole ones, then those inside them too."""
    records = dict(template.records)
    narrowed: list[Template] = []
    shared: set[str] = set()
    for are_inside in (False, True):
        for name, role in list(template.records.items())[1:]:
            if are_inside:
                is_shared = role.inside.partition(".")[0] in shared
            else:
                table = domain.settings.tables.get(role.table)
                is_shared = bool(role.table) and not (table and table.owner) and role.table != domain.settings.customers
            if not is_shared:
                continue
            shared.add(name)
            if name in template.original:
                same = f"{name}.id == {template.original[name]!r}"
                records[name] = role.model_copy(update={"where": (same, *role.where)})
        if records != (narrowed[-1] if narrowed else template).records:
            narrowed.append(template.model_copy(update={"records": dict(records)}))
    return narrowed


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
                after = domain.apply(state, call).after
                rulings = domain.judge(state, call, case) + domain.judge_end(state, after, case)
                if ask.clause in (clauses := {ruling.clause for ruling in rulings if ruling.answer == "broken"}):
                    others.append(clauses - {ask.clause})
            yield ask, min(others, key=len, default=None)
