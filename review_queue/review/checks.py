"""Checking stored tasks. A task with no current result is the work still to do, so resuming is just running again."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Any

from sqlmodel import col, select

from basics.findings import Finding
from basics.progress import Progress
from domains.kit import Domain
from parallel import Died, Workers, spread
from review_queue.domains import catalog
from review_queue.review.machine import follow_check
from review_queue.store.database import Tx
from review_queue.tables import CheckRow, DomainRow, TaskRow
from review_queue.tasks.revisions import chain_of, content, set_terms, siblings_of
from review_queue.tasks.summaries import ARCHIVED, DRAFT, TaskRef, task_row
from review_queue.workspace import Workspace
from task_format import Task
from validation.checking import check_task
from validation.replay import SetupError, replay
from validation.reports import CHECKER_VERSION, Report

BATCH = 10


@dataclass(frozen=True)
class _Item:
    task: Task
    siblings: dict[str, Task]
    key: dict[str, str]


def waiting(workspace: Workspace) -> int:
    """How many tasks wait for their checks."""
    with workspace.read() as tx:
        return tx.count(select(TaskRow.id).where(col(TaskRow.check).is_(None), TaskRow.stage != ARCHIVED))


def check_now(workspace: Workspace, ref: TaskRef) -> None:
    """Checks one task in this thread, unless it has a current result."""
    domain = catalog.domain(workspace, ref[0])
    with workspace.read() as tx:
        row = task_row(tx, ref)
    if row.check is None:
        _check(workspace, domain, [row.id], None)


def run_waiting(
    workspace: Workspace,
    workers: Workers | None = None,
    progress: Progress | None = None,
    *,
    most: int | None = None,
    domain: str | None = None,
    stage: str | None = None,
) -> int:
    """Checks the tasks that wait, submitted ones first, storing results as they come. Returns how many it took."""
    usable = [name for name in catalog.refresh(workspace) if domain in (None, name)]
    with workspace.read() as tx:
        query = select(TaskRow.domain, TaskRow.id).where(col(TaskRow.check).is_(None), col(TaskRow.domain).in_(usable))
        query = query.where(TaskRow.stage == stage if stage else TaskRow.stage != ARCHIVED)
        found = tx.exec(query.order_by(col(TaskRow.stage) == DRAFT, col(TaskRow.id)).limit(most)).all()
    done = 0
    for some in _batches(found, BATCH * 4 * workers.room() if workers else BATCH):
        for name in dict.fromkeys(name for name, _ in some):
            _check(workspace, catalog.domain(workspace, name), [id for of, id in some if of == name], workers)
        done += len(some)
        if progress:
            progress(done, len(found))
    return done


def results_under(
    workspace: Workspace, domain: Domain, ids: Sequence[int], workers: Workers | None = None
) -> dict[int, CheckRow]:
    """Each task's result under any version of its domain. Results are stored, but no task is touched."""
    for results in _examined(workspace, domain, ids, workers):
        with workspace.write() as tx:
            _store(tx, results)
    with workspace.read() as tx:
        found = {id: _stored(tx, _key(tx, tx.row(TaskRow, id, "task"), domain.version)) for id in ids}
    return {id: check for id, check in found.items() if check}


def _check(workspace: Workspace, domain: Domain, ids: Sequence[int], workers: Workers | None) -> None:
    for results in _examined(workspace, domain, ids, workers):
        with workspace.write() as tx:
            _store(tx, results)
    for some in _batches(ids, 5 * BATCH):
        with workspace.write() as tx:
            # The task, its chain or the domain may have changed meanwhile; it then has no result, and still waits.
            version = tx.row(DomainRow, domain.name, "domain").version
            for row in tx.exec(select(TaskRow).where(col(TaskRow.id).in_(some)).order_by(col(TaskRow.id))).all():
                if row.check is None and (check := _stored(tx, _key(tx, row, version))):
                    row.check, row.verdict = check.id, check.verdict
                    codes = [finding["code"] for finding in check.report["findings"]]
                    set_terms(tx, row, {"clause": check.cited, "finding": codes})
                    follow_check(tx, row)


def _examined(
    workspace: Workspace, domain: Domain, ids: Sequence[int], workers: Workers | None
) -> Iterator[list[dict[str, Any]]]:
    items = []
    with workspace.read() as tx:
        for row in (tx.row(TaskRow, id, "task") for id in ids):
            if _stored(tx, key := _key(tx, row, domain.version)) is None:
                items.append(_Item(content(tx, row.revision), siblings_of(tx, row.domain, row.after), key))
    with closing(spread(workers, _examine, ((domain, item) for item in items), BATCH)) as chunks:
        for chunk in chunks:
            yield [
                _row(domain, item, _crashed(domain, item, result.reason)) if isinstance(result, Died) else result
                for item, result in chunk
            ]


def _examine(domain: Domain, item: _Item) -> dict[str, Any]:
    task, end_state = item.task, ""
    try:
        report = check_task(task, domain, item.siblings)
        with suppress(SetupError):
            end_state = _digest(domain.fingerprint(replay(task, domain, item.siblings).end))
    except Exception as error:
        report = _crashed(domain, item, repr(error))
    return _row(domain, item, report, end_state)


def _crashed(domain: Domain, item: _Item, reason: str) -> Report:
    """One task must not stop the others' checks, and must not pass unchecked either."""
    message = f"Goldsmith could not finish checking this task: {reason}"
    finding = Finding("check-crashed", "question", message, "Tell whoever looks after the domain or Goldsmith.")
    return Report(task=item.task.id, domain=domain.name, verdict="undecided", findings=(finding,), replays=False)


def _row(domain: Domain, item: _Item, report: Report, end_state: str = "") -> dict[str, Any]:
    clauses = domain.policy.clauses
    cited = {*report.clauses, item.task.tests or "", *(f.clause or "" for f in report.findings if f.severity != "note")}
    return {
        **item.key,
        "verdict": report.verdict,
        "end_state": end_state,
        "cited": {id: _digest(" ".join(clauses[id].text.split())) for id in sorted(cited) if id in clauses},
        "report": report.model_dump(mode="json"),
    }


def _key(tx: Tx, row: TaskRow, version: str) -> dict[str, str]:
    chain = _digest(" ".join(chain_of(tx, row))) if row.after else ""
    return {"revision": row.revision, "domain_version": version, "checker": CHECKER_VERSION, "chain": chain}


def _stored(tx: Tx, key: dict[str, str]) -> CheckRow | None:
    return tx.exec(select(CheckRow).filter_by(**key)).first()


def _store(tx: Tx, results: Iterable[dict[str, Any]]) -> None:
    for result in results:
        if _stored(tx, {name: result[name] for name in ("revision", "domain_version", "checker", "chain")}) is None:
            tx.add(CheckRow(**result))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _batches(items: Sequence[Any], size: int) -> Iterator[Sequence[Any]]:
    return (items[start : start + size] for start in range(0, len(items), size))
