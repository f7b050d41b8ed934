"""The blind solve: a reviewer works the tools from the prompt alone, and the two end states are compared."""

from collections.abc import Sequence
from dataclasses import dataclass

from basics.values import Json, freeze, thaw
from domains.kit import Call, Change, Domain, Outcome, diff
from review_queue.domains import catalog
from review_queue.errors import Refused
from review_queue.readings import people_reading, stored_readings
from review_queue.review import checks
from review_queue.review.blindness import has_seen, solve_of
from review_queue.review.claims import require_reviewer
from review_queue.review.reviews import as_seen
from review_queue.review.stages import stage_of
from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import SolveRow, TaskRow, UnfinishedSolveRow
from review_queue.tasks.revisions import content, siblings_of
from review_queue.tasks.summaries import TaskSummary, task_row
from review_queue.workspace import Workspace
from validation.replay import replay


@dataclass(frozen=True)
class Solve:
    who: str
    calls: tuple[Call, ...]
    matches: bool
    """Whether the end states are equivalent, and both paths hand off or neither does."""
    differences: tuple[Change, ...]
    """`before` is the golden end state, `after` the reviewer's."""


def solve(workspace: Workspace, who: str, seen: TaskSummary, calls: Sequence[Call]) -> Solve:
    """Hand in their one attempt, which is a witness if it matches. They then decide with `reviews.decide`."""
    domain = catalog.domain(workspace, seen.domain)
    reading = people_reading.reading_by(workspace, who, seen)
    with workspace.write() as tx:
        row = _waiting_for_a_solve(tx, who, seen)
        was_blind = not has_seen(tx, row, who)
        golden = replay(content(tx, row.revision), domain, siblings_of(tx, row.domain, row.after))
        state, outcomes = golden.start, []
        for call in calls:
            outcomes.append(domain.apply(state, call))
            state = outcomes[-1].after
        mine, theirs = _handoffs_in(domain, outcomes), _handoffs_in(domain, golden.outcomes)
        differences = [] if domain.fingerprint(state) == domain.fingerprint(golden.end) else diff(golden.end, state)
        differences += [Change("handoffs", tool, (), tool in theirs, tool in mine) for tool in sorted(mine ^ theirs)]
        stored = SolveRow(task=row.id, round=row.round, who=who, matches=not differences, at=tx.now)
        stored.calls = _stored(calls)
        stored.differences = [{name: getattr(c, name) for name in Change.__slots__} for c in differences]
        record(tx, who, "solved blind", row, matches=None if row.blind else stored.matches, blind=was_blind)
        if stored.matches:
            stored_readings.keep(tx, row, reading.model_copy(update={"blind": was_blind}), seen.revision)
        if unfinished := tx.get(UnfinishedSolveRow, (row.id, row.round, who)):
            tx.delete(unfinished)
        solved = solve_from(tx.added(stored))
    checks.check_now(workspace, seen.ref)
    return solved


def _handoffs_in(domain: Domain, outcomes: Sequence[Outcome]) -> set[str]:
    tools = {outcome.call.tool for outcome in outcomes if outcome.ok}
    return {tool for tool in tools if domain.kind_of(tool) == "handoff"}


def calls_so_far(workspace: Workspace, who: str, seen: TaskSummary) -> list[Call]:
    """Return the calls of this person's unfinished solve of a task."""
    with workspace.read() as tx:
        unfinished = tx.get(UnfinishedSolveRow, (task_row(tx, seen.ref).id, seen.round, who))
        return [Call(**call) for call in unfinished.calls] if unfinished else []


def keep_calls(workspace: Workspace, who: str, seen: TaskSummary, calls: Sequence[Call]) -> None:
    """Store the calls of an unfinished solve, so that a reload loses none."""
    with workspace.write() as tx:
        row = _waiting_for_a_solve(tx, who, seen)
        tx.merge(UnfinishedSolveRow(task=row.id, round=row.round, who=who, calls=_stored(calls)))


def _waiting_for_a_solve(tx: Tx, who: str, seen: TaskSummary) -> TaskRow:
    row = as_seen(tx, seen)
    require_reviewer(tx, who, row)
    stage = stage_of(tx, row)
    if stage is None or stage.kind != "blind solve" or solve_of(tx, row, who):
        raise Refused("This task is not waiting for you to solve it.")
    return row


def _stored(calls: Sequence[Call]) -> list[dict[str, Json]]:
    return [{"tool": call.tool, "arguments": thaw(dict(call.arguments)), "actor": call.actor} for call in calls]


def solve_from(row: SolveRow) -> Solve:
    changes = tuple(Change(**{**freeze(change), "path": tuple(change["path"])}) for change in row.differences)
    return Solve(row.who, tuple(Call(**freeze(call)) for call in row.calls), row.matches, changes)
