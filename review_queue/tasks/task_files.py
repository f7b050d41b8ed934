"""Between a workspace and the files of tasks that a browser sends or takes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

from sqlmodel import col, select

from authoring.templates import expand_template
from basics.errors import InputError
from domains.kit import Domain
from review_queue.domains import catalog
from review_queue.errors import Missing
from review_queue.people.roles import require
from review_queue.readings.stored_readings import readings_of
from review_queue.review.blindness import SEEN_BY, hidden_from, seen_by
from review_queue.tables import TaskRow, TermRow
from review_queue.tasks.revisions import content
from review_queue.tasks.search import Filter, conditions_for
from review_queue.workspace import Workspace
from task_format import Loaded, Task, parse_tasks
from task_format.detection import syntax_of
from task_format.reading import is_template
from task_format.sheets import Preview, preview_sheet
from validation.readings import Reading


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


@dataclass(frozen=True)
class Export:
    """An export holds the latest revisions of some tasks, and the readings of them that still hold."""

    tasks: list[Task]
    readings: list[Reading]
    hidden: int
    """This many more were held back, because the person may yet have to judge them blind."""


def tasks_to_export(workspace: Workspace, who: str, wanted: Filter) -> Export:
    """Return the tasks that match, in the domains that `who` writes in. They count as having seen them."""
    with workspace.write() as tx:
        person = require(tx, who, "author")
        matching = select(TaskRow).where(*conditions_for(tx, replace(wanted, blind_to=who))).order_by(col(TaskRow.id))
        rows = [row for row in tx.exec(matching) if person.can("author", row.domain)]
        hidden = set(tx.exec(select(TaskRow.id).where(hidden_from(tx, who))))
        shown = [row for row in rows if row.id not in hidden]
        unseen = set(tx.exec(select(TaskRow.id).where(~seen_by(who))))
        tx.add_all(TermRow(task=row.id, kind=SEEN_BY, value=who) for row in shown if row.id in unseen)
    with workspace.read() as tx:
        tasks = [content(tx, row.revision) for row in shown]
        readings = [reading for row in shown for reading in readings_of(tx, row)]
    return Export(tasks, readings, len(rows) - len(shown))
