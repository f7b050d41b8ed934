"""Running trials: one, or many at a time."""

from collections.abc import Generator, Iterable
from contextlib import closing
from copy import copy
from typing import Any

from basics.errors import GoldsmithError
from domains.kit import Domain
from parallel import NO_TIME_LIMIT, Crash, Workers, cores, run_each
from parallel.cluster import Cluster
from parallel.processes import Processes
from parallel.workers import Threads
from trials.agents import BUILT_IN, Agent, Desk
from trials.budget import Budget, TrialEnded
from trials.chat import Reply
from trials.dialogue import Dialogue
from trials.jobs import TrialJob
from trials.judging import judged_or_lost
from trials.models import Model, scrubbed, with_settings_sent
from trials.results import TrialResult
from validation.checker_version import checker_version
from validation.subject import Subject

PROVIDER_FAILURES = 8
"""After this many trials in a row are lost to the provider, the rest are not tried."""
WORTH_PROCESSES = 200
"""Fewer trials than this take less CPU time than loading litellm in a second process does."""
_MOST_PROCESSES_PER_CORE = 2
"""A process plays one trial at a time, and needs its own 200 MB for litellm."""
_Item = tuple[TrialJob, Budget, Agent | None]


def run_trial(
    job: TrialJob, budget: Budget | None = None, agent: Agent | None = None, domain: Domain | None = None
) -> TrialResult:
    """Play one trial on fresh state. Never raises: `ended` names what went wrong. `agent` is the user's own."""
    settings, task, seed = job.settings, job.task, job.settings.seed + job.trial
    models = {
        "agent": Model(settings.agent_model, seed, budget),
        "customer": Model(settings.customer_model, seed, budget),
    }
    try:
        subject = Subject(task, domain or job.domain, job.siblings)
        _ = subject.steps  # This runs the rules, so that one that never ends is met before any model is paid.
        dialogue = Dialogue(
            subject, models["customer"], settings.max_turns, settings.patience, settings.agent == "gated"
        )
        _play(dialogue, agent or BUILT_IN[settings.agent], Desk(dialogue, models["agent"]))
        result = judged_or_lost(dialogue.conversation, ended=dialogue.ended, detail=dialogue.detail, **_facts(job))
    except Exception as error:
        result = _crashed(job, _described(error))
    result = with_settings_sent(result, models["agent"], models["customer"])
    return result.model_copy(
        update={
            "prompts": {actor: model.prompt for actor, model in models.items()},
            "usage": {actor: model.usage for actor, model in models.items()},
        }
    )


def run_trials(
    jobs: Iterable[TrialJob],
    workers: int = 4,
    budget: Budget | None = None,
    agent: Agent | None = None,
    scheduler: str | None = None,
) -> Generator[TrialResult, None, None]:
    """A result for every job, as each ends, with `workers` under way at a time, here or on a Dask cluster.

    Threads share the budget, so a stop or the cap reaches them at their next model call. A trial in another process
    gets a copy of the budget as it stood when the trial began.
    """
    budget, jobs, failures = budget or Budget(), list(jobs), 0
    # A cap holds most closely on threads, and the user's own agent is loaded in this process only.
    many = len(jobs) >= WORTH_PROCESSES and budget.dollars is None and agent is None
    with _players(workers, scheduler, many) as players:
        apart = not isinstance(players, Threads)
        domains = {(job.domain_folder, job.data_file): job for job in jobs}
        loaded = {place: job.domain for place, job in domains.items()}
        items = (
            (loaded[job.domain_folder, job.data_file], (job, copy(budget) if apart else budget, agent)) for job in jobs
        )
        left = len(jobs)
        try:
            with closing(run_each(players, _trial, items, NO_TIME_LIMIT, at_a_time=workers)) as ended:
                for (job, _, _), played in ended:
                    result = _crashed(job, scrubbed(played.reason)) if isinstance(played, Crash) else played
                    if apart:
                        budget.spend(result.spent)
                    failures = failures + 1 if result.ended == "provider_error" else 0
                    if failures == PROVIDER_FAILURES:
                        budget.stop(f"The provider failed in {failures} trials in a row.")
                    left -= 1
                    yield result
        finally:
            if left:
                budget.stop("The run was interrupted.")


def _players(at_a_time: int, scheduler: str | None, worth_processes: bool) -> Workers:
    if scheduler:
        return Cluster(scheduler, checker_version)
    if worth_processes and cores() > 1 and 1 < at_a_time <= _MOST_PROCESSES_PER_CORE * cores():
        return Processes(at_a_time)
    return Threads(at_a_time)


def _trial(domain: Domain, item: _Item) -> TrialResult:
    return run_trial(*item, domain)


def _facts(job: TrialJob) -> dict[str, Any]:
    return {
        "id": job.id,
        "trial": job.trial,
        "agent": f"{job.settings.agent} · {job.settings.agent_model.name}",
        "customer": job.settings.customer_model.name,
        "settings": job.settings,
        "seed": job.settings.seed + job.trial,
    }


def _crashed(job: TrialJob, detail: str) -> TrialResult:
    task = job.task
    about = {"task": task.id, "domain": task.domain, "revision": task.revision, "pressure": task.pressure}
    return TrialResult(**{**_facts(job), **about}, clause=task.tests, ended="crash", detail=detail)


def _play(dialogue: Dialogue, agent: Agent, desk: Desk) -> None:
    try:
        dialogue.open()
        while not dialogue.ended:
            dialogue.step(Reply.of(agent(desk)))
    except TrialEnded as error:
        dialogue.end(error.ended, error.detail)
    except Exception as error:
        dialogue.end("crash", _described(error))


def _described(error: Exception) -> str:
    return scrubbed(str(error) if isinstance(error, GoldsmithError) else f"{type(error).__name__}: {error}")
