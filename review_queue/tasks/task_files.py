"""Between a workspace and the files of tasks that a browser sends or takes."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from sqlmodel import col, select

from authoring.templates import expand_template
from basics.errors import InputError
from domains.kit import Domain
from review_queue.domains import catalog
from review_queue.errors import Missing
from review_queue.people.roles import require
from review_queue.review.blindness import hides_solution
from review_queue.tables import TaskRow
from review_queue.tasks.revisions import content
from review_queue.tasks.search import Filter, conditions
from review_queue.workspace import Workspace
from task_format import Loaded, Task, parse_tasks
from task_format.detection import syntax_of
from task_format.reading import is_template
from task_format.sheets import Preview, preview_sheet


@dataclass(frozen=True)
class Upload:
    loaded: Loaded
    sheet: Preview | None = None
    """For a spreadsheet, how its columns were read."""


def read_upload(
    workspace: Workspace,
    file: bytes,
    name: str,
    domain: str | None = None,
    mapping: Mapping[str, str] | None = None,
    sheet: str | None = None,
) -> Upload:
    """Stores nothing, and never raises for what is in the file."""

    def find(wanted: str) -> Domain:
        try:
            return catalog.domain(workspace, wanted)
        except Missing as error:
            raise InputError(str(error)) from None

    if is_template(name):
        return Upload(Loaded.of(expand_template(file, name, cache(find))))
    if syntax_of(name) != "sheet":
        return Upload(parse_tasks(file, name, domain, cache(find)))
    try:
        preview = preview_sheet(file, name, domain, mapping, sheet, cache(find))
    except InputError as error:
        return Upload(Loaded(errors=[error]))
    return Upload(preview.loaded, preview)


def tasks_to_export(workspace: Workspace, who: str, wanted: Filter) -> tuple[list[Task], int]:
    """The latest revisions in the domains that `who` writes in, and how many are held back for a blind solve."""
    with workspace.read() as tx:
        person = require(tx, who, "author")
        found = tx.exec(select(TaskRow).where(*conditions(wanted)).order_by(col(TaskRow.id))).all()
        rows = [row for row in found if person.can("author", row.domain)]
        tasks = [content(tx, row.revision) for row in rows if not hides_solution(tx, row, who)]
    return tasks, len(rows) - len(tasks)
