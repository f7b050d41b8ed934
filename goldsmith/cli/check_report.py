"""What `goldsmith check` prints: a report for people, or a JSON line for each task."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from authoring.wording import counted
from domains.kit import SEVERITIES, Domain, Finding, Json
from domains.kit.diffs import differences
from domains.kit.findings import Severity
from goldsmith.cli.task_report import brief, heading
from task_format.call_text import call_text
from validation.batch import Member
from validation.reports import Report

_DIFFERENCES_SHOWN = 4
_LONG_CALL = 110
_FINDING_KEYS = ("code", "severity", "tool", "argument", "clause", "message", "fix", "place", "step", "of_domain")


def json_line(member: Member, report: Report) -> str:
    findings = [
        {
            **{key: getattr(finding, key) for key in _FINDING_KEYS},
            "evidence": dict(finding.evidence),
            "sentences": _sentences(finding),
        }
        for finding in report.findings
    ]
    line = {"task": report.task, "domain": report.domain, "verdict": report.verdict, "findings": findings}
    return json.dumps({**line, "file": member.file, "searched": report.searched.model_dump()})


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
        self._severities: Counter[str] = Counter()
        self._faults: dict[tuple[str, str, str], _Fault] = {}
        self._kinds: dict[tuple[Severity, str], dict[tuple[str, str], None]] = {}

    def task(self, member: Member, report: Report) -> list[str]:
        self._verdicts[report.verdict] += 1
        lines: list[str] = []
        faults: dict[int, None] = {}
        for finding in report.findings:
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
            yield from (f"    It touches {counted(len(fault.tasks), 'task')}: {_named(fault.tasks, 20)}", "")
        if not self._verdicts:
            return
        if self._verdicts.total() > 1 and self._kinds:
            yield from self._where_to_start()
        verdicts = ", ".join(f"{self._verdicts[verdict]:,} {verdict}" for verdict in ("valid", "undecided", "invalid"))
        yield f"Checked {counted(self._verdicts.total(), 'task')}: {verdicts}."
        nouns = {"error": "error", "question": "question", "confirm": "confirmation", "note": "note"}
        if found := [counted(self._severities[s], nouns[s]) for s in SEVERITIES if self._severities[s]]:
            folded = " (--notes shows notes)" * (self._severities["note"] > 0 and not self._notes)
            yield f"Findings: {', '.join(found)}{folded}."
        if unusable:
            yield f"Not checked: {counted(unusable, 'input')} that could not be used."

    def _where_to_start(self) -> Iterator[str]:
        yield "Where to start, worst first:"
        width = max(len(code) for _, code in self._kinds)
        kinds = sorted(self._kinds.items(), key=lambda kind: (SEVERITIES.index(kind[0][0]), -len(kind[1]), kind[0][1]))
        for (severity, code), tasks in kinds:
            named = _named([id for _, id in tasks], 20 if severity == "error" else 6)
            yield f"  {severity:<8}  {code:<{width}}  {counted(len(tasks), 'task')}: {named}"
        yield ""

    def _is_shown(self, finding: Finding) -> bool:
        return self._notes or finding.severity != "note"


def finding_lines(finding: Finding, domain: Domain, placed: bool = True) -> Iterator[str]:
    place = f" at {finding.place}" if placed and finding.place else ""
    yield f"  {finding.severity}{place} [{finding.code}]: {finding.message}"
    if finding.clause:
        clause = domain.policy.clauses.get(finding.clause)
        yield f"    Policy [{finding.clause}]{': ' + ' '.join(clause.text.split()) if clause else ''}"
    if (quote := finding.evidence.get("quote")) and str(quote) not in finding.message:
        yield f"    Prompt: “{' '.join(str(quote).split())}”"
    if placed and isinstance(rival := finding.evidence.get("rival"), dict):
        yield from _rival_lines(rival, finding.evidence.get("golden") or {})
    if finding.fix:
        yield f"    Fix: {finding.fix}"
    for sentence in _sentences(finding):
        if sentence not in finding.fix and sentence not in finding.message:
            yield f"    Add to the prompt: “{sentence}”"


def _rival_lines(rival: Json, golden: Json) -> Iterator[str]:
    yield f"    Rival: {rival.get('label', '')}"
    for call in rival.get("calls", ()):
        if call not in golden.get("calls", ()):
            yield f"      {_what_differs(call, golden.get('calls', ()))}"
    ours, theirs = golden.get("changes"), rival.get("changes")
    if isinstance(ours, dict) and isinstance(theirs, dict):
        found = list(differences(ours, theirs))
        for path, old, new in found[:_DIFFERENCES_SHOWN]:
            where = f"{path[0]} {'.'.join(map(str, path[1:]))}".rstrip()
            if len(path) == 1:
                yield f"      {where}: only the {'rival' if old is None else 'golden path'} changes it"
            elif old is None or new is None:
                only = brief(old if new is None else new, 60)
                yield f"      {where}: {only}, only after the {'rival' if old is None else 'golden path'}"
            else:
                yield f"      {where}: {brief(new, 60)} instead of {brief(old, 60)}"
        if len(found) > _DIFFERENCES_SHOWN:
            yield f"      and {counted(len(found) - _DIFFERENCES_SHOWN, 'more difference')}"


def _what_differs(call: Json, golden: Sequence[Json]) -> str:
    """A long call with only the arguments in which it departs from the nearest golden call."""
    arguments = call.get("arguments", {})
    departures = [
        {name: value for name, value in arguments.items() if other.get("arguments", {}).get(name) != value}
        for other in golden
        if other["tool"] == call["tool"]
    ]
    whole, fewest = call_text(call["tool"], arguments), min(departures, key=len, default={})
    if len(whole) <= _LONG_CALL or len(fewest) in (0, len(arguments)):
        return whole
    return f"{call_text(call['tool'], fewest)[:-1]}, ...)"


def _named(ids: Sequence[str], most: int) -> str:
    return ", ".join(ids[:most]) + f" and {len(ids) - most:,} more" * (len(ids) > most)


def _sentences(finding: Finding) -> list[str]:
    return [remedy.data["text"] for remedy in finding.remedies if remedy.kind == "sentence"]
