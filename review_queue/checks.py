"""Checking stored tasks. A task with no current result is the work still to do, so resuming is just running again."""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, as_completed
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlmodel import col, select

from domains.kit import Domain, Finding, load_domain
from review_queue import catalog
from review_queue.machine import follow_check
from review_queue.revisions import chain_of, content, set_terms, siblings_of
from review_queue.store import Tx
from review_queue.summaries import ARCHIVED, DRAFT, TaskRef, task_row
from review_queue.tables import CheckRow, DomainRow, TaskRow
from review_queue.workspace import Workspace
from task_format import Task
from validation.checking import check_task
from validation.replay import SetupError, replay
from validation.reports import CHECKER_VERSION, Report

BATCH = 10
Progress = Callable[[int, int], object]
"""Told how many are done, and of how many."""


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
    executor: Executor | None = None,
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
    for some in _batches(found, BATCH * 8 * (os.cpu_count() or 1) if executor else BATCH):
        for name in dict.fromkeys(name for name, _ in some):
            _check(workspace, catalog.domain(workspace, name), [id for of, id in some if of == name], executor)
        done += len(some)
        if progress:
            progress(done, len(found))
    return done


def results_under(
    workspace: Workspace, domain: Domain, ids: Sequence[int], executor: Executor | None = None
) -> dict[int, CheckRow]:
    """Each task's result under any version of its domain. Results are stored, but no task is touched."""
    for results in _examined(workspace, domain, ids, executor):
        with workspace.write() as tx:
            _store(tx, results)
    with workspace.read() as tx:
        found = {id: _stored(tx, _key(tx, tx.row(TaskRow, id, "task"), domain.version)) for id in ids}
    return {id: check for id, check in found.items() if check}


def _check(workspace: Workspace, domain: Domain, ids: Sequence[int], executor: Executor | None) -> None:
    for results in _examined(workspace, domain, ids, executor):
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
    workspace: Workspace, domain: Domain, ids: Sequence[int], executor: Executor | None
) -> Iterator[list[dict[str, Any]]]:
    items = []
    with workspace.read() as tx:
        for row in (tx.row(TaskRow, id, "task") for id in ids):
            if _stored(tx, key := _key(tx, row, domain.version)) is None:
                items.append(_Item(content(tx, row.revision), siblings_of(tx, row.domain, row.after), key))
    if executor is None:
        yield from ([_examine(domain, item) for item in some] for some in _batches(items, BATCH))
        return
    place = (domain.folder, domain.data_file)
    for future in as_completed([executor.submit(_examine_all, *place, some) for some in _batches(items, BATCH)]):
        yield future.result()


def _examine_all(folder: Path, data: Path | None, items: Iterable[_Item]) -> list[dict[str, Any]]:
    domain = load_domain(folder, data)
    return [_examine(domain, item) | {"domain_version": domain.version} for item in items]


def _examine(domain: Domain, item: _Item) -> dict[str, Any]:
    task, end_state = item.task, ""
    try:
        report = check_task(task, domain, item.siblings)
        with suppress(SetupError):
            end_state = _digest(domain.fingerprint(replay(task, domain, item.siblings).end))
    except Exception as error:
        # One task must not stop the others' checks, and must not pass unchecked either.
        message = f"Goldsmith could not finish checking this task: {error!r}"
        finding = Finding("check-crashed", "question", message, "Tell whoever looks after the domain or Goldsmith.")
        report = Report(task=task.id, domain=domain.name, verdict="undecided", findings=(finding,), replays=False)
    clauses = domain.policy.clauses
    cited = {*report.clauses, task.tests or "", *(f.clause or "" for f in report.findings if f.severity != "note")}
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
