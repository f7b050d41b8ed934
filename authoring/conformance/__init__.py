"""The conformance suite: what must hold of any domain before tasks are written in it."""

from collections.abc import Sequence
from dataclasses import dataclass

from authoring.conformance.behaviour import behaviour
from authoring.conformance.data import data_faults
from authoring.conformance.declarations import DECLARATION_CHECKS
from authoring.conformance.list_order import list_order_faults
from authoring.policies.drift import drifted_clauses
from basics.findings import Finding, told_apart, worst_first
from domains.kit import Domain
from task_format import Task

CALLS = 100


@dataclass(frozen=True)
class DomainReport:
    """A domain report holds what the domain check found."""

    domain: str
    findings: tuple[Finding, ...]
    """The worst come first."""

    @property
    def problems(self) -> tuple[Finding, ...]:
        """Return the findings other than notes. A domain passes when it has none."""
        return tuple(finding for finding in self.findings if finding.severity != "note")


def check_domain(domain: Domain, tasks: Sequence[Task] = (), *, seed: int = 0, calls: int = CALLS) -> DomainReport:
    """Check a domain's data and declarations, and make `calls` random calls to each of its tools.

    The golden paths of `tasks` lead those calls to states that chance seldom reaches. Raises `InputError` for data or
    a schema that can't be read.
    """
    findings = list(data_faults(domain))
    for check in DECLARATION_CHECKS:
        findings.extend(check(domain))
    findings.extend(behaviour(domain, tasks, seed, calls))
    findings.extend(list_order_faults(domain, seed, calls))
    findings.extend(drifted_clauses(domain))
    # Several checks, or several declarations, can show one fault. A reader needs it once.
    once = {(finding.code, finding.tool, finding.argument, finding.message): finding for finding in findings}
    return DomainReport(domain.name, worst_first(told_apart(once.values())))
