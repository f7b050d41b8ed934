"""What `goldsmith replay` prints. A worker writes each task's lines, since a replay's states are too large to send."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from basics.errors import GoldsmithError, InputError
from domains.kit import Domain
from goldsmith.cli.reports.task_report import replay_lines
from parallel import Crash, run_in_order, workers_for
from validation.batch import Batch, Member
from validation.crashes import CHECK_CRASHED, TaskChain
from validation.replay import replay


@dataclass(frozen=True)
class ShownReplay:
    """A shown replay is the lines to print for one task."""

    lines: list[str]
    fails_unexpectedly: bool


@dataclass(frozen=True)
class _Item:
    chain: TaskChain
    file: str
    place: str
    as_json: bool


def replay_all(batch: Batch, as_json: bool, time_limit: float | None) -> Iterator[ShownReplay | InputError]:
    """Yield each task's replay in the order of the batch, or the error that says why it has none."""
    items = ((m.domain, _Item(TaskChain.of(m.task, m.siblings), m.file, m.place, as_json)) for m in batch)
    # One process keeps up with this one, since a replay costs less than reading its task.
    with workers_for(len(batch), most=1, may_fork=True) as workers:
        for item, result in run_in_order(workers, _replay, items, time_limit):
            if isinstance(result, Crash):
                problem = f"The replay of task {item.chain.task.id} did not finish ({CHECK_CRASHED}). {result.reason}"
                yield InputError(problem, "", item.file, item.place)
            else:
                yield result


def _replay(domain: Domain, item: _Item) -> ShownReplay | InputError:
    task, earlier = item.chain.task, item.chain.earlier
    try:
        replayed = replay(task, domain, earlier)
    except GoldsmithError as error:
        return InputError(str(error), "", item.file, item.place)
    if item.as_json:
        steps = [{"name": outcome.call.tool, "ok": outcome.ok} for outcome in replayed.outcomes]
        lines = [json.dumps({"task": task.id, "steps": steps, "changes": replayed.changes})]
    else:
        lines = list(replay_lines(Member(task, domain, earlier, item.file, item.place), replayed))
    played = zip(task.golden, replayed.outcomes, strict=True)
    return ShownReplay(lines, any(not outcome.ok and not step.fails for step, outcome in played))
