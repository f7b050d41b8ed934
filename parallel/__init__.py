"""Running a domain's code in other processes, so that code that loops, exits or crashes costs only its own item.

    with workers_for(len(items)) as workers:
        for item, result in run_each(workers, work, [(domain, item) for item in items]):
            ...

`result` is what `work(domain, item)` returned, or a `Crash`. `work` must be a function at the top of a module, and
safe to run twice. Items and results must be picklable, and should hold no `Domain` or `State`, which are large.
"""

from basics.time_limits import NO_TIME_LIMIT, default_time_limit
from parallel.calls import Crash, describe_error
from parallel.choosing import cores, workers_for
from parallel.cluster import require_cluster
from parallel.running import run_each, run_in_order, run_one
from parallel.workers import Workers

__all__ = [
    "NO_TIME_LIMIT",
    "Crash",
    "Workers",
    "cores",
    "default_time_limit",
    "describe_error",
    "require_cluster",
    "run_each",
    "run_in_order",
    "run_one",
    "workers_for",
]
