"""A first task for a new domain: one of those that it can inherit, or else a call that its rules allow."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

from authoring.case_drafts import draft_for
from authoring.cases import FoundCase
from authoring.edits import edited
from authoring.random_calls import Caller, ChoiceCrashed
from authoring.starter_tasks import STARTER_FOLDER
from authoring.templates import read_expanded
from authoring.wording import call_words
from domains.kit import Domain, built_in_domains, changed_records
from task_format import Provenance, Task
from validation.checking import check_task
from validation.readings import passes_checks

_MOST_CHECKED = 8
_MOST_CALLS = 200


def first_task(domain: Domain) -> Task | None:
    """Return a task that passes the checks, or else an undecided one. Return None if no call changes anything."""
    undecided = None
    for task in chain(islice(_inherited(domain), _MOST_CHECKED), islice(_drafted(domain), _MOST_CHECKED)):
        report = check_task(task, domain)
        if passes_checks(report):
            return task
        if report.verdict == "undecided" and undecided is None:
            undecided = task
    return undecided


def tasks_folder(domain: Domain) -> Path | None:
    """Return the folder of a domain's own tasks, or of a built-in one's starter tasks, if it has any."""
    is_built_in = domain.name in built_in_domains()
    folder = STARTER_FOLDER / domain.name if is_built_in else domain.folder / "tasks"
    return folder if folder.is_dir() and any(folder.iterdir()) else None


def _inherited(domain: Domain) -> Iterator[Task]:
    folder = tasks_folder(domain.parent) if domain.parent else None
    if folder is None:
        return
    for task in read_expanded(folder).tasks:
        if not task.after and not task.metadata.faulty_on_purpose:
            yield edited(task, id="first-task", domain=domain.name)


def _drafted(domain: Domain) -> Iterator[Task]:
    caller = Caller(domain, seed=0)
    writes = [tool for tool in domain.tools.values() if tool.kind == "write" and tool.actor == "agent"]
    if not writes:
        return
    for _ in range(_MOST_CALLS):
        moment = caller.opening()
        with suppress(ChoiceCrashed):
            call = caller.likely(caller.random.choice(writes), moment)
            is_allowed = all(ruling.answer == "allowed" for ruling in domain.judge(moment.state, call, moment.case))
            if is_allowed and changed_records(domain.apply(moment.state, call).after):
                words = call_words(domain, moment.state, call, moment.case)
                task = draft_for(
                    domain, "first-task", "", FoundCase(moment.case.customer, call, words, "", (), False), {}
                )
                yield edited(
                    task, tests=None, provenance=Provenance(drafted_by="import", source="goldsmith domain new")
                )
