"""One trial to run, as a value that can be stored or sent to a worker."""

import hashlib
from pathlib import Path
from typing import Any, Literal

from basics.values import Json, sorted_json
from domains.kit import Domain, load_domain
from task_format import Task
from trials.settings import Frozen, TrialSettings
from validation.replay import NO_SIBLINGS, Siblings, earlier_tasks

DEFAULT_TRIALS, MOST_TRIALS = 4, 1000
# How long to wait, how often to retry and what a token costs change nothing that the models do.
_NO_EFFECT = {"timeout", "retries", "price", "cached_price", "send_key"}
# These count only when they are set, so that a trial from before they existed keeps its id and is not paid for again.
_ONLY_WHEN_SET = ("reasoning_effort", "context_size")


class TrialJob(Frozen):
    """A trial job holds all that is needed to play one trial of one task."""

    format: Literal[1] = 1
    id: str
    """Its result has this id: a hash of the task, those it follows, the domain, the settings and its number."""
    task: Task
    earlier: tuple[Task, ...] = ()
    """The task starts from the end state of these."""
    domain_folder: Path
    data_file: Path | None = None
    settings: TrialSettings
    trial: int

    @property
    def domain(self) -> Domain:
        """Return the task's domain, loaded from its folder."""
        return load_domain(self.domain_folder, self.data_file)

    @property
    def siblings(self) -> Siblings:
        """Return the earlier tasks by their ids."""
        return {task.id: task for task in self.earlier}


def plan_trials(
    task: Task, domain: Domain, settings: TrialSettings, k: int = DEFAULT_TRIALS, siblings: Siblings = NO_SIBLINGS
) -> list[TrialJob]:
    """Return k jobs. The same arguments give the same ids, so resuming is running those with no scored result."""
    earlier = earlier_tasks(task, siblings)
    how = _identifying(settings)
    revisions = [link.revision for link in (task, *earlier)]
    return [
        TrialJob(
            id=short_hash([revisions, domain.version, how, trial]),
            task=task,
            earlier=earlier,
            domain_folder=domain.folder,
            data_file=domain.data_file,
            settings=settings,
            trial=trial,
        )
        for trial in range(k)
    ]


def _identifying(settings: TrialSettings) -> dict[str, Json]:
    """Return the settings that tell one trial from another."""
    excluded: dict[str, Any] = {"agent_model": _NO_EFFECT, "customer_model": _NO_EFFECT, "not_sent": True}
    values = settings.model_dump(mode="json", exclude=excluded)
    for model in (values["agent_model"], values["customer_model"]):
        for name in _ONLY_WHEN_SET:
            if model[name] is None:
                del model[name]
    return values


def short_hash(value: object) -> str:
    """Return 16 hexadecimal digits that stand for a JSON value."""
    return hashlib.sha256(sorted_json(value).encode(errors="replace")).hexdigest()[:16]
