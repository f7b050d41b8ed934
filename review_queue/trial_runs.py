"""Trials of the workspace's tasks: running them as jobs, keeping their results, and reviewing their labels."""

from collections.abc import Iterable, Sequence
from typing import Literal

from sqlmodel import col, select

from review_queue import catalog, jobs
from review_queue.errors import Missing, Refused, needed
from review_queue.events import record
from review_queue.machine import confirm_fault, follow_trials
from review_queue.revisions import content, has_term, siblings_of
from review_queue.roles import SOLO, require, require_member
from review_queue.store import Tx
from review_queue.stored_trials import results_where
from review_queue.summaries import TaskRef, find_row, task_row
from review_queue.tables import LabelRow, TrialRow
from review_queue.threads import open_thread
from review_queue.workspace import Workspace
from trials.budget import Budget
from trials.jobs import DEFAULT_TRIALS, TrialJob, plan_trials
from trials.results import TrialResult
from trials.settings import TrialSettings


def start(
    workspace: Workspace,
    who: str,
    refs: Sequence[TaskRef],
    settings: TrialSettings,
    k: int = DEFAULT_TRIALS,
    dollars: float | None = None,
    workers: int = 4,
) -> jobs.Job:
    """Queues k trials of each task as it is now. Those that already have a scored result are not run again."""
    if not refs or not 1 <= k <= 1000:
        raise Refused("Choose at least one task, and 1 to 1,000 trials of each.")
    with workspace.write() as tx:
        for domain in (domains := {ref[0] for ref in refs}):
            require_member(tx, who, domain)
        revisions = [task_row(tx, ref).revision for ref in dict.fromkeys(refs)]
        request = {"revisions": revisions, "settings": settings.model_dump(mode="json"), "k": k}
        what = refs[0][1] if len(revisions) == 1 else f"{len(revisions)} tasks"
        title = f"{k} trials of {what} with {settings.agent_model.name}"
        request |= {"dollars": dollars, "workers": workers}
        return jobs.add(tx, who, "trials", title, domains, request, k * len(revisions))


def run_job(run: jobs.Run) -> None:
    from trials.running import run_trials

    planned = _planned(run)
    with run.workspace.read() as tx:
        scored = set(tx.exec(select(TrialRow.key).where(~col(TrialRow.lost))))
    waiting = [trial for trial in planned if trial.id not in scored]
    budget = Budget(run.request["dollars"], run.spent)
    run.on_stop = lambda: budget.stop("The job was cancelled.")
    done, lost = len(planned) - len(waiting), []
    run.report(done=done)
    for result in run_trials(waiting, workers=run.request["workers"], budget=budget):
        done += 1
        lost += [result] if result.lost else []
        with run.workspace.write() as tx:
            if result.ended not in ("stopped", "spending_cap") or result.turns:
                _keep(tx, result)
            run.report(done=done - len(lost), spent=budget.spent)
    with run.workspace.write() as tx:
        _follow(tx, {TaskRef(trial.task.domain, trial.task.id) for trial in planned})
    run.report(message=f"{len(lost)} of {len(planned)} trials were lost. {lost[0].detail}" if lost else "")


def store(workspace: Workspace, who: str, results: Iterable[TrialResult], source: str = "") -> int:
    """Keeps results from elsewhere, whether or not their tasks are here. Returns how many were new."""
    results = list(results)
    with workspace.write() as tx:
        for domain in {result.domain for result in results}:
            require_member(tx, who, domain)
        new = sum(_keep(tx, result) for result in results)
        _follow(tx, {TaskRef(result.domain, result.task) for result in results})
        record(tx, who, "trials stored", trials=new, source=source)
        return new


def results(
    workspace: Workspace, domain: str | None = None, task: str | None = None, revision: str | None = None
) -> list[TrialResult]:
    """Oldest first, with the labels that come from comparing trials, and with reviewers' words on every label."""
    wanted = {"domain": domain, "task": task, "revision": revision}
    with workspace.read() as tx:
        return results_where(tx, *(getattr(TrialRow, name) == value for name, value in wanted.items() if value))


def judge_label(
    workspace: Workspace, who: str, result: str, label: str, status: Literal["confirmed", "overruled"], reason: str = ""
) -> bool:
    """A reviewer's word on a label, by `TrialResult.id` and `Label.key`. Overruling needs a reason.

    A confirmed fault of the task's latest revision returns the task, with the transcript: the answer is then True.
    """
    from trials.transcripts import transcript

    with workspace.write() as tx:
        if (trial := tx.exec(select(TrialRow).where(TrialRow.key == result)).first()) is None:
            raise Missing("There is no such trial.")
        require(tx, who, "reviewer", trial.domain)
        row = find_row(tx, TaskRef(trial.domain, trial.task))
        if row and who != SOLO and status == "overruled" and (row.author == who or has_term(tx, row, "editor", who)):
            raise Refused("You wrote or edited this task, so someone else must overrule its labels.")
        played = next(found for found in results(workspace, trial.domain, trial.task) if found.id == result)
        if (found := next((each for each in played.labels if each.key == label), None)) is None:
            raise Missing("That trial has no such label.")
        if found.status == status:
            return False
        reason = needed(reason, "your reason") if status == "overruled" else reason.strip()
        tx.merge(LabelRow(trial=trial.id, key=label, status=status, who=who, reason=reason))
        record(tx, who, f"label {status}", row or trial.domain, trial=result, code=found.code, comment=reason)
        if row is None or row.revision != trial.revision:
            return False
        if (found.fault, status) != ("task", "confirmed"):
            follow_trials(tx, row)
            return False
        comment = f"{found.message} {reason}".strip()
        open_thread(tx, who, row, f"{comment}\n\n{transcript(played)}", "found in trials").trial = trial.id
        confirm_fault(tx, who, row, comment=comment, category="found in trials")
        return True


def _planned(run: jobs.Run) -> list[TrialJob]:
    settings = TrialSettings.model_validate(run.request["settings"])
    with run.workspace.read() as tx:
        tasks = [content(tx, revision) for revision in run.request["revisions"]]
        chains = [siblings_of(tx, task.domain, task.after) for task in tasks]
    domains = {name: catalog.domain(run.workspace, name) for name in {task.domain for task in tasks}}
    return [
        trial
        for task, siblings in zip(tasks, chains, strict=True)
        for trial in plan_trials(task, domains[task.domain], settings, run.request["k"], siblings)
    ]


def _keep(tx: Tx, result: TrialResult) -> bool:
    """A result takes the place of a lost one only."""
    row = tx.exec(select(TrialRow).where(TrialRow.key == result.id)).first()
    if row and not row.lost:
        return False
    new, row = row is None, row or TrialRow(key=result.id, lost=True)
    row.sqlmodel_update({name: getattr(result, name) for name in ("domain", "task", "revision", "domain_version")})
    row.lost, row.result, row.at = result.lost, result.model_dump(mode="json"), tx.now
    tx.added(row)
    return new


def _follow(tx: Tx, refs: Iterable[TaskRef]) -> None:
    for ref in refs:
        if row := find_row(tx, ref):
            follow_trials(tx, row)
