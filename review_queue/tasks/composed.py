"""Storing a task from the composer."""

from sqlmodel import col, select

from review_queue.errors import Conflict
from review_queue.people.roles import require
from review_queue.tables import TaskRow
from review_queue.tasks import drafts
from review_queue.tasks.revisions import content
from review_queue.tasks.summaries import ARCHIVED, TaskSummary
from review_queue.workspace import Workspace
from task_format import Task


def add_composed(workspace: Workspace, who: str, task: Task) -> TaskSummary:
    """Store a newly composed task as a draft, under a free id.

    Raise `Conflict` if it is stored already, as it is when someone goes back a page and submits it again.
    """
    with workspace.write() as tx:
        require(tx, who, "author", task.domain)
        same_prompt = col(TaskRow.words).contains(task.prompt.text.casefold(), autoescape=True)
        for row in tx.exec(
            select(TaskRow).where(TaskRow.domain == task.domain, TaskRow.stage != ARCHIVED, same_prompt)
        ):
            stored = content(tx, row.revision)
            if (stored.intent, stored.tests) == (task.intent, task.tests):
                raise Conflict(f"This very task is stored already, as {row.name}. Change something to make another.")
        return drafts.save(workspace, who, task.model_copy(update={"id": drafts.free_id(workspace, task.domain)}))
