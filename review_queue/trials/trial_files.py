"""Trials in and out of the workspace as files: recorded conversations in, training data out."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from basics.errors import InputError
from basics.text_files import write_file
from domains.kit import Domain, built_in_domains, load_domain
from review_queue.domains import catalog
from review_queue.errors import Missing
from review_queue.people.roles import require
from review_queue.tasks import drafts
from review_queue.tasks.summaries import TaskRef
from review_queue.trials.trial_results import store
from review_queue.workspace import Workspace
from task_format import Task
from trials.recorded import results_from
from trials.results import TrialResult
from trials.training import training_lines
from validation.subject import Subject


def read_file(workspace: Workspace, who: str, content: bytes, name: str, data: bytes | None = None) -> tuple[int, int]:
    """Grade and keep a file's trials, all or none. Return how many it holds, and how many were new."""
    played = grade_file(workspace, who, content, name, data)
    return len(played), store(workspace, who, played, name)


def grade_file(
    workspace: Workspace, who: str, content: bytes, name: str, data: bytes | None = None
) -> list[tuple[Task, TrialResult]]:
    """Return a file's trials, graded afresh, each with its task. None is kept.

    `data` is the db.json that they were played on, for a domain of τ²-bench's, which has no data of its own.
    """
    with workspace.read() as tx:
        require(tx, who, "reviewer")
    known = catalog.names(workspace)
    domains: dict[str, Domain] = {}

    def domain_named(domain: str) -> Domain:
        if domain not in domains:
            if data is not None and domain in built_in_domains():
                domains[domain] = load_domain(domain, _on_disk(workspace, data))
            elif domain in built_in_domains() and domain not in known:
                fix = "Add the db.json that they were played on, which lies beside the benchmark's tasks."
                raise InputError(
                    f"These conversations are in {domain}, whose data is not in this workspace.", fix, name
                )
            else:
                domains[domain] = catalog.domain(workspace, domain)
        return domains[domain]

    def subject_named(domain: str, id: str) -> Subject | None:
        try:
            stored = drafts.load(workspace, TaskRef(domain, id))
        except Missing:
            return None
        return Subject(stored.task, domain_named(domain), stored.siblings)

    try:
        return list(results_from(content, name, domain_named, subject_named))
    except InputError as error:
        if data is None or error.file != str(_place(workspace, data)):
            raise
        raise InputError(error.problem, error.fix, "db.json", error.place) from None


def training_file(workspace: Workspace, kind: str, results: Sequence[TrialResult], unsure: bool = False) -> bytes:
    """Return training data of one kind, with the unsure trials only if asked."""
    domains = {name: domain_of(workspace, name) for name in {result.domain for result in results}}
    return "".join(training_lines(kind, results, domains.__getitem__, unsure)).encode(errors="replace")


def domain_of(workspace: Workspace, name: str) -> Domain:
    """For a trial's policy and tools. It has no data if only a recorded file brought it."""
    if name in built_in_domains() and name not in catalog.names(workspace):
        return load_domain(name)
    return catalog.domain(workspace, name)


def _place(workspace: Workspace, data: bytes) -> Path:
    return workspace.folder / "cache" / f"db-{hashlib.sha256(data).hexdigest()[:16]}.json"


def _on_disk(workspace: Workspace, data: bytes) -> Path:
    if not (file := _place(workspace, data)).exists():
        write_file(file, data)
    return file
