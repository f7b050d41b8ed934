"""Laying a task's readings over its check result.

A check result is stored without readings, so a new reading costs a replay and no search. A replay runs the domain's
code, so it is done outside any transaction and under the time limit: `comparison_of` gathers what it needs, `compare`
does it, and `apply` stores what came of it.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from sqlmodel import select

from domains.kit import Domain
from parallel import Crash, Workers, run_each, run_one
from review_queue.readings.settings import readers_needed
from review_queue.readings.stored_readings import keep, reading_from, rows_of
from review_queue.review.standing import report_of, what_moved
from review_queue.store.database import Tx
from review_queue.tables import CheckRow, ReadReportRow, ReviewRow, TaskRow
from review_queue.tasks.revisions import content, set_terms, siblings_of
from review_queue.tasks.summaries import TaskRef, task_row
from review_queue.workspace import Workspace
from task_format import Task
from validation.crashes import crash_report
from validation.readings import Reading, has_lapsed, passes_checks, person_reading, stamped, with_readings
from validation.replay import SetupError
from validation.reports import Report


@dataclass(frozen=True)
class Comparison:
    """A comparison holds all that decides whether a task has a witness."""

    task_id: int
    report: Report
    task: Task
    siblings: dict[str, Task]
    readings: tuple[Reading, ...]
    tasks_read: tuple[Task, ...]
    """For each reading that is not yet bound to what was read, the revision that it came with."""
    readers: int
    earlier_approver: str
    """Whoever approved the task before there were witnesses, if that approval is yet to be counted as one."""


@dataclass(frozen=True)
class Compared:
    """This is what came of a comparison."""

    report: Report
    readings: tuple[Reading, ...]
    """The comparison's readings, each bound to what was read."""
    lapsed: frozenset[int] = frozenset()
    """The positions of the readings that no longer hold."""
    earlier_approval: Reading | None = None


def comparison_of(tx: Tx, row: TaskRow, check: CheckRow) -> Comparison | None:
    """Return what must be compared for a task under a check result, or None if nobody has read the task."""
    approver = _earlier_approver(tx, row, check)
    if not approver and not rows_of(tx, row):
        return None
    return _comparison(tx, row, content(tx, row.revision), report_of(check), approver)


def compare(domain: Domain, comparisons: Sequence[Comparison], workers: Workers | None = None) -> dict[int, Compared]:
    """Return what comes of each comparison, by its task's row. One that does not finish gives `check-crashed`."""
    if workers:
        results = list(run_each(workers, _compare, ((domain, one) for one in comparisons)))
    else:
        results = [(one, run_one(_compare, domain, one)) for one in comparisons]
    compared = {}
    for one, result in results:
        if isinstance(result, Crash):
            result = Compared(crash_report(one.task, domain, result), one.readings)
        compared[one.task_id] = result
    return compared


def comparison_now(workspace: Workspace, ref: TaskRef, task: Task, report: Report) -> Comparison:
    """Return what must be compared for an edit of a stored task, given the edit's report without readings."""
    with workspace.read() as tx:
        row = task_row(tx, ref)
        return _comparison(tx, row, task, report, "")


def apply(tx: Tx, row: TaskRow, check: CheckRow, compared: Compared | None) -> None:
    """Make a check result, as the task's readings leave it, the task's current one."""
    if outdated := tx.get(ReadReportRow, row.id):
        tx.delete(outdated)
        tx.flush()
    if compared is None:
        report = report_of(check)
    else:
        report = compared.report
        tx.added(ReadReportRow(task=row.id, check=check.id, report=report.model_dump(mode="json")))
        for place, (stored, reading) in enumerate(zip(rows_of(tx, row), compared.readings, strict=True)):
            stored.lapsed = place in compared.lapsed
            if "read" not in stored.reading:
                stored.reading = reading.to_json()
        if compared.earlier_approval:
            keep(tx, row, compared.earlier_approval, row.revision, replace=False)
    row.check, row.verdict = check.id, report.verdict
    row.witness, row.witness_is_blind = report.witness or "", report.witness_is_blind
    row.only_unread = report.verdict != "valid" and passes_checks(report)
    set_terms(tx, row, {"clause": check.cited, "finding": [finding.code for finding in report.findings]})


def _comparison(tx: Tx, row: TaskRow, task: Task, report: Report, earlier_approver: str) -> Comparison:
    stored = rows_of(tx, row)
    tasks_read = [task if "read" in one.reading else content(tx, one.revision) for one in stored]
    return Comparison(
        task_id=row.id,
        report=report,
        task=task,
        siblings=siblings_of(tx, row.domain, task.after),
        readings=tuple(reading_from(one, row) for one in stored),
        tasks_read=tuple(tasks_read),
        readers=readers_needed(tx, row),
        earlier_approver=earlier_approver,
    )


def _compare(domain: Domain, comparison: Comparison) -> Compared:
    task, siblings = comparison.task, comparison.siblings
    if not comparison.report.replays:
        return Compared(comparison.report, comparison.readings)
    readings = []
    for reading, task_read in zip(comparison.readings, comparison.tasks_read, strict=True):
        with suppress(SetupError):
            reading = stamped(reading, task_read, domain, siblings)
        readings.append(reading)
    # A reading that can't be bound to what was read could never lapse, so it does not count.
    counted = [reading.model_copy(update={"task": task.id}) for reading in readings if reading.read]
    approval = None
    if comparison.earlier_approver:
        approval = person_reading(task, domain, siblings, name=comparison.earlier_approver, blind=False)
        counted.append(approval)
    report = with_readings(comparison.report, task, domain, siblings, counted, comparison.readers)
    lapsed = {place for place, one in enumerate(readings) if not one.read or has_lapsed(one, task, domain, siblings)}
    return Compared(report, tuple(readings), frozenset(lapsed), approval)


def _earlier_approver(tx: Tx, row: TaskRow, check: CheckRow) -> str:
    """Return who last approved the task, if that was before there were witnesses and the approval still stands."""
    if row.basis in (None, check.id):
        return ""
    basis = tx.row(CheckRow, row.basis, "check")
    if "witness" in basis.report or what_moved(basis, check):
        return ""
    approvals = select(ReviewRow).filter_by(task=row.id, round=row.round, decision="approve", overturned=False)
    latest = max(tx.exec(approvals), key=lambda review: review.id, default=None)
    return latest.who if latest else ""
