"""The conformance suite: what must hold of any domain before tasks are written in it."""

from collections.abc import Sequence
from dataclasses import dataclass

from authoring.conformance.behaviour import behaviour
from authoring.conformance.data import data_faults
from authoring.conformance.declarations import DECLARATION_CHECKS
from basics.findings import SEVERITIES, Finding
from domains.kit import Domain
from task_format import Task

CALLS = 100


@dataclass(frozen=True)
class DomainReport:
    domain: str
    findings: tuple[Finding, ...]
    """Worst first."""

    @property
    def problems(self) -> tuple[Finding, ...]:
        """The findings other than notes. A domain passes when it has none."""
        return tuple(finding for finding in self.findings if finding.severity != "note")


def check_domain(domain: Domain, tasks: Sequence[Task] = (), *, seed: int = 0, calls: int = CALLS) -> DomainReport:
    """Checks a domain's data and declarations, and makes `calls` random calls to each of its tools.

    The golden paths of `tasks` lead those calls to states that chance seldom reaches. Raises `InputError` for data or
    a schema that can't be read.
    """
    findings = [*data_faults(domain), *(finding for check in DECLARATION_CHECKS for finding in check(domain))]
    findings += behaviour(domain, tasks, seed, calls)
    once = {(f.code, f.tool, f.argument, f.message): f for f in findings}
    ordered = sorted(once.values(), key=lambda finding: SEVERITIES.index(finding.severity))
    return DomainReport(domain.name, tuple(ordered))
