"""Running trials: one, or many at a time."""

from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import nullcontext
from copy import copy
from itertools import islice
from typing import Any

from domains.kit import GoldsmithError
from trials.agents import BUILT_IN, Agent, Desk
from trials.budget import Budget, TrialEnded
from trials.chat import Reply
from trials.dialogue import Dialogue
from trials.jobs import TrialJob
from trials.judging import judged
from trials.models import Model, scrubbed
from trials.results import TrialResult
from validation.subject import Subject

PROVIDER_FAILURES = 8
"""After this many trials in a row are lost to the provider, the rest are not tried."""


def run_trial(job: TrialJob, budget: Budget | None = None, agent: Agent | None = None) -> TrialResult:
    """Play one trial on fresh state. Never raises: `ended` names what went wrong. `agent` is the user's own."""
    settings, task, seed = job.settings, job.task, job.settings.seed + job.trial
    models = {
        "agent": Model(settings.agent_model, seed, budget),
        "customer": Model(settings.customer_model, seed, budget),
    }
    facts: dict[str, Any] = {
        "id": job.id,
        "trial": job.trial,
        "agent": f"{settings.agent} · {settings.agent_model.name}",
        "customer": settings.customer_model.name,
        "settings": settings,
        "seed": seed,
    }
    try:
        subject = Subject(task, job.domain, job.siblings)
        dialogue = Dialogue(
            subject, models["customer"], settings.max_turns, settings.patience, settings.agent == "gated"
        )
        _play(dialogue, agent or BUILT_IN[settings.agent], Desk(dialogue, models["agent"]))
        result = judged(dialogue.conversation, ended=dialogue.ended, detail=dialogue.detail, **facts)
    except Exception as error:
        about = {"task": task.id, "domain": task.domain, "revision": task.revision, "pressure": task.pressure}
        result = TrialResult(**{**facts, **about}, clause=task.tests, ended="crash", detail=_described(error))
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
    executor: Executor | None = None,
) -> Generator[TrialResult, None, None]:
    """A result for every job, as each ends, with `workers` under way at a time: on threads, or on `executor`.

    Threads share the budget, so a stop or the cap reaches them at their next model call. A trial on an executor gets
    a copy of the budget as it stood when the trial began.
    """
    budget, waiting, failures = budget or Budget(), iter(jobs), 0
    under_way: set[Future[TrialResult]] = set()
    with nullcontext(executor) if executor else ThreadPoolExecutor(workers) as pool:
        try:
            while True:
                for job in islice(waiting, workers - len(under_way)):
                    under_way.add(pool.submit(run_trial, job, copy(budget) if executor else budget, agent))
                if not under_way:
                    return
                ended = wait(under_way, return_when=FIRST_COMPLETED).done.pop()
                under_way.remove(ended)
                result = ended.result()
                if executor:
                    budget.spend(result.spent)
                failures = failures + 1 if result.ended == "provider_error" else 0
                if failures == PROVIDER_FAILURES:
                    budget.stop(f"The provider failed in {failures} trials in a row.")
                yield result
        finally:
            if under_way:
                budget.stop("The run was interrupted.")
            for future in under_way:
                future.cancel()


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
