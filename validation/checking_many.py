"""Checking a batch: on every core or a cluster, and only the tasks that have no kept report."""

import hashlib
import pickle
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from typing import NamedTuple

from pydantic import ValidationError

from basics.errors import InputError
from basics.findings import SEVERITIES, Finding
from basics.progress import Progress, unwatched
from domains.kit import Domain
from parallel import Died, Workers, spread, workers_for
from parallel.kept_reports import KeptReports
from task_format import Task
from validation.across import findings_across
from validation.batch import Batch, Member, stopped_by
from validation.checking import check_task
from validation.replay import earlier_tasks
from validation.reports import Report, verdict_of

_LARGEST_CHUNK = 20


class _Item(NamedTuple):
    position: int
    task: bytes
    """Pickled, as the batch holds it."""
    earlier: tuple[Task, ...]


def check_all(
    batch: Batch,
    kept: KeptReports | None = None,
    scheduler: str | None = None,
    cores: int | None = None,
    progress: Progress = unwatched,
) -> Generator[tuple[Member, Report | InputError], None, None]:
    """In the order added, whoever does the work. Each report also has the findings that take the whole set."""
    keys: list[str] = []
    earlier: dict[int, tuple[Task, ...]] = {}

    def surveyed() -> Iterator[Task]:
        for position, member in enumerate(batch):
            if member.task.after:
                earlier[position] = earlier_tasks(member.task, member.siblings)
            keys.append(_key(member.task, *earlier.get(position, ())) if kept else "")
            yield member.task

    def item(position: int) -> tuple[Domain, _Item]:
        return batch.domain_at(position), _Item(position, batch.pickled(position), earlier.get(position, ()))

    across = findings_across(surveyed())
    to_check = [p for p, key in enumerate(keys) if not (kept and kept.has(batch.domain_at(p), key))]
    waiting, done = set(to_check), len(batch) - len(to_check)
    ready: dict[int, bytes | InputError] = {}

    def note(position: int, result: bytes | InputError | Died) -> None:
        if isinstance(result, Died):
            result = InputError(f"This task could not be checked. {result.reason}", "Report it, with the task.")
        elif kept and isinstance(result, bytes):
            kept.keep(batch.domain_at(position), keys[position], result)
        waiting.discard(position)
        ready[position] = result

    with ExitStack() as stack:
        workers = stack.enter_context(workers_for(len(to_check), scheduler, cores, may_fork=True))
        chunks = stack.enter_context(
            closing(spread(workers, _check, map(item, to_check), _chunk_size(len(to_check), workers)))
        )
        for position, member in enumerate(batch):
            while position in waiting:
                for sent, result in next(chunks):
                    note(sent.position, result)
                    done += 1
                progress(done, len(batch))
            report = _read(
                ready.pop(position) if position in ready or not kept else kept.get(member.domain, keys[position])
            )
            if report is None:
                note(position, _check(*item(position)))
                report = _read(ready.pop(position)) or InputError("Its report can't be read.", "Report it.")
            if isinstance(report, InputError):
                yield member, InputError(report.problem, report.fix, member.file, member.place)
            else:
                yield member, _with(report, across[position])


def _key(*chain: Task) -> str:
    """Finer than a revision, for which the order of keys, and 1 against 1.0, don't count: a report may show both."""
    return hashlib.sha256("\n".join(task.model_dump_json() for task in chain).encode()).hexdigest()[:32]


def _chunk_size(checks: int, workers: Workers | None) -> int:
    """Large enough that sending costs little, and small enough that all workers finish together."""
    return max(1, min(_LARGEST_CHUNK, checks // (8 * workers.room()))) if workers else 1


def _check(domain: Domain, item: _Item) -> bytes | InputError:
    task = pickle.loads(item.task)
    try:
        return check_task(task, domain, {link.id: link for link in item.earlier}).model_dump_json().encode()
    except Exception as error:
        return stopped_by(error, task)


def _read(result: bytes | InputError) -> Report | InputError | None:
    try:
        return Report.model_validate_json(result) if isinstance(result, bytes) else result
    except ValidationError:
        return None


def _with(report: Report, more: Sequence[Finding]) -> Report:
    if not more:
        return report
    findings = tuple(sorted((*report.findings, *more), key=lambda finding: SEVERITIES.index(finding.severity)))
    return report.model_copy(update={"findings": findings, "verdict": verdict_of(findings)})
