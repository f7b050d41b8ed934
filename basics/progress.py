"""How long work says how far it has come."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Progress: TypeAlias = Callable[[int, int], object]
"""Told how many are done, and of how many."""


def unwatched(done: int, total: int) -> None:
    """Ignore progress, for work that nobody watches."""


def counting(items: Collection[T], progress: Progress) -> Iterator[T]:
    """Yield each item, and report progress after each."""
    for done, item in enumerate(items, 1):
        yield item
        progress(done, len(items))


def half(progress: Progress, which: int) -> Progress:
    """Return the progress of the first (0) or second (1) of two passes over the same items."""
    return lambda done, total: progress((which * total + done) // 2, total)
