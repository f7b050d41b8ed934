"""What becomes of a task whose check loops, exits or crashes: it gets `check-crashed`, and stops no other."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from basics.findings import Finding
from domains.kit import Domain
from parallel import Crash, run_one
from task_format import Task
from validation.checking import check_task
from validation.links import pickled_link, unpickled_link
from validation.replay import NO_SIBLINGS, SetupError, Siblings, earlier_tasks, replay
from validation.reports import Report

CHECK_CRASHED = "check-crashed"


@dataclass(frozen=True)
class TaskChain:
    """A task chain is a task and those that it starts after: all that a worker needs to replay or check it."""

    task: Task
    earlier: Mapping[str, Task]

    @classmethod
    def of(cls, task: Task, siblings: Siblings) -> Self:
        """Return the chain of a task, without the siblings that it does not depend on."""
        return cls(task, {link.id: link for link in earlier_tasks(task, siblings)})

    def __reduce__(self) -> tuple[object, ...]:
        return _received_chain, (self.task, {id: pickled_link(link) for id, link in self.earlier.items()})


def _received_chain(task: Task, earlier: Mapping[str, bytes]) -> TaskChain:
    return TaskChain(task, {id: unpickled_link(link) for id, link in earlier.items()})


def crash_finding(crash: Crash, what: str = "this task") -> Finding:
    """Return the finding that says why the checking of something did not finish."""
    fix = "Pass this on to whoever looks after the domain or Goldsmith."
    if crash.timed_out:
        fix += " If it only needs longer, they can set GOLDSMITH_TIME_LIMIT to more seconds."
    return Finding(CHECK_CRASHED, "question", f"Goldsmith could not finish checking {what}. {crash.reason}", fix)


def crash_report(task: Task, domain: Domain, crash: Crash) -> Report:
    """Return the report of a task whose check did not finish. Nobody can overrule it, as nothing was proved."""
    findings = (crash_finding(crash),)
    return Report(task=task.id, domain=domain.name, verdict="undecided", findings=findings, replays=False)


def has_crashed(report: Report) -> bool:
    """Return whether this is the report of a check that did not finish."""
    return any(finding.code == CHECK_CRASHED for finding in report.findings)


def check_safely(task: Task, domain: Domain, siblings: Siblings = NO_SIBLINGS) -> Report:
    """Return what `check_task` does, or a report with `check-crashed` if that does not finish."""
    result = run_one(_check, domain, TaskChain.of(task, siblings))
    if isinstance(result, Crash):
        return crash_report(task, domain, result)
    return result


def check_with_end_state(domain: Domain, chain: TaskChain) -> tuple[Report, str | None]:
    """Return a task's report, and the fingerprint of its end state unless its set-up fails. Workers run this."""
    report = _check(domain, chain)
    with suppress(SetupError):
        return report, domain.fingerprint(replay(chain.task, domain, chain.earlier).end)
    return report, None


def _check(domain: Domain, chain: TaskChain) -> Report:
    return check_task(chain.task, domain, chain.earlier)
