"""The policy balance report of a domain, with the tasks that a workspace has in it."""

from collections import Counter
from functools import lru_cache

from sqlmodel import col, select

from authoring.balance import Balance, balance
from domains.kit import Domain
from review_queue.figures.coverage import counts_as_coverage
from review_queue.tables import TaskRow
from review_queue.tasks.revisions import content
from review_queue.workspace import Workspace

MOST_REPLAYED = 300
"""Of the oldest tasks, which seldom change, so that a report can be kept."""


def balance_of(workspace: Workspace, domain: Domain) -> Balance:
    """Return the report. The tasks that count are those that count as coverage."""
    with workspace.read() as tx:
        query = select(TaskRow.revision, TaskRow.tests).where(TaskRow.domain == domain.name, counts_as_coverage())
        rows = tx.exec(query.order_by(col(TaskRow.id))).all()
    tested = Counter(clause for _, clause in rows)
    report = _measured(workspace, domain, tuple(revision for revision, _ in rows[:MOST_REPLAYED]))
    return Balance(report.rules, report.actions, {clause: tested[clause] for clause in domain.policy.clauses})


@lru_cache(maxsize=16)
def _measured(workspace: Workspace, domain: Domain, revisions: tuple[str, ...]) -> Balance:
    with workspace.read() as tx:
        tasks = [content(tx, revision) for revision in revisions]
    return balance(domain, tasks)
