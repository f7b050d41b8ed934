"""The draft that an author starts for an assignment."""

from sqlmodel import col, select

from review_queue.errors import Refused
from review_queue.figures.coverage import STARTED_FOR, assignment_key
from review_queue.store.database import Tx
from review_queue.tables import AssignmentRow, TaskRow, TermRow
from review_queue.tasks import drafts
from review_queue.tasks.revisions import add_term
from review_queue.tasks.summaries import DRAFT, TaskRef, task_row
from review_queue.workspace import Workspace
from task_format import Task


def draft_for(workspace: Workspace, assignment: int) -> TaskRef | None:
    """Return the draft that was started for an assignment, unless it has since been submitted or archived."""
    with workspace.read() as tx:
        return _draft_for(tx, tx.row(AssignmentRow, assignment, "assignment"))


def start(workspace: Workspace, who: str, assignment: int) -> TaskRef:
    """Return the assignment's draft, which is made the first time."""
    with workspace.write() as tx:
        row = tx.row(AssignmentRow, assignment, "assignment")
        if row.author != who:
            raise Refused(f"That assignment is for {row.author}.")
        if started := _draft_for(tx, row):
            return started
        blank = {"id": drafts.free_id(workspace, row.domain), "domain": row.domain}
        task = Task.model_validate({**blank, "tests": row.clause, "pressure": row.pressure})
        ref = drafts.save(workspace, who, task).ref
        add_term(tx, task_row(tx, ref), STARTED_FOR, assignment_key(row))
        return ref


def _draft_for(tx: Tx, row: AssignmentRow) -> TaskRef | None:
    started = select(TermRow.task).filter_by(kind=STARTED_FOR, value=assignment_key(row))
    query = select(TaskRow.name).filter_by(domain=row.domain, author=row.author, stage=DRAFT)
    name = tx.exec(query.where(col(TaskRow.id).in_(started))).first()
    return TaskRef(row.domain, name) if name else None
