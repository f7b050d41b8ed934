"""The trials that a workspace holds: keeping them, reading them, and reviewing their labels."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import func
from sqlmodel import col, select
from sqlmodel.sql.expression import Select

from review_queue.errors import Missing, Refused, needed
from review_queue.people.roles import SOLO, require
from review_queue.review import blindness
from review_queue.review.machine import confirm_fault, follow_trials
from review_queue.review.review_screen import note_shown
from review_queue.review.threads import open_thread
from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import EventRow, LabelRow, ReleasedRow, ReleaseRow, TaskRow, TrialRow
from review_queue.tasks.revisions import content, has_term, keep_revision
from review_queue.tasks.summaries import TaskRef, find_row
from review_queue.trials.stored_trials import results_where
from review_queue.workspace import Workspace
from task_format import Task
from trials.results import TrialResult
from trials.transcripts import transcript

CATEGORY = "found in trials"


@dataclass(frozen=True)
class Scope:
    """Which trials. By default, those of each task's latest revision, and those of tasks that only a file brought."""

    domain: str | None = None
    task: str | None = None
    pack: tuple[str, str] | None = None
    """A name and a version: the revisions that it holds."""
    earlier: bool = False
    """Earlier revisions too."""


@dataclass(frozen=True)
class StoredTrial:
    result: TrialResult
    task: Task
    """As it was played."""
    standing: Literal["latest", "earlier", "elsewhere"]
    """Whether that is the latest revision of a task of the workspace, another one, or no task here."""
    words: dict[str, tuple[str, str]]
    """By a label's key, who confirmed or overruled it, and why."""


def results(workspace: Workspace, scope: Scope) -> list[TrialResult]:
    """Oldest first, with the labels that come from comparing trials, and with reviewers' words on every label."""
    conditions = [getattr(TrialRow, name) == value for name in ("domain", "task") if (value := getattr(scope, name))]
    if scope.pack:
        conditions.append(
            col(TrialRow.revision).in_(_released(*scope.pack).with_only_columns(col(ReleasedRow.revision)))
        )
    elif not scope.earlier:
        # By the task's history: a recorded file's task may share only its id with one of the workspace.
        had = (
            select(EventRow.id)
            .join(TaskRow, col(TaskRow.id) == EventRow.task)
            .where(
                TaskRow.domain == TrialRow.domain, TaskRow.name == TrialRow.task, EventRow.revision == TrialRow.revision
            )
        )
        conditions.append(~had.where(TaskRow.revision != TrialRow.revision).exists())
    with workspace.read() as tx:
        return results_where(tx, *conditions)


def in_pack(workspace: Workspace, name: str, version: str) -> dict[TaskRef, str]:
    """Its tasks, each with the revision that it holds."""
    with workspace.read() as tx:
        return {TaskRef(domain, id): revision for domain, id, revision in tx.exec(_released(name, version))}


def stamp(workspace: Workspace) -> int:
    """Changes whenever `results` may, so that a page can keep what it has read."""
    with workspace.read() as tx:
        trials = tx.exec(select(func.count(), func.max(TrialRow.at)).select_from(TrialRow)).one()
        labels = tx.exec(select(LabelRow.trial, LabelRow.key, LabelRow.status)).all()
        played = select(TaskRow.revision).where(col(TaskRow.name).in_(select(TrialRow.task)))
        return hash((tuple(trials), frozenset(labels), frozenset(tx.exec(played))))


def trial(workspace: Workspace, who: str, id: str) -> StoredTrial:
    with workspace.read() as tx:
        stored, row = find_trial(tx, id)
        if row and blindness.hides_solution(tx, row, who):
            raise Refused("You may yet have to judge this task blind, and a transcript would give its solution away.")
        words = {w.key: (w.who, w.reason) for w in tx.exec(select(LabelRow).where(LabelRow.trial == stored.id))}
        standing: Literal["latest", "earlier", "elsewhere"] = "elsewhere"
        if row is not None:
            standing = "latest" if row.revision == stored.revision else "earlier"
        found = StoredTrial(with_reviews(tx, stored), content(tx, stored.revision), standing, words)
    note_read(workspace, who, found.result)
    return found


def note_read(workspace: Workspace, who: str, result: TrialResult) -> None:
    """Remember that this person was shown a transcript, so that they are never taken to be blind to its task."""
    with suppress(Missing):  # A recorded trial's task need not be in the workspace.
        note_shown(workspace, who, TaskRef(result.domain, result.task))


def hidden_from(workspace: Workspace, who: str) -> set[TaskRef]:
    """The played tasks that this person may still have to judge blind. Their labels would give them away."""
    with workspace.read() as tx:
        played = select(TaskRow.domain, TaskRow.name).where(col(TaskRow.name).in_(select(TrialRow.task)))
        return {TaskRef(*found) for found in tx.exec(played.where(blindness.hidden_from(tx, who)))}


