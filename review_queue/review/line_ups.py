"""The line-up in review: a person picks a task's outcome before they see its golden path, and so witnesses it."""

import secrets
from dataclasses import dataclass
from typing import cast

from authoring.line_ups import NONE, SEVERAL, LineUp, OutcomeSet, Pick, line_up
from domains.kit import Domain
from parallel import Crash, run_one
from review_queue.domains import catalog
from review_queue.errors import Conflict, Refused
from review_queue.readings import people_reading, stored_readings
from review_queue.review import checks
from review_queue.review.blindness import blind_work_due, has_seen, line_up_of, note_seen
from review_queue.review.claims import require_reviewer
from review_queue.review.reviews import as_seen
from review_queue.review.standing import read_report_of
from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import CheckRow, LineUpRow, TaskRow
from review_queue.tasks.revisions import content, siblings_of
from review_queue.tasks.summaries import TaskSummary, task_row
from review_queue.workspace import Workspace
from validation.crashes import TaskChain, crash_finding
from validation.readings import Reading
from validation.reports import Report
from validation.subject import Subject

_SEED_BITS = 64
_DOUBTS = {NONE: "None of the outcomes in the line-up is right.", SEVERAL: "More than one outcome would be right."}


@dataclass(frozen=True)
class Turn:
    """A turn is the set of outcomes that a person has to pick from now."""

    number: int
    """Sets are counted from 0."""
    outcomes: OutcomeSet
    customer: str | None
    """The records of this customer are the ones that matter."""


@dataclass(frozen=True)
class Result:
    """A result says how a finished line-up went."""

    matches: bool
    pick: Pick
    golden_was_left_out: bool
    """Whether the set of the last pick lacked the golden outcome."""


@dataclass(frozen=True)
class _Order:
    chain: TaskChain
    report: Report
    seed: int


def turn(workspace: Workspace, who: str, seen: TaskSummary) -> Turn:
    """Return the set that this person has to pick from. It is the same however often it is asked for."""
    domain = catalog.domain(workspace, seen.domain)
    with workspace.read() as tx:
        row = _waiting_for_a_pick(tx, who, seen)
        report = read_report_of(tx, row, tx.row(CheckRow, row.check, "check"))
        stored = line_up_of(tx, row, who)
        chain = TaskChain(content(tx, row.revision), siblings_of(tx, row.domain, row.after))
    if stored is None:
        built = run_one(_build, domain, _Order(chain, report, secrets.randbits(_SEED_BITS)))
        if isinstance(built, Crash):
            raise Refused(crash_finding(built, "the outcomes of this line-up").message)
        with workspace.write() as tx:
            row = _waiting_for_a_pick(tx, who, seen)
            if row.check is None:
                raise Conflict("This task is being checked again. Look at it again in a moment.")
            new = LineUpRow(task=row.id, round=row.round, who=who, check=row.check, picks=[], at=tx.now)
            new.line_up = built.model_dump(mode="json")
            stored = line_up_of(tx, row, who) or tx.added(new)
    number = len(stored.picks)
    return Turn(number, LineUp.model_validate(stored.line_up).sets[number], report.customer)


def pick(workspace: Workspace, who: str, seen: TaskSummary, number: int, picked: Pick) -> Result | None:
    """Hand in the pick for the set of this number. Return how the line-up went, or None if another set follows.

    The last pick is stored as this person's reading. It is blind unless they had seen the task before.
    """
    with workspace.read() as tx:
        shown = LineUp.model_validate(_open_line_up(tx, who, seen, number)[1].line_up)
    if picked not in (NONE, SEVERAL, *range(len(shown.sets[number].outcomes))):
        raise Refused("Pick one of the outcomes, or say that none or more than one is right.")
    matches = picked == shown.right_pick(number)
    goes_on = matches and number + 1 < len(shown.sets)
    reading = None if goes_on else _reading_of(workspace, who, seen, shown.sets[number], picked, matches)
    with workspace.write() as tx:
        row, stored = _open_line_up(tx, who, seen, number)
        stored.picks = [*stored.picks, picked]
        if reading is None:
            return None
        was_blind = not has_seen(tx, row, who)
        # A pick that differs raises its question, whatever they had seen.
        reading = reading.model_copy(update={"blind": was_blind or not matches})
        stored.matches = matches
        stored_readings.keep(tx, row, reading, seen.revision)
        note_seen(tx, row, who)
        record(tx, who, "read in a line-up", row, matches=matches, blind=was_blind, stage=row.stage)
    checks.check_now(workspace, seen.ref)
    return _result_of(stored)


def result(workspace: Workspace, who: str, seen: TaskSummary) -> Result | None:
    """Return how this person's line-up of the present submission went, if they have finished one."""
    with workspace.read() as tx:
        stored = line_up_of(tx, task_row(tx, seen.ref), who)
    return None if stored is None or stored.matches is None else _result_of(stored)


def _result_of(stored: LineUpRow) -> Result:
    left_out = len(stored.picks) < len(stored.line_up["sets"])
    return Result(bool(stored.matches), cast(Pick, stored.picks[-1]), left_out)


def _waiting_for_a_pick(tx: Tx, who: str, seen: TaskSummary) -> TaskRow:
    row = as_seen(tx, seen)
    require_reviewer(tx, who, row)
    if blind_work_due(tx, row, who) != "line-up":
        raise Conflict("This task no longer needs a line-up from you. Look at it again.")
    return row


def _open_line_up(tx: Tx, who: str, seen: TaskSummary, number: int) -> tuple[TaskRow, LineUpRow]:
    row = _waiting_for_a_pick(tx, who, seen)
    stored = line_up_of(tx, row, who)
    if stored is None or len(stored.picks) != number:
        raise Conflict("These are not the outcomes that wait for your pick. Look at the task again.")
    return row, stored


def _reading_of(
    workspace: Workspace, who: str, seen: TaskSummary, shown: OutcomeSet, picked: Pick, matches: bool
) -> Reading:
    if matches:
        return people_reading.reading_by(workspace, who, seen)
    if not isinstance(picked, int):
        return people_reading.reading_by(workspace, who, seen, doubt=_DOUBTS[picked])
    outcome, domain = shown.outcomes[picked], catalog.domain(workspace, seen.domain)
    words = "; ".join(line.words for line in (*shown.shared, *outcome.lines) if line.happens) or "nothing is done"
    calls = [call.call_in(domain) for call in outcome.calls]
    return people_reading.differing_reading_by(workspace, who, seen, calls, f"They picked another outcome: {words}")


def _build(domain: Domain, order: _Order) -> LineUp:
    return line_up(Subject(order.chain.task, domain, order.chain.earlier), order.report, order.seed)
