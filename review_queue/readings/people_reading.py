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
from validation.readings.comparing import differences
from validation.reports import verdict_of
from validation.subject import Subject


@dataclass(frozen=True)
class _Answer:
    chain: TaskChain
    who: str
    calls: Sequence[Call] | None
    doubt: str | None


def reading_by(workspace: Workspace, who: str, seen: TaskSummary, doubt: str | None = None) -> Reading:
    """Return the blind reading of someone who arrived at the golden outcome, or who has a `doubt` about it."""
    return _made(workspace, who, seen, None, doubt)


def differing_reading_by(
    workspace: Workspace, who: str, seen: TaskSummary, calls: Sequence[Call], difference: str
) -> Reading:
    """Return the blind reading of someone who arrived at another outcome.

    Where the calls don't show how it differs, as with another answer, the words of `difference` become its doubt.
    """
    return _made(workspace, who, seen, calls, difference)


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


def _made(
    workspace: Workspace, who: str, seen: TaskSummary, calls: Sequence[Call] | None, doubt: str | None
) -> Reading:
    domain = catalog.domain(workspace, seen.domain)
    with workspace.read() as tx:
        task = content(tx, seen.revision)
        chain = TaskChain(task, siblings_of(tx, task.domain, task.after))
    reading = run_one(_reading_of, domain, _Answer(chain, who, calls, doubt))
    if isinstance(reading, Crash):
        raise Refused(crash_finding(reading, "your reading").message)
    return reading


def _reading_of(domain: Domain, answer: _Answer) -> Reading:
    task, earlier = answer.chain.task, answer.chain.earlier
    reading = person_reading(task, domain, earlier, name=answer.who, calls=answer.calls)
    if answer.calls is not None:
        # The customer's steps are among the calls, so none may be supplied from the golden path.
        reading = reading.model_copy(update={"customer_writes": ()})
        if verdict_of(differences(Subject(task, domain, earlier), reading)) != "valid":
            return reading
    return reading.model_copy(update={"doubt": answer.doubt})
