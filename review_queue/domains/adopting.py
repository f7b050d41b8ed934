"""The end of a domain's draft: seeing what it would do, and adopting it or throwing it away."""

from contextlib import suppress
from functools import lru_cache

from sqlmodel import col, func, select

from authoring.conformance import DomainReport
from authoring.conformance.in_workers import check_domain_safely
from authoring.domain_edits.successors import successors
from basics.errors import InputError
from basics.progress import Progress, unwatched
from domains.kit import Domain
from parallel import workers_for
from review_queue.domains import catalog, domain_drafts, impact, renamed_clauses, stored_files, versions
from review_queue.domains.balancing import MOST_REPLAYED
from review_queue.errors import Conflict
from review_queue.people.roles import acting, require
from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import DomainDraftRow, DomainRow, EventRow, TaskRow
from review_queue.tasks.revisions import content
from review_queue.tasks.summaries import ARCHIVED, REJECTED
from review_queue.workspace import Workspace

_LIVE = col(TaskRow.stage).not_in((REJECTED, ARCHIVED))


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


def tasks_moved(workspace: Workspace, domain: Domain, progress: Progress = unwatched) -> impact.Impact:
    """Return which tasks a draft would move. It changes none."""
    ids = _new_clause_ids(workspace, domain)
    with workspace.read() as tx:
        following = renamed_clauses.tasks_naming(tx, domain.name, ids)
        edits = {row.id: renamed_clauses.what_changes(task, ids) for row, task in following}
    with workers_for(task_count(workspace, domain.name)) as workers:
        return impact.impact(workspace, domain, workers, progress, edits)


def tasks_citing(workspace: Workspace, name: str, clause: str) -> int:
    """Return how many tasks name a clause, as the one that they test or the one that refuses a request."""
    with workspace.read() as tx:
        naming = renamed_clauses.tasks_naming(tx, name, [clause])
        return sum(row.stage not in (REJECTED, ARCHIVED) for row, _ in naming)


def adopt(workspace: Workspace, who: str, name: str, seen_version: str, note: str = "") -> None:
    """Make a draft the workspace's version, if it is as the lead saw it. Its tasks then wait for their checks."""
    with workspace.write() as tx:
        draft = _as_seen(workspace, tx, who, name, seen_version)
        latest = versions.latest_row(tx, name)
        if latest and latest.id != draft.base:
            raise Conflict(f"Another version of {name} was adopted since this draft was started. Take that in first.")
        new_ids = _new_clause_ids(workspace, domain_drafts.loaded(workspace, draft))
        row = tx.get(DomainRow, name) or DomainRow(name=name)
        stored_files.copy_files(draft, row)
        catalog.take(workspace, tx, who, row, note.strip())
        renamed_clauses.follow(tx, name, new_ids, row.version)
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


def _new_clause_ids(workspace: Workspace, draft: Domain) -> dict[str, str]:
    """Return the id that a draft gives to each of the adopted version's clauses whose id it has dropped."""
    with workspace.read() as tx:
        row = tx.get(DomainRow, draft.name)
    if row:
        # A version that no longer loads must not stand in the way of the one that mends it.
        with suppress(InputError):
            return successors(stored_files.load(workspace, row), draft)
    return {}


def _as_seen(workspace: Workspace, tx: Tx, who: str, name: str, seen_version: str) -> DomainDraftRow:
    require(tx, who, "lead", name)
    draft = domain_drafts.draft_row(tx, name)
    if domain_drafts.loaded(workspace, draft).version != seen_version:
        raise Conflict(f"{draft.who} has edited the draft since you looked at it. Look at it again first.")
    return draft
