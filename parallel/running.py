"""Handing items to workers, and handing them out again when a worker dies.

A call first names its domain only by version. A worker that lacks the domain says so, and the call is sent again with
it. So a domain travels about once to each worker, and again to one that joins or restarts.

A worker's death may be no fault of the item that it had, so the item is tried again, alone, before it counts as a
crash. Work that raises or runs out of time would only do so again, and is not repeated.
"""

from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import groupby, islice
from typing import Any, TypeVar

from basics.time_limits import default_time_limit
from domains.kit import Domain
from domains.kit.loading import is_built_in
from parallel.calls import Crash, WorkerCall, attempt
from parallel.processes import spare_process
from parallel.serialized_domains import loaded_domains, serialize
from parallel.workers import WorkerDied, Workers

Item = TypeVar("Item")
Result = TypeVar("Result")
MOST_DEATHS = 3


@dataclass(frozen=True)
class _Chunk:
    """A chunk is the items of one call, each with its position among all the items."""

    domain: Domain
    items: dict[int, Any]
    sends_domain: bool = False
    deaths: int = 0


def run_each(
    workers: Workers,
    work: Callable[[Domain, Item], Result],
    items: Iterable[tuple[Domain, Item]],
    time_limit: float | None = None,
    at_a_time: int | None = None,
) -> Generator[tuple[Item, Result | Crash], None, None]:
    """Yield each item with `work(domain, item)` or a `Crash`, as soon as it ends.

    Items are taken only as workers have room, so there may be no end to them: close the generator to stop. Each has
    `time_limit` seconds, by default the user's setting. `at_a_time` fixes how many are under way.
    """
    with closing(_run(workers, work, items, time_limit, at_a_time)) as ended:
        for _, item, result in ended:
            yield item, result


def run_in_order(
    workers: Workers,
    work: Callable[[Domain, Item], Result],
    items: Iterable[tuple[Domain, Item]],
    time_limit: float | None = None,
) -> Generator[tuple[Item, Result | Crash], None, None]:
    """Yield what `run_each` does, but in the order of the items, whoever does the work."""
    early = {}
    next_position = 0
    with closing(_run(workers, work, items, time_limit, None)) as ended:
        for position, item, result in ended:
            early[position] = (item, result)
            while next_position in early:
                yield early.pop(next_position)
                next_position += 1


def run_one(work: Callable[[Domain, Item], Result], domain: Domain, item: Item) -> Result | Crash:
    """Return `work(domain, item)` or a `Crash`, for someone who is waiting for it.

    A user's own domain runs in a spare process, under the time limit. A built-in domain runs in this thread.
    """
    if is_built_in(domain.folder):
        return attempt(work, domain, item)
    with spare_process() as process:
        [(_, result)] = run_each(process, work, [(domain, item)])
    return result


def _run(
    workers: Workers,
    work: Callable[[Domain, Any], Any],
    items: Iterable[tuple[Domain, Any]],
    time_limit: float | None,
    at_a_time: int | None,
) -> Generator[tuple[int, Any, Any], None, None]:
    seconds = time_limit or default_time_limit()
    chunks = _chunks(items, 1 if at_a_time else workers.items_per_call)
    under_way: dict[Future[Any], tuple[_Chunk, WorkerCall]] = {}

    def start(chunk: _Chunk) -> None:
        loaded_domains.setdefault(chunk.domain.version, chunk.domain)
        domain = serialize(chunk.domain) if chunk.sends_domain else chunk.domain.version
        call = WorkerCall(work, domain, list(chunk.items.values()), seconds)
        under_way[workers.submit(call)] = (chunk, call)

    try:
        while True:
            room = (at_a_time or workers.capacity()) - len(under_way)
            for chunk in islice(chunks, max(0, room)):
                start(chunk)
            if not under_way:
                return
            for future in wait(under_way, return_when=FIRST_COMPLETED).done:
                chunk, call = under_way.pop(future)
                try:
                    results = workers.answer(call, future)
                except WorkerDied:
                    if chunk.deaths + 1 < MOST_DEATHS:
                        for position, item in chunk.items.items():
                            start(replace(chunk, items={position: item}, deaths=chunk.deaths + 1))
                        continue
                    results = [Crash(f"The process that worked on it died {MOST_DEATHS} times.")]
                if results is None:
                    start(replace(chunk, sends_domain=True))
                    continue
                for (position, item), result in zip(chunk.items.items(), results, strict=True):
                    yield position, item, result
    finally:
        for future in under_way:
            future.cancel()


def _chunks(items: Iterable[tuple[Domain, Any]], largest: int) -> Iterator[_Chunk]:
    """Chunks start small and grow, so that a few items still reach many workers."""
    numbered = enumerate(items)
    size = 1
    while some := list(islice(numbered, size)):
        for domain, alike in groupby(some, key=lambda entry: entry[1][0]):
            yield _Chunk(domain, {position: item for position, (_, item) in alike})
        size = min(size + 1, largest)
