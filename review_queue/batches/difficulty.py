"""What trials say about which tasks to make more of, and which of a batch to keep."""

from collections import defaultdict
from dataclasses import dataclass

from sqlmodel import col, select

from authoring.generating.learning import pass_rates, within_band
from review_queue.batches.batches import is_unedited_draft, members, undecided_batch
from review_queue.errors import Refused
from review_queue.people.roles import require
from review_queue.review.machine import move
from review_queue.store.database import Tx
from review_queue.tables import BatchRow, TaskRow, TrialRow
from review_queue.tasks.revisions import content
from review_queue.tasks.summaries import ARCHIVED, REJECTED, RETURNED
from review_queue.trials.stored_trials import current_results
from review_queue.workspace import Workspace
from task_format import Task
from trials.results import TrialResult

Band = tuple[float, float]
"""A band is the lowest and the highest share of a task's trials that may pass."""


@dataclass(frozen=True)
class Played:
    """This is how one agent did on the composed tasks that it has played."""

    tasks: tuple[Task, ...]
    rates: dict[str, float]
    """The share of trials that passed, by task id."""

    def within(self, band: Band) -> list[Task]:
        """Return the tasks whose pass rate is in a band."""
        return list(within_band(self.tasks, self.rates, *band))


def played_in(workspace: Workspace, domain: str, batch_id: int | None = None) -> dict[str, Played]:
    """Return, by agent, the composed tasks of a domain that have scored trials, or only a batch's unedited drafts."""
    with workspace.read() as tx:
        if batch_id is not None:
            return _played(tx, _drafts_of(tx, tx.row(BatchRow, batch_id, "batch")))
        is_played = col(TaskRow.revision).in_(select(TrialRow.revision).where(TrialRow.domain == domain))
        is_in_use = col(TaskRow.stage).not_in((ARCHIVED, REJECTED, RETURNED))
        return _played(tx, list(tx.exec(select(TaskRow).where(is_played, is_in_use).order_by(col(TaskRow.id)))))


def keep_within(workspace: Workspace, who: str, batch_id: int, agent: str, band: Band) -> int:
    """Archive a batch's drafts whose pass rate is outside a band, and return how many. Unplayed drafts stay."""
    with workspace.write() as tx:
        batch = undecided_batch(tx, batch_id)
        require(tx, who, "author" if who == batch.who else "lead", batch.domain)
        rows = _drafts_of(tx, batch)
        played = _played(tx, rows).get(agent)
        if played is None:
            raise Refused(f"{agent} has no scored trials of this batch's drafts.")
        kept = {task.id for task in played.within(band)}
        outside = [row for row in rows if row.name in played.rates and row.name not in kept]
        for row in outside:
            comment = f"{agent} passed {played.rates[row.name]:.0%} of its trials, not {band[0]:.0%} to {band[1]:.0%}."
            move(tx, who, "archived", row, ARCHIVED, comment=comment)
        return len(outside)


def _drafts_of(tx: Tx, batch: BatchRow) -> list[TaskRow]:
    return [task for member, task in members(tx, batch) if is_unedited_draft(member, task)]


def _played(tx: Tx, rows: list[TaskRow]) -> dict[str, Played]:
    tasks = []
    results: dict[str, list[TrialResult]] = defaultdict(list)
    for row in rows:
        own_results = current_results(tx, row)
        if own_results and (task := content(tx, row.revision)).intent:
            tasks.append(task)
            for result in own_results:
                results[result.agent].append(result)
    played = {}
    for agent, its_results in sorted(results.items()):
        if rates := pass_rates(its_results):
            played[agent] = Played(tuple(task for task in tasks if task.id in rates), rates)
    return played
