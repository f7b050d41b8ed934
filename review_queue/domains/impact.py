"""What a change to a domain does to its tasks, before it is adopted or after."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func
from sqlmodel import col, select

from basics.errors import InputError
from basics.progress import Progress, half, unwatched
from domains.kit import Domain
from parallel import Workers
from review_queue.domains import catalog
from review_queue.readings import witnesses
from review_queue.review import checks
from review_queue.review.standing import report_of, what_lapsed, what_moved
from review_queue.review.unfinished import ON_HOLD
from review_queue.store.database import Tx
from review_queue.tables import CheckRow, DomainRow, EventRow, TaskRow
from review_queue.tasks.summaries import APPROVED, ARCHIVED, TaskRef
from review_queue.workspace import Workspace
from validation.crashes import has_crashed

_TASKS_A_STEP = 20
"""Progress is told each time that every worker has checked this many tasks."""


@dataclass(frozen=True)
class Moved:
    ref: TaskRef
    stage: str
    reasons: tuple[str, ...]
    reopens: bool
    """It is approved or in review, so it must go through review again."""


@dataclass(frozen=True)
class Impact:
    domain: str
    before: str
    version: str
    moved: tuple[Moved, ...]
    unmoved: int
    carried: int
    """Of the unmoved tasks, those that keep their approvals or their place in review."""


@dataclass(frozen=True)
class DomainChange:
    """A change that was adopted, and what has come of it so far."""

    domain: str
    before: str
    version: str
    who: str
    at: datetime
    reopened: tuple[Moved, ...]
    carried: int


def impact(
    workspace: Workspace,
    new: Domain,
    workers: Workers | None = None,
    progress: Progress = unwatched,
    edits: Mapping[int, Sequence[str]] | None = None,
) -> Impact:
    """Check the domain's tasks under a new version, and touch none. Adopting it then reuses those results.

    `edits` says, by task, how adopting would edit the task itself. Such a task moves whatever its checks say.
    """
    edits = edits or {}
    new.start  # noqa: B018  Data that can't be used is one error, not a finding in every task.
    catalog.refresh(workspace)
    with workspace.read() as tx:
        rows = tx.exec(select(TaskRow).where(TaskRow.domain == new.name, TaskRow.stage != ARCHIVED)).all()
        version = known.version if (known := tx.get(DomainRow, new.name)) else ""
    if not rows:
        return Impact(new.name, version, new.version, (), 0, 0)
    ids, before = [row.id for row in rows if row.id not in edits], {}
    # A version that no longer loads must not stand in the way of the one that mends it.
    with suppress(InputError):
        before = _results(workspace, catalog.domain(workspace, new.name), ids, workers, half(progress, 0))
    after = _results(workspace, new, ids, workers, half(progress, 1))
    with workspace.read() as tx:
        comparisons = [witnesses.comparison_of(tx, row, after[row.id]) for row in rows if row.id in after]
    compared = witnesses.compare(new, [one for one in comparisons if one], workers)
    moved, unmoved = [], []
    with workspace.read() as tx:
        for row in sorted(rows, key=lambda row: row.id):
            last_check = row.basis or row.check
            basis = tx.get(CheckRow, last_check) if last_check else before.get(row.id)
            ref = TaskRef(row.domain, row.name)
            if row.id in edits:
                moved.append(Moved(ref, row.stage, tuple(edits[row.id]), row.basis is not None))
            elif basis and row.id in after:
                report = compared[row.id].report if row.id in compared else report_of(after[row.id])
                if row.basis is not None and has_crashed(report):
                    moved.append(Moved(ref, row.stage, (report.findings[0].message, ON_HOLD), reopens=False))
                    continue
                reasons = what_moved(basis, after[row.id], report.witness_is_blind)
                if not reasons and row.stage == APPROVED:
                    reasons = what_lapsed(report)
                if reasons:
                    moved.append(Moved(ref, row.stage, tuple(reasons), row.basis is not None))
                else:
                    unmoved.append(row.basis is not None)
    return Impact(new.name, version, new.version, tuple(moved), len(unmoved), sum(unmoved))


def _results(
    workspace: Workspace, domain: Domain, ids: list[int], workers: Workers | None, progress: Progress
) -> dict[int, CheckRow]:
    results: dict[int, CheckRow] = {}
    step = _TASKS_A_STEP * (workers.capacity() if workers else 1)
    for start in range(0, len(ids), step):
        results |= checks.results_under(workspace, domain, ids[start : start + step], workers)
        progress(min(start + step, len(ids)), len(ids))
    return results


def adopt(workspace: Workspace, new: Domain, workers: Workers | None = None) -> Impact:
    """Takes a new version: reopens the tasks that it moves, and carries the others' approvals forward.

    The domain's code runs, so only the command line may call this, or `impact`.
    """
    found = impact(workspace, new, workers)
    catalog.adopt(workspace, new)
    checks.run_waiting(workspace, workers, domain=new.name)
    return found


def changes(workspace: Workspace, domain: str | None = None, limit: int = 5) -> list[DomainChange]:
    """The latest adopted changes, newest first, upgrades of Goldsmith included."""
    with workspace.read() as tx:
        query = select(EventRow).filter_by(action="domain changed", **({"domain": domain} if domain else {}))
        return [_change(tx, event) for event in tx.exec(query.order_by(col(EventRow.id).desc()).limit(limit)).all()]


def _change(tx: Tx, event: EventRow) -> DomainChange:
    since = [col(EventRow.domain) == event.domain, col(EventRow.id) > event.id]
    if until := tx.exec(select(func.min(EventRow.id)).where(*since, EventRow.action == event.action)).one():
        since.append(col(EventRow.id) < until)
    reopenings = select(TaskRow.name, EventRow.left, EventRow.detail).join(EventRow)
    reopened = tuple(
        Moved(TaskRef(event.domain, name), left, tuple(detail["moved"]), True)
        for name, left, detail in tx.exec(
            reopenings.where(*since, EventRow.action == "reopened").order_by(TaskRow.name)
        )
        if detail.get("cause") == "domain"
    )
    kept = tx.exec(select(EventRow.detail).where(*since, EventRow.action == "approvals carried forward"))
    carried = sum(detail["cause"] == "domain" for detail in kept)
    versions = (event.detail["before"], event.detail["version"])
    return DomainChange(event.domain, *versions, event.who, event.at, reopened, carried)
