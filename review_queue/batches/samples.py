"""Reviewing a batch by sample: a lead reads some tasks that Goldsmith draws, and then accepts all the others or none.

The bound holds only if nobody steers the sample. So it is drawn from the system's source of chance, once, at a size
that is fixed before any task is read, and a task that was found faulty stays so. Only a new version of the domain
allows another draw, since what was read under the old one then says nothing.
"""

import random
from collections import Counter
from dataclasses import dataclass

from sqlalchemy import func
from sqlmodel import col, select

from packs.samples import SampleReview
from review_queue.batches.batches import ACCEPTED, is_unedited_draft, members, undecided_batch
from review_queue.domains import catalog
from review_queue.errors import Refused, needed
from review_queue.people.roles import OPERATOR, require
from review_queue.review.machine import advance, move
from review_queue.review.stages import stages_of
from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import BatchRow, BatchTaskRow, DomainRow, ReviewRow, TaskRow
from review_queue.tasks.revisions import content
from review_queue.tasks.summaries import ARCHIVED, CHECKS, DRAFT, REJECTED, RETURNED
from review_queue.workspace import Workspace
from task_format import Task

STAGE = "review by sample"
"""A sign-off of a task that was in the sample has this for its stage."""
NOT_DRAWN, DRAWN, RIGHT, FAULTY = "not drawn", "drawn", "right", "faulty"


@dataclass(frozen=True)
class DrawnTask:
    """A drawn task is one of the sample, as it was generated, with what the lead has said of it."""

    number: int
    task: Task
    standing: str


@dataclass(frozen=True)
class Sample:
    """A sample is the tasks that were drawn from a batch."""

    tasks: tuple[DrawnTask, ...]
    review: SampleReview
    """What it supports, if no more faults are found."""

    @property
    def unread(self) -> list[DrawnTask]:
        """Return the tasks that the lead has yet to read."""
        return [drawn for drawn in self.tasks if drawn.standing == DRAWN]


@dataclass(frozen=True)
class Readiness:
    """Readiness says how many of a batch's tasks a sample could stand for."""

    eligible: int
    unchecked: int
    has_lapsed: bool
    """A sample was drawn, but under another version of the domain."""


def readiness(workspace: Workspace, batch_id: int) -> Readiness:
    """Return whether a sample can be drawn from a batch, and from among how many tasks."""
    with workspace.read() as tx:
        batch = tx.row(BatchRow, batch_id, "batch")
        drafts = [task for member, task in members(tx, batch) if is_unedited_draft(member, task)]
        has_lapsed = bool(batch.sampled_under) and not _has_sample(tx, batch)
        return Readiness(sum(map(_is_proved, drafts)), sum(task.check is None for task in drafts), has_lapsed)


def draw(workspace: Workspace, who: str, batch_id: int, count: int) -> None:
    """Draw the sample from among the batch's drafts that are valid, composed, and just as they were generated."""
    _refresh_domain(workspace, batch_id)
    with workspace.write() as tx:
        batch = _batch_to_review(tx, who, batch_id)
        if _has_sample(tx, batch):
            raise Refused("This batch has its sample. Drawing again until one looks clean would prove nothing.")
        everyone = members(tx, batch)
        _require_checked(everyone)
        eligible = [member for member, task in everyone if is_unedited_draft(member, task) and _is_proved(task)]
        if not eligible:
            raise Refused("No task of this batch is a valid draft, just as it was generated.")
        if not 1 <= count <= len(eligible):
            raise Refused(f"A sample of this batch has from 1 to {len(eligible):,} tasks.")
        for member, _ in everyone:
            member.standing, member.reader = "", ""
        for member in eligible:
            member.standing = NOT_DRAWN
        for member in random.SystemRandom().sample(eligible, count):
            member.standing = DRAWN
        batch.sampled_under = _domain_version(tx, batch)
        record(tx, who, "sample drawn", batch.domain, batch=batch.id, tasks=count, among=len(eligible))


def sample_of(workspace: Workspace, batch_id: int) -> Sample | None:
    """Return a batch's sample, or None if it has none that still holds."""
    with workspace.read() as tx:
        batch = tx.row(BatchRow, batch_id, "batch")
        if not _has_sample(tx, batch):
            return None
        query = select(BatchTaskRow).filter_by(batch=batch_id).order_by(col(BatchTaskRow.task))
        drawn = tx.exec(query.where(col(BatchTaskRow.standing).in_((DRAWN, RIGHT, FAULTY)))).all()
        tasks = tuple(DrawnTask(member.task, content(tx, member.revision), member.standing) for member in drawn)
        return Sample(tasks, _review(tx, batch_id))


def find_right(workspace: Workspace, who: str, number: int) -> None:
    """Record that a lead has read a drawn task, and holds it to be right."""
    with workspace.write() as tx:
        _give_verdict(tx, who, number, RIGHT)


def find_faulty(workspace: Workspace, who: str, number: int, comment: str) -> None:
    """Record that a drawn task is faulty, and send it back to its author."""
    comment = needed(comment, "what is wrong")
    with workspace.write() as tx:
        task = _give_verdict(tx, who, number, FAULTY)
        if task.stage not in (RETURNED, REJECTED, ARCHIVED):
            move(tx, who, "fault confirmed", task, RETURNED, comment=comment, category="other")


