"""Choosing who does the work: one spare process, a process for each core, or a Dask cluster."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from parallel.cluster import Cluster, installed_release
from parallel.processes import Processes, can_fork, spare_process
from parallel.workers import Workers

WORTH_FORKING = 24
WORTH_SPAWNING = 500
"""Fewer checks than these take less time than several processes need to start and warm up."""


def cores() -> int:
    """Return how many cores this process may use, which in a container or under `taskset` is not all of them."""
    from loky import cpu_count  # type: ignore[import-untyped]

    return int(cpu_count())


@contextmanager
def workers_for(
    items: int,
    scheduler: str | None = None,
    most: int | None = None,
    may_fork: bool = False,
    code_version: Callable[[], str] = installed_release,
) -> Iterator[Workers]:
    """Provide workers for that many items, each about as costly as a check.

    They are the cluster at `scheduler` if one is named, and else up to `most` local processes, by default one for each
    core. Set `may_fork` where no database is open. A cluster's workers must agree on what `code_version()` returns.
    """
    forking = may_fork and can_fork()
    if scheduler:
        with Cluster(scheduler, code_version) as cluster:
            yield cluster
    elif items >= (WORTH_FORKING if forking else WORTH_SPAWNING):
        with Processes(min(most or cores(), items), forking) as processes:
            yield processes
    elif forking:
        with Processes(1, forking) as process:
            yield process
    else:
        with spare_process() as process:
            yield process
