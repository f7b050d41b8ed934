"""Laying witnesses over a report. A task is valid only when its checks pass and it has one."""

from collections.abc import Iterable, Sequence

from basics.findings import Finding, worst_first
from domains.kit import Domain
from task_format import Task
from validation.readings.basis import lapse_of
from validation.readings.comparing import differences
from validation.readings.files import ReadingIndex
from validation.readings.model import Reading
from validation.replay import NO_SIBLINGS, SetupError, Siblings
from validation.reports import Report, Witness, verdict_of
from validation.subject import Subject

UNREAD = "unread"
"""This is the code of the confirmation that a task gets while it has no witness."""
NOT_YET_READ = "Checks pass; not yet read"
"""These words show a task whose only finding is `unread`."""


def unread(message: str = "Nobody has read this task blind yet.", lapsed: str = "") -> Finding:
    """Return the confirmation that a task has no witness. `lapsed` is what has changed since it had one."""
    fix = "Have a model read it (goldsmith read), or a person in review."
    return Finding(UNREAD, "confirm", message, fix, evidence={"lapsed": lapsed} if lapsed else {})


def passes_checks(report: Report) -> bool:
    """Return whether the task is valid, or would be but for `unread`."""
    return verdict_of(finding for finding in report.findings if finding.code != UNREAD) == "valid"


def with_witness(report: Report, witness: Witness, *, blind: bool = True) -> Report:
    """Return the report of a task that has this witness. A blind one settles all that word matching raised."""
    findings = []
    for finding in report.findings:
        if finding.code != UNREAD and not (blind and finding.from_words):
            findings.append(finding)
    return _with_findings(report, findings).model_copy(update={"witness": witness, "witness_is_blind": blind})


def with_readings(
    report: Report,
    task: Task,
    domain: Domain,
    siblings: Siblings = NO_SIBLINGS,
    readings: Iterable[Reading] = (),
    readers: int = 1,
) -> Report:
    """Return a report that was made with no readings as it is with these. This costs a replay, and no search.

    Readings of other tasks are passed over. `readers` is how many models must agree; one person is always enough.
    """
    own = ReadingIndex(readings).of(task)
    if not own:
        return report
    try:
        subject = Subject(task, domain, siblings)
    except SetupError:
        return report
    agreeing: list[Reading] = []
    raised: dict[str, Finding] = {}
    lapse = None
    for reading in own:
        if changed := lapse_of(reading, task, domain, subject.replay.start, siblings):
            lapse = changed
            continue
        found = differences(subject, reading)
        if verdict_of(found) == "valid":
            agreeing.append(reading)
        # Someone who saw the golden path vouched for that path, and gave no answer of their own.
        if reading.blind:
            raised.update((finding.key, finding) for finding in found)
    is_disputed = verdict_of(raised.values()) != "valid"
    report = _with_findings(report, [*report.findings, *raised.values()])
    people = [reading for reading in agreeing if reading.kind == "person"]
    models = {reading.who for reading in agreeing if reading.kind == "model" and reading.blind}
    if any(reading.blind for reading in people):
        return with_witness(report, "person")
    if len(models) >= readers and not is_disputed:
        return with_witness(report, "model")
    if report.witness:
        return report
    if people:
        return with_witness(report, "person", blind=False)
    findings = [finding for finding in report.findings if finding.code != UNREAD]
    if is_disputed:
        return _with_findings(report, findings)
    if models:
        message = f"{len(models)} of the {readers} readers that it needs have read this task."
        return _with_findings(report, [*findings, unread(message)])
    if lapse:
        message = f"This task was read, but {lapse} has changed since."
        return _with_findings(report, [*findings, unread(message, lapse)])
    return report


def _with_findings(report: Report, findings: Sequence[Finding]) -> Report:
    return report.model_copy(update={"findings": worst_first(findings), "verdict": verdict_of(findings)})
