"""Choosing who does the work: this process, local processes, or a Dask cluster."""

import math
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from basics.errors import InputError

WORTH_FORKING, WORTH_SPAWNING = 24, 500
"""Fewer checks than this take less time than starting processes does."""
PATIENCE = 10
"""Seconds to wait for a scheduler, and then for its first worker."""


@dataclass(frozen=True)
class Workers:
    executor: Executor
    room: Callable[[], int]
    """How many calls to keep under way. A cluster's changes as workers come and go."""


def cores() -> int:
    """Those that this process may use, which in a container or under `taskset` are not all that the machine has."""
    found = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        found = min(found, math.ceil(quota / period))
    return found


@contextmanager
def workers_for(
    checks: int, scheduler: str | None = None, most: int | None = None, may_fork: bool = False
) -> Iterator[Workers | None]:
    """For that many checks: the cluster, or else up to `most` local processes. None where they would not pay."""
    fork = may_fork and sys.platform == "linux" and threading.active_count() == 1
    processes = min(most or cores(), checks)
    if scheduler:
        with cluster(scheduler) as workers:
            yield workers
    elif processes < 2 or checks < (WORTH_FORKING if fork else WORTH_SPAWNING):
        yield None
    else:
        from parallel.processes import Processes

        with Processes(processes, fork=fork) as pool:
            yield Workers(pool, lambda: 3 * processes)


def require_cluster(address: str | None) -> None:
    """Says now what is wrong with a cluster that will be needed later."""
    if address:
        with cluster(address):
            pass


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError:
        fix = "Install Goldsmith with its dask extra. In its folder: uv sync --extra dask"
        raise InputError("--scheduler needs Dask, which is not installed.", fix) from None
    try:
        client = Client(address, timeout=PATIENCE, set_as_default=False)  # type: ignore[no-untyped-call]
    except Exception as error:
        problem = f"No Dask scheduler answers at {address} ({str(error).rstrip('.')})."
        raise InputError(problem, "Check that it is running, and its address, such as tcp://127.0.0.1:8786.") from None
    with client:
        try:
            client.wait_for_workers(1, PATIENCE)
        except TimeoutError:
            fix = f"Start some with `dask worker {address} --nworkers auto --nthreads 1`."
            raise InputError(f"The cluster at {address} has no workers.", fix) from None

        @lru_cache(maxsize=1)
        def threads(moment: float) -> int:
            return max(1, client.scheduler_info().get("total_threads", 1))

        # Not pure, or Dask would hash every argument, and give like calls one shared result.
        executor = client.get_executor(pure=False)  # type: ignore[no-untyped-call]
        yield Workers(executor, lambda: 3 * threads(time.monotonic() // 5))
