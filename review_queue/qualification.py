"""A set of sound and faulty tasks that a domain's reviewers must judge well enough before they may review.

Its tasks live only in the set, so a mutant can reach neither the queue nor a pack.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Protocol

from sqlmodel import col, select, update

from review_queue.claims import is_qualified
from review_queue.errors import Conflict, Refused
from review_queue.events import record
from review_queue.roles import acting, require
from review_queue.store import Tx
from review_queue.tables import AttemptRow, QualificationRow
from review_queue.workspace import Workspace
from task_format import Metadata, Provenance, Task

RETRY_AFTER = timedelta(hours=1)


class Mutant(Protocol):
    @property
    def task(self) -> Task: ...
    @property
    def kind(self) -> str: ...
    @property
    def explanation(self) -> str: ...


@dataclass(frozen=True)
class Exam:
    id: int
    domain: str
    tasks: tuple[Task, ...]
    """Shuffled, and stripped of the ids and notes that would give a mutant away. Show them without findings."""
    pass_mark: float


@dataclass(frozen=True)
class Marked:
    faulty: bool
    right: bool
    kind: str
    explanation: str


@dataclass(frozen=True)
class Attempt:
    who: str
    score: float
    passed: bool
    at: datetime
    marked: tuple[Marked, ...]
    """One for each task; empty after a failure, or the next attempt would be copying."""


def publish(
    workspace: Workspace,
    who: str,
    domain: str,
    sound: Sequence[Task],
    mutants: Sequence[Mutant],
    pass_mark: float = 0.8,
) -> Exam:
    """A lead sets the gate. Reviewers who passed an earlier set stay qualified, and leads need not pass."""
    items = [(task, "", "") for task in sound] + [(m.task, m.kind, m.explanation) for m in mutants]
    if not sound or not mutants or not max(len(sound), len(mutants)) / len(items) < pass_mark <= 1:
        raise Refused("Mix sound and faulty tasks so that giving one answer to all of them falls below the pass mark.")
    if any(task.domain != domain or task.after for task, _, _ in items):
        raise Refused(f"Every task of the set must be of {domain}, and start after no other task.")
    random.SystemRandom().shuffle(items)
    blank = {"metadata": Metadata(), "provenance": Provenance(), "imported": {}}
    stored = [
        {"task": task.model_copy(update={"id": f"case-{n}", **blank}).to_json(), "kind": kind, "explanation": why}
        for n, (task, kind, why) in enumerate(items, 1)
    ]
    with workspace.write() as tx:
        retire(workspace, who, domain)
        record(tx, who, "qualification set published", domain, tasks=len(items), pass_mark=pass_mark)
        return _exam(tx.added(QualificationRow(domain=domain, items=stored, pass_mark=pass_mark, who=who, at=tx.now)))


def retire(workspace: Workspace, who: str, domain: str) -> None:
    """Removes the gate."""
    with workspace.write() as tx:
        require(tx, who, "lead", domain)
        if _active(tx, domain):
            tx.exec(update(QualificationRow).filter_by(domain=domain).values(active=False))
            record(tx, who, "qualification set retired", domain)


def exam(workspace: Workspace, domain: str) -> Exam | None:
    with workspace.read() as tx:
        return _exam(row) if (row := _active(tx, domain)) else None


def qualified(workspace: Workspace, who: str, domain: str) -> bool:
    with workspace.read() as tx:
        return is_qualified(tx, acting(tx, who), domain)


def hand_in(workspace: Workspace, who: str, exam: int, faulty: Sequence[bool]) -> Attempt:
    """`faulty` says, for each task in order, whether they would send it back. After a failure they wait an hour."""
    with workspace.write() as tx:
        row = tx.row(QualificationRow, exam, "qualification set")
        require(tx, who, "reviewer", row.domain)
        if not row.active:
            raise Conflict("This qualification set has been replaced. Open the new one.")
        if len(faulty) != len(row.items):
            raise Refused(f"Judge all {len(row.items)} tasks first.")
        mine = select(AttemptRow).filter_by(qualification=exam, who=who)
        last = tx.exec(mine.order_by(col(AttemptRow.id).desc())).first()
        if last and not last.passed and (wait := last.at + RETRY_AFTER - tx.now) > timedelta():
            raise Refused(f"Read the guidelines again, and try in {wait // timedelta(minutes=1) + 1} minutes.")
        score = sum(said == bool(item["kind"]) for said, item in zip(faulty, row.items, strict=True)) / len(faulty)
        attempt = AttemptRow(qualification=exam, domain=row.domain, who=who, score=score, passed=score >= row.pass_mark)
        attempt.answers, attempt.at = list(faulty), tx.now
        record(tx, who, "qualified" if attempt.passed else "did not qualify", row.domain, score=score)
        return _attempt(tx.added(attempt), row if attempt.passed else None)


def attempts(workspace: Workspace, who: str, domain: str) -> list[Attempt]:
    """Newest first: a reviewer's own, or for a lead everyone's, fully marked."""
    with workspace.read() as tx:
        lead = acting(tx, who).can("lead", domain)
        query = select(AttemptRow, QualificationRow).join(QualificationRow).where(AttemptRow.domain == domain)
        found = tx.exec((query if lead else query.where(AttemptRow.who == who)).order_by(col(AttemptRow.id).desc()))
        return [_attempt(attempt, row if lead or attempt.passed else None) for attempt, row in found]


def _active(tx: Tx, domain: str) -> QualificationRow | None:
    return tx.exec(select(QualificationRow).filter_by(domain=domain, active=True)).first()


def _exam(row: QualificationRow) -> Exam:
    return Exam(row.id, row.domain, tuple(Task.model_validate(item["task"]) for item in row.items), row.pass_mark)


def _attempt(attempt: AttemptRow, key: QualificationRow | None) -> Attempt:
    marked = tuple(
        Marked(bool(item["kind"]), said == bool(item["kind"]), item["kind"], item["explanation"])
        for said, item in zip(attempt.answers, key.items if key else (), strict=False)
    )
    return Attempt(attempt.who, attempt.score, attempt.passed, attempt.at, marked)
