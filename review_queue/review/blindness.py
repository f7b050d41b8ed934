"""What a reviewer must not see yet, and who has seen a task already."""

from functools import lru_cache
from typing import Literal, TypeAlias

from sqlalchemy import ColumnElement, and_, bindparam, exists, false, or_
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from review_queue.people.roles import OPERATOR, Person, acting
from review_queue.review.stages import stage_of, stages_of
from review_queue.store.database import Tx, once_a_snapshot
from review_queue.tables import (
    AttemptRow,
    DomainRow,
    LineUpRow,
    QualificationRow,
    ReviewRow,
    SolveRow,
    TaskRow,
    TermRow,
)
from review_queue.tasks.revisions import add_term

BlindWork: TypeAlias = Literal["", "line-up", "blind solve"]
SEEN_BY = "seen by"
"""A term of this kind names someone to whom the task's golden path has been shown."""
ORIGINAL_OF_SET = "original of set"
"""A term of this kind names a qualification set that holds the task, or a faulty copy of it."""
_PASSES = select(AttemptRow.id).filter_by(domain=bindparam("domain"), who=bindparam("who"), passed=True)
_SET_NOT_PASSED = (
    select(QualificationRow.id).filter_by(domain=bindparam("domain"), active=True).where(~_PASSES.exists())
)


def solve_of(tx: Tx, row: TaskRow, who: str) -> SolveRow | None:
    """Return this person's blind solve of the present submission, if they have handed one in."""
    return tx.exec(select(SolveRow).filter_by(task=row.id, round=row.round, who=who)).first()


def line_up_of(tx: Tx, row: TaskRow, who: str) -> LineUpRow | None:
    """Return the line-up that this person was given for the present submission and check result."""
    return tx.exec(select(LineUpRow).filter_by(task=row.id, round=row.round, who=who, check=row.basis)).first()


def blind_work_due(tx: Tx, row: TaskRow, who: str) -> BlindWork:
    """Return what this person would have to do before deciding on the task."""
    stage = stage_of(tx, row)
    if stage is None or stage.kind == "trials" or row.disputed:
        return ""
    if stage.kind == "blind solve":
        return "" if solve_of(tx, row, who) else "blind solve"
    line_up = line_up_of(tx, row, who)
    if row.witness_is_blind or (line_up and line_up.matches is not None):
        return ""
    # A witness who was not blind will do, but someone who can read the task blind is still asked to.
    if row.witness and has_seen(tx, row, who):
        return ""
    return "line-up"


def hides_solution(tx: Tx, row: TaskRow, who: str) -> bool:
    """Return whether all that tells how the task ends is kept from this person for now."""
    if who == OPERATOR:
        return False
    person = acting(tx, who)
    return not has_seen(tx, row, who) and _meets(tx, row, _awaits_blind_work(tx, person, row.domain))


def hidden_from(tx: Tx, who: str, domain: str | None = None) -> ColumnElement[bool]:
    """Return the condition on the tasks that this person has not seen, and may yet have to judge blind."""
    if who == OPERATOR:
        return false()
    person = acting(tx, who)
    names = [domain] if domain else tx.exec(select(DomainRow.name)).all()
    places = [and_(col(TaskRow.domain) == name, _awaits_blind_work(tx, person, name)) for name in names]
    return and_(or_(false(), *places), ~seen_by(who))


def hides_colleagues(tx: Tx, row: TaskRow) -> bool:
    """Return whether a double review is under way, in which nobody sees another's reviews, answers or threads."""
    return row.blind and not row.disputed


def seen_by(who: str) -> ColumnElement[bool]:
    """Return the condition on the tasks whose golden path this person wrote, judged or was shown."""
    shown = exists().where(
        col(TermRow.task) == TaskRow.id, col(TermRow.kind).in_(("editor", SEEN_BY)), col(TermRow.value) == who
    )
    reviewed = exists().where(col(ReviewRow.task) == TaskRow.id, col(ReviewRow.who) == who)
    solved = exists().where(col(SolveRow.task) == TaskRow.id, col(SolveRow.who) == who)
    return or_(col(TaskRow.author) == who, *(found.correlate(TaskRow) for found in (shown, reviewed, solved)))


def has_seen(tx: Tx, row: TaskRow, who: str) -> bool:
    """Return whether this person can no longer read the task blind."""
    return row.author == who or _was_shown(tx, row.id, who)


@once_a_snapshot
def _was_shown(tx: Tx, task: int, who: str) -> bool:
    return tx.exec(_query_for_seen_by(who), params={"task": task}).first() is not None


@lru_cache(maxsize=256)
def _query_for_seen_by(who: str) -> SelectOfScalar[int]:
    """Building it takes longer than running it."""
    return select(TaskRow.id).where(TaskRow.id == bindparam("task"), seen_by(who))


def note_seen(tx: Tx, row: TaskRow, who: str) -> None:
    """Remember that this person has been shown the task's golden path."""
    add_term(tx, row, SEEN_BY, who)


@once_a_snapshot
def set_to_pass(tx: Tx, person: Person, domain: str) -> int | None:
    """Return the id of the qualification set that this person must pass before they review, if there is one."""
    if person.can("lead", domain):
        return None
    return tx.exec(_SET_NOT_PASSED, params={"domain": domain, "who": person.name}).first()


def _awaits_blind_work(tx: Tx, person: Person, domain: str) -> ColumnElement[bool]:
    stages, stage = stages_of(tx, domain), col(TaskRow.stage)
    solving = [one.name for one in stages if one.kind == "blind solve"]
    waits = [and_(stage.in_(solving), ~col(TaskRow.disputed))]
    if person.can("reviewer", domain):
        reviewing = [one.name for one in stages if one.kind == "review"]
        waits.append(and_(stage.in_(reviewing), ~col(TaskRow.disputed), ~col(TaskRow.witness_is_blind)))
        if (gate := set_to_pass(tx, person, domain)) is not None:
            originals = select(TermRow.task).filter_by(kind=ORIGINAL_OF_SET, value=str(gate))
            waits.append(col(TaskRow.id).in_(originals.correlate(None)))
    return or_(*waits)


def _meets(tx: Tx, row: TaskRow, condition: ColumnElement[bool]) -> bool:
    return tx.exec(select(TaskRow.id).where(TaskRow.id == row.id, condition)).first() is not None
