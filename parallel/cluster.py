"""Workers on a Dask cluster. Dask is optional, so it is imported only once a cluster is named."""

import multiprocessing
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from functools import partial
from importlib import metadata
from typing import Any

from basics.errors import GoldsmithError, InputError
from basics.time_limits import NO_TIME_LIMIT
from parallel.calls import WorkerCall
from parallel.processes import CALLS_PER_PROCESS, spare_process
from parallel.running import run_in_order
from parallel.workers import WorkerDied, Workers

CONNECT_SECONDS = 10
"""A command waits this long for the scheduler, and then as long for its first worker."""
_RECOUNT_SECONDS = 5
_SAME_RELEASE = "Install this same release of Goldsmith on the scheduler and every worker, and start them again."


def installed_release() -> str:
    """Return the number of the release of Goldsmith that is installed here."""
    return metadata.version("goldsmith")


class Cluster(Workers):
    """A cluster is a connection to a Dask scheduler. A worker on which `code_version()` differs is refused."""

    items_per_call = 20  # A call through Dask costs about as much as a check.

    def __init__(self, address: str, code_version: Callable[[], str] = installed_release) -> None:
        self._code_version = code_version
        self._own_version = code_version()
        self._client = _connect(address)
        # Not pure, or Dask would hash every argument, and give like calls one shared result.
        self._executor = self._client.get_executor(pure=False)
        self._threads = 1
        self._next_count = 0.0

    def capacity(self) -> int:
        if time.monotonic() >= self._next_count:  # Workers come and go.
            self._threads = max(1, self._client.scheduler_info().get("total_threads", 1))
            self._next_count = time.monotonic() + _RECOUNT_SECONDS
        return CALLS_PER_PROCESS * self._threads

    def submit(self, call: WorkerCall) -> Future[Any]:
        # As one object, since Dask looks inside arguments for calls of its own.
        return self._executor.submit(partial(_run_on_cluster, call, self._code_version, self._own_version))

    def answer(self, call: WorkerCall, future: Future[Any]) -> list[Any] | None:
        from distributed import KilledWorker

        try:
            return future.result()
        except GoldsmithError:
            raise
        except KilledWorker:
            raise WorkerDied from None
        except CancelledError:
            raise GoldsmithError("The cluster stopped answering. What was finished is kept: run it again.") from None
        except Exception as error:
            raise GoldsmithError(f"A worker could not do its work ({error!r}). {_SAME_RELEASE}") from None

    def close(self) -> None:
        self._client.close()


def require_cluster(address: str | None) -> None:
    """Raise now if a cluster that will be needed later can't be used."""
    if address:
        Cluster(address).close()


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        fix = "Install Goldsmith with its dask extra. In its folder: uv sync --extra dask"
        raise InputError("--scheduler needs Dask, which is not installed.", fix) from None
    try:
        client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except Exception as error:
        problem = f"No Dask scheduler answers at {address} ({str(error).rstrip('.')})."
        raise InputError(problem, "Check that it is running, and its address, such as tcp://127.0.0.1:8786.") from None
    try:
        client.wait_for_workers(1, CONNECT_SECONDS)
    except TimeoutError:
        client.close()
        fix = f"Start some with `dask worker {address} --nworkers auto --nthreads 1`."
        raise InputError(f"The cluster at {address} has no workers.", fix) from None
    return client


def _run_on_cluster(call: WorkerCall, code_version: Callable[[], str], expected_version: str) -> list[Any] | None:
    from distributed import get_worker

    if code_version() != expected_version:
        raise GoldsmithError(f"A worker runs other code than this command does. {_SAME_RELEASE}")
    scratch_folder = get_worker().local_directory
    if call.time_limit == NO_TIME_LIMIT:
        return call.run(scratch_folder)
    domain = call.find_domain(scratch_folder)
    if domain is None:
        return None
    # Dask can't stop a call, so work with a time limit goes to a child process. Python allows a daemon no children,
    # for fear of orphans, but ours end with their parent.
    multiprocessing.current_process().daemon = False
    with spare_process() as child:
        items = [(domain, item) for item in call.items]
        return [result for _, result in run_in_order(child, call.work, items, call.time_limit)]
