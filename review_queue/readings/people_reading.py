"""The readings that people give in review."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmodel import select

from domains.kit import Call, Domain
from parallel import Crash, run_one
from review_queue.domains import catalog
from review_queue.errors import Refused
from review_queue.readings import stored_readings
from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import LineUpRow, TaskRow
from review_queue.tasks.revisions import content, siblings_of
from review_queue.tasks.summaries import TaskSummary, task_row
from review_queue.workspace import Workspace
from validation.crashes import TaskChain, crash_finding
from validation.readings import Reading, person_reading


@dataclass(frozen=True)
class _Answer:
    chain: TaskChain
    who: str
    calls: Sequence[Call] | None
    doubt: str | None


def reading_by(
    workspace: Workspace, who: str, seen: TaskSummary, calls: Sequence[Call] | None = None, doubt: str | None = None
) -> Reading:
    """Return a person's blind reading of the revision that they saw. With no `calls` it is the golden path."""
    domain = catalog.domain(workspace, seen.domain)
    with workspace.read() as tx:
        task = content(tx, seen.revision)
        chain = TaskChain(task, siblings_of(tx, task.domain, task.after))
    reading = run_one(_reading_of, domain, _Answer(chain, who, calls, doubt))
    if isinstance(reading, Crash):
        raise Refused(crash_finding(reading, "your reading").message)
    return reading


def vouch(workspace: Workspace, who: str, seen: TaskSummary) -> None:
    """Store that someone who has seen the golden path holds it to be right. Their own blind reading stays."""
    reading = reading_by(workspace, who, seen).model_copy(update={"blind": False})
    with workspace.write() as tx:
        row = task_row(tx, seen.ref)
        stored_readings.keep(tx, row, reading, seen.revision, replace=False)
        record(tx, who, "settled the readings", row)


def withdraw_agreement(tx: Tx, row: TaskRow, who: str) -> None:
    """Stop counting someone who sends a task back as its witness.

    If they picked another outcome in the line-up, that reading stays: the author may well mend the task to match it.
    """
    line_ups = select(LineUpRow.id).filter_by(task=row.id, round=row.round, who=who, matches=False)
    has_differed = tx.exec(line_ups).first() is not None
    stored_readings.withdraw(tx, row, f"person:{who}", keep_blind=has_differed)


def _reading_of(domain: Domain, answer: _Answer) -> Reading:
    task, earlier = answer.chain.task, answer.chain.earlier
    return person_reading(task, domain, earlier, name=answer.who, calls=answer.calls, doubt=answer.doubt)
