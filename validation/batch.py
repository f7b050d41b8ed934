"""Holding many tasks, in little memory however many there are."""

import os
import pickle
import tempfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from domains.kit import Domain
from task_format import Task
from validation.links import LINKS_KEPT
from validation.replay import Siblings

_IN_MEMORY = 16 * 1024 * 1024


@dataclass(frozen=True, slots=True)
class Member:
    """A member is one task of a batch, with its domain and the place that it was read from."""

    task: Task
    domain: Domain
    siblings: Siblings
    file: str
    place: str


class Batch:
    """A batch keeps its tasks in a temporary file. One may follow or resemble any other, so all are read first."""

    def __init__(self) -> None:
        self._spool = tempfile.SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        self._members: list[tuple[int, Domain, str, str]] = []
        self._offsets: dict[str, dict[str, int]] = {}
        # Every task of a chain asks for all the earlier ones.
        self._sibling_at = lru_cache(LINKS_KEPT)(self._task_at)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._spool.close()

    def __len__(self) -> int:
        return len(self._members)

    def __iter__(self) -> Iterator[Member]:
        for offset, domain, file, place in self._members:
            task = self._task_at(offset)
            yield Member(task, domain, _Siblings(self._offsets[task.domain], self._sibling_at), file, place)

    def add(self, task: Task, domain: Domain, file: str = "", place: str = "") -> None:
        """Add a task at the end."""
        offset = self._spool.seek(0, os.SEEK_END)
        pickle.dump(task, self._spool)
        self._members.append((offset, domain, file, place))
        self._offsets.setdefault(task.domain, {}).setdefault(task.id, offset)

    def domain_at(self, position: int) -> Domain:
        """Return the domain of the task at a position."""
        return self._members[position][1]

    def pickled(self, position: int) -> bytes:
        """Return the task at a position as it is stored, which is ready to send to a worker."""
        start = self._spool.seek(self._members[position][0])
        if position + 1 == len(self):
            return self._spool.read()
        return self._spool.read(self._members[position + 1][0] - start)

    def _task_at(self, offset: int) -> Task:
        self._spool.seek(offset)
        return pickle.load(self._spool)


@dataclass(frozen=True)
class _Siblings(Mapping[str, Task]):
    offsets: Mapping[str, int]
    task_at: Callable[[int], Task]

    def __getitem__(self, id: str) -> Task:
        return self.task_at(self.offsets[id])

    def __iter__(self) -> Iterator[str]:
        return iter(self.offsets)

    def __len__(self) -> int:
        return len(self.offsets)
