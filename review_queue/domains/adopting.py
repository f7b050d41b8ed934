"""The end of a domain's draft: seeing what it would do, and adopting it or throwing it away."""

from functools import lru_cache

from sqlmodel import col, func, select

from authoring.conformance import DomainReport
from authoring.conformance.in_workers import check_domain_safely
from authoring.policies.drift import CONFIRMED_FILE
from basics.english.lists import listed
from domains.kit import Domain
from parallel import workers_for
from review_queue.domains import catalog, domain_drafts, impact, stored_files, versions
from review_queue.domains.balancing import MOST_REPLAYED
from review_queue.errors import Conflict
from review_queue.people.roles import acting, require
from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import DomainDraftRow, DomainRow, DomainVersionRow, EventRow, TaskRow
from review_queue.tasks.revisions import content
from review_queue.tasks.summaries import ARCHIVED, REJECTED
from review_queue.workspace import Workspace

_LIVE = col(TaskRow.stage).not_in((REJECTED, ARCHIVED))
_SWAPPED_DATA = "the data given with --db"


def findings(workspace: Workspace, domain: Domain) -> DomainReport:
    """Return what the domain check finds, with the workspace's oldest tasks to lead its calls."""
    query = select(TaskRow.revision).where(TaskRow.domain == domain.name, _LIVE, ~col(TaskRow.faulty))
    with workspace.read() as tx:
        revisions = tuple(tx.exec(query.order_by(col(TaskRow.id)).limit(MOST_REPLAYED)))
    return _checked(workspace, domain, revisions)


@lru_cache(maxsize=4)
def _checked(workspace: Workspace, domain: Domain, revisions: tuple[str, ...]) -> DomainReport:
    with workspace.read() as tx:
        tasks = [content(tx, revision) for revision in revisions]
    return check_domain_safely(domain, tasks)


def task_count(workspace: Workspace, name: str) -> int:
    """Return how many tasks a new version of a domain would check again."""
    with workspace.read() as tx:
        return tx.count(select(TaskRow.id).where(TaskRow.domain == name, TaskRow.stage != ARCHIVED))


def tasks_stamp(workspace: Workspace, name: str) -> int:
    """Return a number that changes whenever anything happens to one of a domain's tasks."""
    latest = select(func.max(EventRow.id)).where(EventRow.domain == name, col(EventRow.task).is_not(None))
    with workspace.read() as tx:
        return tx.exec(latest).one() or 0


def tasks_moved(workspace: Workspace, domain: Domain) -> impact.Impact:
    """Return which tasks a draft would move. It changes none."""
    with workers_for(task_count(workspace, domain.name)) as workers:
        return impact.impact(workspace, domain, workers)


def tasks_citing(workspace: Workspace, name: str, clause: str) -> int:
    """Return how many tasks name a clause, as the one that they test or the one that refuses a request."""
    citing = 0
    with workspace.read() as tx:
        for revision in tx.exec(select(TaskRow.revision).where(TaskRow.domain == name, _LIVE)).all():
            task = content(tx, revision)
            if task.tests == clause or any(ask.clause == clause for ask in task.asks):
                citing += 1
    return citing


def adopt(workspace: Workspace, who: str, name: str, seen_version: str, note: str = "") -> None:
    """Make a draft the workspace's version, if it is as the lead saw it. Its tasks then wait for their checks."""
    with workspace.write() as tx:
        draft = _as_seen(workspace, tx, who, name, seen_version)
        latest = versions.latest_row(tx, name)
        if latest and latest.id != draft.base:
            raise Conflict(f"Another version of {name} was adopted since this draft was started. Take that in first.")
        row = tx.get(DomainRow, name) or DomainRow(name=name)
        stored_files.copy_files(draft, row)
        catalog.take(workspace, tx, who, row, note.strip())
        tx.delete(draft)


def throw_away(workspace: Workspace, who: str, name: str, seen_version: str) -> None:
    """Delete a draft, if it is as the lead saw it."""
    with workspace.write() as tx:
        tx.delete(_as_seen(workspace, tx, who, name, seen_version))
        record(tx, who, "domain draft thrown away", name)


def has_data(workspace: Workspace, name: str, data: bytes) -> bool:
    """Return whether a domain runs on this very file in place of its own data."""
    with workspace.read() as tx:
        row = tx.get(DomainRow, name)
    return row is not None and row.data == stored_files.name_in_store(data)


def use_data(workspace: Workspace, who: str, name: str, data: bytes) -> bool:
    """Give a built-in domain the data that some tasks arrive with, and return whether it is in use now.

    It waits as a draft if the user is no lead, or if the domain has tasks that it could move.
    """
    with workspace.write() as tx:
        domain_drafts.start_with_data(workspace, who, name, data)
        if not acting(tx, who).can("lead", name) or task_count(workspace, name):
            return False
        adopt(workspace, who, name, domain_drafts.loaded(workspace, domain_drafts.draft_row(tx, name)).version)
        return True


def catch_up(workspace: Workspace, who: str, name: str, prefer_draft: bool = False) -> None:
    """Take into a draft the files that changed in the version adopted meanwhile.

    Raise `Conflict` if both changed one file, unless the draft's is to stand. The other stays among the versions.
    """
    with workspace.write() as tx:
        require(tx, who, "author", name)
        draft = domain_drafts.draft_row(tx, name)
        latest = versions.latest_row(tx, name)
        if latest is None or latest.id == draft.base:
            return
        base = tx.get(DomainVersionRow, draft.base) if draft.base else None
        merged, in_both = _merged(_by_own_name(base) if base else {}, _by_own_name(draft), _by_own_name(latest))
        if in_both and not prefer_draft:
            raise Conflict(f"The draft and the adopted version have both changed {listed(in_both)}.")
        draft.data = merged.pop(_SWAPPED_DATA, "")
        draft.folder, draft.base = latest.folder, latest.id
        # Only the command line changes the domains that this one extends.
        draft.files = {path: blob for path, blob in latest.files.items() if not path.startswith(f"{latest.folder}/")}
        draft.files = draft.files | {f"{latest.folder}/{file}": blob for file, blob in merged.items()}
        domain_drafts.require_usable(workspace, draft)
        record(tx, who, "domain draft edited", name, comment="Took in the version that was adopted meanwhile.")


def _by_own_name(row: stored_files.Stored) -> dict[str, str]:
    prefix = f"{row.folder}/"
    files = {path.removeprefix(prefix): blob for path, blob in row.files.items() if path.startswith(prefix)}
    if row.data:
        files[_SWAPPED_DATA] = row.data
    return files


def _merged(base: dict[str, str], ours: dict[str, str], theirs: dict[str, str]) -> tuple[dict[str, str], list[str]]:
    """Return each file as the side that changed it has it, and the names of those that both sides changed."""
    merged, in_both = {}, []
    for name in sorted({*base, *ours, *theirs}):
        blob = theirs.get(name) if ours.get(name) == base.get(name) else ours.get(name)
        if blob:
            merged[name] = blob
        if len({base.get(name), ours.get(name), theirs.get(name)}) == 3 and name != CONFIRMED_FILE:
            in_both.append(name)
    return merged, in_both


def _as_seen(workspace: Workspace, tx: Tx, who: str, name: str, seen_version: str) -> DomainDraftRow:
    require(tx, who, "lead", name)
    draft = domain_drafts.draft_row(tx, name)
    if domain_drafts.loaded(workspace, draft).version != seen_version:
        raise Conflict(f"{draft.who} has edited the draft since you looked at it. Look at it again first.")
    return draft
