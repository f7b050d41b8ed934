"""Packs that have changed hands: importing one, and faults that are found after delivery."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from sqlmodel import col, select

from basics.errors import GoldsmithError, InputError
from basics.progress import Progress, counting, unwatched
from domains.kit import Domain
from packs import Pack, verify_pack
from packs.installing import installable
from packs.manifest import PackedDomain
from review_queue.domains import catalog
from review_queue.errors import needed
from review_queue.packs import releases
from review_queue.packs.releases import Release
from review_queue.people.roles import OPERATOR, require
from review_queue.review.machine import confirm_fault
from review_queue.review.threads import open_thread
from review_queue.store.events import record
from review_queue.tables import EventRow, ReleasedRow, ReleaseRow, TaskRow
from review_queue.tasks import search
from review_queue.tasks.importing import Imported, import_tasks
from review_queue.tasks.revisions import keep_revision
from review_queue.tasks.summaries import TaskRef, task_row
from review_queue.workspace import Workspace

_FAULT = "fault reported after delivery"


@dataclass(frozen=True)
class Holding:
    release: Release
    revision: str
    latest: bool
    """Whether that is still the task's latest revision."""


@dataclass(frozen=True)
class Fault:
    ref: TaskRef
    text: str


@dataclass(frozen=True)
class Arrival:
    tasks: tuple[Imported, ...]
    summary: str
    notes: tuple[str, ...]


def installed(workspace: Workspace, pack: Pack) -> list[Domain]:
    """The workspace's domains that the pack names. Where their code is the pack's, it may run."""
    found = []
    for packed in pack.manifest.domains:
        with suppress(GoldsmithError):
            found.append(catalog.domain(workspace, packed.name))
    return found


def import_pack(
    workspace: Workspace,
    who: str,
    pack: Pack,
    *,
    overwrite: bool = False,
    trust: bool = False,
    adopt: bool = False,
    progress: Progress = unwatched,
) -> Arrival:
    """Keep a pack. Its tasks enter with their readings, but as drafts, since sign-offs from elsewhere can't be checked.

    A domain that has tasks here stays as it is, unless `adopt`. `trust` lets the pack's own code be installed, so only
    the command line may pass it.
    """
    pack.require_intact()
    trust = trust and who == OPERATOR
    wanted = [packed for packed in pack.manifest.domains if packed.has_tasks]
    _require_may_import(workspace, who, pack)
    known = installed(workspace, pack)
    if problems := verify_pack(pack, known, trust=trust).problems:
        raise InputError(f"This pack fails verification. {problems[0]}", "Tell its sender.", pack.source)
    ours, in_use = {domain.name: domain.version for domain in known}, search.counts(workspace, "domain")
    new = [p for p in wanted if ours.get(p.name) != p.version and (adopt or p.name not in in_use)]
    with installable(pack, new, trust) as domains:
        for domain in domains:
            catalog.adopt(workspace, domain)
    notes = [note for packed in wanted if (note := _domain_note(workspace, packed, packed in new))]
    results = import_tasks(
        workspace,
        who,
        counting(pack.tasks, progress),
        pack.title,
        overwrite=overwrite,
        readings_of=lambda task: pack.evidence[task.domain, task.id].readings,
    )
    with workspace.write() as tx:
        for task in pack.tasks:
            keep_revision(tx, task)
        releases.store(tx, who, pack, (), built_from=None)
    notes += [f"Task {found.ref.id} was not replaced. {found.reason}" for found in results if found.reason]
    notes += [f"Task {found.ref.id} was updated. {found.cost}" for found in results if found.cost]
    counts = Counter("not replaced" if found.reason else found.result for found in results)
    summary = f"Imported {pack.title}. Tasks: {', '.join(f'{n:,} {result}' for result, n in counts.items())}."
    return Arrival(tuple(results), summary, tuple(notes))


