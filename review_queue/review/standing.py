"""Where a task's findings stand once people have answered and overruled them, and whether a recheck moved it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col, select

from basics.finding_history import counterparts
from basics.findings import Finding
from review_queue.review.earlier_keys import todays_keys
from review_queue.store.database import Tx
from review_queue.tables import AnswerRow, CheckRow, ReadReportRow, TaskRow
from validation.crashes import has_crashed
from validation.readings import UNREAD
from validation.reports import Report, verdict_of

_DEMANDS = {"note": 0, "confirm": 1, "question": 1, "error": 2}
"""A finding of each severity needs nothing, a reviewer's answer, or a lead's overruling."""


@dataclass(frozen=True)
class Answer:
    """A reviewer's answer to a question, or a lead's overruling."""

    finding: str
    """The finding's key."""
    overrules: bool
    who: str
    reason: str
    at: datetime


@dataclass(frozen=True)
class Standing:
    report: Report
    answers: tuple[Answer, ...]
    """Those that count: every overruling, and this round's answers. One for each finding at most."""
    earlier: tuple[Answer, ...] = ()
    """Answers to the same questions in earlier rounds. They don't count, but save typing."""

    def answer_to(self, finding: Finding) -> Answer | None:
        return next((answer for answer in self.answers if answer.finding == finding.key), None)

    @property
    def errors(self) -> tuple[Finding, ...]:
        """Those that nobody has overruled."""
        return tuple(f for f in self.report.findings if f.severity == "error" and not self.answer_to(f))

    @property
    def questions(self) -> tuple[Finding, ...]:
        """Those still to be answered. `unread` is not among them: only a witness settles it."""
        asked = [f for f in self.report.findings if f.severity in ("question", "confirm") and f.code != UNREAD]
        return tuple(finding for finding in asked if not self.answer_to(finding))

    @property
    def fails(self) -> bool:
        return bool(self.errors) or not self.report.replays


def report_of(check: CheckRow) -> Report:
    """Return the report that a stored check holds."""
    return Report.model_validate(check.report)


def read_report_of(tx: Tx, row: TaskRow, check: CheckRow) -> Report:
    """Return a check's report as the task's readings leave it."""
    read = tx.get(ReadReportRow, row.id)
    if read and read.check == check.id:
        return Report.model_validate(read.report)
    return report_of(check)


def is_about_a_reading(finding: Finding) -> bool:
    """Return whether a finding says that a reader and the task differ."""
    return finding.code.startswith("reading-")


def standing_of(tx: Tx, row: TaskRow, check: CheckRow, only_by: str | None = None) -> Standing:
    """Return a check's report with what people have said about its findings.

    With `only_by` it is as a blind reviewer sees it: without other people's answers.
    """
    report = read_report_of(tx, row, check)
    findings = {finding.key: finding for finding in report.findings}
    # Overrulings come last, so that one replaces an answer to the same finding.
    in_order = select(AnswerRow).where(AnswerRow.task == row.id).order_by(col(AnswerRow.overrules), col(AnswerRow.id))
    stored = tx.exec(in_order).all()
    renamed = todays_keys(tx, row, check, {given.finding for given in stored} - findings.keys())
    counted: dict[str, Answer] = {}
    earlier: dict[str, Answer] = {}
    for given in stored:
        for key in sorted(findings.keys() & renamed.get(given.finding, {given.finding})):
            answer = Answer(key, given.overrules, given.who, given.reason, given.at)
            if given.overrules:
                if report.replays:
                    counted[key] = answer
            elif findings[key].severity != "error" and only_by in (None, given.who):
                if given.round == row.round:
                    counted[key] = answer
                else:
                    earlier[key] = answer
    return Standing(report, tuple(counted.values()), tuple(earlier.values()))


def what_moved(old: CheckRow, new: CheckRow, read_blind: bool = False) -> list[str]:
    """Return, in words, each reason why approvals that stood on the old result can't be carried to the new one.

    An upgrade of Goldsmith that only drops findings, rewords them or makes them milder is no reason. Nor is anything
    that word matching raises after an upgrade, or on a task that was `read_blind`.
    """
    if has_crashed(report_of(old)) != has_crashed(report_of(new)):
        # A check that did not finish has no end state and cites no clause, so there is nothing to compare.
        return ["Its check no longer finishes." if has_crashed(report_of(new)) else "Its check now finishes."]
    moved = []
    if old.end_state != new.end_state:
        moved.append("The end state changed.")
    upgraded = old.checker != new.checker
    before, after = (_findings_that_count(check, not (upgraded or read_blind)) for check in (old, new))
    fresh = _fresh_findings(report_of(old).findings, after)
    if verdict_of(before) != verdict_of(after) and (fresh or not upgraded):
        moved.append(f"The verdict went from {verdict_of(before)} to {verdict_of(after)}.")
    elif fresh:
        moved.append(f"There are new findings: {', '.join(sorted({finding.code for finding in fresh}))}.")
    for clause in sorted({*old.cited, *new.cited} - _renamed_clauses(old, new)):
        if clause not in old.cited:
            if not upgraded:
                moved.append(f"The clause {clause} now applies.")
        elif clause not in new.cited:
            if not (upgraded and _only_a_finding_cited(clause, old)):
                moved.append(f"The clause {clause} no longer applies.")
        elif old.cited[clause] != new.cited[clause]:
            moved.append(f"The clause {clause} changed.")
    return moved


def what_lapsed(report: Report) -> list[str]:
    """Return, in words, why a task that had a witness has none under this report. It is empty if it has one."""
    if report.witness:
        return []
    said = [finding.message for finding in report.findings if finding.code == UNREAD]
    return said or ["Its readers no longer agree with it."]


def _renamed_clauses(old: CheckRow, new: CheckRow) -> set[str]:
    """Return the old and the new id of each cited clause that has the same words under another id."""
    gone = {id: words for id, words in old.cited.items() if id not in new.cited}
    come = {id: words for id, words in new.cited.items() if id not in old.cited}
    return {id for id, words in (gone | come).items() if words in gone.values() and words in come.values()}


def _findings_that_count(check: CheckRow, words_count: bool) -> list[Finding]:
    findings = [finding for finding in report_of(check).findings if finding.code != UNREAD]
    return [finding for finding in findings if words_count or not finding.from_words]


def _fresh_findings(old: Sequence[Finding], new: Sequence[Finding]) -> list[Finding]:
    """Return the new findings that need more from people than they did before."""
    demanded_before = {}
    for before, after in counterparts(old, new):
        demanded_before[after.key] = _DEMANDS[before.severity]
    return [finding for finding in new if _DEMANDS[finding.severity] > demanded_before.get(finding.key, 0)]


def _only_a_finding_cited(clause: str, check: CheckRow) -> bool:
    report = report_of(check)
    return clause not in report.clauses and any(finding.clause == clause for finding in report.findings)
