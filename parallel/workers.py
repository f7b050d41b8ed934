"""What every kind of workers can do, and the simplest kind: threads."""

from abc import ABC, abstractmethod
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Self

from parallel.calls import WorkerCall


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
    """Threads suit work that mostly waits. They can't be stopped, so run them with `NO_TIME_LIMIT`."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._executor = ThreadPoolExecutor(count)

    def capacity(self) -> int:
        return self._count

    def submit(self, call: WorkerCall) -> Future[Any]:
        # Threads share this process's domains, so none is ever written to a folder.
        return self._executor.submit(call.run, scratch_folder="")

    def answer(self, call: WorkerCall, future: Future[Any]) -> list[Any] | None:
        return future.result()

    def close(self) -> None:
        self._executor.shutdown()
