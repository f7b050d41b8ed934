"""Long work as rows. A page adds a job and watches it; a worker takes it, and another takes over if that one dies."""

import logging
import threading
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement
from sqlmodel import col, select

from basics.values import Json, freeze
from parallel import describe_error
from review_queue.errors import Refused
from review_queue.people.roles import acting, require
from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import JobRow
from review_queue.workspace import Workspace

HEARTBEAT, GIVEN_UP = timedelta(seconds=1), timedelta(seconds=30)
QUEUED, RUNNING, DONE, FAILED, CANCELLED = "queued", "running", "done", "failed", "cancelled"
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    id: int
    kind: str
    title: str
    state: str
    """queued, running, done, failed or cancelled."""
    done: int
    total: int
    spent: float
    """Dollars."""
    message: str
    """Why it failed, or what it came to."""
    result: Mapping[str, Json]
    who: str
    at: datetime

    @property
    def active(self) -> bool:
        return self.state in (QUEUED, RUNNING)


class Run:
    """A job in the hands of one worker. Whatever does it must be safe to run again from the start."""

    def __init__(self, workspace: Workspace, row: JobRow, scheduler: str | None) -> None:
        self.workspace, self.scheduler = workspace, scheduler
        self.id, self.who, self.request, self.spent = row.id, row.who, row.request, row.spent
        self.kind, self._runner = row.kind, row.runner
        self.stopped = False
        self.on_stop: Callable[[], object] = lambda: None
        self._progress: dict[str, Json] = {}

    def progress(self, done: int, total: int) -> None:
        """Costs nothing: it is stored with the next heartbeat."""
        self._progress = {"done": done, "total": total}

    def report(self, **fields: Json) -> None:
        """Sets `done`, `total`, `spent`, `message` or `result`, and learns whether the job is still this worker's."""
        with self.workspace.write() as tx:
            row = tx.row(JobRow, self.id, "job")
            self.stopped = self.stopped or (row.runner, row.state) != (self._runner, RUNNING)
            if row.runner == self._runner:
                fields = self._progress | fields
                row.sqlmodel_update({k: v for k, v in fields.items() if k != "state" or row.state == RUNNING})
                row.heartbeat = tx.now
        if self.stopped:
            self.on_stop()


Handler = Callable[[Run], None]


def add(tx: Tx, who: str, kind: str, title: str, domains: Iterable[str], request: dict[str, Json], total: int) -> Job:
    row = JobRow(kind=kind, title=title, request=request, state=QUEUED, total=total, result={}, who=who, at=tx.now)
    row.domains = sorted(set(domains))
    _record(tx, who, "job started", row)
    return _job(tx.added(row))


def job(workspace: Workspace, id: int) -> Job:
    with workspace.read() as tx:
        return _job(tx.row(JobRow, id, "job"))


def recent(workspace: Workspace, kind: str | None = None, limit: int = 10) -> list[Job]:
    """Newest first. Checks are no jobs: `checks.waiting` counts them."""
    with workspace.read() as tx:
        query = select(JobRow).where(JobRow.kind == kind) if kind else select(JobRow)
        return [_job(row) for row in tx.exec(query.order_by(col(JobRow.id).desc()).limit(limit))]


def cancel(workspace: Workspace, who: str, id: int) -> None:
    """For whoever started it, and leads. What it has finished is kept."""
    _change(workspace, who, id, (QUEUED, RUNNING), CANCELLED)


def resume(workspace: Workspace, who: str, id: int) -> None:
    """Queues a job that has ended, to do whatever it left undone."""
    _change(workspace, who, id, (DONE, FAILED, CANCELLED), QUEUED)


def run_next(
    workspace: Workspace, handlers: Mapping[str, Handler], scheduler: str | None = None, only: int | None = None
) -> Job | None:
    """Run the oldest job that is queued, or whose worker has gone silent. Return None if there is none."""
    run = _take(workspace, handlers, scheduler, only)
    if run is None:
        return None
    _do(run, handlers[run.kind])
    return job(workspace, run.id)


def run_next_until_stopped(workspace: Workspace, handlers: Mapping[str, Handler], scheduler: str | None = None) -> bool:
    """Run the next job as `run_next` does, but return as soon as it is stopped. Return whether there was one.

    A stopped job may be waiting minutes for a model's reply. It winds down on its own thread, while the next begins.
    """
    run = _take(workspace, handlers, scheduler, None)
    if run is None:
        return False
    thread = threading.Thread(target=_do, args=(run, handlers[run.kind]), daemon=True)
    thread.start()
    while thread.is_alive() and not run.stopped:
        thread.join(HEARTBEAT.total_seconds())
    return True


def _take(workspace: Workspace, handlers: Mapping[str, Handler], scheduler: str | None, only: int | None) -> Run | None:
    with workspace.read() as tx:
        if _waiting(tx, handlers, only) is None:
            return None
    with workspace.write() as tx:
        if (row := _waiting(tx, handlers, only)) is None:
            return None
        row.state, row.runner, row.heartbeat, row.message = RUNNING, uuid.uuid4().hex, tx.now, ""
    return Run(workspace, row, scheduler)


def _do(run: Run, handler: Handler) -> None:
    try:
        with _beating(run):
            handler(run)
        run.report(state=DONE)
    except (Exception, SystemExit) as error:
        run.report(state=FAILED, message=describe_error(error))
    except BaseException:
        run.report(state=QUEUED)
        raise


def kinds_waiting(tx: Tx) -> list[str]:
    """Return the kinds of job of which one is there to be taken."""
    return list(tx.exec(select(JobRow.kind).where(_can_be_taken(tx)).distinct()))


def _can_be_taken(tx: Tx) -> ColumnElement[bool]:
    silent = (col(JobRow.state) == RUNNING) & (col(JobRow.heartbeat) < tx.now - GIVEN_UP)
    return (col(JobRow.state) == QUEUED) | silent


def _waiting(tx: Tx, kinds: Iterable[str], only: int | None) -> JobRow | None:
    query = select(JobRow).where(col(JobRow.kind).in_(list(kinds)), _can_be_taken(tx))
    return tx.exec((query.where(JobRow.id == only) if only else query).order_by(col(JobRow.id)).limit(1)).first()


@contextmanager
def _beating(run: Run) -> Iterator[None]:
    over = threading.Event()

    def beat() -> None:
        while not over.wait(HEARTBEAT.total_seconds()):
            try:
                run.report()
            except Exception as error:  # If the beats ended here, another worker would take this live job.
                _log.warning("The progress of job %s could not be stored, and will be tried again: %s", run.id, error)

    thread = threading.Thread(target=beat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def _change(workspace: Workspace, who: str, id: int, starts: tuple[str, ...], to: str) -> None:
    with workspace.write() as tx:
        row = tx.row(JobRow, id, "job")
        if acting(tx, who).name != row.who:
            for domain in row.domains or [""]:
                require(tx, who, "lead", domain or None)
        if row.state not in starts:
            raise Refused(f"That job is {row.state}.")
        row.state = to
        _record(tx, who, f"job {to}", row)


def _record(tx: Tx, who: str, action: str, row: JobRow) -> None:
    if len(row.domains) == 1:
        record(tx, who, action, row.domains[0], kind=row.kind, title=row.title)
    else:  # Its title may tell of a domain that this person later loses their role in.
        record(tx, who, action, kind=row.kind)


def _job(row: JobRow) -> Job:
    progress = (row.state, row.done, row.total, row.spent, row.message, freeze(row.result))
    return Job(row.id, row.kind, row.title, *progress, row.who, row.at)
