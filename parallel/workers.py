"""What every kind of workers can do, and the simplest kind: threads."""

import threading
from abc import ABC, abstractmethod
from concurrent.futures import Future, InvalidStateError, wait
from contextlib import suppress
from typing import Any, Self

from basics.errors import GoldsmithError
from basics.time_limits import if_stuck
from parallel.calls import Crash, WorkerCall


class WorkerDied(Exception):
    """The process that had a call ended before it answered."""


class Workers(ABC):
    """Workers are the threads, the processes or the cluster that `run_each` hands its items to."""

    items_per_call = 1
    """One call may carry this many items."""

    @abstractmethod
    def capacity(self) -> int:
        """Return how many calls to keep under way, so that no worker stands idle."""

    @abstractmethod
    def submit(self, call: WorkerCall) -> Future[Any]:
        """Start a call."""

    @abstractmethod
    def answer(self, call: WorkerCall, future: Future[Any]) -> list[Any] | None:
        """Return what `WorkerCall.run` returned for a finished call, or raise `WorkerDied`."""

    @abstractmethod
    def close(self) -> None:
        """End the workers."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Threads(Workers):
    """Threads suit work that mostly waits. Run them with `NO_TIME_LIMIT`: each call of a user's code has its own.

    A thread that is stuck in such code is left behind, and its item counts as a crash. So each call has a daemon thread
    of its own, where a pool of threads would wait for it as the program ends.
    """

    def __init__(self, count: int) -> None:
        self._count = count
        self._under_way: set[Future[Any]] = set()

    def capacity(self) -> int:
        return self._count

    def submit(self, call: WorkerCall) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_running_or_notify_cancel()
        self._under_way.add(future)
        future.add_done_callback(self._under_way.discard)
        threading.Thread(target=_answer_on_thread, args=[call, future], daemon=True).start()
        return future

    def answer(self, call: WorkerCall, future: Future[Any]) -> list[Any] | None:
        return future.result()

    def close(self) -> None:
        wait(self._under_way.copy())


def _answer_on_thread(call: WorkerCall, future: Future[Any]) -> None:
    def give_up(error: GoldsmithError) -> None:
        with suppress(InvalidStateError):
            future.set_result([Crash(str(error), timed_out=True)])

    # A thread that was given up may still end, and then its future is settled already.
    with if_stuck(give_up), suppress(InvalidStateError):
        try:
            # Threads share this process's domains, so none is ever written to a folder.
            results = call.run(scratch_folder="")
        except BaseException as error:
            future.set_exception(error)
        else:
            future.set_result(results)
