"""Following answers and overrulings from the keys of an earlier release to today's.

Nothing stored is rewritten. The report in which a person saw a finding is still in the workspace, so
it is compared with a later report of the same task: see `basics.finding_history`.
"""

from collections import defaultdict
from collections.abc import Sequence

from sqlmodel import col, select

from basics.finding_history import counterparts
from basics.findings import Finding
from review_queue.store.database import Tx
from review_queue.tables import CheckRow, EventRow, TaskRow
from review_queue.tasks.revisions import content
from task_format import Task
from validation.reports import Report


def todays_keys(tx: Tx, row: TaskRow, check: CheckRow, stored_keys: set[str]) -> dict[str, set[str]]:
    """Return, for each stored key that an earlier release made, the keys that its finding has now."""
    found: dict[str, set[str]] = defaultdict(set)
    if not stored_keys:
        return found
    revisions = select(EventRow.revision).where(EventRow.task == row.id)
    checks = tx.exec(select(CheckRow).where(col(CheckRow.revision).in_(revisions)).order_by(col(CheckRow.id))).all()
    for old in checks:
        if old.checker == check.checker:
            continue
        old_findings = _findings(old)
        if stored_keys.isdisjoint(finding.key for finding in old_findings):
            continue
        new = _check_to_compare(old, checks, check)
        for before, after in counterparts(old_findings, _findings(new)):
            if before.key not in stored_keys:
                continue
            if new.revision == old.revision or _survives_edit(
                before, after, content(tx, old.revision), content(tx, new.revision)
            ):
                found[before.key].add(after.key)
    return found


def _findings(check: CheckRow) -> tuple[Finding, ...]:
    return Report.model_validate(check.report).findings


def _check_to_compare(old: CheckRow, checks: Sequence[CheckRow], current: CheckRow) -> CheckRow:
    """Return the latest check of the same revision by a later release, or else the current check."""
    if current.revision == old.revision:
        return current
    for check in reversed(checks):
        if check.id > old.id and check.revision == old.revision and check.checker != old.checker:
            return check
    return current


def _survives_edit(before: Finding, after: Finding, old: Task, new: Task) -> bool:
    """Say whether a task that was edited before it was checked again still holds what the finding is about."""
    if before.location is not None:
        return True  # Its key was made from what the task holds.
    if before.step is not None and _arguments(old, before.step) != _arguments(new, before.step):
        return False
    if before.key == after.message_key or after.location is None:
        return True
    if after.location.part == "step":
        return True
    if after.location.part == "request":
        return old.asks == new.asks
    if after.location.part == "must-say":
        return old.must_say == new.must_say
    if after.location.part == "fact":
        return old.facts == new.facts
    if after.location.values or after.evidence.get("quote"):
        return True  # The pairing compared these.
    return (old.setup, old.golden, old.assertions) == (new.setup, new.golden, new.assertions)


def _arguments(task: Task, step_id: str) -> object:
    return next((step.arguments for step in task.steps if step.id == step_id), None)
