"""Finding tasks. Filters, order and paging all run in SQL."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from sqlalchemy import ColumnElement, func
from sqlmodel import col, select

from review_queue.review.blindness import hidden_from
from review_queue.store.database import Tx
from review_queue.tables import TaskRow, TermRow
from review_queue.tasks.summaries import ARCHIVED, FIXED_STAGES, TAG_KINDS, Page, TaskRef, TaskSummary, summaries_of
from review_queue.workspace import Workspace

Order: TypeAlias = Literal["updated", "created", "id", "waiting"]
IN_REVIEW = "in review"
"""As a filter's stage: any review stage."""
UNCHECKED = "unchecked"
"""As a filter's verdict: the task waits for its checks."""
NOT_YET_READ = "not yet read"
"""As a filter's verdict: its checks pass, and it has no witness. The verdict `undecided` leaves these out."""
PASSING = "passing"
"""As a filter's verdict: it is valid, or not yet read."""
_TELLING = ("text", "verdict", "tests", "outcome", "pressure", "tag", "tool", "clause", "finding")
"""That a task meets one of these fields of a filter would tell something of how it ends."""
_MOST_WORDS, _LONGEST_WORD = 20, 200
"""Each word of a search is a condition of its own, so a pasted page is cut down to these."""


@dataclass(frozen=True)
class Filter:
    """A task must meet every field that is set. Archived tasks are found only by asking for that stage."""

    text: str = ""
    """Words that must all be in its id, title, notes, prompt or golden path, in any letter case."""
    domain: str | None = None
    stage: str | None = None
    verdict: str | None = None
    author: str | None = None
    assignee: str | None = None
    tests: str | None = None
    outcome: str | None = None
    pressure: str | None = None
    drafted_by: str | None = None
    tag: str | None = None
    tool: str | None = None
    clause: str | None = None
    """Any clause that it turns on, not only the one under test."""
    finding: str | None = None
    """A finding's code."""
    disputed: bool = False
    blind_to: str = ""
    """Who is searching. A filter that would tell how a task ends finds none that they may yet judge blind."""


EVERY_TASK = Filter()


def find(
    workspace: Workspace, wanted: Filter = EVERY_TASK, order: Order = "updated", offset: int = 0, limit: int | None = 50
) -> Page[TaskSummary]:
    by = {
        "updated": (col(TaskRow.updated).desc(),),
        "created": (),
        "id": (col(TaskRow.domain), col(TaskRow.name)),
        "waiting": (col(TaskRow.entered),),
    }[order]
    with workspace.read() as tx:
        query = select(TaskRow).where(*conditions_for(tx, wanted))
        rows = tx.exec(query.order_by(*by, col(TaskRow.id)).offset(offset).limit(limit)).all()
        return Page(summaries_of(tx, rows), tx.count(query))


def refs(workspace: Workspace, wanted: Filter = EVERY_TASK) -> list[TaskRef]:
    """Every match, oldest first: for a bulk action or a picker."""
    with workspace.read() as tx:
        query = select(TaskRow.domain, TaskRow.name).where(*conditions_for(tx, wanted)).order_by(col(TaskRow.id))
        return [TaskRef(*found) for found in tx.exec(query)]


def counts(
    workspace: Workspace,
    by: Literal["domain", "stage", "verdict", "author", "tests", "pressure", "tag", "tool", "clause", "finding"],
    wanted: Filter = EVERY_TASK,
) -> dict[str, int]:
    """Return how many matches have each value. A value that would tell how a hidden task ends is not counted."""
    if by in ("tag", "tool", "clause", "finding"):
        kinds = TAG_KINDS if by == "tag" else (by,)
        column = col(TermRow.value)
        query = select(column, func.count(col(TermRow.task).distinct())).join(TaskRow)
        query = query.where(col(TermRow.kind).in_(kinds))
    else:
        column = getattr(TaskRow, by)
        query = select(column, func.count())
    with workspace.read() as tx:
        if wanted.blind_to and by in _TELLING:
            query = query.where(~hidden_from(tx, wanted.blind_to, wanted.domain))
        found = tx.exec(query.where(*conditions_for(tx, wanted)).group_by(column))
        return dict(sorted((value or UNCHECKED, n) for value, n in found if value or by == "verdict"))


def conditions_for(tx: Tx, wanted: Filter) -> list[ColumnElement[bool]]:
    """Return the SQL conditions that a task must meet to be found by the person who is searching."""
    found = conditions(wanted)
    if wanted.blind_to and is_telling(wanted):
        found.append(~hidden_from(tx, wanted.blind_to, wanted.domain))
    return found


def not_searched(workspace: Workspace, wanted: Filter) -> int:
    """Return how many tasks a search passes over because they are hidden, whether or not they would match it."""
    if not (wanted.blind_to and is_telling(wanted)):
        return 0
    within = conditions(Filter(domain=wanted.domain, stage=wanted.stage))
    with workspace.read() as tx:
        return tx.count(select(TaskRow.id).where(*within, hidden_from(tx, wanted.blind_to, wanted.domain)))


def conditions(wanted: Filter) -> list[ColumnElement[bool]]:
    """Return the SQL conditions that a task must meet to match a filter, whoever is searching."""
    found = [_has_stage(wanted.stage)]
    for name in ("domain", "author", "assignee", "tests", "outcome", "pressure", "drafted_by", "disputed"):
        if value := getattr(wanted, name):
            found.append(getattr(TaskRow, name) == value)
    if wanted.verdict:
        found.append(_has_verdict(wanted.verdict))
    for name in ("tag", "tool", "clause", "finding"):
        if value := getattr(wanted, name):
            kinds = col(TermRow.kind).in_(TAG_KINDS if name == "tag" else (name,))
            found.append(col(TaskRow.id).in_(select(TermRow.task).where(kinds, TermRow.value == value)))
    for word in wanted.text.casefold().split()[:_MOST_WORDS]:
        found.append(col(TaskRow.words).contains(word[:_LONGEST_WORD], autoescape=True))
    return found


def _has_stage(stage: str | None) -> ColumnElement[bool]:
    if stage == IN_REVIEW:
        return col(TaskRow.stage).not_in(FIXED_STAGES)
    if stage:
        return col(TaskRow.stage) == stage
    return col(TaskRow.stage) != ARCHIVED


def is_telling(wanted: Filter) -> bool:
    """Return whether a task's meeting this filter would tell something of how it ends."""
    return any(getattr(wanted, name) for name in _TELLING)


def _has_verdict(wanted: str) -> ColumnElement[bool]:
    verdict = col(TaskRow.verdict)
    not_yet_read = (verdict != "") & col(TaskRow.only_unread)
    if wanted == UNCHECKED:
        return verdict == ""
    if wanted == NOT_YET_READ:
        return not_yet_read
    if wanted == PASSING:
        return (verdict == "valid") | not_yet_read
    return (verdict == wanted) & ~not_yet_read


def verdict_words(summary: TaskSummary) -> str:
    """Return a task's verdict as a filter names it."""
    if summary.only_unread:
        return NOT_YET_READ
    return summary.verdict or UNCHECKED
