"""Where a task's findings stand once people have answered and overruled them, and whether a recheck moved it."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col, select

from basics.findings import Finding
from review_queue.store.database import Tx
from review_queue.tables import AnswerRow, CheckRow, TaskRow
from validation.reports import Report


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
        """Those still to be answered."""
        return tuple(f for f in self.report.findings if f.severity in ("question", "confirm") and not self.answer_to(f))

    @property
    def fails(self) -> bool:
        return bool(self.errors) or not self.report.replays


def report_of(check: CheckRow) -> Report:
    return Report.model_validate(check.report)


def standing_of(tx: Tx, row: TaskRow, check: CheckRow, only_by: str | None = None) -> Standing:
    """With `only_by`, as a blind reviewer sees it: without other people's answers."""
    report = report_of(check)
    findings = {finding.key: finding for finding in report.findings}
    counted: dict[str, Answer] = {}
    earlier: dict[str, Answer] = {}
    in_order = select(AnswerRow).where(AnswerRow.task == row.id).order_by(col(AnswerRow.overrules), col(AnswerRow.id))
    for given in tx.exec(in_order):
        if (finding := findings.get(given.finding)) is None:
            continue
        answer = Answer(given.finding, given.overrules, given.who, given.reason, given.at)
        if given.overrules:
            if report.replays:
                counted[given.finding] = answer
        elif finding.severity != "error" and only_by in (None, given.who):
            (counted if given.round == row.round else earlier)[given.finding] = answer
    return Standing(report, tuple(counted.values()), tuple(earlier.values()))


def what_moved(old: CheckRow, new: CheckRow) -> list[str]:
    """Why approvals that stood on the old result can't be carried to the new one, in words; nothing if they can."""
    moved = ["The end state changed."] if old.end_state != new.end_state else []
    if old.verdict != new.verdict:
        moved.append(f"The verdict went from {old.verdict} to {new.verdict}.")
    elif fresh := _raised(new) - _raised(old):
        moved.append(f"There are new findings: {', '.join(sorted({code for code, *_ in fresh}))}.")
    for clause in sorted({*old.cited, *new.cited}):
        if old.cited.get(clause) != new.cited.get(clause):
            how = (
                "now applies" if clause not in old.cited else "changed" if clause in new.cited else "no longer applies"
            )
            moved.append(f"The clause {clause} {how}.")
    return moved


def _raised(check: CheckRow) -> set[tuple[str, ...]]:
    """With the severity, since an answer to a question does not cover the same finding as an error."""
    return {(f.code, f.severity, f.key) for f in report_of(check).findings if f.severity != "note"}
