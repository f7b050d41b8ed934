"""The blind solve: a reviewer works the tools from the prompt alone, and the two end states are compared."""

from collections.abc import Sequence
from dataclasses import dataclass

from basics.values import freeze
from domains.kit import Call, Change, diff
from review_queue.domains import catalog
from review_queue.errors import Refused
from review_queue.review.blindness import solve_of
from review_queue.review.claims import require_reviewer
from review_queue.review.reviews import as_seen
from review_queue.review.stages import stage_of
from review_queue.store.events import record
from review_queue.tables import SolveRow
from review_queue.tasks.revisions import content, siblings_of
from review_queue.tasks.summaries import TaskSummary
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
    """Hands in their one attempt. They then see the whole task, and decide on it with `reviews.decide`."""
    domain = catalog.domain(workspace, seen.domain)
    with workspace.write() as tx:
        row = as_seen(tx, seen)
        require_reviewer(tx, who, row)
        stage = stage_of(tx, row)
        if stage is None or stage.kind != "blind solve" or solve_of(tx, row, who):
            raise Refused("This task is not waiting for you to solve it.")
        golden = replay(content(tx, row.revision), domain, siblings_of(tx, row.domain, row.after))
        state, outcomes = golden.start, []
        for call in calls:
            outcomes.append(domain.apply(state, call))
            state = outcomes[-1].after
        mine, theirs = (
            {o.call.tool for o in path if o.ok and domain.kind_of(o.call.tool) == "handoff"}
            for path in (outcomes, golden.outcomes)
        )
        differences = [] if domain.fingerprint(state) == domain.fingerprint(golden.end) else diff(golden.end, state)
        differences += [Change("handoffs", tool, (), tool in theirs, tool in mine) for tool in sorted(mine ^ theirs)]
        stored = SolveRow(task=row.id, round=row.round, who=who, matches=not differences, at=tx.now)
        stored.calls = [{"tool": c.tool, "arguments": dict(c.arguments), "actor": c.actor} for c in calls]
        stored.differences = [{name: getattr(c, name) for name in Change.__slots__} for c in differences]
        record(tx, who, "solved blind", row, matches=None if row.blind else stored.matches)
        return solve_from(tx.added(stored))


def solve_from(row: SolveRow) -> Solve:
    changes = tuple(Change(**{**freeze(change), "path": tuple(change["path"])}) for change in row.differences)
    return Solve(row.who, tuple(Call(**freeze(call)) for call in row.calls), row.matches, changes)
