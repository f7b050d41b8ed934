"""Building the task of one aim, which is a worker's job: drawing its wishes, composing it and checking it."""

from dataclasses import dataclass, replace

from authoring.composing import Unprovable, Wish, compose, wishes_of
from authoring.edits import edited
from authoring.generating.aims import Aim
from authoring.generating.keys import intent_key
from authoring.generating.targets import Target, covered_by
from authoring.generating.wish_lists import wishes_for
from domains.kit import Domain
from task_format import Task
from validation.checking import check_task
from validation.intents import derive
from validation.replay import start_state

MADE_ALREADY = "The intent is one that has been made already."


@dataclass(frozen=True)
class Built:
    """This is a valid task, with the key of its intent and the targets that it covers."""

    task: Task
    key: str
    covers: frozenset[Target]


def build(domain: Domain, aim: Aim) -> Built | str:
    """Return the valid task of an aim, or why there is none. The check costs most, so it comes last."""
    try:
        task = _composed(domain, aim, _wishes(domain, aim))
    except Unprovable as error:
        return str(error)
    if aim.family:
        task = edited(task, metadata=edited(task.metadata, family=aim.family))
    key = intent_key(task)
    assert task.intent is not None and key is not None
    if key in aim.known:
        return MADE_ALREADY
    report = check_task(task, domain)
    if report.verdict != "valid":
        worst = report.findings[0]
        if worst.of_domain:
            return f"{worst.message} {worst.fix}"
        return f"The task that was built does not pass the check {worst.code}."
    return Built(task, key, covered_by(domain, task, derive(task.intent, domain, start_state(task, domain))))


def _wishes(domain: Domain, aim: Aim) -> list[Wish]:
    if aim.repeats and aim.repeats.intent:
        return [replace(wish, by_id=aim.by_id) for wish in wishes_of(aim.repeats.intent, domain, aim.repeats.setup)]
    return wishes_for(domain, aim)


def _composed(domain: Domain, aim: Aim, wishes: list[Wish]) -> Task:
    """Compose the task. A description can come to fit another record as the call goes on, but an id can't."""
    try:
        return compose(domain, aim.customer, wishes, pressure=aim.pressure, tests=aim.tests, seed=aim.seed)
    except Unprovable:
        if not aim.seeks_the_unusual:
            raise
    by_id = [replace(wish, by_id=True) for wish in wishes]
    return compose(domain, aim.customer, by_id, pressure=aim.pressure, tests=aim.tests, seed=aim.seed)
