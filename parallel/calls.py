"""What a worker is asked to do, and what it answers when the work goes wrong."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from basics.errors import GoldsmithError
from basics.time_limits import NO_TIME_LIMIT, OutOfTime, call_within
from domains.kit import Domain
from domains.kit.guarding import place_in
from parallel.serialized_domains import SerializedDomain, deserialize, loaded_domains


@dataclass(frozen=True)
class Crash:
    """A crash takes the place of the result of work that raised, exited, ran out of time or ended its process."""

    reason: str
    """This says what happened, in whole sentences. It is text, because not every exception can be pickled."""
    timed_out: bool = False


@dataclass(frozen=True)
class WorkerCall:
    """A worker call asks for `work(domain, item)` for each of some items."""

    work: Callable[[Domain, Any], Any]
    domain: SerializedDomain | str
    """This is only the domain's version, until a worker has answered that it lacks the domain."""
    items: list[Any]
    time_limit: float
    """Each item has this many seconds."""

    def find_domain(self, scratch_folder: str) -> Domain | None:
        """Return the call's domain, or None if this process lacks it and it was not sent."""
        if isinstance(self.domain, SerializedDomain):
            return deserialize(self.domain, scratch_folder)
        return loaded_domains.get(self.domain)

    def run(self, scratch_folder: str) -> list[Any] | None:
        """Return a result or a `Crash` for each item, or None to ask for the domain."""
        domain = self.find_domain(scratch_folder)
        if domain is None:
            return None
        return [attempt(self.work, domain, item, self.time_limit) for item in self.items]


def attempt(work: Callable[[Domain, Any], Any], domain: Domain, item: Any, time_limit: float = NO_TIME_LIMIT) -> Any:
    """Return `work(domain, item)`, run in this thread, or a `Crash` if it does not return."""
    try:
        return call_within(time_limit, partial(work, domain, item))
    except OutOfTime as error:
        return out_of_time(time_limit, _place_in_domain(error, domain))
    except (Exception, SystemExit) as error:
        return Crash(describe_error(error, domain))


def out_of_time(time_limit: float, place: str = "") -> Crash:
    """Return the crash of work that was stopped at its time limit."""
    return Crash(f"It was still running after {time_limit:g} s{place}.", timed_out=True)


def describe_error(error: BaseException, domain: Domain | None = None) -> str:
    """Return a sentence on an exception, which names the line of the domain's code that it came through."""
    if isinstance(error, GoldsmithError):
        return str(error)
    place = _place_in_domain(error, domain)
    if isinstance(error, SystemExit):
        return f"The domain's code tried to end the program{place}."
    return f"It stopped with {error!r}{place}."


def _place_in_domain(error: BaseException, domain: Domain | None) -> str:
    return place_in(domain.folders, error) if domain else ""
