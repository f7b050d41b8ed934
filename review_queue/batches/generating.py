"""Generating a batch of tasks, as a job. The tasks arrive together, as drafts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from sqlmodel import col, select

from authoring.generating import SIZES, Gap, Generated, Plan, generate, intent_key
from basics.english.plurals import counted
from basics.values import Json
from review_queue.background import jobs
from review_queue.batches.batches import add_batch
from review_queue.domains import catalog
from review_queue.errors import Refused
from review_queue.people.roles import require
from review_queue.store.database import Tx
from review_queue.tables import BatchRow, JobRow, RevisionRow, TaskRow
from review_queue.tasks import drafts
from review_queue.tasks.revisions import content, outcome_of
from review_queue.tasks.summaries import TaskRef, find_row
from review_queue.workspace import Workspace
from task_format import Task
from task_format.parts import Pressure

KIND = "generate"
MOST_TASKS = 2000
"""A batch is stored in one transaction, for which everyone else waits. The command has no such limit."""
_TASKS_FOR_A_CELL = 3
_CANDIDATES_FOR_A_CELL = 12
"""The generator aims at a clause and an outcome, and only some of what it makes has that clause under test."""
_OUTCOMES_OF_A_COLUMN = {"done": ("allowed",), "refused": ("refusal", "transfer"), "mixed": ("partial refusal",)}
_NARROWING = ("clauses", "tools", "outcomes", "sizes", "pressures")
_RECENT_JOBS = 20


@dataclass(frozen=True)
class CoverageReport:
    """A coverage report says what a run of the generator covered, and what it could not."""

    covered: dict[str, int]
    gaps: tuple[Gap, ...]
    shortfall: str


class _Stopped(Exception):
    """Someone stopped the job."""


def start(workspace: Workspace, who: str, domain: str, plan: Plan, title: str = "") -> jobs.Job:
    """Queue a run of the generator. The tasks in `plan.like` must be in the workspace."""
    return _queue(workspace, who, domain, plan, title or _title(plan), cell=None)


def fill_cell(workspace: Workspace, who: str, domain: str, clause: str, outcome: str, pressure: str) -> jobs.Job:
    """Queue a few tasks for one cell of the coverage table, unless they are on their way already."""
    if outcome not in _OUTCOMES_OF_A_COLUMN:
        raise Refused(f"The coverage of {domain} has no column {outcome}.")
    title = f"For the cell {clause}, {outcome}, {pressure}"
    for job in jobs_of(workspace, domain):
        if job.active and job.title == title:
            return job
    pressures = (cast(Pressure, pressure),)  # The plan's own check refuses any other text.
    plan = Plan(_TASKS_FOR_A_CELL, clauses=(clause,), outcomes=_OUTCOMES_OF_A_COLUMN[outcome], pressures=pressures)
    return _queue(workspace, who, domain, plan, title, cell=[clause, outcome, pressure])


def jobs_of(workspace: Workspace, domain: str) -> list[jobs.Job]:
    """Return a domain's runs of the generator that are under way, and its last, the newest first."""
    with workspace.read() as tx:
        query = select(JobRow).where(JobRow.kind == KIND).order_by(col(JobRow.id).desc()).limit(_RECENT_JOBS)
        ids = [row.id for row in tx.exec(query) if domain in row.domains]
    found = [jobs.job(workspace, id) for id in ids]
    return [job for job in found if job.active or job.id == ids[0]]


def report_of(job: jobs.Job) -> CoverageReport:
    """Return what a finished run covered."""
    gaps = tuple(Gap(target, reason) for target, reason in job.result.get("gaps", ()))
    return CoverageReport(dict(job.result.get("covered", {})), gaps, job.result.get("shortfall", ""))