def store(workspace: Workspace, who: str, played: Iterable[tuple[Task, TrialResult]], source: str = "") -> int:
    """Keeps trials from a file, whether or not their tasks are here. Returns how many were new.

    It takes a reviewer, since they count at a trials stage and in a pack's evidence.
    """
    played = list(played)
    with workspace.write() as tx:
        for domain in {task.domain for task, _ in played}:
            require(tx, who, "reviewer", domain)
        for task in {result.revision: task for task, result in played}.values():
            keep_revision(tx, task)
        new = sum(keep(tx, result) for _, result in played)
        follow(tx, {TaskRef(task.domain, task.id) for task, _ in played})
        record(tx, who, "trials stored", trials=new, source=source)
        return new


def judge_label(
    workspace: Workspace, who: str, id: str, key: str, status: Literal["confirmed", "overruled"], reason: str = ""
) -> bool:
    """A reviewer's word on a label, by `TrialResult.id` and `Label.key`. Overruling needs a reason.

    A confirmed fault of the task's latest revision returns the task, with the transcript: the answer is then True.
    """
    with workspace.write() as tx:
        stored, row = find_trial(tx, id)
        require(tx, who, "reviewer", stored.domain)
        if status == "overruled":
            require_impartial(tx, who, stored, row, "overrule its labels")
        if (label := next((each for each in with_reviews(tx, stored).labels if each.key == key), None)) is None:
            raise Missing("That trial has no such label.")
        if label.status == status:
            return False
        reason = needed(reason, "your reason") if status == "overruled" else reason.strip()
        tx.merge(LabelRow(trial=stored.id, key=key, status=status, who=who, reason=reason))
        record(tx, who, f"label {status}", row or stored.domain, trial=id, code=label.code, comment=reason)
        if row is None or row.revision != stored.revision:
            return False
        if (label.fault, status) != ("task", "confirmed"):
            follow_trials(tx, row)
            return False
        comment = f"{label.message} {reason}".strip()
        open_thread(tx, who, row, f"{comment}\n\n{transcript(with_reviews(tx, stored))}", CATEGORY).trial = stored.id
        confirm_fault(tx, who, row, comment=comment, category=CATEGORY)
        return True


def keep(tx: Tx, result: TrialResult) -> bool:
    """Whether it is new. A result takes the place of a lost one only."""
    row = tx.exec(select(TrialRow).where(TrialRow.key == result.id)).first()
    if row and not row.lost:
        return False
    new, row = row is None, row or TrialRow(key=result.id, lost=True)
    row.sqlmodel_update({name: getattr(result, name) for name in ("domain", "task", "revision", "domain_version")})
    row.lost, row.result, row.at = result.lost, result.model_dump(mode="json"), tx.now
    tx.added(row)
    return new


def follow(tx: Tx, refs: Iterable[TaskRef]) -> None:
    """Lets the trials stage decide on each of these tasks that waits at one."""
    for ref in refs:
        if row := find_row(tx, ref):
            follow_trials(tx, row)


def require_impartial(tx: Tx, who: str, stored: TrialRow, row: TaskRow | None, deed: str) -> None:
    """Refuse anyone but a reviewer who had no hand in a trial's task. `deed` completes "someone else must"."""
    require(tx, who, "reviewer", stored.domain)
    if row and is_partial(tx, who, row):
        raise Refused(f"You wrote or edited this task, so someone else must {deed}.")


def is_partial(tx: Tx, who: str, row: TaskRow) -> bool:
    """Return whether someone wrote or edited a task, in a workspace that has other people."""
    return who != SOLO and (row.author == who or has_term(tx, row, "editor", who))


def find_trial(tx: Tx, id: str) -> tuple[TrialRow, TaskRow | None]:
    """Return a trial's row and its task's, if the workspace has that task. Raises `Missing`."""
    if (stored := tx.exec(select(TrialRow).where(TrialRow.key == id)).first()) is None:
        raise Missing("There is no such trial. Open one from Trials.")
    return stored, find_row(tx, TaskRef(stored.domain, stored.task))


def with_reviews(tx: Tx, stored: TrialRow) -> TrialResult:
    """Return a stored trial with reviewers' answers and decisions."""
    return next(one for one in results_where(tx, col(TrialRow.revision) == stored.revision) if one.id == stored.key)


def _released(name: str, version: str) -> Select[str, str, str]:
    tasks = select(TaskRow.domain, TaskRow.name, ReleasedRow.revision).select_from(ReleasedRow).join(TaskRow)
    return tasks.join(ReleaseRow).where(ReleaseRow.name == name, ReleaseRow.version == version)
