"""Reading and changing a domain's review stages."""

from collections.abc import Sequence

from sqlmodel import col, select

from review_queue.domains import catalog
from review_queue.errors import Missing, Refused
from review_queue.people.roles import require
from review_queue.review.machine import follow_check, follow_trials, move
from review_queue.review.stages import Stage, stages_of
from review_queue.store.events import record
from review_queue.tables import DomainRow, TaskRow
from review_queue.tasks.search import IN_REVIEW
from review_queue.tasks.summaries import CHECKS, FIXED_STAGES
from review_queue.workspace import Workspace


def stages(workspace: Workspace, domain: str) -> tuple[Stage, ...]:
    """Those that follow the automated checks, in order."""
    with workspace.read() as tx:
        return stages_of(tx, domain)


def require_stage(workspace: Workspace, name: str) -> None:
    """Refuses a name that is no stage of any domain."""
    reviews = [stage.name for domain in catalog.names(workspace) for stage in stages(workspace, domain)]
    if name not in (known := dict.fromkeys((*FIXED_STAGES, IN_REVIEW, *reviews))):
        raise Missing(f"There is no stage “{name}”. The stages are {', '.join(known)}.")


def set_stages(workspace: Workspace, who: str, domain: str, new: Sequence[Stage]) -> int:
    """Approved tasks stay approved. A task at a stage that is gone, or now of another kind, starts its review again.

    Returns how many do. Any other task in review keeps the number of approvals that it entered its stage with.
    """
    _validate(new)
    catalog.domain(workspace, domain)
    with workspace.write() as tx:
        require(tx, who, "lead", domain)
        kept = dict({(s.name, s.kind) for s in new} & {(s.name, s.kind) for s in stages_of(tx, domain)})
        # Having passed trials must not count for a review that now has their name.
        fresh = {stage.name for stage in new} - kept.keys()
        tx.row(DomainRow, domain, "domain").stages = [stage.to_json() for stage in new]
        record(tx, who, "stages changed", domain, stages=[stage.to_json() for stage in new])
        rows = tx.exec(select(TaskRow).where(TaskRow.domain == domain, col(TaskRow.stage).not_in(FIXED_STAGES))).all()
        stranded = 0
        for row in rows:
            if row.stage in kept and fresh.isdisjoint(row.passed):
                follow_trials(tx, row)
            else:
                stranded += 1
                move(tx, who, "reopened", row, CHECKS, moved=["The domain's stages changed."])
                follow_check(tx, row)
        return stranded


def _validate(new: Sequence[Stage]) -> None:
    if not any(stage.kind == "review" and stage.sample == 1 for stage in new):
        raise Refused("Keep at least one review stage that every task goes through.")
    taken = {*FIXED_STAGES, IN_REVIEW}
    for stage in new:
        problems = {
            "needs a name of 1 to 40 characters": not (stage.name.strip() and len(stage.name) <= 40),
            "has a name that is already in use": stage.name.strip().casefold() in taken,
            "must be a review, a blind solve or trials": stage.kind not in ("review", "blind solve", "trials"),
            "must be for reviewers or for leads": stage.role not in ("reviewer", "lead"),
            "needs 1 to 10 approvals": not 1 <= stage.approvals <= 10,
            "has a share outside 0 to 100%": not (0 <= stage.sample <= 1 and 0 <= stage.double <= 1),
            "needs at least one trial": stage.trials < 1,
            "needs a band from low to high, within 0 to 100%": not 0 <= stage.band[0] <= stage.band[1] <= 1,
            "has an empty item in its checklist": not all(item.strip() for item in stage.checklist),
        }
        if problem := next((problem for problem, found in problems.items() if found), None):
            raise Refused(f"The stage “{stage.name}” {problem}.")
        taken.add(stage.name.strip().casefold())
