"""Packs that the workspace has released or imported. Only approved, fresh revisions get in, and none ever changes."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from sqlmodel import col, select

from domains.kit import InputError
from packs import Built, LeftOut, Options, Pack, build_pack, read_pack
from packs.manifest import check_name, version_numbers
from review_queue import catalog, checks, jobs
from review_queue.errors import Conflict, Missing, needed
from review_queue.events import record
from review_queue.evidence import entry_of, why_left_out
from review_queue.importing import Imported, import_tasks
from review_queue.machine import confirm_fault
from review_queue.revisions import keep_revision
from review_queue.roles import require
from review_queue.search import EVERY_TASK, Filter, conditions
from review_queue.store import Tx
from review_queue.summaries import TaskRef, task_row
from review_queue.tables import BlobRow, ReleasedRow, ReleaseRow, TaskRow
from review_queue.threads import open_thread
from review_queue.workspace import Workspace

_TRIES = 3


@dataclass(frozen=True)
class Release:
    name: str
    version: str
    tasks: int
    self_reviewed: bool
    """Whether any of its tasks was approved by the person who wrote it."""
    imported: bool
    who: str
    at: datetime


@dataclass(frozen=True)
class Holding:
    release: Release
    revision: str
    latest: bool
    """Whether that is still the task's latest revision."""


def preview(
    workspace: Workspace,
    name: str,
    version: str | None = None,
    options: Options | None = None,
    wanted: Filter = EVERY_TASK,
) -> Built:
    """The pack that `release` would make now, and what it would leave out of the tasks that match `wanted`."""
    return _build(workspace, name, version, options, wanted)[0]


def release(
    workspace: Workspace,
    who: str,
    name: str,
    version: str | None = None,
    options: Options | None = None,
    wanted: Filter = EVERY_TASK,
) -> Built:
    """For a lead of every domain in it. If nothing has changed since the last version, that one is returned."""
    for _ in range(_TRIES):
        # Building takes too long to hold the lock, so what it was built from is compared again under the lock.
        built, basis = _build(workspace, name, version, options, wanted)
        with workspace.write() as tx:
            for domain in {listed.domain for listed in built.pack.manifest.tasks}:
                require(tx, who, "lead", domain)
            if _basis(tx, name, basis[1]) == basis:
                _store(tx, who, built.pack, built.left_out)
                return built
    raise Conflict("Tasks kept changing while the pack was being built. Try again.")


def start_release(
    workspace: Workspace,
    who: str,
    name: str,
    version: str | None = None,
    options: Options | None = None,
    wanted: Filter = EVERY_TASK,
) -> jobs.Job:
    """`release` as a job, whose result has the pack's `name` and `version`."""
    check_name(name)
    request = {"name": name, "version": version, "options": options and options.model_dump(), "wanted": vars(wanted)}
    with workspace.write() as tx:
        require(tx, who, "lead", wanted.domain)
        return jobs.add(tx, who, "release", f"Pack {name}", filter(None, [wanted.domain]), request, 1)


def run_job(run: jobs.Run) -> None:
    name, version, options, wanted = (run.request[key] for key in ("name", "version", "options", "wanted"))
    built = release(run.workspace, run.who, name, version, options and Options(**options), Filter(**wanted))
    message = f"{built.pack.title}: {len(built.pack.manifest.tasks)} in, {len(built.left_out)} left out."
    run.report(done=1, message=message, result={"name": name, "version": built.pack.manifest.version})


def releases(workspace: Workspace, name: str | None = None) -> list[Release]:
    """Newest first."""
    with workspace.read() as tx:
        query = select(ReleaseRow).where(ReleaseRow.name == name) if name else select(ReleaseRow)
        return [_release(row) for row in tx.exec(query.order_by(col(ReleaseRow.id).desc()))]


def pack(workspace: Workspace, name: str, version: str | None = None) -> Pack:
    """By default its highest version. `.content` is the file."""
    with workspace.read() as tx:
        return _pack(tx, _found(tx, name, version))


def left_out(workspace: Workspace, name: str, version: str | None = None) -> list[LeftOut]:
    with workspace.read() as tx:
        return [LeftOut(**out) for out in _found(tx, name, version).left_out]


def holding(workspace: Workspace, ref: TaskRef) -> list[Holding]:
    """The packs that hold any revision of a task, newest first."""
    with workspace.read() as tx:
        row = task_row(tx, ref)
        query = select(ReleaseRow, ReleasedRow.revision).join(ReleasedRow).where(ReleasedRow.task == row.id)
        found = tx.exec(query.order_by(col(ReleaseRow.id).desc()))
        return [Holding(_release(held), revision, revision == row.revision) for held, revision in found]


def report_fault(workspace: Workspace, who: str, ref: TaskRef, fault: str, category: str = "") -> list[Holding]:
    """A reviewer records a fault found after delivery. The task goes back to its author; returns the packs with it."""
    with workspace.write() as tx:
        row, held = task_row(tx, ref), holding(workspace, ref)
        open_thread(tx, who, row, needed(fault, "what is wrong"), category)
        packs = [f"{h.release.name} {h.release.version}" for h in held]
        confirm_fault(tx, who, row, comment=fault.strip(), category=category or "found after delivery", packs=packs)
        return held


