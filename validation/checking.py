"""Running every check on a task."""

from collections.abc import Iterable

from basics.findings import Finding, Location, told_apart, worst_first
from domains.kit import Domain
from task_format import Task
from validation.checks import CHECKS
from validation.checks.first_slip import first_slip_alone
from validation.grading.attacks import no_false_pass
from validation.intents import verify_intent
from validation.readings import Reading, with_readings, with_witness
from validation.readings.witnesses import unread
from validation.replay import NO_SIBLINGS, SetupError, Siblings
from validation.reports import Report, verdict_of
from validation.search import one_end_state
from validation.subject import Subject


def check_task(
    task: Task, domain: Domain, siblings: Siblings = NO_SIBLINGS, readings: Iterable[Reading] = (), readers: int = 1
) -> Report:
    """Run the checks, the search for rival end states and the scripted agents, and return the report.

    A task is valid only with a witness, such as one of `readings` that agrees with it. `readers` is how many models
    must agree. The report depends only on the arguments and on the tasks that this one follows.
    """
    try:
        subject = Subject(task, domain, siblings)
    except SetupError as error:
        finding = Finding(
            "setup-fails", "error", str(error), "Correct the set-up.", "set-up", location=Location("set-up")
        )
        return Report(task=task.id, domain=domain.name, verdict="invalid", findings=(finding,), replays=False)
    findings: list[Finding] = []
    for check in CHECKS:
        findings.extend(check(subject))
    search = one_end_state(subject)
    findings.extend(search.findings)
    attacked = no_false_pass(subject)
    findings.extend(attacked.findings)
    findings = first_slip_alone(subject, findings)
    verification = verify_intent(subject)
    findings.extend(verification.findings)
    findings.append(unread())
    report = Report(
        task=task.id,
        domain=domain.name,
        verdict=verdict_of(findings),
        findings=worst_first(told_apart(findings)),
        decisions=search.decisions,
        proposed_asks=search.proposed_asks,
        searched=search.searched,
        attacks=attacked.attacks,
        replays=subject.replays,
        customer=subject.customer,
        changes=subject.replay.changes,
        clauses=_clauses_involved(subject),
    )
    if verification.is_witness:
        report = with_witness(report, "composed")
    return with_readings(report, task, domain, siblings, readings, readers)


def _clauses_involved(subject: Subject) -> tuple[str, ...]:
    clauses = {ask.clause for ask in subject.task.asks if ask.clause}
    for played in subject.steps:
        clauses.update(ruling.clause for ruling in played.rulings)
    return tuple(sorted(clauses))
