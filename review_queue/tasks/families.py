"""More tasks like one that is in the workspace."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from sqlmodel import col, select

from authoring.edits import edited
from authoring.generating import Plan, generate
from authoring.templates.finding import Found, find_more
from authoring.templates.making import Made, make_template, require_passing
from authoring.templates.model import MAX_ID
from domains.kit import Domain
from review_queue.batches.generating import known_intents
from review_queue.domains import catalog
from review_queue.errors import Conflict, Refused
from review_queue.people.roles import require
from review_queue.review.review_screen import note_shown, solution_is_hidden
from review_queue.tables import TaskRow
from review_queue.tasks import drafts
from review_queue.tasks.revisions import content
from review_queue.tasks.summaries import TaskRef, find_row
from review_queue.workspace import Workspace
from task_format import Task
from validation.crashes import check_safely

_CANDIDATES_FOR_A_COPY = 3
"""The generator may come back to a customer, so it is asked for more tasks than are wanted."""


@dataclass(frozen=True)
class Family:
    original: Task
    made: Made | None
    """The template, unless the task has an intent to go by."""
    relatives: list[Task]
    """Those made from it before, archived ones too."""


def family_of(workspace: Workspace, who: str, ref: TaskRef) -> Family:
    """Return what is needed to make more tasks like one. Raise `GoldsmithError` unless it passes the checks."""
    stored = drafts.load(workspace, ref)
    with workspace.read() as tx:
        require(tx, who, "author", ref.domain)
        like = col(TaskRow.name).startswith(f"{ref.id[:MAX_ID]}-", autoescape=True)
        rows = tx.exec(select(TaskRow).where(TaskRow.domain == ref.domain, like)).all()
        relatives = [content(tx, row.revision) for row in rows if row.name[len(ref.id[:MAX_ID]) + 1 :].isdecimal()]
    if solution_is_hidden(workspace, who, ref):
        raise Refused("You may yet have to judge this task blind, and tasks like it would give the answer away.")
    note_shown(workspace, who, ref)
    domain = catalog.domain(workspace, ref.domain)
    if stored.task.intent is None:
        return Family(stored.task, make_template(stored.task, domain, stored.siblings), relatives)
    require_passing(check_safely(stored.task, domain, stored.siblings))
    return Family(stored.task, None, relatives)


def propose(workspace: Workspace, family: Family, count: int, progress: Callable[[int], object] | None = None) -> Found:
    """Return new tasks like the original, and store nothing. A composed task's are composed from its intent."""
    domain = catalog.domain(workspace, family.original.domain)
    if family.made:
        found = find_more(family.made.template, domain, count, progress=progress, relatives=family.relatives)
        for number, task in found.tasks.items():
            found.tasks[number] = _with_own_title(domain, task)
        return found
    with workspace.read() as tx:
        known = known_intents(tx, domain.name)

    def note_progress(done: int, total: int) -> None:
        if progress:
            progress(done * count // total)

    plan = Plan(count * _CANDIDATES_FOR_A_COPY, like=(family.original,), known=known)
    tasks = generate(domain, plan, progress=note_progress).tasks
    return _as_relatives(family, _new_customers_first(family, tasks)[:count])


def _with_own_title(domain: Domain, task: Task) -> Task:
    """Return a copy with its customer in its title, or a list would show the same title for every copy."""
    if not task.metadata.title or not task.customer:
        return task
    name = domain.label(domain.start, domain.settings.customers, task.customer)
    return edited(task, metadata=edited(task.metadata, title=f"{task.metadata.title}, for {name}"))


def _new_customers_first(family: Family, tasks: Iterable[Task]) -> list[Task]:
    used = {task.customer for task in (family.original, *family.relatives)}
    new: list[Task] = []
    repeated: list[Task] = []
    for task in tasks:
        if task.customer in used:
            repeated.append(task)
        else:
            new.append(task)
        used.add(task.customer)
    return new + repeated


def _as_relatives(family: Family, tasks: list[Task]) -> Found:
    """Give composed tasks the ids and the family that a template's tasks would have."""
    original, found = family.original, Found()
    taken = {task.id for task in family.relatives}
    number = 0
    for task in tasks:
        number += 1
        while (id := f"{original.id[:MAX_ID]}-{number:02}") in taken:
            number += 1
        metadata = edited(task.metadata, family=original.metadata.family or original.id)
        found.tasks[number] = edited(task, id=id, metadata=metadata)
    return found


def add(workspace: Workspace, who: str, tasks: Iterable[Task]) -> None:
    """As new drafts: all of them, or none."""
    with workspace.write() as tx:
        for task in tasks:
            require(tx, who, "author", task.domain)
            if find_row(tx, TaskRef(task.domain, task.id)):
                raise Conflict(f"Someone has just added a task {task.id}, so nothing was added. Find cases again.")
            drafts.write(tx, who, "created", None, task)
