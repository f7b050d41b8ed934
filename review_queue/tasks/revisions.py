"""Immutable revisions, what is copied from them to search by, and chains of tasks that start after one another."""

from collections.abc import Iterable

from sqlmodel import col, delete, select

from review_queue.store.database import Tx, once_a_snapshot
from review_queue.tables import RevisionRow, TaskRow, TermRow
from review_queue.tasks.summaries import TaskRef, find_row
from task_format import Task

OUTCOMES = ("done", "refused", "mixed")
_LONGEST_TITLE = 100
_MOST_CUT_FOR_A_SPACE = 25
"""A title loses at most this many more characters so as to end with a whole word."""
_LONGEST_TERM = 200


@once_a_snapshot
def content(tx: Tx, revision: str) -> Task:
    return Task.model_validate(tx.row(RevisionRow, revision, "revision").content)


def outcome_of(task: Task) -> str:
    """Return how the asks under test end, which is the task's column in the coverage table."""
    if any(ask.outcome == "refused" and ask.clause == task.tests for ask in task.asks):
        return "refused"
    outcomes = {ask.outcome for ask in task.asks}
    if "refused" not in outcomes:
        return "done"
    return "mixed" if "done" in outcomes else "refused"


def keep_revision(tx: Tx, task: Task) -> str:
    if tx.get(RevisionRow, revision := task.revision) is None:
        tx.added(RevisionRow(hash=revision, content=task.to_json()))
    return revision


def set_revision(tx: Tx, row: TaskRow, task: Task, who: str) -> None:
    """Makes `task` the latest revision. It waits for its checks, and so does every task that starts after it."""
    row.revision = keep_revision(tx, task)
    row.title = task.metadata.title or _opening(task.prompt.request)
    row.tests, row.outcome, row.pressure = task.tests or "", outcome_of(task), task.pressure
    row.drafted_by, row.after = task.provenance.drafted_by, task.after or ""
    row.faulty = bool(task.metadata.faulty_on_purpose)
    values = (str(value) for step in task.golden for value in (step.tool, *step.arguments.values()))
    about = (task.id, task.metadata.title, task.metadata.notes, row.tests, task.customer or "", task.prompt.text)
    row.words = " ".join((*about, *values)).casefold()
    row.editor, row.updated, row.check, row.verdict = who, tx.now, None, ""
    calls = (*task.golden, *(ask.attempt for ask in task.asks if ask.attempt))
    terms: dict[str, Iterable[str]] = {"written tag": task.metadata.tags, "tool": [call.tool for call in calls]}
    new = row not in tx
    recheck_later(tx, tx.added(row))
    if new:
        _add_terms(tx, row, {**terms, "editor": [who]})
    else:
        set_terms(tx, row, terms)
        add_term(tx, row, "editor", who)


def _opening(text: str) -> str:
    """Return the start of a text as a title, cut at a space if there is one near the end."""
    text = " ".join(text.split())
    if len(text) <= _LONGEST_TITLE:
        return text
    end = text.rfind(" ", _LONGEST_TITLE - _MOST_CUT_FOR_A_SPACE, _LONGEST_TITLE)
    if end == -1:
        end = _LONGEST_TITLE - 1
    return f"{text[:end].rstrip(',;:.')}…"


def set_terms(tx: Tx, row: TaskRow, terms: dict[str, Iterable[str]]) -> None:
    tx.exec(delete(TermRow).where(col(TermRow.task) == row.id, col(TermRow.kind).in_(terms)))
    _add_terms(tx, row, terms)


def _add_terms(tx: Tx, row: TaskRow, terms: dict[str, Iterable[str]]) -> None:
    for kind, values in terms.items():
        distinct = {value[:_LONGEST_TERM] for value in values}
        tx.add_all(TermRow(task=row.id, kind=kind, value=value) for value in distinct)


def add_term(tx: Tx, row: TaskRow, kind: str, value: str) -> None:
    if not has_term(tx, row, kind, value):
        tx.add(TermRow(task=row.id, kind=kind, value=value))


def has_term(tx: Tx, row: TaskRow, kind: str, value: str) -> bool:
    return tx.get(TermRow, (row.id, kind, value)) is not None


def earlier(tx: Tx, domain: str, after: str | None) -> list[TaskRow]:
    """Return the task named by `after`, the one that it starts after, and so on, as far as they exist."""
    chain: dict[str, TaskRow] = {}
    while after and after not in chain and (row := find_row(tx, TaskRef(domain, after))):
        chain[after], after = row, row.after
    return list(chain.values())


def siblings_of(tx: Tx, domain: str, after: str | None) -> dict[str, Task]:
    return {row.name: content(tx, row.revision) for row in earlier(tx, domain, after)}


def recheck_later(tx: Tx, row: TaskRow) -> None:
    """Make every task that starts after this one, directly or not, wait for its checks again."""
    seen, names = {row.name}, [row.name]
    while names:
        rows = tx.exec(select(TaskRow).where(col(TaskRow.after).in_(names))).all()
        later = [link for link in rows if link.domain == row.domain and link.name not in seen]
        for link in later:
            link.check, link.verdict = None, ""
        names = [link.name for link in later]
        seen.update(names)