def preview_import(workspace: Workspace, who: str, pack: Pack, overwrite: bool = False) -> list[str]:
    """Return, in sentences, what importing a pack on the page would do. Nothing is stored."""
    _require_may_import(workspace, who, pack)
    ours = {domain.name: domain.version for domain in installed(workspace, pack)}
    in_use, said = search.counts(workspace, "domain"), []
    for packed in pack.manifest.domains:
        if packed.has_tasks and ours.get(packed.name) != packed.version:
            if packed.name in in_use:
                said.append(f"The domain {packed.name} differs here from the pack's, and stays as it is.")
            else:
                said.append(f"The domain {packed.name} is taken from the pack.")
    # The others are all new, and can't be planned until their domain is here.
    plan = import_tasks(
        workspace, who, [task for task in pack.tasks if task.domain in ours], overwrite=overwrite, preview=True
    )
    counts = Counter("not replaced" if task.reason else task.result for task in plan)
    counts += Counter(added=len(pack.tasks) - len(plan))
    said.append(f"Of its tasks, {', '.join(f'{n:,} would be {result}' for result, n in counts.items())}.")
    said += [f"Task {task.ref.id}: {task.reason or task.cost}" for task in plan if task.reason or task.cost]
    return said


def _require_may_import(workspace: Workspace, who: str, pack: Pack) -> None:
    with workspace.read() as tx:
        for packed in pack.manifest.domains:
            if packed.has_tasks:
                require(tx, who, "lead", packed.name)
        releases.is_stored(tx, pack)
    releases.require_usable_name(workspace, pack.manifest.name)


def _domain_note(workspace: Workspace, packed: PackedDomain, adopted: bool) -> str:
    if catalog.domain(workspace, packed.name).version == packed.version:
        return f"The domain {packed.name} was taken from the pack." if adopted else ""
    fix = "" if adopted else " To take the pack's, import it on the command line with --adopt."
    return f"The domain {packed.name} differs here from the pack's; the tasks are checked against the one here.{fix}"


def delivered(workspace: Workspace) -> list[TaskRef]:
    """Every task that some pack holds."""
    with workspace.read() as tx:
        query = select(TaskRow.domain, TaskRow.name).where(col(TaskRow.id).in_(select(ReleasedRow.task)))
        return sorted(TaskRef(*found) for found in tx.exec(query))


def holding(workspace: Workspace, ref: TaskRef) -> list[Holding]:
    """The packs that hold any revision of a task, newest first."""
    with workspace.read() as tx:
        row = task_row(tx, ref)
        query = select(ReleaseRow, ReleasedRow.revision).join(ReleasedRow).where(ReleasedRow.task == row.id)
        found = tx.exec(query.order_by(col(ReleaseRow.id).desc()))
        return [Holding(Release.of(held), revision, revision == row.revision) for held, revision in found]


def report_fault(workspace: Workspace, who: str, ref: TaskRef, fault: str, category: str = "") -> list[Holding]:
    """A reviewer records a fault found after delivery. The task goes back to its author; returns the packs with it."""
    fault = needed(fault, "what is wrong")
    with workspace.write() as tx:
        row, held = task_row(tx, ref), holding(workspace, ref)
        require(tx, who, "reviewer", row.domain)
        open_thread(tx, who, row, fault, category)
        record(tx, who, _FAULT, row, comment=fault, packs=[one.release.title for one in held])
        confirm_fault(tx, who, row, comment=fault, category=category or "found after delivery")
        return held


def faults_in(workspace: Workspace, name: str, version: str) -> list[Fault]:
    """Those reported since that version was built."""
    with workspace.read() as tx:
        query = select(TaskRow.domain, TaskRow.name, EventRow.detail).join(EventRow).where(EventRow.action == _FAULT)
        found = tx.exec(query.order_by(col(EventRow.id)))
        return [Fault(TaskRef(*ref), said["comment"]) for *ref, said in found if f"{name} {version}" in said["packs"]]
