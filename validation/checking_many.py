"""Checking a batch: on every core or a cluster, and only the tasks that have no kept report."""

import hashlib
import pickle
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from pydantic import ValidationError

from basics.errors import GoldsmithError, InputError
from basics.findings import SEVERITIES, Finding
from basics.progress import Progress, unwatched
from domains.kit import Domain
from parallel import Crash, run_each, workers_for
from parallel.kept_reports import KeptReports
from task_format import Task
from validation.across import findings_across
from validation.batch import Batch, Member
from validation.checker_version import checker_version
from validation.checking import check_task
from validation.crashes import crash_report
from validation.links import link_digest, pickled_link, unpickled_link
from validation.readings import Reading
from validation.replay import earlier_tasks
from validation.reports import Report, verdict_of


class _Item(NamedTuple):
    position: int
    task: bytes
    """Pickled, as the batch holds it."""
    earlier: tuple[bytes, ...]
    readings: Sequence[Reading]
    readers: int


def check_all(
    batch: Batch,
    kept: KeptReports | None = None,
    scheduler: str | None = None,
    cores: int | None = None,
    progress: Progress = unwatched,
    time_limit: float | None = None,
    readings_of: Callable[[Member], Sequence[Reading]] | None = None,
    readers: int = 1,
) -> Generator[tuple[Member, Report | InputError], None, None]:
    """Yield each task's report in the order of the batch, with the findings that take the whole set.

    A task whose check does not finish gets `check-crashed`, and that report is not kept. A task whose domain has no
    usable data gets an error in place of a report. `readers` is how many models must agree with a task.
    """
    keys: list[str] = []
    earlier: dict[int, tuple[Task, ...]] = {}
    readings: dict[int, Sequence[Reading]] = {}

    def surveyed() -> Iterator[Task]:
        for position, member in enumerate(batch):
            if member.task.after:
                earlier[position] = earlier_tasks(member.task, member.siblings)
            if readings_of and (found := readings_of(member)):
                readings[position] = found
            chain = (member.task, *earlier.get(position, ()))
            keys.append(_key(chain, readings.get(position, ()), readers) if kept else "")
            yield member.task

    def item(position: int) -> tuple[Domain, _Item]:
        links = tuple(map(pickled_link, earlier.get(position, ())))
        sent = _Item(position, batch.pickled(position), links, readings.get(position, ()), readers)
        return batch.domain_at(position), sent

    across = findings_across(surveyed())
    to_check = [p for p, key in enumerate(keys) if not (kept and kept.has(batch.domain_at(p), key))]
    waiting = set(to_check)
    ready: dict[int, bytes | InputError | Crash] = {}

    def note(sent: _Item, result: bytes | InputError | Crash) -> None:
        if kept and isinstance(result, bytes):
            kept.keep(batch.domain_at(sent.position), keys[sent.position], result)
        waiting.discard(sent.position)
        ready[sent.position] = result

    with (
        workers_for(len(to_check), scheduler, cores, may_fork=True, code_version=checker_version) as workers,
        closing(run_each(workers, _check, map(item, to_check), time_limit)) as results,
    ):
        for position, member in enumerate(batch):
            while position in waiting:
                note(*next(results))
                progress(len(batch) - len(waiting), len(batch))
            report: Report | InputError | None = None
            if kept and position not in ready:
                report = _kept_report(kept.get(member.domain, keys[position]))
                if report is None:
                    [checked_again] = run_each(workers, _check, [item(position)], time_limit)
                    note(*checked_again)
            report = report or _report_of(member, ready.pop(position))
            if isinstance(report, Report):
                report = _with_findings(report, across[position])
            yield member, report


def _key(chain: Sequence[Task], readings: Sequence[Reading], readers: int) -> str:
    """Finer than a revision, for which the order of keys, and 1 against 1.0, don't count: a report may show both."""
    parts = [chain[0].model_dump_json(), *map(link_digest, chain[1:])]
    if readings:
        parts += [str(readers), *(reading.model_dump_json() for reading in readings)]
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:32]


def _check(domain: Domain, item: _Item) -> bytes | InputError:
    task = pickle.loads(item.task)
    try:
        siblings = {link.id: link for link in map(unpickled_link, item.earlier)}
        return check_task(task, domain, siblings, item.readings, item.readers).model_dump_json().encode()
    except GoldsmithError as error:
        return InputError(str(error))


def _kept_report(content: bytes) -> Report | None:
    try:
        return Report.model_validate_json(content)
    except ValidationError:
        return None


def _report_of(member: Member, result: bytes | InputError | Crash) -> Report | InputError:
    if isinstance(result, Crash):
        return crash_report(member.task, member.domain, result)
    if isinstance(result, InputError):
        return InputError(result.problem, result.fix, member.file, member.place)
    return _kept_report(result) or InputError("Its report can't be read.", "Report it.", member.file, member.place)


def _with_findings(report: Report, more: Sequence[Finding]) -> Report:
    if not more:
        return report
    findings = tuple(sorted((*report.findings, *more), key=lambda finding: SEVERITIES.index(finding.severity)))
    return report.model_copy(update={"findings": findings, "verdict": verdict_of(findings)})
