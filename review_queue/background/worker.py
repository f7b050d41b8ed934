"""The process that does a workspace's long work, so that no page waits for it. Any number may run at once."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from parallel import default_time_limit, workers_for
from parallel.processes import exit_at_once
from review_queue.background import jobs
from review_queue.batches import generating
from review_queue.domains import catalog
from review_queue.packs import releases
from review_queue.readings import reading_jobs, requests
from review_queue.review import checks
from review_queue.tasks import starter
from review_queue.trials import trial_runs
from review_queue.workspace import Workspace
from validation.checker_version import checker_version

HANDLERS = {
    "trials": trial_runs.run_job,
    "release": releases.run_job,
    starter.KIND: starter.run_job,
    requests.KIND: reading_jobs.run_job,
    generating.KIND: generating.run_job,
}
POLL_SECONDS = 0.5
_RETRY_SECONDS = 10
_RESTART_SECONDS = 5
_NICENESS = 5
_log = logging.getLogger(__name__)


def drain(workspace: Workspace) -> None:
    """Does all the work that waits, in this thread."""
    checks.run_waiting(workspace)
    while jobs.run_next(workspace, HANDLERS):
        pass


@contextmanager
def in_background(workspace: Workspace, scheduler: str | None = None, delay: float = 0) -> Iterator[None]:
    """Run a worker after `delay` seconds, until the block or this process ends. One that dies is replaced."""
    default_time_limit()  # A setting that can't be used is an error now, and not in the worker's log for ever.
    # -P and an explicit path: the current folder may have a `domains` folder of the user's own.
    command = [sys.executable, "-P", "-m", __name__, str(workspace.folder), scheduler or ""]
    path = os.pathsep.join(filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]))
    environment = {**os.environ, "GOLDSMITH_DATABASE_URL": workspace.url, "PYTHONPATH": path}
    over = threading.Event()

    def supervise() -> None:
        over.wait(delay)
        while not over.is_set():
            with subprocess.Popen(command, stdin=subprocess.PIPE, env=environment) as child:
                _put_pages_first(child.pid)
                while child.poll() is None and not over.wait(POLL_SECONDS):
                    pass
            if not over.is_set():
                _log.error("The background worker ended with status %s, and will be started again.", child.returncode)
            over.wait(_RESTART_SECONDS)

    thread = threading.Thread(target=supervise, daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def _put_pages_first(worker_pid: int) -> None:
    """Lower the worker's priority, from before its imports."""
    if sys.platform != "win32":
        with suppress(OSError):  # It may have ended already.
            os.setpriority(os.PRIO_PROCESS, worker_pid, os.getpriority(os.PRIO_PROCESS, 0) + _NICENESS)


class _Lanes:
    """A lane is a thread for one domain's checks, or for one kind of job. It ends when it has nothing left to do.

    So a domain whose code loops holds up no other, and hours of trials hold up neither checks nor a release.
    """

    def __init__(self, workspace: Workspace, scheduler: str | None) -> None:
        self._workspace, self._scheduler = workspace, scheduler
        self._threads: dict[object, threading.Thread] = {}
        self._unchecked_before: set[str] = set()

    def start_missing(self) -> None:
        with self._workspace.sharing_reads():
            unchecked = set(checks.waiting_by_domain(self._workspace))
            with self._workspace.read() as tx:
                kinds = jobs.kinds_waiting(tx)
        # The editor checks what it has just saved. Waiting for a second look saves doing that twice.
        for domain in unchecked & self._unchecked_before:
            self._start(self._check, domain)
        self._unchecked_before = unchecked
        for kind in HANDLERS.keys() & kinds:
            self._start(self._run_jobs, kind)

    def _start(self, work: Callable[[str], None], name: str) -> None:
        thread = self._threads.get((work, name))
        if thread is None or not thread.is_alive():
            thread = self._threads[work, name] = threading.Thread(target=work, args=[name], daemon=True)
            thread.start()

    def _run_jobs(self, kind: str) -> None:
        with _failure_logged():
            while jobs.run_next_until_stopped(self._workspace, {kind: HANDLERS[kind]}, self._scheduler):
                pass

    def _check(self, domain: str) -> None:
        workspace = self._workspace
        with _failure_logged():
            # The first few at once: an author who has just saved a task waits for no pool and no cluster.
            with workers_for(checks.BATCH) as workers:
                if not checks.run_waiting(workspace, workers, most=checks.BATCH, domain=domain):
                    return  # The domain doesn't load.
            if left := checks.waiting_by_domain(workspace).get(domain):
                with workers_for(left, self._scheduler, code_version=checker_version) as workers:
                    # A little at a time, so that a task submitted meanwhile goes to the front.
                    while checks.run_waiting(workspace, workers, most=checks.BATCH * workers.capacity(), domain=domain):
                        pass


@contextmanager
def _failure_logged() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        _log.error("Background work failed, and will be tried again: %s", error)
        time.sleep(_RETRY_SECONDS)


def _keep_working(workspace: Workspace, scheduler: str | None) -> None:
    # The list of tasks is not whole until these are in.
    with suppress(Exception):  # Its lane will try again, and say what is wrong.
        jobs.run_next(workspace, {starter.KIND: starter.run_job})
    lanes = _Lanes(workspace, scheduler)
    while True:
        with _failure_logged():
            lanes.start_missing()
            time.sleep(POLL_SECONDS)


def _main(folder: str, scheduler: str | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    workspace = Workspace(folder)
    parents_pipe = _take_standard_input()
    catalog.refresh(workspace)
    checks.retry_crashed(workspace)
    threading.Thread(target=_keep_working, args=(workspace, scheduler), daemon=True).start()
    # The pipe closes when the parent ends, however it ends. All work is stored as it is done, so none needs finishing.
    while os.read(parents_pipe, 1):
        pass
    exit_at_once()


def _take_standard_input() -> int:
    """Move the input pipe to a descriptor that no child inherits, and return that.

    On Windows, a Python child hangs as it starts if its parent is reading the standard input that they share.
    """
    pipe = os.dup(sys.stdin.fileno())
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    return pipe


if __name__ == "__main__":
    _main(sys.argv[1], sys.argv[2] or None)
