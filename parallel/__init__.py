"""Doing work on every core, or on a Dask cluster, so that a worker's death costs only what it had in hand."""

from parallel.executors import Workers, cluster, cores, require_cluster, workers_for
from parallel.spreading import Died, spread

__all__ = ["Died", "Workers", "cluster", "cores", "require_cluster", "spread", "workers_for"]
