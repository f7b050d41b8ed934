"""Running the conformance suite in workers, so that a domain's code can neither hang it nor end it."""

from collections.abc import Sequence
from dataclasses import dataclass

from authoring.conformance import CALLS, DomainReport, check_domain
from basics.errors import GoldsmithError
from basics.findings import SEVERITIES, Finding
from domains.kit import Domain
from parallel import Crash, default_time_limit, run_each, workers_for
from task_format import Task
from validation.crashes import crash_finding


@dataclass(frozen=True)
class _Suite:
    tasks: Sequence[Task]
    seed: int
    calls: int


def check_domain_safely(
    domain: Domain, tasks: Sequence[Task] = (), *, seed: int = 0, calls: int = CALLS
) -> DomainReport:
    """Return what `check_domain` does, within the time limit, which grows with the number of calls.

    If the suite does not finish, the report has `check-crashed`, beside what can be found with no calls.
    """
    time_limit = default_time_limit() * max(1, calls / CALLS)
    result = _run_in_worker(domain, _Suite(tasks, seed, calls), time_limit)
    if isinstance(result, DomainReport):
        return result
    findings: list[Finding] = [crash_finding(result, "this domain")]
    without_calls = _run_in_worker(domain, _Suite((), seed, 0), time_limit)
    if isinstance(without_calls, DomainReport):
        findings += [finding for finding in without_calls.findings if finding.code != "tool-never-ran"]
    findings.sort(key=lambda finding: SEVERITIES.index(finding.severity))
    return DomainReport(domain.name, tuple(findings))


def _run_in_worker(domain: Domain, suite: _Suite, time_limit: float) -> DomainReport | Crash:
    with workers_for(1, may_fork=True) as worker:
        [(_, result)] = run_each(worker, _run_suite, [(domain, suite)], time_limit)
    if isinstance(result, GoldsmithError):
        raise result
    return result


def _run_suite(domain: Domain, suite: _Suite) -> DomainReport | GoldsmithError:
    try:
        return check_domain(domain, suite.tasks, seed=suite.seed, calls=suite.calls)
    except GoldsmithError as error:  # Data or a schema that can't be read is bad input, and no crash.
        return error
