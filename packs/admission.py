"""Which of the entries offered may enter a pack."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from basics.errors import InputError
from basics.progress import Progress, counting, unwatched
from basics.values import Json, canonical, sorted_json
from domains.kit import Domain
from packs.entries import Entry, LeftOut, TaskKey
from parallel import Crash, run_one
from task_format import Task
from validation.crashes import CHECK_CRASHED, TaskChain, has_crashed
from validation.replay import SetupError, Siblings, replay


def admit(
    entries: Iterable[Entry], domains: Mapping[str, Domain], progress: Progress = unwatched
) -> tuple[list[Entry], list[LeftOut]]:
    """Return the entries that are fit, in order of domain and id, and the others with the reason for each."""
    offered = sorted((_canonical(entry) for entry in entries), key=lambda entry: entry.key)
    for (domain, id), count in Counter(entry.key for entry in offered).items():
        if count > 1:
            raise InputError(f"The {domain} task {id} was offered {count} times.", "Offer one revision of it.")
    siblings: dict[str, dict[str, Task]] = defaultdict(dict)
    for entry in offered:
        siblings[entry.task.domain][entry.task.id] = entry.task
    reasons = {}
    for entry in counting(offered, progress):
        reasons[entry.key] = _objection(entry, domains.get(entry.task.domain), siblings[entry.task.domain])
    while orphans := [entry for entry in offered if _is_orphaned(entry, reasons)]:
        reasons |= {entry.key: _follows(entry.task) for entry in orphans}
    left_out = [LeftOut(domain=domain, task=id, reason=reason) for (domain, id), reason in reasons.items() if reason]
    return [entry for entry in offered if not reasons[entry.key]], left_out


def _is_orphaned(entry: Entry, reasons: Mapping[TaskKey, str]) -> bool:
    """Return whether a task that is fit so far starts after one that is left out."""
    task = entry.task
    if reasons[entry.key] or not task.after:
        return False
    return bool(reasons[task.domain, task.after])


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
    if has_crashed(report):
        return f"Its check did not finish ({CHECK_CRASHED})."
    changes = run_one(_changes_in_replay, domain, TaskChain.of(task, siblings))
    if isinstance(changes, Crash):
        return f"Its replay did not finish ({CHECK_CRASHED}). {changes.reason}"
    if isinstance(changes, SetupError):
        return str(changes)
    if not report.replays or changes is None:
        return "Its golden path does not replay."
    if report.task != task.id or report.changes != changes:
        return "Its end state is no longer the one that was checked."
    if unsettled := entry.unsettled:
        return f"Nobody has settled this finding: {unsettled[0].message}"
    return ""


def _changes_in_replay(domain: Domain, chain: TaskChain) -> dict[str, Json] | SetupError | None:
    """Return the records that a task changes, or None if a step that is more than a look-up fails."""
    try:
        replayed = replay(chain.task, domain, chain.earlier)
    except SetupError as error:
        return error
    if any(not outcome.ok and domain.kind_of(outcome.call.tool) != "read" for outcome in replayed.outcomes):
        return None
    return replayed.changes
