"""Workers that are processes of this machine. Pebble starts them, kills one that overruns, and replaces the dead."""

import atexit
import gc
import multiprocessing
import os
import pickle
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager, suppress
from multiprocessing.process import BaseProcess
from typing import Any, NoReturn

import pebble

from basics.errors import GoldsmithError
from basics.time_limits import GRACE_SECONDS, NO_TIME_LIMIT
from parallel.calls import Crash, WorkerCall, describe_error, out_of_time
from parallel.workers import WorkerDied, Workers

CALLS_PER_PROCESS = 3
"""With calls in the queue, a process need not wait for its parent between two of them."""
_MOST_SPARE_PROCESSES = 4

# Closing a pool waits for Pebble's next look at its workers. Its default would add 0.2 s to every command.
pebble.CONSTS.sleep_unit = 0.02

_spare: list["Processes"] = []
_open: set["Processes"] = set()
_spawning = threading.Lock()


class Processes(Workers):
    """A pool of local processes starts with its first call, and ends when it is closed or its parent dies.

    With `may_fork` the processes start at once and share what is loaded. Allow that only where no database is open.
    """

    def __init__(self, count: int, may_fork: bool = False) -> None:
        self._count = count
        self._context = _Context(may_fork)
        self._pool: pebble.ProcessPool | None = None
        self._scratch_folder = ""

    def capacity(self) -> int:
        return CALLS_PER_PROCESS * self._count

    def submit(self, call: WorkerCall) -> Future[Any]:
        timeout = None if call.time_limit == NO_TIME_LIMIT else call.time_limit + GRACE_SECONDS
        # Pebble gives up on a whole pool when a worker dies between two calls, so such a pool is replaced.
        if self._pool is not None:
            with suppress(RuntimeError):
                return self._schedule(self._pool, call, timeout)
            self.close()
        try:
            self._scratch_folder = tempfile.mkdtemp(prefix="goldsmith-domains-")
            _open.add(self)
            self._pool = pebble.ProcessPool(
                self._count, initializer=_prepare_worker, initargs=[self._scratch_folder], context=self._context
            )
            return self._schedule(self._pool, call, timeout)
        except (OSError, BrokenExecutor) as error:
            raise GoldsmithError(f"Goldsmith can't start its worker processes ({error.__cause__ or error}).") from None

    def answer(self, call: WorkerCall, future: Future[Any]) -> list[Any] | None:
        try:
            pickled = future.result()
        except TimeoutError:
            return [out_of_time(call.time_limit)]
        except (pebble.ProcessExpired, BrokenExecutor):
            raise WorkerDied from None
        try:
            answer = pickle.loads(pickled)
        except Exception as error:
            return [Crash(describe_error(error))]
        if isinstance(answer, GoldsmithError):
            raise answer
        return answer

    def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool is not None:
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()
            shutil.rmtree(self._scratch_folder, ignore_errors=True)
        _open.discard(self)

    def _schedule(self, pool: pebble.ProcessPool, call: WorkerCall, timeout: float | None) -> Future[Any]:
        # Pebble loses a call, or the whole pool, to what it can't unpickle, so calls and answers travel as bytes.
        # `work` goes beside them, so that importing its module does not count against the time limit.
        arguments = [call.work, pickle.dumps(call), self._scratch_folder]
        return pool.schedule(_run_in_worker, arguments, timeout=timeout)


@contextmanager
def spare_process() -> Iterator[Processes]:
    """Lend a pool of one process, which is kept for the next borrower, since a start costs about a second.

    Each borrower has a process of its own, so one whose work loops holds up nobody else.
    """
    try:
        workers = _spare.pop()
    except IndexError:
        workers = Processes(1)
    try:
        yield workers
    except BaseException:
        workers.close()  # It may still be at work.
        raise
    if len(_spare) < _MOST_SPARE_PROCESSES:
        _spare.append(workers)
    else:
        workers.close()


@atexit.register
def close_all_processes() -> None:
    """End every pool of this process. Python calls this as it exits, unless it does so by `os._exit`."""
    for workers in list(_open):
        workers.close()


def exit_at_once() -> NoReturn:
    """End every pool and then this process, without waiting for its other threads."""
    close_all_processes()
    # A thread whose pool has closed starts another. A child that is half started would die with a traceback.
    with _spawning:
        os._exit(0)


class _EveryExitIsAFailure(BaseProcess):
    """Pebble overlooks a worker that ends with status 0, as after `os._exit(0)`, and would wait for its answer."""

    @property
    def exitcode(self) -> int | None:
        status = super().exitcode
        return 1 if status == 0 else status


class _SpawnedProcess(_EveryExitIsAFailure, multiprocessing.context.SpawnProcess):
    def start(self) -> None:
        with _spawning:
            super().start()


if sys.platform == "linux":

    class _ForkedProcess(_EveryExitIsAFailure, multiprocessing.context.ForkProcess):
        pass


class _Context(multiprocessing.context.SpawnContext):
    """This forks only while no other thread could hold a lock. So a worker that replaces a dead one is spawned."""

    def __init__(self, may_fork: bool) -> None:
        self._may_fork = may_fork

    def Process(self, **arguments: Any) -> BaseProcess:  # type: ignore[override]
        if self._may_fork and can_fork():
            gc.freeze()  # A collection in the child would copy every page that it looks at.
            return _ForkedProcess(**arguments)
        return _SpawnedProcess(**arguments)


def can_fork() -> bool:
    """Return whether this process can safely be forked now."""
    return sys.platform == "linux" and threading.active_count() == 1


def _prepare_worker(scratch_folder: str) -> None:
    # Pebble's own handler is Python code, which never runs in a worker that is stuck inside a C function.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGALRM, signal.SIG_DFL)  # The time limit needs it, whatever the parent used it for.
    sys.stdout = sys.stderr  # What a tool prints must not end up in a command's JSON.
    threading.Thread(target=_end_with_parent, args=[scratch_folder], daemon=True).start()


def _end_with_parent(scratch_folder: str) -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    shutil.rmtree(scratch_folder, ignore_errors=True)
    os._exit(1)


def _run_in_worker(work: Callable[..., Any], pickled_call: bytes, scratch_folder: str) -> bytes:
    try:
        os.makedirs(scratch_folder, mode=0o700, exist_ok=True)  # The system may clear it under a long-lived server.
        return pickle.dumps(pickle.loads(pickled_call).run(scratch_folder))
    except GoldsmithError as error:  # The domain can't be loaded, which is no one item's fault.
        return pickle.dumps(GoldsmithError(str(error)))
    except BaseException as error:
        return pickle.dumps([Crash(describe_error(error))])
