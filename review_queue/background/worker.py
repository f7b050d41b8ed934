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
from functools import partial
from pathlib import Path

from parallel import workers_for
from review_queue.background import jobs
from review_queue.domains import catalog
from review_queue.packs import releases
from review_queue.review import checks
from review_queue.tasks import starter
from review_queue.trials import trial_runs
from review_queue.workspace import Workspace

HANDLERS = {"trials": trial_runs.run_job, "release": releases.run_job, starter.KIND: starter.run_job}
POLL_SECONDS = 0.5
_log = logging.getLogger(__name__)


def drain(workspace: Workspace) -> None:
    """Does all the work that waits, in this thread."""
    checks.run_waiting(workspace)
    while jobs.run_next(workspace, HANDLERS):
        pass


@contextmanager
def in_background(workspace: Workspace, scheduler: str | None = None) -> Iterator[None]:
    """A worker for as long as the block runs, or this process lives. If the worker dies it is started again."""
    # -P and an explicit path: the current folder may have a `domains` folder of the user's own.
    command = [sys.executable, "-P", "-m", __name__, str(workspace.folder), scheduler or ""]
    path = os.pathsep.join(filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]))
    environment = {**os.environ, "GOLDSMITH_DATABASE_URL": workspace.url, "PYTHONPATH": path}
    over = threading.Event()

    def supervise() -> None:
        while not over.is_set():
            with subprocess.Popen(command, stdin=subprocess.PIPE, env=environment) as child:
                while child.poll() is None and not over.wait(POLL_SECONDS):
                    pass
            over.wait(5)

    thread = threading.Thread(target=supervise, daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def _check_all(workspace: Workspace, scheduler: str | None) -> bool:
    """Whether it got anywhere. The tasks of a domain that doesn't load wait for ever, and are worth no processes."""
    # The first few here and now: an author who has just saved a task waits for no process and no cluster.
    if not (waiting := checks.waiting(workspace)) or not checks.run_waiting(workspace, most=checks.BATCH):
        return False
    if waiting <= checks.BATCH:
        return checks.waiting(workspace) < waiting
    with workers_for(checks.waiting(workspace), scheduler) as workers:
        # A little at a time, so that a task submitted meanwhile goes to the front.
        while workers and checks.run_waiting(workspace, workers, most=checks.BATCH * 8 * workers.room()):
            pass
    return checks.waiting(workspace) < waiting


def _keep_doing(step: Callable[[], object]) -> None:
    while True:
        try:
            if not step():
                time.sleep(POLL_SECONDS)
        except Exception as error:
            _log.error("Background work failed, and will be tried again: %s", error)
            time.sleep(10)


def _start_lanes(workspace: Workspace, scheduler: str | None) -> None:
    # Someone is looking at an empty list until these are in.
    with suppress(Exception):  # Its lane will try again, and say what is wrong.
        jobs.run_next(workspace, {starter.KIND: starter.run_job})
    if hasattr(os, "nice"):
        os.nice(5)  # From here on, pages come first.
    # A lane for each kind of work, so that hours of trials hold up neither checks nor a release.
    lanes: list[Callable[[], object]] = [partial(_check_all, workspace, scheduler)]
    lanes += [partial(jobs.run_next, workspace, {kind: handler}, scheduler) for kind, handler in HANDLERS.items()]
    for lane in lanes:
        threading.Thread(target=_keep_doing, args=(lane,), daemon=True).start()


def _main(folder: str, scheduler: str | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    workspace = Workspace(folder)
    catalog.refresh(workspace)
    threading.Thread(target=_start_lanes, args=(workspace, scheduler), daemon=True).start()
    # The pipe closes when the parent ends, however it ends. All work is stored as it is done, so none needs finishing.
    while os.read(sys.stdin.fileno(), 1):
        pass
    os._exit(0)


if __name__ == "__main__":
    _main(sys.argv[1], sys.argv[2] or None)
