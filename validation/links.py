"""The links of a chain of tasks, prepared once however many tasks follow them.

Each task of a chain needs all the earlier ones: replayed, sent to a worker, and counted in the key of its report. Doing
that afresh would cost the square of the chain's length.
"""

import hashlib
import pickle
from dataclasses import dataclass
from functools import lru_cache

from task_format import Task

LINKS_KEPT = 2048
"""What is worked out about an earlier task is kept for this many of them."""


@dataclass(frozen=True, slots=True)
class Link:
    """A task holds dicts and can't be hashed. A link wraps one as a cache's key, and compares all of its content."""

    task: Task

    def __hash__(self) -> int:
        return hash(self.task.id)


@dataclass(frozen=True, slots=True)
class _SameObject:
    """Equal tasks may differ in the order of their keys, which a report can show. So this compares by identity."""

    task: Task

    def __hash__(self) -> int:
        return id(self.task)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _SameObject) and other.task is self.task


def pickled_link(task: Task) -> bytes:
    """Return an earlier task as it is sent to a worker."""
    return _pickled(_SameObject(task))


@lru_cache(maxsize=LINKS_KEPT)
def unpickled_link(pickled: bytes) -> Task:
    """Return an earlier task that was sent. It is the same object each time, which later caches compare at once."""
    task: Task = pickle.loads(pickled)
    return task


def link_digest(task: Task) -> str:
    """Return a hash of an earlier task as it is written."""
    return _digest(_SameObject(task))


@lru_cache(maxsize=LINKS_KEPT)
def _pickled(link: _SameObject) -> bytes:
    return pickle.dumps(link.task)


@lru_cache(maxsize=LINKS_KEPT)
def _digest(link: _SameObject) -> str:
    return hashlib.sha256(link.task.model_dump_json().encode()).hexdigest()
