"""More tasks like one that is in the workspace."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from sqlmodel import col, select

from authoring.templates.finding import Found, find_more
from authoring.templates.making import Made, make_template
from review_queue.domains import catalog
from review_queue.errors import Conflict, Refused
from review_queue.people.roles import require
from review_queue.review.review_screen import solution_is_hidden
from review_queue.tables import TaskRow
from review_queue.tasks import drafts
from review_queue.tasks.revisions import content
from review_queue.tasks.summaries import TaskRef, find_row
from review_queue.workspace import Workspace
from task_format import Task


@dataclass(frozen=True)
class Family:
    original: Task
    made: Made
    relatives: list[Task]
    """Those made from it before, archived ones too."""


def family_of(workspace: Workspace, who: str, ref: TaskRef) -> Family:
    """Raises `GoldsmithError` unless the task is valid."""
    stored = drafts.load(workspace, ref)
    with workspace.read() as tx:
        require(tx, who, "author", ref.domain)
        like = col(TaskRow.name).startswith(f"{ref.id[:190]}-", autoescape=True)
        rows = tx.exec(select(TaskRow).where(TaskRow.domain == ref.domain, like)).all()
        relatives = [content(tx, row.revision) for row in rows if row.name[len(ref.id[:190]) + 1 :].isdecimal()]
    if solution_is_hidden(workspace, who, ref):
        raise Refused("This task awaits a blind solve that you could do, and tasks like it would give the answer away.")
    made = make_template(stored.task, catalog.domain(workspace, ref.domain), stored.siblings)
    return Family(stored.task, made, relatives)


def propose(workspace: Workspace, family: Family, count: int, progress: Callable[[int], object] | None = None) -> Found:
    """Valid tasks for customers whom the family does not have yet. Stores nothing."""
    domain = catalog.domain(workspace, family.original.domain)
    return find_more(family.made.template, domain, count, progress=progress, relatives=family.relatives)


def add(workspace: Workspace, who: str, tasks: Iterable[Task]) -> None:
    """As new drafts: all of them, or none."""
    with workspace.write() as tx:
        for task in tasks:
            require(tx, who, "author", task.domain)
            if find_row(tx, TaskRef(task.domain, task.id)):
                raise Conflict(f"Someone has just added a task {task.id}, so nothing was added. Find cases again.")
            drafts.write(tx, who, "created", None, task)
