"""Reading many tasks at a time."""

from collections.abc import Generator, Iterable
from contextlib import closing

from domains.kit import Domain
from parallel import NO_TIME_LIMIT, Crash, run_each
from parallel.workers import Threads
from trials.budget import Budget
from trials.reading.asking import ReadResult, read_task
from trials.results import Usage
from trials.running import PROVIDER_FAILURES
from trials.settings import ModelSettings
from validation.batch import Member


def read_tasks_with(
    model: ModelSettings,
    members: Iterable[Member],
    workers: int = 4,
    budget: Budget | None = None,
    lookups: bool = True,
) -> Generator[tuple[Member, ReadResult], None, None]:
    """Yield a result for every task as it ends, with `workers` under way at a time.

    Once the cap is reached or the provider keeps failing, the tasks that are left end at once, with that reason.
    """
    shared_budget = budget or Budget()

    def read(domain: Domain, member: Member) -> ReadResult:
        return read_task(member.task, domain, member.siblings, model=model, budget=shared_budget, lookups=lookups)

    failures = 0
    items = ((member.domain, member) for member in members)
    with Threads(workers) as threads, closing(run_each(threads, read, items, NO_TIME_LIMIT, workers)) as results:
        try:
            for member, result in results:
                if isinstance(result, Crash):
                    result = ReadResult(None, Usage(), result.reason, "crash")
                failures = failures + 1 if result.ended == "provider_error" else 0
                if failures == PROVIDER_FAILURES:
                    shared_budget.stop(f"The provider failed for {failures} tasks in a row.")
                yield member, result
        except BaseException:
            shared_budget.stop("The run was interrupted.")
            raise
