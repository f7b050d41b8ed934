"""Packs that the workspace has released or imported. Only approved, fresh revisions get in, and none ever changes."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from sqlmodel import col, select

from basics.progress import Progress, counting, half, unwatched
from packs import Built, LeftOut, Options, Pack, build_pack, read_pack
from packs.manifest import check_name, version_numbers
from review_queue.background import jobs
from review_queue.domains import catalog
from review_queue.errors import Conflict, Missing, Refused
from review_queue.packs.evidence import entry_of, why_left_out
from review_queue.packs.scopes import JOB, RELEASED, Scope, scope_of
from review_queue.people.roles import acting, require
from review_queue.review import checks
from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import BlobRow, ReleasedRow, ReleaseRow, TaskRow
from review_queue.tasks.search import EVERY_TASK, Filter, conditions
from review_queue.tasks.summaries import TaskRef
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

    @classmethod
    def of(cls, row: ReleaseRow) -> Self:
        return cls(row.name, row.version, row.tasks, row.self_reviewed, row.imported, row.who, row.at)

    @property
    def title(self) -> str:
        return f"{self.name} {self.version}"


def preview(
    workspace: Workspace,
    name: str,
    version: str | None = None,
    options: Options | None = None,
    wanted: Filter = EVERY_TASK,
    progress: Progress = unwatched,
) -> Built:
    """The pack that `release` would make now, and what it would leave out of the tasks that match `wanted`."""
    return _build(workspace, name, version, options, wanted, progress)[0]


def release(
    workspace: Workspace,
    who: str,
    name: str,
    version: str | None = None,
    options: Options | None = None,
    wanted: Filter = EVERY_TASK,
    progress: Progress = unwatched,
    digest: str | None = None,
) -> Built:
    """Store the pack, for a lead of every domain in it. If nothing has changed, the last version is returned.

    With the `digest` of a preview, it releases that very pack or nothing.
    """
    for _ in range(_TRIES):
        # Building takes too long to hold the lock, so what it was built from is compared again under the lock.
        built, basis = _build(workspace, name, version, options, wanted, progress)
        if digest not in (None, built.pack.digest):
            raise Conflict(
                "The pack is no longer the one that you previewed, so nothing was released. Preview it again."
            )
        with workspace.write() as tx:
            for domain in {listed.domain for listed in built.pack.manifest.tasks}:
                require(tx, who, "lead", domain)
            if _basis(tx, name, basis[1]) == basis:
                store(tx, who, built.pack, built.left_out, wanted)
                return built
    raise Conflict("Tasks kept changing while the pack was being built. Try again.")


def start_release(
    workspace: Workspace,
    who: str,
    name: str,
    version: str | None = None,
    options: Options | None = None,
    wanted: Filter = EVERY_TASK,
    digest: str | None = None,
) -> jobs.Job:
    """`release` as a job, whose result has the pack's `name` and `version`."""
    check_name(name)
    if version:
        version_numbers(version)
    request = {"name": name, "version": version, "options": options and options.model_dump(), "wanted": vars(wanted)}
    request["digest"] = digest
    with workspace.write() as tx:
        require(tx, who, "lead", wanted.domain)
        return jobs.add(tx, who, JOB, f"Pack {name}", filter(None, [wanted.domain]), request, 1)


def run_job(run: jobs.Run) -> None:
    name, version, options, wanted = (run.request[key] for key in ("name", "version", "options", "wanted"))
    with run.workspace.read() as tx:
        theirs = run.workspace.as_seen_by(acting(tx, run.who))
    options, digest = options and Options(**options), run.request.get("digest")
    built = release(theirs, run.who, name, version, options, Filter(**wanted), run.progress, digest)
    run.report(message=built.summary, result={"name": name, "version": built.pack.manifest.version})


def releases(workspace: Workspace, name: str | None = None) -> list[Release]:
    """Newest first."""
    with workspace.read() as tx:
        query = select(ReleaseRow).where(ReleaseRow.name == name) if name else select(ReleaseRow)
        return [Release.of(row) for row in tx.exec(query.order_by(col(ReleaseRow.id).desc()))]


def pack(workspace: Workspace, name: str, version: str | None = None) -> Pack:
    """By default its highest version. `.content` is the file."""
    with workspace.read() as tx:
        return _pack(tx, _found(tx, name, version))


