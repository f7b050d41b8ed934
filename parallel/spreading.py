"""Handing items to workers in chunks, and handing them out again when a worker dies."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Future, wait
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby, islice
from typing import Any, TypeVar

from basics.code_version import CODE_VERSION
from basics.errors import GoldsmithError
from domains.kit import Domain
from parallel.executors import Workers
from parallel.parcels import Parcel, at_hand, packed, unpacked

T = TypeVar("T")
R = TypeVar("R")
MOST_DEATHS = 3
_SAME_RELEASE = "Install this same release of Goldsmith on the scheduler and every worker, and start them again."


@dataclass(frozen=True)
class Died:
    """In place of the result of an item that ended its worker every time."""

    reason: str = f"The process that worked on it died {MOST_DEATHS} times."


@dataclass(frozen=True)
class _Chunk:
    domain: Domain
    items: list[Any]
    with_domain: bool = False
    deaths: int = 0


def spread(
    workers: Workers | None, work: Callable[[Domain, T], R], items: Iterable[tuple[Domain, T]], chunk: int = 1
) -> Generator[list[tuple[T, R | Died]], None, None]:
    """Each item with `work(domain, item)`, a chunk at a time, as they end. Without workers, in this thread.

    Items are taken only as workers have room. `work` must be importable by its name, and safe to run twice.
    """
    chunks = _chunks(items, chunk)
    if workers is None:
        for some in chunks:
            yield [(item, work(some.domain, item)) for item in some.items]
        return
    under_way: dict[Future[list[R] | None], _Chunk] = {}
    suspects: deque[_Chunk] = deque()

    def start(some: _Chunk) -> None:
        at_hand.setdefault(some.domain.version, some.domain)
        domain = packed(some.domain) if some.with_domain else some.domain.version
        # As one object, since Dask looks inside arguments for calls of its own.
        under_way[workers.executor.submit(partial(_run, CODE_VERSION, domain, work, some.items))] = some

    try:
        while True:
            # One suspect at a time, so that an item that kills workers takes no other down with it for good.
            if suspects and not any(some.deaths for some in under_way.values()):
                start(suspects.popleft())
            for some in islice(chunks, max(0, workers.room() - len(under_way))):
                start(some)
            if not under_way:
                return
            for future in wait(under_way, return_when=FIRST_COMPLETED).done:
                some = under_way.pop(future)
                if isinstance(results := _outcome(future), list):
                    yield list(zip(some.items, results, strict=True))
                elif results is None:
                    start(replace(some, with_domain=True))
                elif some.deaths + 1 < MOST_DEATHS:
                    suspects += (_Chunk(some.domain, [item], deaths=some.deaths + 1) for item in some.items)
                else:
                    yield [(item, results) for item in some.items]
    finally:
        for future in under_way:
            future.cancel()


def _chunks(items: Iterable[tuple[Domain, T]], size: int) -> Iterator[_Chunk]:
    items = iter(items)
    while some := list(islice(items, size)):
        for domain, alike in groupby(some, lambda pair: pair[0]):
            yield _Chunk(domain, [item for _, item in alike])


def _outcome(future: Future[list[R] | None]) -> list[R] | Died | None:
    try:
        return future.result()
    except GoldsmithError:
        raise
    except CancelledError:
        raise GoldsmithError("The cluster stopped answering. What was finished is kept: run it again.") from None
    except Exception as error:
        # By its name, since Dask may not be installed.
        if isinstance(error, BrokenExecutor) or type(error).__name__ == "KilledWorker":
            return Died()
        raise GoldsmithError(f"A worker could not do its work ({error!r}). {_SAME_RELEASE}") from None


def _run(code: str, sent: Parcel | str, work: Callable[[Domain, T], R], items: list[T]) -> list[R] | None:
    """None asks for the domain, so it travels about once to each worker, and again to one that joins or restarts."""
    if code != CODE_VERSION:
        raise GoldsmithError(f"A worker runs other code than this command does. {_SAME_RELEASE}")
    domain = unpacked(sent) if isinstance(sent, Parcel) else at_hand.get(sent)
    return None if domain is None else [work(domain, item) for item in items]
