"""Keeping readings. A change to a task's readings makes it wait for its checks, which lay them over its report."""

from sqlmodel import col, select

from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import ReadingRow, TaskRow
from review_queue.tasks.summaries import TaskRef, task_row
from review_queue.workspace import Workspace
from validation.readings import Reading


def readings(workspace: Workspace, ref: TaskRef) -> list[Reading]:
    """Return a task's readings, oldest first. Those that have lapsed are among them."""
    with workspace.read() as tx:
        row = task_row(tx, ref)
        return [reading_from(stored, row) for stored in rows_of(tx, row)]


def readings_of(tx: Tx, row: TaskRow) -> list[Reading]:
    """Return the readings that held when the task was last checked, and any that have come since."""
    return [reading_from(stored, row) for stored in rows_of(tx, row) if not stored.lapsed]


def rows_of(tx: Tx, row: TaskRow) -> list[ReadingRow]:
    """Return the rows of a task's readings, oldest first."""
    return list(tx.exec(select(ReadingRow).where(ReadingRow.task == row.id).order_by(col(ReadingRow.id))))


def reading_from(stored: ReadingRow, row: TaskRow) -> Reading:
    """Return the reading that a row holds. Its task may have been renamed since."""
    return Reading.model_validate({**stored.reading, "task": row.name, "domain": row.domain})


def keep(tx: Tx, row: TaskRow, reading: Reading, revision: str, *, replace: bool = True) -> None:
    """Store a reading that was made here of `revision`, by default in place of that reader's earlier ones."""
    for stored in rows_of(tx, row):
        if replace and stored.reader == reading.reader:
            tx.delete(stored)
    _add(tx, row, reading, revision, source="")


def keep_imported(tx: Tx, who: str, row: TaskRow, reading: Reading, source: str) -> bool:
    """Store a reading that came with the task's latest revision. Return whether it was new.

    It never takes the place of one that was made here, which may well be the newer.
    """
    earlier = [stored for stored in rows_of(tx, row) if stored.reader == reading.reader]
    if any(_is_same(stored, reading, row) for stored in earlier):
        return False
    for stored in earlier:
        if stored.source and reading_from(stored, row).blind == reading.blind:
            tx.delete(stored)
    _add(tx, row, reading, row.revision, source or "an import")
    record(tx, who, "reading imported", row, reader=reading.reader, source=source)
    return True


def withdraw(tx: Tx, row: TaskRow, reader: str, keep_blind: bool) -> None:
    """Remove a reader's readings of a task, or with `keep_blind` only those that were not blind."""
    for stored in rows_of(tx, row):
        if stored.reader == reader and not (keep_blind and reading_from(stored, row).blind):
            tx.delete(stored)
            row.check, row.verdict = None, ""


def _add(tx: Tx, row: TaskRow, reading: Reading, revision: str, source: str) -> None:
    stored = ReadingRow(task=row.id, reader=reading.reader, revision=revision, source=source, at=tx.now)
    stored.reading = reading.to_json()
    tx.added(stored)
    row.check, row.verdict = None, ""


def _is_same(stored: ReadingRow, reading: Reading, row: TaskRow) -> bool:
    ignored = {"task", "domain", "case"}
    if reading.read is None:
        # It says nothing of what was read, so it stands for the revision that it came with.
        if stored.revision != row.revision:
            return False
        ignored.add("read")
    return reading_from(stored, row).model_dump(exclude=ignored) == reading.model_dump(exclude=ignored)
