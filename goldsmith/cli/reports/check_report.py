"""What `goldsmith check` prints: a report for people, or a JSON line for each task."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from basics.english.lists import first_few
from basics.english.plurals import counted
from basics.findings import SEVERITIES, Finding, Severity
from domains.kit import Domain
from goldsmith.cli.reports.findings import finding_json, finding_lines, sentences
from goldsmith.cli.reports.task_report import heading
from validation.batch import Member
from validation.readings import NOT_YET_READ, UNREAD, passes_checks
from validation.reports import Report


def json_line(member: Member, report: Report) -> str:
    findings = [
        {
            **finding_json(finding, "fix", "place", "step", "of_domain"),
            "evidence": dict(finding.evidence),
            "sentences": sentences(finding),
        }
        for finding in report.findings
    ]
    line = {"task": report.task, "domain": report.domain, "verdict": report.verdict, "findings": findings}
    more = {"file": member.file, "searched": report.searched.model_dump(), "witness": report.witness}
    return json.dumps({**line, **more})


@dataclass
class _Fault:
    number: int
    finding: Finding
    domain: Domain
    tasks: list[str] = field(default_factory=list)


class CheckReport:
    """Gives each task's lines as it is checked, and keeps the domains' faults and the counts for the end."""

    def __init__(self, notes: bool) -> None:
        self._notes = notes
        self._verdicts: Counter[str] = Counter()
        self._only_unread = 0
        self._lapsed: list[str] = []
        self._severities: Counter[str] = Counter()
        self._faults: dict[tuple[str, str, str], _Fault] = {}
        self._kinds: dict[tuple[Severity, str], dict[tuple[str, str], None]] = {}

    def task(self, member: Member, report: Report) -> list[str]:
        self._verdicts[report.verdict] += 1
        lines: list[str] = []
        faults: dict[int, None] = {}
        for finding in report.findings:
            if finding.code == UNREAD:
                self._only_unread += int(passes_checks(report))
                if lapsed := finding.evidence.get("lapsed"):
                    self._lapsed.append(f"{report.task} ({lapsed})")
                continue
            key = (report.domain, finding.code, finding.message)
            if self._is_shown(finding):
                self._kinds.setdefault((finding.severity, finding.code), {})[report.domain, report.task] = None
            if not finding.of_domain:
                self._severities[finding.severity] += 1
                lines += finding_lines(finding, member.domain) if self._is_shown(finding) else ()
                continue
            if key not in self._faults:
                self._severities[finding.severity] += 1
                number = sum(self._is_shown(fault.finding) for fault in self._faults.values()) + 1
                self._faults[key] = _Fault(number, finding, member.domain)
            if (fault := self._faults[key]).tasks[-1:] != [report.task]:
                fault.tasks.append(report.task)
            if self._is_shown(finding):
                faults[fault.number] = None
        if faults:
            lines.append(f"  Touched by a fault of the domain: see {', '.join(f'D{n}' for n in faults)} below.")
        return [f"{report.verdict.upper()}  {heading(member)}", *lines, ""] if lines else []

    def ending(self, unusable: int) -> Iterator[str]:
        faults = [fault for fault in self._faults.values() if self._is_shown(fault.finding)]
        for fault in sorted(faults, key=lambda fault: SEVERITIES.index(fault.finding.severity)):
            yield f"D{fault.number}  A fault of the domain {fault.domain.name}"
            yield from finding_lines(fault.finding, fault.domain, placed=False)
            yield from (f"    It touches {counted(len(fault.tasks), 'task')}: {first_few(fault.tasks, 20)}", "")
        if not self._verdicts:
            return
        if self._verdicts.total() > 1 and self._kinds:
            yield from self._where_to_start()
        verdicts = ", ".join(f"{self._verdicts[verdict]:,} {verdict}" for verdict in ("valid", "undecided", "invalid"))
        yield f"Checked {counted(self._verdicts.total(), 'task')}: {verdicts}."
        if self._only_unread:
            waiting = counted(self._only_unread, "task")
            yield f"{NOT_YET_READ}: {waiting}. A model (goldsmith read) or a reviewer can make them valid."
        if self._lapsed:
            yield f"Changed since they were read: {first_few(self._lapsed)}."
        nouns = {"error": "error", "question": "question", "confirm": "confirmation", "note": "note"}
        if found := [counted(self._severities[s], nouns[s]) for s in SEVERITIES if self._severities[s]]:
            folded = " (--notes shows notes)" if self._severities["note"] and not self._notes else ""
            yield f"Findings: {', '.join(found)}{folded}."
        if unusable:
            yield f"Not checked: {counted(unusable, 'input')} that could not be used."

    def _where_to_start(self) -> Iterator[str]:
        yield "Where to start, worst first:"
        width = max(len(code) for _, code in self._kinds)
        kinds = sorted(self._kinds.items(), key=lambda kind: (SEVERITIES.index(kind[0][0]), -len(kind[1]), kind[0][1]))
        for (severity, code), tasks in kinds:
            named = first_few([id for _, id in tasks], 20 if severity == "error" else 6)
            yield f"  {severity:<8}  {code:<{width}}  {counted(len(tasks), 'task')}: {named}"
        yield ""

    def _is_shown(self, finding: Finding) -> bool:
        return self._notes or finding.severity != "note"
