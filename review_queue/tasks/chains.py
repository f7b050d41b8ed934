"""Finding what each of many tasks starts after, with one query for them all."""

from sqlmodel import col, select

from review_queue.store.database import Tx
from review_queue.tables import TaskRow
from review_queue.tasks.revisions import content
from task_format import Task
from validation.links import LINKS_KEPT

_links_by_revision: dict[str, Task] = {}
"""A revision never changes, so each earlier task is read only once."""


class Chains:
    """These are the chains of tasks as one transaction sees them. It must edit no task while it uses them."""

    def __init__(self, tx: Tx) -> None:
        self._tx = tx
        self._followed: dict[str, dict[str, tuple[str, str]]] = {}

    def revisions_before(self, row: TaskRow) -> dict[str, str]:
        """Return the revisions of the tasks that this one starts after, by id and nearest first."""
        if not row.after:
            return {}
        followed = self._followed_in(row.domain)
        revisions: dict[str, str] = {}
        name = row.after
        while name in followed and name not in revisions:
            revision, next_name = followed[name]
            revisions[name] = revision
            name = next_name
        return revisions

    def tasks_before(self, row: TaskRow) -> dict[str, Task]:
        """Return the tasks that this one starts after, by id."""
        tasks = {}
        for name, revision in self.revisions_before(row).items():
            task = _links_by_revision.get(revision)
            if task is None:
                if len(_links_by_revision) >= LINKS_KEPT:
                    _links_by_revision.clear()
                task = _links_by_revision[revision] = content(self._tx, revision)
            tasks[name] = task
        return tasks

    def _followed_in(self, domain: str) -> dict[str, tuple[str, str]]:
        """Return each task that another starts after, with its revision and the task that it starts after itself."""
        if domain not in self._followed:
            names = select(TaskRow.after).where(TaskRow.domain == domain).correlate(None)
            query = select(TaskRow.name, TaskRow.revision, TaskRow.after)
            found = self._tx.exec(query.where(TaskRow.domain == domain, col(TaskRow.name).in_(names)))
            self._followed[domain] = {name: (revision, after) for name, revision, after in found}
        return self._followed[domain]
