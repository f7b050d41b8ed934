"""One trial to run, as a value that can be stored or sent to a worker."""

import hashlib
from pathlib import Path
from typing import Literal

from basics.values import sorted_json
from domains.kit import Domain, load_domain
from task_format import Task
from trials.settings import Frozen, TrialSettings
from validation.replay import NO_SIBLINGS, Siblings, earlier_tasks

DEFAULT_TRIALS, MOST_TRIALS = 4, 1000
# How long to wait, how often to retry and what a token costs change nothing that the models do.
_NO_EFFECT = {"timeout", "retries", "price", "send_key"}


class TrialJob(Frozen):
    format: Literal[1] = 1
    id: str
    """The id of its result: a hash of the task, those it follows, the domain, the settings and the trial's number."""
    task: Task
    earlier: tuple[Task, ...] = ()
    """The tasks from whose end state it starts."""
    domain_folder: Path
    data_file: Path | None = None
    settings: TrialSettings
    trial: int

    @property
    def domain(self) -> Domain:
        return load_domain(self.domain_folder, self.data_file)

    @property
    def siblings(self) -> Siblings:
        return {task.id: task for task in self.earlier}


def plan_trials(
    task: Task, domain: Domain, settings: TrialSettings, k: int = DEFAULT_TRIALS, siblings: Siblings = NO_SIBLINGS
) -> list[TrialJob]:
    """The same arguments give the same ids, so resuming is running the jobs that have no scored result yet."""
    earlier = earlier_tasks(task, siblings)
    how = settings.model_dump(mode="json", exclude={"agent_model": _NO_EFFECT, "customer_model": _NO_EFFECT})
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


def short_hash(value: object) -> str:
    return hashlib.sha256(sorted_json(value).encode(errors="replace")).hexdigest()[:16]
