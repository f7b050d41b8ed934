"""Running trials of the workspace's tasks, as jobs."""

from collections import ChainMap
from collections.abc import Sequence
from contextlib import closing
from math import inf

from sqlmodel import col, select

from basics.english.plurals import counted
from review_queue.background import jobs
from review_queue.domains import catalog
from review_queue.errors import Refused
from review_queue.people.roles import require_member
from review_queue.review.stages import stage_of
from review_queue.tables import JobRow, TaskRow, TrialRow
from review_queue.tasks.revisions import content, siblings_of
from review_queue.tasks.summaries import FIXED_STAGES, TaskRef, task_row
from review_queue.trials.stored_trials import current_results
from review_queue.trials.trial_results import follow, keep
from review_queue.workspace import Workspace
from task_format import Task
from trials.budget import Budget
from trials.jobs import DEFAULT_TRIALS, MOST_TRIALS, TrialJob, plan_trials
from trials.models import check_model
from trials.results import ENDINGS
from trials.running import run_trials
from trials.settings import TrialSettings

KIND = "trials"
_RECENT = 50
Revisions = dict[TaskRef, str]
"""The tasks to play, each with its revision."""


def latest(workspace: Workspace, refs: Sequence[TaskRef]) -> Revisions:
    with workspace.read() as tx:
        return {TaskRef(*ref): task_row(tx, ref).revision for ref in refs}


def waiting(workspace: Workspace) -> tuple[Revisions, int]:
    """The tasks at a trials stage, and the trials of each that would let every stage decide, if no more are spoiled."""
    found, k = {}, 0
    with workspace.read() as tx:
        in_review = col(TaskRow.stage).not_in(FIXED_STAGES)
        for domain, name in tx.exec(select(TaskRow.domain, TaskRow.stage).where(in_review).distinct()).all():
            rows = select(TaskRow).where(TaskRow.domain == domain, TaskRow.stage == name)
            if (stage := stage_of(tx, tx.exec(rows.limit(1)).one())) and stage.kind == "trials":
                for row in tx.exec(rows).all():
                    found[TaskRef(domain, row.name)] = row.revision
                    k = max(k, stage.trials + sum(result.spoiled for result in current_results(tx, row)))
    return found, k


def start(
    workspace: Workspace,
    who: str,
    tasks: Revisions,
    settings: Sequence[TrialSettings],
    k: int = DEFAULT_TRIALS,
    dollars: float | None = None,
    workers: int = 4,
) -> jobs.Job:
    """Queues k trials of each task under each of `settings`, with one cap. What is already scored is not run again."""
    if not tasks or not settings or not 1 <= k <= MOST_TRIALS:
        raise Refused(f"Choose at least one task and one agent, and 1 to {MOST_TRIALS:,} trials of each.")
    _check_models(settings, dollars)
    with workspace.write() as tx:
        for domain in (domains := {ref.domain for ref in tasks}):
            require_member(tx, who, domain)
        agents = ", ".join(one.agent for one in settings)
        # It names no task, since an id can give a blind reader the answer.
        title = f"Trials of {counted(len(tasks), 'task')}: {agents} · {settings[0].agent_model.name}"
        request = {
            "revisions": list(tasks.values()),
            "settings": [one.model_dump(mode="json") for one in settings],
            "k": k,
            "dollars": dollars,
            "workers": workers,
        }
        return jobs.add(tx, who, KIND, title, domains, request, k * len(tasks) * len(settings))


def resume(workspace: Workspace, who: str, id: int) -> None:
    with workspace.write() as tx:
        row = tx.row(JobRow, id, "job")
        if row.spent >= (row.request["dollars"] or inf):
            raise Refused("This run has spent its cap. Run the trials again with a new cap: what is scored is kept.")
        jobs.resume(workspace, who, id)


def jobs_on(workspace: Workspace, tasks: Revisions | None = None) -> list[jobs.Job]:
    """Return the recent runs that play any of these tasks, if they are under way or the last of them."""
    wanted = set(tasks.values()) if tasks else None
    with workspace.read() as tx:
        rows = tx.exec(select(JobRow).where(JobRow.kind == KIND).order_by(col(JobRow.id).desc()).limit(_RECENT))
        ids = {row.id for row in rows if wanted is None or not wanted.isdisjoint(row.request["revisions"])}
    playing = [job for job in jobs.recent(workspace, KIND, _RECENT) if job.id in ids]
    return [job for job in playing if job.active or job.id == max(ids)]


def run_job(run: jobs.Run) -> None:
    planned = _planned(run)
    with run.workspace.read() as tx:
        scored = set(tx.exec(select(TrialRow.key).where(~col(TrialRow.lost))))
    left = [trial for trial in planned if trial.id not in scored]
    budget = Budget(run.request["dollars"], run.spent)
    run.on_stop = lambda: budget.stop("The job was cancelled.")
    done, lost = len(planned) - len(left), []
    run.report(done=done)
    with closing(run_trials(left, run.request["workers"], budget, scheduler=run.scheduler)) as running:
        for result in running:
            done += not result.lost
            lost += [f"{ENDINGS[result.ended]}. {result.detail}"] if result.lost else []
            if result.turns or result.ended not in ("stopped", "spending_cap"):
                with run.workspace.write() as tx:
                    keep(tx, result)
                    run.report(done=done, spent=budget.spent)
    # Only now, so that a stage decides on the whole run, and not on the trials that happened to end first.
    with run.workspace.write() as tx:
        follow(tx, {TaskRef(trial.task.domain, trial.task.id) for trial in planned})
    if lost:
        run.report(message=f"{len(lost):,} of {len(planned):,} trials were lost, the first because {lost[0]}")
    elif not left:
        run.report(message="All of these had been played already. For new ones, ask for more trials of each task.")


def _check_models(settings: Sequence[TrialSettings], dollars: float | None) -> None:
    for one in settings:
        for model in (one.agent_model, one.customer_model):
            check_model(model, capped=dollars is not None)


def _planned(run: jobs.Run) -> list[TrialJob]:
    settings = [TrialSettings.model_validate(one) for one in run.request["settings"]]
    _check_models(settings, run.request["dollars"])
    with run.workspace.read() as tx:
        tasks = [content(tx, revision) for revision in run.request["revisions"]]
        stored = [siblings_of(tx, task.domain, task.after) for task in tasks]
    domains = {name: catalog.domain(run.workspace, name) for name in {task.domain for task in tasks}}
    # A pack's task starts after the pack's revision of another, which need not be the latest.
    chosen: dict[str, dict[str, Task]] = {name: {} for name in domains}
    for task in tasks:
        chosen[task.domain][task.id] = task
    planned = []
    for task, earlier in zip(tasks, stored, strict=True):
        siblings = ChainMap(chosen[task.domain], earlier)
        for one in settings:
            planned += plan_trials(task, domains[task.domain], one, run.request["k"], siblings)
    return planned
