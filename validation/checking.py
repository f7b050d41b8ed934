"""Running every check on a task."""

from basics.findings import SEVERITIES, Finding
from domains.kit import Domain
from task_format import Ask, Task
from validation.checks import CHECKS
from validation.replay import NO_SIBLINGS, SetupError, Siblings
from validation.reports import Attack, Decision, Report, Searched, verdict_of
from validation.subject import Subject


def check_task(task: Task, domain: Domain, siblings: Siblings = NO_SIBLINGS) -> Report:
    """All that can be said of a task on its own. It depends only on the task, those it follows and the domain."""
    try:
        subject = Subject(task, domain, siblings)
    except SetupError as error:
        finding = Finding("setup-fails", "error", str(error), "Correct the set-up.", "set-up")
        return Report(task=task.id, domain=domain.name, verdict="invalid", findings=(finding,), replays=False)
    results = [result for check in CHECKS for result in check(subject)]
    findings = sorted((r for r in results if isinstance(r, Finding)), key=lambda f: SEVERITIES.index(f.severity))
    clauses = [ruling.clause for played in subject.steps for ruling in played.rulings]
    return Report(
        task=task.id,
        domain=domain.name,
        verdict=verdict_of(findings),
        findings=tuple(findings),
        decisions=tuple(r for r in results if isinstance(r, Decision)),
        proposed_asks=tuple(r for r in results if isinstance(r, Ask)),
        searched=next((r for r in results if isinstance(r, Searched)), Searched()),
        attacks=tuple(r for r in results if isinstance(r, Attack)),
        replays=subject.replays,
        customer=subject.customer,
        changes=subject.replay.changes,
        clauses=tuple(sorted({*clauses, *(ask.clause for ask in task.asks if ask.clause)})),
    )
