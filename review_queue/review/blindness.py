"""What a reviewer must not see yet."""

from sqlmodel import select

from review_queue.people.roles import SOLO
from review_queue.review.machine import reviews_in_round
from review_queue.review.stages import stage_of
from review_queue.store.database import Tx
from review_queue.tables import SolveRow, TaskRow
from review_queue.tasks.revisions import has_term


def solve_of(tx: Tx, row: TaskRow, who: str) -> SolveRow | None:
    return tx.exec(select(SolveRow).filter_by(task=row.id, round=row.round, who=who)).first()


def hides_solution(tx: Tx, row: TaskRow, who: str) -> bool:
    """At a blind solve, from whoever could still be the one to solve it."""
    stage = stage_of(tx, row)
    if stage is None or stage.kind != "blind solve" or row.disputed or solve_of(tx, row, who):
        return False
    return who == SOLO or not _has_had_a_part(tx, row, who)


def hides_colleagues(tx: Tx, row: TaskRow) -> bool:
    """During a double review nobody sees another's reviews, answers or threads of that stage."""
    return row.blind and not row.disputed


def _has_had_a_part(tx: Tx, row: TaskRow, who: str) -> bool:
    return row.author == who or has_term(tx, row, "editor", who) or any(r.who == who for r in reviews_in_round(tx, row))
