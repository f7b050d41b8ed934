"""The job in which models read tasks. What a model has read already it does not read again, so a job can resume."""

from collections.abc import Sequence
from contextlib import closing

from sqlmodel import col, select

from basics.english.plurals import counted
from domains.kit import Domain
from review_queue.background import jobs
from review_queue.domains import catalog
from review_queue.errors import Refused
from review_queue.readings import stored_readings
from review_queue.readings.settings import models_of, settings_of
from review_queue.review import checks
from review_queue.review.standing import report_of
from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import CheckRow, TaskRow
from review_queue.tasks.revisions import content, siblings_of
from review_queue.tasks.summaries import TaskRef
from review_queue.trials import models
from trials.budget import Budget
from trials.models import check_model
from trials.reading import ReadResult, read_tasks_with, reader_name
from validation.batch import Member

_IDS_IN_A_QUERY = 1000


def run_job(run: jobs.Run) -> None:
    """Have each of the domain's reading models read the job's tasks. It fails if any is left unread."""
    workspace = run.workspace
    with workspace.read() as tx:
        rows = _rows(tx, run.request["tasks"])
        name = rows[0].domain
        names, dollars = models_of(tx, name), settings_of(tx, name).dollars
    readers = [model for model in models.available(workspace) if model.name in names]
    if not readers:
        raise Refused(f"No model reads {name}. An admin can add one under Models.")
    for model in readers:
        check_model(model, capped=dollars is not None)
    domain = catalog.domain(workspace, name)
    # Its check says whether a task can be read at all, and which of its readings have lapsed.
    checks.check_each(workspace, domain, [row.id for row in rows])
    with workspace.read() as tx:
        rows = _rows(tx, run.request["tasks"])
        readable = [row for row in rows if _can_be_read(tx, row)]
        to_read = [(model, _unread_by(tx, domain, readable, reader_name(model.name))) for model in readers]
    budget = Budget(dollars, run.spent)
    run.on_stop = lambda: budget.stop("The job was cancelled.")
    total = sum(len(members) for _, members in to_read)
    done, problems = 0, []
    run.report(done=0, total=total)
    ids = {row.name: row.id for row in rows}
    for model, members in to_read:
        with closing(read_tasks_with(model, members, budget=budget)) as results:
            for member, result in results:
                if result.reading is None:
                    problems.append(result.problem)
                else:
                    done += 1
                    _keep(run, ids[member.task.id], member, result)
                run.report(done=done, spent=budget.spent)
    if problems and not run.stopped:
        raise Refused(f"{len(problems):,} of {counted(total, 'reading')} could not be made. {problems[0]}")
    run.report(message=_summary(done, total, len(rows) - len(readable)))


def _rows(tx: Tx, ids: Sequence[int]) -> list[TaskRow]:
    rows: list[TaskRow] = []
    for start in range(0, len(ids), _IDS_IN_A_QUERY):
        rows += tx.exec(select(TaskRow).where(col(TaskRow.id).in_(ids[start : start + _IDS_IN_A_QUERY])))
    return rows


def _can_be_read(tx: Tx, row: TaskRow) -> bool:
    if not content(tx, row.revision).prompt.text:
        return False
    return row.check is None or report_of(tx.row(CheckRow, row.check, "check")).replays


def _unread_by(tx: Tx, domain: Domain, rows: Sequence[TaskRow], reader: str) -> list[Member]:
    members = []
    for row in rows:
        if not any(stored.reader == reader and not stored.lapsed for stored in stored_readings.rows_of(tx, row)):
            members.append(Member(content(tx, row.revision), domain, siblings_of(tx, row.domain, row.after), "", ""))
    return members


def _keep(run: jobs.Run, id: int, member: Member, result: ReadResult) -> None:
    assert result.reading
    with run.workspace.write() as tx:
        row = tx.row(TaskRow, id, "task")
        stored_readings.keep(tx, row, result.reading, member.task.revision)
        record(tx, run.who, "read by a model", row, reader=result.reading.reader)
    checks.check_now(run.workspace, TaskRef(row.domain, row.name))


def _summary(done: int, total: int, unreadable: int) -> str:
    said = [f"{counted(done, 'reading')} made." if total else "There was nothing new to read."]
    if unreadable:
        said.append(f"Left out, for an empty prompt or a golden path that fails: {counted(unreadable, 'task')}.")
    return " ".join(said)