def import_pack(workspace: Workspace, who: str, new: Pack, *, overwrite: bool = False) -> list[Imported]:
    """Its tasks enter as drafts, since sign-offs from elsewhere can't be checked; the pack is kept, with its evidence.

    Its domains must be known here already. None of its code is run.
    """
    tasks = [entry.task for entry in new.entries]
    for domain in {task.domain for task in tasks}:
        catalog.domain(workspace, domain)
    with workspace.read() as tx:
        for domain in {task.domain for task in tasks}:
            require(tx, who, "lead", domain)
        _is_stored(tx, new)
    results = import_tasks(workspace, who, tasks, new.title, overwrite=overwrite)
    with workspace.write() as tx:
        for task in tasks:
            keep_revision(tx, task)
        _store(tx, who, new, (), imported=True)
    return results


_Basis = tuple[str, dict[TaskRef, tuple[object, ...]]]


def _basis(tx: Tx, name: str, refs: Collection[TaskRef]) -> _Basis:
    latest = _latest(tx, name)
    rows = (row for row in tx.exec(select(TaskRow)) if (row.domain, row.name) in refs)
    states = {TaskRef(row.domain, row.name): (row.revision, row.round, row.stage, row.check) for row in rows}
    return latest.version if latest else "", dict(states)


def _build(
    workspace: Workspace, name: str, version: str | None, options: Options | None, wanted: Filter
) -> tuple[Built, _Basis]:
    checks.run_waiting(workspace, stage="approved")
    with workspace.read() as tx:
        names = tx.exec(select(TaskRow.domain).where(*conditions(wanted)).distinct()).all()
    domains = {domain: catalog.domain(workspace, domain) for domain in names}
    with workspace.read() as tx:
        entries, out = [], []
        for row in tx.exec(select(TaskRow).where(*conditions(wanted), col(TaskRow.domain).in_(names))).all():
            if reason := why_left_out(tx, row, domains[row.domain]):
                out.append(LeftOut(domain=row.domain, task=row.name, reason=reason))
            else:
                entries.append(entry_of(tx, row))
        basis = _basis(tx, name, {TaskRef(*entry.key) for entry in entries})
        previous = _pack(tx, latest) if (latest := _latest(tx, name)) else None
    if not entries:
        reasons = " ".join(f"{left.task}: {left.reason}" for left in out[:3])
        raise InputError(f"No task is ready for a pack. {reasons}".strip(), "Have a task approved first.")
    built = build_pack(name, entries, domains, version=version, options=options, previous=previous)
    return replace(built, left_out=tuple(sorted([*out, *built.left_out], key=lambda o: (o.domain, o.task)))), basis


def _is_stored(tx: Tx, new: Pack) -> bool:
    same = tx.exec(select(ReleaseRow).filter_by(name=new.manifest.name, version=new.manifest.version)).first()
    if same and _pack(tx, same).digest != new.digest:
        raise Conflict(f"This workspace already has a different pack called {new.title}, and a pack never changes.")
    return same is not None


def _store(tx: Tx, who: str, new: Pack, out: Sequence[LeftOut], imported: bool = False) -> None:
    if _is_stored(tx, new):
        return
    manifest = new.manifest
    row = ReleaseRow(name=manifest.name, version=manifest.version, tasks=len(manifest.tasks), who=who, at=tx.now)
    row.archive, row.left_out = catalog.keep(tx, new.content), [left.model_dump() for left in out]
    row.imported, row.self_reviewed = imported, any(evidence.self_reviewed for evidence in new.evidence.values())
    tx.added(row)
    ids = {(domain, name): id for domain, name, id in tx.exec(select(TaskRow.domain, TaskRow.name, TaskRow.id))}
    tx.add_all(ReleasedRow(release=row.id, task=ids[t.domain, t.id], revision=t.revision) for t in manifest.tasks)
    for domain in sorted({listed.domain for listed in manifest.tasks}):
        record(tx, who, "pack imported" if imported else "pack released", domain, pack=new.title)


def _latest(tx: Tx, name: str) -> ReleaseRow | None:
    rows = tx.exec(select(ReleaseRow).where(ReleaseRow.name == name))
    return max(rows, key=lambda row: version_numbers(row.version), default=None)


def _found(tx: Tx, name: str, version: str | None) -> ReleaseRow:
    row = tx.exec(select(ReleaseRow).filter_by(name=name, version=version)).first() if version else _latest(tx, name)
    if row is None:
        raise Missing(f"There is no pack {name} {version or ''}".strip() + ".")
    return row


def _pack(tx: Tx, row: ReleaseRow) -> Pack:
    return read_pack(tx.row(BlobRow, row.archive, "stored file").content, f"{row.name} {row.version}")


def _release(row: ReleaseRow) -> Release:
    return Release(row.name, row.version, row.tasks, row.self_reviewed, row.imported, row.who, row.at)
