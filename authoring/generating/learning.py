"""Learning from trials which tasks are hard, so as to make more like them and keep those of a useful difficulty."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from task_format import Task
from trials.results import LOST, TrialResult

HARD = 0.5
"""A task is hard, unless the user says otherwise, if no more than this share of its trials pass."""


def pass_rates(results: Iterable[TrialResult], tasks: Iterable[Task] | None = None) -> dict[str, float]:
    """Return the share of each task's trials that passed, by task id.

    A trial that was lost says nothing about the agent, and is left out. Given the tasks, so is a trial of another
    domain's task or of another revision.
    """
    current = None if tasks is None else {(task.domain, task.id): task.revision for task in tasks}
    passes: dict[str, list[bool]] = defaultdict(list)
    for result in results:
        if current is not None:
            revision = current.get((result.domain, result.task))
            if revision is None or result.revision not in ("", revision):
                continue
        if result.ended not in LOST:
            passes[result.task].append(result.passed)
    return {task: sum(passed) / len(passed) for task, passed in passes.items()}


def within_band(tasks: Iterable[Task], rates: Mapping[str, float], low: float, high: float) -> list[Task]:
    """Return the tasks whose pass rate is from `low` to `high`. A task with no trials has none, and is left out."""
    return [task for task in tasks if task.id in rates and low <= rates[task.id] <= high]


def hard_tasks(tasks: Iterable[Task], rates: Mapping[str, float], most: float = HARD) -> list[Task]:
    """Return the composed tasks that pass no more often than this, to make more like."""
    return [task for task in within_band(tasks, rates, 0, most) if task.intent]
