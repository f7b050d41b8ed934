"""Checking a task again for a harness that compares end states exactly."""

from collections.abc import Iterator
from dataclasses import replace

from domains.kit import Domain
from domains.kit.equivalence import STRICT
from packs.pack import Pack
from task_format import Task
from validation.checking import check_task


def strict(domain: Domain) -> Domain:
    """The same domain with no equivalence: list order, generated ids and free text all count."""
    if domain.settings.equivalence == STRICT:
        return domain
    return replace(domain, settings=domain.settings.model_copy(update={"equivalence": STRICT}))


def doubts(pack: Pack, task: Task, ours: Domain, theirs: Domain) -> Iterator[str]:
    """What the checks find under their comparison, and not under ours."""
    if theirs is ours:
        return
    siblings = pack.siblings(task.domain)
    known = {finding.key for finding in check_task(task, ours, siblings).findings}
    for finding in check_task(task, theirs, siblings).findings:
        if finding.severity != "note" and finding.key not in known:
            yield f"Under the stricter comparison: {finding.message}"
