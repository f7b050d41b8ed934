"""The process that does a workspace's long work, so that no page waits for it. Any number may run at once."""

import logging
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from review_queue import catalog, checks, jobs, releases, trial_runs
from review_queue.workspace import Workspace

HANDLERS = {"trials": trial_runs.run_job, "release": releases.run_job}
POLL_SECONDS = 0.5
WORTH_A_POOL = 200
"""Fewer checks than this take less time than starting processes does."""
_log = logging.getLogger(__name__)


def drain(workspace: Workspace, executor: Executor | None = None) -> None:
    """Does all the work that waits, in this thread."""
    checks.run_waiting(workspace, executor)
    while jobs.run_next(workspace, HANDLERS, executor):
        pass


@contextmanager
def pool_for(items: int, spare: int = 0) -> Iterator[Executor | None]:
    """Local processes on all but `spare` cores; None where they would not pay."""
    cores = (os.cpu_count() or 1) - spare
    if items < WORTH_A_POOL or cores < 2:
        yield None
        return
    pool = ProcessPoolExecutor(cores, multiprocessing.get_context("spawn"), initializer=_end_with_parent)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def in_background(workspace: Workspace) -> Iterator[None]:
    """A worker for as long as the block runs, or this process lives. If the worker dies it is started again."""
    # -P and an explicit path: the current folder may have a `domains` folder of the user's own.
    command = [sys.executable, "-P", "-m", __name__, str(workspace.folder)]
    path = os.pathsep.join(filter(None, [str(Path(__file__).parent.parent), os.environ.get("PYTHONPATH")]))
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


def _check_some(workspace: Workspace) -> object:
    if not (waiting := checks.waiting(workspace)):
        return None
    try:
        with pool_for(waiting, spare=1) as pool:
            # A little at a time, so that a task submitted meanwhile goes to the front.
            checks.run_waiting(workspace, pool, most=2000 if pool else 20)
    except BrokenExecutor:
        _log.warning("A checking process died. Its tasks will be checked again.")
    return checks.waiting(workspace) < waiting


def _keep_doing(step: Callable[[], object]) -> None:
    while True:
        try:
            if not step():
                time.sleep(POLL_SECONDS)
        except Exception as error:
            _log.error("Background work failed, and will be tried again: %s", error)
            time.sleep(10)


def _end_with_parent() -> None:
    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _main(folder: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)  # Pages come first.
    workspace = Workspace(folder)
    # A lane for each kind of work, so that hours of trials hold up neither checks nor a release.
    lanes: list[Callable[[], object]] = [lambda: _check_some(workspace)]
    lanes += [partial(jobs.run_next, workspace, {kind: handler}) for kind, handler in HANDLERS.items()]
    catalog.refresh(workspace)
    for lane in lanes:
        threading.Thread(target=_keep_doing, args=(lane,), daemon=True).start()
    # The pipe closes when the parent ends, however it ends. All work is stored as it is done, so none needs finishing.
    while os.read(sys.stdin.fileno(), 1):
        pass
    os._exit(0)


if __name__ == "__main__":
    _main(sys.argv[1])
