"""Tags, and doing one thing to many tasks."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from sqlmodel import delete

from basics.errors import GoldsmithError
from review_queue.errors import Refused, needed
from review_queue.people.roles import require_member
from review_queue.store.events import record
from review_queue.tables import TermRow
from review_queue.tasks.revisions import add_term, has_term
from review_queue.tasks.summaries import TaskRef, task_row
from review_queue.workspace import Workspace


@dataclass(frozen=True)
class Tally:
    done: tuple[TaskRef, ...]
    refused: tuple[tuple[TaskRef, str], ...]
    """Each with the reason."""


def each(refs: Iterable[TaskRef], action: Callable[[TaskRef], object]) -> Tally:
    """Runs a service on every task; one that is refused does not stop the rest.

    As in `each(refs, lambda ref: drafts.submit(workspace, who, ref, wait=False))`. Also for `tag`, `untag`,
    `claims.assign`, `claims.release`, `drafts.withdraw`, `drafts.archive`, `drafts.revive` and `reviews.reopen`.
    """
    done, refused = [], []
    for ref in refs:
        try:
            action(ref)
            done.append(ref)
        except GoldsmithError as error:
            refused.append((ref, str(error)))
    return Tally(tuple(done), tuple(refused))


def tag(workspace: Workspace, who: str, ref: TaskRef, name: str) -> None:
    """A tag is no edit: it changes no revision and costs no approval."""
    if len(name := needed(name, "a tag")) > 60:
        raise Refused("A tag has 60 characters at most.")
    with workspace.write() as tx:
        row = task_row(tx, ref)
        require_member(tx, who, row.domain)
        if has_term(tx, row, "tag", name):
            raise Refused(f"It already has the tag {name}.")
        add_term(tx, row, "tag", name)
        record(tx, who, "tagged", row, tag=name)


def untag(workspace: Workspace, who: str, ref: TaskRef, name: str) -> None:
    """Take a tag off a task. It is refused unless the task then no longer has it."""
    with workspace.write() as tx:
        row = task_row(tx, ref)
        require_member(tx, who, row.domain)
        if has_term(tx, row, "written tag", name):
            raise Refused(f"The tag {name} is written in the task itself. Edit the task to remove it.")
        if not has_term(tx, row, "tag", name):
            raise Refused(f"It does not have the tag {name}.")
        tx.exec(delete(TermRow).filter_by(task=row.id, kind="tag", value=name))
        record(tx, who, "untagged", row, tag=name)