def accept(workspace: Workspace, who: str, batch_id: int) -> int:
    """Pass the batch through people's stages of review, and return how many tasks that was.

    A stage of trials still applies. A task that was edited or submitted since the draw is left as it is.
    """
    _refresh_domain(workspace, batch_id)
    with workspace.write() as tx:
        batch = _batch_to_review(tx, who, batch_id)
        _require_sample(tx, batch)
        everyone = members(tx, batch)
        if unread := sum(member.standing == DRAWN for member, _ in everyone):
            raise Refused(f"Read the whole sample first: {unread:,} to go.")
        _require_checked(everyone)
        sentences = _review(tx, batch_id).sentences
        stages = [stage.name for stage in stages_of(tx, batch.domain) if stage.kind != "trials"]
        accepted = 0
        for member, task in everyone:
            if member.standing in (NOT_DRAWN, RIGHT) and is_unedited_draft(member, task) and _is_proved(task):
                _pass_stages(tx, who, member, task, stages, sentences)
                accepted += 1
        batch.decision = ACCEPTED
        record(tx, who, "batch accepted", batch.domain, batch=batch.id, tasks=accepted, comment=sentences)
        return accepted


def sample_review_of(tx: Tx, task: TaskRow) -> SampleReview | None:
    """Return the sample on which a task's present round of review rests, if it rests on one."""
    member = tx.get(BatchTaskRow, task.id)
    if member is None or not member.accepted_round or member.accepted_round != task.round:
        return None
    return _review(tx, member.batch).model_copy(update={"was_read": member.standing == RIGHT})


def _pass_stages(tx: Tx, who: str, member: BatchTaskRow, task: TaskRow, stages: list[str], sentences: str) -> None:
    move(tx, who, "submitted", task, CHECKS)
    task.basis, task.passed, member.accepted_round = task.check, stages, task.round
    own_part = "No person reviewed this task."
    if member.standing == RIGHT:
        own_part = f"{member.reader} read this task in the sample."
        assert task.check
        sign_off = ReviewRow(task=task.id, round=task.round, check=task.check, checklist=[], at=tx.now)
        sign_off.stage, sign_off.who, sign_off.decision = STAGE, member.reader, "approve"
        tx.add(sign_off)
    record(tx, who, "accepted with its batch", task, batch=member.batch, comment=f"{own_part} {sentences}")
    advance(tx, task)


def _give_verdict(tx: Tx, who: str, number: int, verdict: str) -> TaskRow:
    task = tx.row(TaskRow, number, "task")
    member = tx.row(BatchTaskRow, number, "generated task")
    _require_sample(tx, _batch_to_review(tx, who, member.batch))
    if member.standing == FAULTY:
        raise Refused(f"Task {task.name} was found faulty, and it counts as a fault of the sample for good.")
    if member.standing not in (DRAWN, RIGHT):
        raise Refused(f"Task {task.name} is not in the sample.")
    member.standing, member.reader = verdict, who
    record(tx, who, "read in a sample", task, batch=member.batch, decision=verdict)
    return task


def _review(tx: Tx, batch_id: int) -> SampleReview:
    query = select(BatchTaskRow.standing, func.count()).where(BatchTaskRow.batch == batch_id)
    counts = Counter(dict(tx.exec(query.group_by(BatchTaskRow.standing)).all()))
    drawn = counts[DRAWN] + counts[RIGHT] + counts[FAULTY]
    return SampleReview.of(batch_id, drawn + counts[NOT_DRAWN], drawn, counts[FAULTY])


def _batch_to_review(tx: Tx, who: str, batch_id: int) -> BatchRow:
    batch = undecided_batch(tx, batch_id)
    require(tx, who, "lead", batch.domain)
    if who == OPERATOR:
        raise Refused("A sample is read by a lead, in the workbench.")
    return batch


def _is_proved(task: TaskRow) -> bool:
    return task.verdict == "valid" and task.witness == "composed"


def _require_checked(everyone: list[tuple[BatchTaskRow, TaskRow]]) -> None:
    if waiting := sum(task.stage == DRAFT and task.check is None for _, task in everyone):
        raise Refused(f"The checks have {waiting:,} of this batch's tasks to go. Try again in a moment.")


def _require_sample(tx: Tx, batch: BatchRow) -> None:
    if not _has_sample(tx, batch):
        raise Refused("This batch has no sample under the present version of its domain. Draw one first.")


def _has_sample(tx: Tx, batch: BatchRow) -> bool:
    return batch.decision == ACCEPTED or batch.sampled_under == _domain_version(tx, batch)


def _domain_version(tx: Tx, batch: BatchRow) -> str:
    return tx.row(DomainRow, batch.domain, "domain").version


def _refresh_domain(workspace: Workspace, batch_id: int) -> None:
    """Load the batch's domain, which makes the workspace notice a new version of it."""
    with workspace.read() as tx:
        name = tx.row(BatchRow, batch_id, "batch").domain
    catalog.domain(workspace, name)
