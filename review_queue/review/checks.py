"""Checking stored tasks. A task with no current result is the work still to do, so resuming is just running again."""

import hashlib
import logging
import uuid
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from itertools import islice
from typing import Any

from sqlmodel import col, func, select, update

from basics.progress import Progress
from domains.kit import Domain
from parallel import Crash, Workers, default_time_limit, run_each, run_one
from review_queue.domains import catalog
from review_queue.readings import witnesses
from review_queue.review.machine import follow_check
from review_queue.review.unfinished import forget_checks_on_hold, is_forgotten
from review_queue.store.database import Tx
from review_queue.tables import CheckRow, DomainRow, TaskRow
from review_queue.tasks.chains import Chains
from review_queue.tasks.revisions import content
from review_queue.tasks.summaries import ARCHIVED, DRAFT, TaskRef, TaskSummary, summary_of, task_row
from review_queue.workspace import Workspace
from task_format import Task
from validation.checker_version import checker_version
from validation.crashes import TaskChain, check_with_end_state, crash_report
from validation.reports import Report

BATCH = 10
"""This many results are stored in one transaction."""
_BATCHES_A_WORKER = 4
"""Each round of checks gives every worker this many batches, so that few stand idle as it ends."""
_APPLIED_AT_ONCE = 5 * BATCH
"""This many tasks are given their stored results in one transaction."""
_log = logging.getLogger(__name__)


def waiting(workspace: Workspace) -> int:
    """Return how many tasks wait for their checks."""
    return sum(waiting_by_domain(workspace).values())


def waiting_by_domain(workspace: Workspace) -> dict[str, int]:
    """Return how many tasks wait for their checks, for each domain in which any do."""
    query = select(TaskRow.domain, func.count()).where(col(TaskRow.check).is_(None), TaskRow.stage != ARCHIVED)
    with workspace.read() as tx:
        return dict(tx.exec(query.group_by(TaskRow.domain)).all())


def check_now(workspace: Workspace, ref: TaskRef) -> None:
    """Check one task and wait for it, unless it has a current result."""
    domain = catalog.domain(workspace, ref[0])
    with workspace.read() as tx:
        row = task_row(tx, ref)
    if row.check is None:
        _check(workspace, domain, [row.id], None)


def check_each(workspace: Workspace, domain: Domain, ids: Sequence[int]) -> None:
    """Check those of these tasks of one domain that have no current result, and wait for them."""
    _check(workspace, domain, ids, None)


def summary_now(workspace: Workspace, ref: TaskRef) -> TaskSummary:
    """Return a task's summary, once it has a current result."""
    check_now(workspace, ref)
    with workspace.read() as tx:
        return summary_of(tx, task_row(tx, ref))


def retry_crashed(workspace: Workspace) -> None:
    """Have tasks checked again if they are on hold, or if their checks did not finish under another time limit."""
    checker = col(CheckRow.checker)
    crashed = select(CheckRow.id).where(checker.startswith(f"{checker_version()} "))
    crashed = crashed.where(~checker.startswith(_checker_of_a_crash()))
    with workspace.write() as tx:
        forget_checks_on_hold(tx)
        tx.flush()
        tx.exec(update(TaskRow).where(col(TaskRow.check).in_(crashed)).values(check=None, verdict=""))


def run_waiting(
    workspace: Workspace,
    workers: Workers | None = None,
    progress: Progress | None = None,
    *,
    most: int | None = None,
    domain: str | None = None,
    stage: str | None = None,
) -> int:
    """Check the tasks that wait, submitted ones first, storing results as they come. Return how many it took."""
    usable = [name for name in catalog.refresh(workspace) if domain in (None, name)]
    with workspace.read() as tx:
        query = select(TaskRow.domain, TaskRow.id).where(col(TaskRow.check).is_(None), col(TaskRow.domain).in_(usable))
        query = query.where(TaskRow.stage == stage if stage else TaskRow.stage != ARCHIVED)
        found = tx.exec(query.order_by(col(TaskRow.stage) == DRAFT, col(TaskRow.id)).limit(most)).all()
    done = 0
    round_size = BATCH * _BATCHES_A_WORKER * workers.capacity() if workers else BATCH
    for some in _batches(found, round_size):
        for name in dict.fromkeys(name for name, _ in some):
            _check(workspace, catalog.domain(workspace, name), [id for of, id in some if of == name], workers)
        done += len(some)
        if progress:
            progress(done, len(found))
    return done


def results_under(
    workspace: Workspace, domain: Domain, ids: Sequence[int], workers: Workers | None = None
) -> dict[int, CheckRow]:
    """Return each task's result under any version of its domain. Results are stored, but no task is touched."""
    _store_missing_results(workspace, domain, ids, workers)
    with workspace.read() as tx:
        chains = Chains(tx)
        found = {id: _stored(tx, _key(chains, tx.row(TaskRow, id, "task"), domain.version)) for id in ids}
    return {id: check for id, check in found.items() if check}


