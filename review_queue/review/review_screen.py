"""Everything that one person may see of a task under review, from one snapshot."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from sqlmodel import col, select

from basics.findings import Finding
from review_queue.domains import guidelines
from review_queue.domains.flags import Flag, flags_on
from review_queue.domains.guidelines import Guidelines
from review_queue.errors import Refused
from review_queue.people.roles import Person, require_member
from review_queue.review.blind_solve import Solve, solve_from
from review_queue.review.blindness import (
    blind_work_due,
    has_seen,
    hidden_from,
    hides_colleagues,
    hides_solution,
    note_seen,
)
from review_queue.review.claims import why_not
from review_queue.review.effects import effects_of
from review_queue.review.reviews import Decision, why_not_overrule
from review_queue.review.stages import Stage, stage_of
from review_queue.review.standing import Standing, report_of, standing_of
from review_queue.review.threads import Thread, threads_of
from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import CheckRow, EventRow, ReviewRow, SolveRow, TaskRow
from review_queue.tasks.revisions import content, siblings_of
from review_queue.tasks.summaries import TaskRef, TaskSummary, summary_of, task_row
from review_queue.workspace import Workspace
from task_format import Task

_MOST_IDS_IN_A_QUERY = 1000


@dataclass(frozen=True)
class Review:
    who: str
    round: int
    stage: str
    decision: str
    comment: str
    category: str
    checklist: tuple[str, ...]
    revision: str
    domain_version: str
    settles: bool
    overturned: bool
    at: datetime


@dataclass(frozen=True)
class Screen:
    summary: TaskSummary
    """Hand this back, as `seen`, with a decision."""
    task: Task
    siblings: dict[str, Task]
    stage: Stage | None
    why_not: str
    """Why this person can't decide on it; empty if they can."""
    can_settle: bool
    blind: bool
    """If so, `task` has only its prompt and set-up, and what follows is empty but for the guidelines."""
    guidelines: Guidelines | None
    standing: Standing | None = None
    """The report, with its answers and overrulings. None while the task waits for its checks."""
    reviews: tuple[Review, ...] = ()
    threads: tuple[Thread, ...] = ()
    solves: tuple[Solve, ...] = ()
    flags: tuple[Flag, ...] = ()
    earlier: Task | None = None
    """The revision last reviewed, by this person if they ever did. None if no earlier submission was."""
    moved: tuple[str, ...] = ()
    """Why it was reopened, if it was."""
    note: str = ""
    """What the author wrote on submitting it, or the lead on reopening it."""
    settled_by_reading: tuple[Finding, ...] = ()
    """The questions that word matching raised, and that a blind reading settled."""
    why_not_overrule: str = ""
    effects: Mapping[Decision, str] = field(default_factory=dict)
    """What each decision would do, if this person can decide."""

    @property
    def blind_solve(self) -> bool:
        """Return whether the task is hidden until it has been solved blind."""
        return self.blind and self.stage is not None and self.stage.kind == "blind solve"


def open_review(workspace: Workspace, who: str, ref: TaskRef) -> Screen:
    """Return what this person may see of a task at any stage. It claims nothing, but notes that they have seen it."""
    screen = _screen(workspace, who, ref)
    if not screen.blind:
        note_shown(workspace, who, ref)
    return screen


def note_shown(workspace: Workspace, who: str, ref: TaskRef) -> None:
    """Remember that this person was shown a task's golden path, so that they are never taken to be blind to it."""
    with workspace.read() as tx:
        if has_seen(tx, task_row(tx, ref), who):
            return
    with workspace.write() as tx:
        note_seen(tx, task_row(tx, ref), who)


def give_up_blindness(workspace: Workspace, who: str, ref: TaskRef) -> None:
    """Let a lead see a task that is hidden from them, on the record. They can then no longer read it blind."""
    with workspace.write() as tx:
        row = task_row(tx, ref)
        if not require_member(tx, who, row.domain).can("lead", row.domain):
            raise Refused("Only a lead can look at a task that awaits blind work.")
        if hides_solution(tx, row, who):
            note_seen(tx, row, who)
            record(tx, who, "looked before reading blind", row)