def options_of(workspace: Workspace, name: str) -> Options:
    """Those of the pack's highest version, or the defaults for a new pack."""
    with workspace.read() as tx:
        return _pack(tx, row).manifest.options if (row := _latest(tx, name)) else Options()


def last_scope(workspace: Workspace, name: str) -> Scope | None:
    """Return the scope of the pack's highest version, or None for a new pack."""
    with workspace.read() as tx:
        row = _latest(tx, name)
        return scope_of(tx, row) if row else None


def require_usable_name(workspace: Workspace, name: str) -> None:
    """Refuse the name of a pack of which this person can't see every version. Names are shared by all domains."""
    if len(releases(workspace.whole(), name)) > len(releases(workspace, name)):
        raise Refused(f"The name {name} is taken in this workspace. Choose another.")


def left_out(workspace: Workspace, name: str, version: str | None = None) -> list[LeftOut]:
    with workspace.read() as tx:
        return [LeftOut(**out) for out in _found(tx, name, version).left_out]


_Basis = tuple[str, dict[TaskRef, tuple[object, ...]]]


def _basis(tx: Tx, name: str, refs: Collection[TaskRef]) -> _Basis:
    latest = _latest(tx, name)
    rows = (row for row in tx.exec(select(TaskRow)) if (row.domain, row.name) in refs)
    states = {TaskRef(row.domain, row.name): (row.revision, row.round, row.stage, row.check) for row in rows}
    return latest.version if latest else "", dict(states)


def _build(
    workspace: Workspace, name: str, version: str | None, options: Options | None, wanted: Filter, progress: Progress
) -> tuple[Built, _Basis]:
    check_name(name)
    require_usable_name(workspace, name)
    if wanted.domain:
        catalog.domain(workspace, wanted.domain)
    catalog.refresh(workspace)
    checks.run_waiting(workspace, stage="approved")
    with workspace.read() as tx:
        names = tx.exec(select(TaskRow.domain).where(*conditions(wanted)).distinct()).all()
    domains = {domain: catalog.domain(workspace, domain) for domain in names}
    with workspace.read() as tx:
        entries, out = [], []
        rows = tx.exec(select(TaskRow).where(*conditions(wanted), col(TaskRow.domain).in_(names))).all()
        for row in counting(rows, half(progress, 0)):
            if reason := why_left_out(tx, row, domains[row.domain]):
                out.append(LeftOut(domain=row.domain, task=row.name, reason=reason))
            else:
                entries.append(entry_of(tx, row))
        basis = _basis(tx, name, {TaskRef(*entry.key) for entry in entries})
        previous = _pack(tx, latest) if (latest := _latest(tx, name)) else None
    built = build_pack(
        name,
        entries,
        domains,
        version=version,
        options=options,
        previous=previous,
        left_out=out,
        progress=half(progress, 1),
    )
    return built, basis


def is_stored(tx: Tx, new: Pack) -> bool:
    same = tx.exec(select(ReleaseRow).filter_by(name=new.manifest.name, version=new.manifest.version)).first()
    if same and _pack(tx, same).digest != new.digest:
        raise Conflict(f"This workspace already has a different pack called {new.title}, and a pack never changes.")
    return same is not None


def store(tx: Tx, who: str, new: Pack, out: Sequence[LeftOut], built_from: Filter | None) -> None:
    """Keep a pack, unless it is kept already. One that was not `built_from` tasks here is an imported one."""
    if is_stored(tx, new):
        return
    manifest = new.manifest
    row = ReleaseRow(name=manifest.name, version=manifest.version, tasks=len(manifest.tasks), who=who, at=tx.now)
    row.archive, row.left_out = catalog.keep(tx, new.content), [left.model_dump() for left in out]
    row.imported, row.self_reviewed = built_from is None, new.self_reviewed
    tx.added(row)
    ids = {(domain, name): id for domain, name, id in tx.exec(select(TaskRow.domain, TaskRow.name, TaskRow.id))}
    tx.add_all(ReleasedRow(release=row.id, task=ids[t.domain, t.id], revision=t.revision) for t in manifest.tasks)
    for domain in sorted({listed.domain for listed in manifest.tasks}):
        if built_from is None:
            record(tx, who, "pack imported", domain, pack=new.title)
        else:
            record(
                tx, who, RELEASED, domain, pack=new.title, scope={"domain": built_from.domain, "tag": built_from.tag}
            )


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