def _check(workspace: Workspace, domain: Domain, ids: Sequence[int], workers: Workers | None) -> None:
    _store_missing_results(workspace, domain, ids, workers)
    for some in _batches(ids, _APPLIED_AT_ONCE):
        unchecked = select(TaskRow).where(col(TaskRow.id).in_(some), col(TaskRow.check).is_(None))
        comparisons = {}
        with workspace.read() as tx:
            chains = Chains(tx)
            for row in tx.exec(unchecked).all():
                check = _stored(tx, _key(chains, row, domain.version))
                if check and (comparison := witnesses.comparison_of(tx, row, check)):
                    comparisons[row.id] = comparison
        compared = witnesses.compare(domain, list(comparisons.values()), workers)
        with workspace.write() as tx:
            # The task, its readings, its chain or the domain may have changed meanwhile. It then still waits.
            version = tx.row(DomainRow, domain.name, "domain").version
            chains = Chains(tx)
            for row in tx.exec(unchecked.order_by(col(TaskRow.id))).all():
                check = _stored(tx, _key(chains, row, version))
                if check and witnesses.comparison_of(tx, row, check) == comparisons.get(row.id):
                    witnesses.apply(tx, row, check, compared.get(row.id))
                    follow_check(tx, row)


def _store_missing_results(workspace: Workspace, domain: Domain, ids: Sequence[int], workers: Workers | None) -> None:
    to_check, keys = [], {}
    with workspace.read() as tx:
        chains = Chains(tx)
        for id in ids:
            row = tx.row(TaskRow, id, "task")
            key = _key(chains, row, domain.version)
            if _stored(tx, key) is None:
                to_check.append(TaskChain(content(tx, row.revision), chains.tasks_before(row)))
                keys[row.name] = key
    with closing(_checked(domain, to_check, workers)) as results:
        while some := list(islice(results, BATCH)):
            rows = [
                (keys[chain.task.id], _row(domain, chain.task, keys[chain.task.id], result)) for chain, result in some
            ]
            with workspace.write() as tx:
                tx.add_all([check for key, check in rows if _stored(tx, key) is None])


def _checked(
    domain: Domain, chains: Sequence[TaskChain], workers: Workers | None
) -> Generator[tuple[TaskChain, tuple[Report, str | None] | Crash], None, None]:
    if workers:
        yield from run_each(workers, check_with_end_state, ((domain, chain) for chain in chains))
    else:
        for chain in chains:
            yield chain, run_one(check_with_end_state, domain, chain)


def _row(domain: Domain, task: Task, key: dict[str, Any], result: tuple[Report, str | None] | Crash) -> CheckRow:
    if isinstance(result, Crash):
        _log.warning(
            "The check of the %s task %s did not finish (check-crashed). %s", domain.name, task.id, result.reason
        )
        result = crash_report(task, domain, result), None
        # It may be tried again, and each try that fails needs a key of its own.
        key = {**key, "checker": f"{_checker_of_a_crash()}, try {uuid.uuid4().hex}"}
    report, end_state = result
    clauses = domain.policy.clauses
    cited = {*report.clauses, task.tests or "", *(f.clause or "" for f in report.findings if f.severity != "note")}
    return CheckRow(
        **key,
        verdict=report.verdict,
        end_state="" if end_state is None else _digest(end_state),
        cited={id: _digest(" ".join(clauses[id].text.split())) for id in sorted(cited) if id in clauses},
        report=report.model_dump(mode="json"),
    )


def _key(chains: Chains, row: TaskRow, version: str) -> dict[str, str]:
    chain = _digest(" ".join(chains.revisions_before(row).values())) if row.after else ""
    return {"revision": row.revision, "domain_version": version, "checker": checker_version(), "chain": chain}


def _checker_of_a_crash() -> str:
    """A check that did not finish might under another time limit, so it is stored under the limit too."""
    return f"{checker_version()} in {default_time_limit():g} s"


def _stored(tx: Tx, key: dict[str, str]) -> CheckRow | None:
    query = select(CheckRow).filter_by(
        revision=key["revision"], domain_version=key["domain_version"], chain=key["chain"]
    )
    is_finished = col(CheckRow.checker) == key["checker"]
    query = query.where(is_finished | col(CheckRow.checker).startswith(_checker_of_a_crash()))
    found = tx.exec(query.order_by(is_finished.desc(), col(CheckRow.id).desc())).first()
    if found and found.checker != key["checker"] and is_forgotten(tx, found):
        return None
    return found


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _batches(items: Sequence[Any], size: int) -> Iterator[Sequence[Any]]:
    return (items[start : start + size] for start in range(0, len(items), size))
