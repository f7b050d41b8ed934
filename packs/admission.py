"""Which of the entries offered may enter a pack."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from basics.errors import InputError
from basics.progress import Progress, counting, unwatched
from basics.values import canonical, sorted_json
from domains.kit import Domain
from packs.entries import Entry, LeftOut
from task_format import Task
from validation.replay import SetupError, Siblings, replay


def admit(
    entries: Iterable[Entry], domains: Mapping[str, Domain], progress: Progress = unwatched
) -> tuple[list[Entry], list[LeftOut]]:
    """The entries that are fit, in order of domain and id, and the others with the reason for each."""
    offered = sorted((_canonical(entry) for entry in entries), key=lambda entry: entry.key)
    for (domain, id), count in Counter(entry.key for entry in offered).items():
        if count > 1:
            raise InputError(f"The {domain} task {id} was offered {count} times.", "Offer one revision of it.")
    siblings: dict[str, dict[str, Task]] = defaultdict(dict)
    for entry in offered:
        siblings[entry.task.domain][entry.task.id] = entry.task
    reasons = {
        e.key: _objection(e, domains.get(e.task.domain), siblings[e.task.domain]) for e in counting(offered, progress)
    }
    while orphans := [
        e for e in offered if not reasons[e.key] and e.task.after and reasons[e.task.domain, e.task.after]
    ]:
        reasons |= {entry.key: _follows(entry.task) for entry in orphans}
    left_out = [LeftOut(domain=domain, task=id, reason=reason) for (domain, id), reason in reasons.items() if reason]
    return [entry for entry in offered if not reasons[entry.key]], left_out


def _canonical(entry: Entry) -> Entry:
    """One revision has one spelling, whatever the order of its keys when it was saved."""
    task = Task.model_validate_json(sorted_json(canonical(entry.task.to_json(), keep_nulls=True)))
    return entry.model_copy(update={"task": task})


def _follows(task: Task) -> str:
    return f"It starts after task {task.after}, which is not in the pack."


def _objection(entry: Entry, domain: Domain | None, siblings: Siblings) -> str:
    task, report = entry.task, entry.report
    if task.metadata.faulty_on_purpose:
        return "It is faulty on purpose."
    if domain is None:
        return f"Its domain, {task.domain}, can't be loaded."
    if task.after and task.after not in siblings:
        return _follows(task)
    try:
        replayed = replay(task, domain, siblings)
    except SetupError as error:
        return str(error)
    if not report.replays or any(not o.ok and domain.kind_of(o.call.tool) != "read" for o in replayed.outcomes):
        return "Its golden path does not replay."
    if report.task != task.id or report.changes != replayed.changes:
        return "Its end state is no longer the one that was checked."
    if unsettled := entry.unsettled:
        return f"Nobody has settled this finding: {unsettled[0].message}"
    return ""
