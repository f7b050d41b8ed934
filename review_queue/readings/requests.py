"""Asking for models to read tasks. The worker does the reading: see `reading_jobs`."""

from collections import defaultdict
from collections.abc import Sequence

from sqlmodel import col, select

from basics.english.plurals import counted
from review_queue.background import jobs
from review_queue.errors import Refused
from review_queue.people.roles import SYSTEM, require
from review_queue.readings.settings import models_of, settings_of
from review_queue.store.database import Tx
from review_queue.tables import JobRow, TaskRow
from review_queue.tasks.summaries import TaskRef, task_row
from review_queue.workspace import Workspace

KIND = "reading"
_RECENT = 50


def start(workspace: Workspace, who: str, refs: Sequence[TaskRef]) -> list[jobs.Job]:
    """Queue a job for each domain among the tasks. A model does not read again what it has read."""
    if not refs:
        raise Refused("Choose at least one task.")
    with workspace.write() as tx:
        by_domain: dict[str, list[TaskRow]] = defaultdict(list)
        for ref in refs:
            by_domain[ref.domain].append(task_row(tx, ref))
        for domain in by_domain:
            require(tx, who, "author", domain)
            if not models_of(tx, domain):
                raise Refused(f"No model reads {domain} yet. An admin can add one under Models.")
        return [_add_job(tx, who, rows) for rows in by_domain.values()]


def start_on_submitting(tx: Tx, row: TaskRow) -> None:
    """Have a task read as it enters review, if it needs that and a model is set up."""
    if row.witness_is_blind or not settings_of(tx, row.domain).on_submitting or not models_of(tx, row.domain):
        return
    # Tasks that are submitted together share one job, and so one spending cap.
    for waiting in tx.exec(select(JobRow).filter_by(kind=KIND, state=jobs.QUEUED, who=SYSTEM)):
        if waiting.domains == [row.domain]:
            ids = list(dict.fromkeys([*waiting.request["tasks"], row.id]))
            waiting.request, waiting.total, waiting.title = {"tasks": ids}, len(ids), _title(row.domain, len(ids))
            return
    _add_job(tx, SYSTEM, [row])


def latest_job(workspace: Workspace, ref: TaskRef) -> jobs.Job | None:
    """Return the latest of the recent jobs that read a task, if any did."""
    with workspace.read() as tx:
        id = task_row(tx, ref).id
        recent = tx.exec(select(JobRow).filter_by(kind=KIND).order_by(col(JobRow.id).desc()).limit(_RECENT))
        found = next((job.id for job in recent if id in job.request["tasks"]), None)
    return None if found is None else jobs.job(workspace, found)


def _add_job(tx: Tx, who: str, rows: Sequence[TaskRow]) -> jobs.Job:
    domain, ids = rows[0].domain, [row.id for row in rows]
    return jobs.add(tx, who, KIND, _title(domain, len(ids)), [domain], {"tasks": ids}, len(ids))


def _title(domain: str, tasks: int) -> str:
    # It names no task, since an id can give a blind reader the answer.
    return f"Reading {counted(tasks, 'task')} of {domain}"