def _screen(workspace: Workspace, who: str, ref: TaskRef) -> Screen:
    guide = guidelines.current(workspace, ref[0])
    with workspace.read() as tx:
        row = task_row(tx, ref)
        person, task, stage = require_member(tx, who, row.domain), content(tx, row.revision), stage_of(tx, row)
        stuck = row.disputed or (stage is not None and stage.kind == "trials")
        can_settle = stuck and not why_not(tx, person, row, settling=True)
        refusal = why_not(tx, person, row)
        about = (siblings_of(tx, row.domain, row.after), stage, refusal, can_settle)
        if hides_solution(tx, row, who) or (not refusal and blind_work_due(tx, row, who)):
            bare = Task(id=task.id, domain=task.domain, prompt=task.prompt, setup=task.setup)
            return Screen(summary_of(tx, row), bare, *about, True, guide)
        only_by = who if hides_colleagues(tx, row) else None
        reviews = reviews_of(tx, row, who)
        before = [review for review in reviews if review.round < row.round]
        before = [review for review in before if review.who == who] or before
        solves = tx.exec(select(SolveRow).where(SolveRow.task == row.id, SolveRow.round == row.round)).all()
        start = tx.exec(select(EventRow.detail).filter_by(task=row.id, round=row.round, entered="checks")).first() or {}
        return Screen(
            summary_of(tx, row),
            task,
            *about,
            False,
            guide,
            standing=standing_of(tx, row, tx.row(CheckRow, row.check, "check"), only_by) if row.check else None,
            reviews=reviews,
            threads=threads_of(tx, row, who),
            solves=tuple(solve_from(solve) for solve in solves if only_by in (None, solve.who)),
            flags=flags_on(tx, row),
            earlier=content(tx, before[-1].revision) if before else None,
            moved=tuple(start.get("moved", ())),
            note=start.get("comment", ""),
            settled_by_reading=_settled_by_reading(tx, row),
            why_not_overrule=_why_not_overrule(tx, person, row),
            effects=effects_of(tx, row, person, can_settle) if can_settle or not refusal else {},
        )


def _settled_by_reading(tx: Tx, row: TaskRow) -> tuple[Finding, ...]:
    if row.check is None or not row.witness_is_blind:
        return ()
    findings = report_of(tx.row(CheckRow, row.check, "check")).findings
    return tuple(finding for finding in findings if finding.from_words and finding.severity != "note")


def _why_not_overrule(tx: Tx, person: Person, row: TaskRow) -> str:
    if not person.can("lead", row.domain):
        return "Only a lead can overrule a finding."
    return why_not_overrule(tx, person, row)


def solution_is_hidden(workspace: Workspace, who: str, ref: TaskRef) -> bool:
    """Return whether this person may yet judge the task blind. Any page that shows a golden path asks first."""
    with workspace.read() as tx:
        return hides_solution(tx, task_row(tx, ref), who)


def hidden_among(workspace: Workspace, who: str, refs: Collection[TaskRef]) -> set[TaskRef]:
    """Return those of the tasks that this person may yet judge blind."""
    with workspace.read() as tx:
        query = select(TaskRow.domain, TaskRow.name).where(hidden_from(tx, who))
        if len(refs) <= _MOST_IDS_IN_A_QUERY:
            query = query.where(col(TaskRow.name).in_([ref.id for ref in refs]))
        return {TaskRef(*found) for found in tx.exec(query)}.intersection(refs)


def reviews_of(tx: Tx, row: TaskRow, who: str) -> tuple[Review, ...]:
    query = select(ReviewRow, CheckRow.revision, CheckRow.domain_version).join(CheckRow).where(ReviewRow.task == row.id)
    return tuple(
        Review(
            who=review.who,
            round=review.round,
            stage=review.stage,
            decision=review.decision,
            comment=review.comment,
            category=review.category,
            checklist=tuple(review.checklist),
            revision=revision,
            domain_version=version,
            settles=review.settles,
            overturned=review.overturned,
            at=review.at,
        )
        for review, revision, version in tx.exec(query.order_by(col(ReviewRow.id)))
        if review.who == who or not hides_colleagues(tx, row) or (review.round, review.stage) != (row.round, row.stage)
    )
