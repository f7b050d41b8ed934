"""Comments on a task, anchored to a part of it, and the edits that they suggest."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from sqlmodel import col, select

from review_queue.domains import catalog
from review_queue.errors import Conflict, Refused, needed
from review_queue.people.roles import require, require_member
from review_queue.review.blindness import hides_colleagues, hides_solution
from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import CommentRow, TaskRow, ThreadRow, TrialRow
from review_queue.tasks import drafts
from review_queue.tasks.revisions import content
from review_queue.tasks.summaries import TaskRef, TaskSummary, summary_of, task_row
from review_queue.tasks.task_changes import merged
from review_queue.workspace import Workspace
from task_format import Task


class Anchor(NamedTuple):
    kind: Literal["task", "step", "quote", "clause"] = "task"
    value: str = ""
    """A step's id, words of the prompt, or a clause's id."""


WHOLE_TASK = Anchor()


@dataclass(frozen=True)
class Comment:
    who: str
    body: str
    at: datetime


@dataclass(frozen=True)
class Thread:
    id: int
    anchor: Anchor
    category: str
    state: str
    """open, resolved, or accepted for a suggestion."""
    stage: str
    revision: str
    outdated: bool
    """The step or the words that it is anchored to are no longer as they were."""
    comments: tuple[Comment, ...]
    suggestion: tuple[Task, Task] | None
    """The revision commented on, and the same as its proposer would have it."""
    trial: str | None
    """The id of the trial result that it is about."""


def threads(workspace: Workspace, who: str, ref: TaskRef) -> tuple[Thread, ...]:
    """Oldest first, without those that a blind review hides from this person."""
    with workspace.read() as tx:
        return threads_of(tx, task_row(tx, ref), who)


def start(
    workspace: Workspace,
    who: str,
    seen: TaskSummary,
    body: str,
    anchor: Anchor = WHOLE_TASK,
    category: str = "",
    suggestion: Task | None = None,
) -> int:
    """Opens a thread on the revision that they saw. `suggestion` is that revision as they would have it."""
    clauses = catalog.domain(workspace, seen.domain).policy.clauses
    with workspace.write() as tx:
        row, task = task_row(tx, seen.ref), content(tx, seen.revision)
        require_member(tx, who, row.domain)
        if not (anchor.value in clauses if anchor.kind == "clause" else _anchored(task, anchor)):
            raise Refused(f"There is no {anchor.kind} “{anchor.value}” to comment on.")
        if suggestion and ((suggestion.domain, suggestion.id) != seen.ref or suggestion.revision == seen.revision):
            raise Refused("A suggestion must change something, and leave the task's id and domain as they are.")
        thread = open_thread(tx, who, row, body, category)
        thread.revision, (thread.anchor_kind, thread.anchor) = seen.revision, anchor
        thread.suggestion = suggestion.to_json() if suggestion else None
        return thread.id


def reply(workspace: Workspace, who: str, thread: int, body: str) -> None:
    with workspace.write() as tx:
        _, row = _joined(tx, who, thread)
        tx.add(CommentRow(thread=thread, who=who, body=needed(body, "a comment"), at=tx.now))
        record(tx, who, "commented", row, thread=thread)


def resolve(workspace: Workspace, who: str, thread: int, resolved: bool = True) -> None:
    with workspace.write() as tx:
        found, row = _joined(tx, who, thread)
        found.state = "resolved" if resolved else "open"
        record(tx, who, "thread resolved" if resolved else "thread reopened", row, thread=thread)


def accept(workspace: Workspace, who: str, thread: int) -> TaskSummary:
    """Makes a suggested edit to the latest revision, keeping other edits made since. It counts as the accepter's."""
    with workspace.write() as tx:
        found, row = _joined(tx, who, thread)
        require(tx, who, "author", row.domain)
        if found.suggestion is None or found.state == "accepted":
            raise Conflict("This thread has no suggestion left to accept.")
        task = merged(content(tx, found.revision), Task.model_validate(found.suggestion), content(tx, row.revision))
        found.state = "accepted"
        if task.revision != row.revision:
            drafts.write(tx, who, "suggestion accepted", row, task, thread=thread, by=found.who)
        return summary_of(tx, row)


def open_thread(tx: Tx, who: str, row: TaskRow, body: str, category: str) -> ThreadRow:
    thread = ThreadRow(task=row.id, revision=row.revision, round=row.round, stage=row.stage, who=who, state="open")
    thread.anchor_kind, thread.category = "task", category
    tx.add(CommentRow(thread=tx.added(thread).id, who=who, body=needed(body, "a comment"), at=tx.now))
    record(tx, who, "commented", row, thread=thread.id)
    return thread


def threads_of(tx: Tx, row: TaskRow, who: str) -> tuple[Thread, ...]:
    rows = tx.exec(select(ThreadRow).where(ThreadRow.task == row.id).order_by(col(ThreadRow.id))).all()
    if not rows or hides_solution(tx, row, who):
        return ()
    latest, found = content(tx, row.revision), []
    for thread in rows:
        if hides_colleagues(tx, row) and (thread.round, thread.stage) == (row.round, row.stage) and thread.who != who:
            continue
        then, anchor = content(tx, thread.revision), Anchor(thread.anchor_kind, thread.anchor)  # type: ignore[arg-type]
        comments = tx.exec(select(CommentRow).where(CommentRow.thread == thread.id).order_by(col(CommentRow.id)))
        found.append(
            Thread(
                id=thread.id,
                anchor=anchor,
                category=thread.category,
                state=thread.state,
                stage=thread.stage,
                revision=thread.revision,
                outdated=_anchored(then, anchor) != _anchored(latest, anchor),
                comments=tuple(Comment(comment.who, comment.body, comment.at) for comment in comments),
                suggestion=(then, Task.model_validate(thread.suggestion)) if thread.suggestion else None,
                trial=tx.row(TrialRow, thread.trial, "trial").key if thread.trial else None,
            )
        )
    return tuple(found)


def _anchored(task: Task, anchor: Anchor) -> object:
    """What the anchor points at; false if nothing."""
    if anchor.kind == "step":
        return next((step.call for step in task.steps if step.id == anchor.value), None)
    if anchor.kind == "quote":
        words = " ".join(anchor.value.casefold().split())
        return bool(words) and words in " ".join(task.prompt.text.casefold().split())
    return anchor.kind in ("task", "clause")


def _joined(tx: Tx, who: str, thread: int) -> tuple[ThreadRow, TaskRow]:
    found = tx.row(ThreadRow, thread, "thread")
    row = tx.row(TaskRow, found.task, "task")
    require_member(tx, who, row.domain)
    return found, row