def run_job(run: jobs.Run) -> None:
    """Generate the tasks that a job asks for, and store them as a batch. A job that is stopped stores nothing."""
    domain = catalog.domain(run.workspace, run.request["domain"])
    with run.workspace.read() as tx:
        if tx.count(select(BatchRow.id).where(BatchRow.job == run.id)):
            return  # Its worker died just after it had stored the batch.
        plan = _plan(tx, run.request)
    wanted, cell = plan.count, run.request["cell"]

    def note_progress(done: int, total: int) -> None:
        if run.stopped:
            raise _Stopped
        run.progress(done * wanted // max(total, 1), wanted)

    if cell:
        plan = replace(plan, count=_CANDIDATES_FOR_A_CELL)
    try:
        generated = generate(domain, plan, scheduler=run.scheduler, progress=note_progress)
    except _Stopped:
        return
    if cell:
        generated = _in_cell(generated, cell)
    _store(run, generated)


def _queue(workspace: Workspace, who: str, domain: str, plan: Plan, title: str, cell: Json) -> jobs.Job:
    if not 1 <= plan.count <= MOST_TASKS:
        raise Refused(f"A batch has from 1 to {MOST_TASKS:,} tasks.")
    plan.check(catalog.domain(workspace, domain))
    request: dict[str, Json] = {name: list(getattr(plan, name)) for name in _NARROWING}
    request.update(domain=domain, count=plan.count, seed=plan.seed, cell=cell)
    request["like"] = [task.revision for task in plan.like]
    with workspace.write() as tx:
        require(tx, who, "author", domain)
        return jobs.add(tx, who, KIND, title, [domain], request, plan.count)


def _title(plan: Plan) -> str:
    narrowing = [*plan.clauses, *(tool.replace("_", " ") for tool in plan.tools), *plan.outcomes, *plan.pressures]
    if plan.sizes != SIZES:
        narrowing.append(f"{min(plan.sizes)} to {counted(max(plan.sizes), 'request')}")
    return f"{', '.join(narrowing) or 'Across the domain'}; seed {plan.seed}"


def known_intents(tx: Tx, domain: str) -> frozenset[str]:
    """Return the keys of the intents that a domain's tasks have, archived ones too, so that none is made again."""
    query = select(RevisionRow.content).join(TaskRow).where(TaskRow.domain == domain)
    keys = [intent_key(Task.model_validate(stored)) for stored in tx.exec(query) if "intent" in stored]
    return frozenset(filter(None, keys))


def _plan(tx: Tx, request: dict[str, Json]) -> Plan:
    narrowing: dict[str, Json] = {name: tuple(request[name]) for name in _NARROWING}
    like = tuple(content(tx, revision) for revision in request["like"])
    return Plan(request["count"], request["seed"], like=like, known=known_intents(tx, request["domain"]), **narrowing)


def _in_cell(generated: Generated, cell: Sequence[str]) -> Generated:
    """Return a run with only a few of its tasks, which the coverage table counts in this cell."""
    different = generated.tasks[: len(generated.tasks) - generated.repeated]
    fitting = [task for task in different if [task.tests, outcome_of(task), task.pressure] == list(cell)]
    if fitting:
        return replace(
            generated, tasks=tuple(fitting[:_TASKS_FOR_A_CELL]), covered={}, gaps=(), shortfall="", repeated=0
        )
    shortfall = "No customer's records gave a task for this cell. Write one by hand, with a set-up that changes them."
    return replace(generated, tasks=(), covered={}, shortfall=shortfall, repeated=0)


def _store(run: jobs.Run, generated: Generated) -> None:
    domain = run.request["domain"]
    with run.workspace.write() as tx:
        job = tx.row(JobRow, run.id, "job")
        run.report()
        if run.stopped:
            return
        require(tx, run.who, "author", domain)
        rows = []
        for task in generated.tasks:
            # Its id is taken if it was made before, and has since lost its intent.
            if find_row(tx, TaskRef(domain, task.id)) is None:
                rows.append(drafts.write(tx, run.who, "generated", None, task))
        result: dict[str, Json] = {
            "covered": {str(target): count for target, count in generated.covered.items()},
            "gaps": [[gap.target, gap.reason] for gap in generated.gaps],
            "shortfall": generated.caveat,
        }
        if rows:
            result["batch"] = add_batch(tx, run.who, domain, job.title, rows, run.id).id
        message = f"Added {counted(len(rows), 'draft')}. {generated.caveat}".strip()
        run.report(done=len(rows), result=result, message=message)
