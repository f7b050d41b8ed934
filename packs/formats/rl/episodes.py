"""What both frameworks need of a pack: its tasks by name, an environment for each episode, and the reward's details."""

import atexit
import threading
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from basics.errors import InputError
from basics.values import Json
from packs.pack import read_pack
from packs.packed_domains import opened
from task_format import Task
from trials.environment import Environment
from trials.results import TrialResult
from trials.settings import MAX_TURNS, ModelSettings

_opening = threading.Lock()


class PackEpisodes:
    """Pack episodes are played on the tasks of one pack. Its domain code runs, and stays loaded until the exit."""

    def __init__(self, file: Path) -> None:
        self.pack = read_pack(file)
        stack = ExitStack()
        atexit.register(stack.close)
        self._domains = stack.enter_context(opened(self.pack, trust=True)).all()
        self._tasks = {f"{task.domain}/{task.id}": task for task in self.pack.tasks}

    def tasks(self, split: str = "") -> dict[str, Task]:
        """Return the tasks of one split, or all of them, by their names: DOMAIN/ID."""
        splits = sorted(set(self.pack.splits.values()))
        if split and split not in splits:
            raise InputError(f"There is no split “{split}”.", f"Use one of {', '.join(splits)}.")
        return {name: task for name, task in self._tasks.items() if split in ("", self.split_of(task))}

    def split_of(self, task: Task) -> str:
        """Return the name of the split that holds a task."""
        return self.pack.splits[task.domain, task.id]

    def environment(self, name: str, customer: ModelSettings | None, max_turns: int = MAX_TURNS) -> Environment:
        """Return a new environment for the task of this name. With no model, the customer is scripted."""
        if name not in self._tasks:
            raise InputError(f"There is no task “{name}”.", f"Name one as in {next(iter(self._tasks))}.")
        task = self._tasks[name]
        siblings = self.pack.siblings(task.domain)
        return Environment(task, self._domains[task.domain], siblings, customer=customer, max_turns=max_turns)


def episodes_of(file: Path) -> PackEpisodes:
    """Return the episodes of a pack's file, which a process opens only once."""
    with _opening:
        return _opened(file)


_opened = cache(PackEpisodes)


def reward_details(result: TrialResult) -> dict[str, Json]:
    """Return what a trainer needs beside the reward. It should learn nothing from an episode that is `masked`."""
    return {
        "passed": result.passed,
        "sure": result.sure,
        "masked": result.masked,
        "fault": result.fault,
        "ended": result.ended,
        "state": result.state,
        "resolution": result.resolution,
        "policy": result.policy,
        "findings": [finding.message for finding in result.findings],
    }
