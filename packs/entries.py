"""What a pack is built from: a task, and the evidence that it is right."""

from collections.abc import Iterable

from pydantic import BaseModel, ConfigDict

from basics.finding_history import counterparts
from basics.findings import Finding
from packs.samples import SampleReview
from task_format import Task
from validation.readings import UNREAD, Reading
from validation.reports import Report

TaskKey = tuple[str, str]
"""A task's domain and id."""


class Stored(BaseModel):
    """Unknown keys are skipped, so that a later release can add some without a new format."""

    model_config = ConfigDict(frozen=True, extra="ignore")


class Answer(Stored):
    """A reviewer's answer to a question that the checks left open."""

    finding: str
    """The finding's key."""
    reviewer: str
    reason: str


class Overruling(Answer):
    """A lead's decision that a finding is wrong."""


class SignOff(Stored):
    stage: str
    reviewer: str
    comment: str = ""


class TrialSummary(Stored):
    """How one agent did. `lost` counts the trials that gave no grade, and is not part of `graded`."""

    agent: str
    customer: str = ""
    graded: int
    passed: int
    lost: int = 0


class Evidence(Stored):
    report: Report
    answers: tuple[Answer, ...] = ()
    overrulings: tuple[Overruling, ...] = ()
    sign_offs: tuple[SignOff, ...] = ()
    self_reviewed: bool = False
    trials: tuple[TrialSummary, ...] = ()
    readings: tuple[Reading, ...] = ()
    """The readings that the report was compared with. The report says which kind of witness the task has."""
    sample: SampleReview | None = None
    """For a task that was approved with its batch, the sample on which that rests."""

    def with_report(self, report: Report) -> "Evidence":
        """Return the evidence with a newer report of the same task, and what people said carried over to it."""
        answers: list[Answer] = []
        overrulings: list[Overruling] = []
        for old, new in counterparts(self.report.findings, report.findings):
            renamed = {"finding": new.key}
            answers += [said.model_copy(update=renamed) for said in self.answers if said.finding == old.key]
            overrulings += [said.model_copy(update=renamed) for said in self.overrulings if said.finding == old.key]
        return self.model_copy(update={"report": report, "answers": tuple(answers), "overrulings": tuple(overrulings)})

    @property
    def unsettled(self) -> list[Finding]:
        """Return the errors that nobody overruled, and questions that nobody answered. `unread` is neither."""
        overruled = {overruling.finding for overruling in self.overrulings}
        answered = overruled | {answer.finding for answer in self.answers}
        unsettled = []
        for finding in self.report.findings:
            if finding.severity == "note" or finding.code == UNREAD:
                continue
            settled = overruled if finding.severity == "error" else answered
            if finding.key not in settled:
                unsettled.append(finding)
        return unsettled


class Entry(Evidence):
    """An approved revision, as offered to a pack."""

    task: Task

    @property
    def key(self) -> TaskKey:
        return self.task.domain, self.task.id


class LeftOut(Stored):
    domain: str
    task: str
    reason: str


def by_reason(rows: Iterable[tuple[str, str, str]]) -> dict[str, list[str]]:
    """Return each reason once, with its tasks, from rows of domain, task and reason."""
    rows = list(rows)
    several = len({domain for domain, _, _ in rows}) > 1
    tasks: dict[str, list[str]] = {}
    for domain, task, reason in rows:
        tasks.setdefault(reason, []).append(f"{domain}/{task}" if several else task)
    return tasks
