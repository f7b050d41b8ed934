"""`goldsmith impact` and `goldsmith adopt`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from goldsmith.cli.dry_runs import DryRunOption, workspace_to_change
from goldsmith.cli.options import DbOption, EncodingOption, JsonOption, WorkspaceOption, note_if_new

if TYPE_CHECKING:
    from domains.kit import Domain
    from review_queue import Workspace
    from review_queue.domains.impact import Moved


def register(app: typer.Typer) -> None:
    app.command()(impact)
    app.command()(adopt)


def impact(
    domain: Annotated[
        str | None, typer.Argument(metavar="NAME|FOLDER", help="The new version. Leave it out for past changes.")
    ] = None,
    db: DbOption = None,
    workspace: WorkspaceOption = None,
    as_json: JsonOption = False,
    encoding: EncodingOption = None,
) -> None:
    """Show which tasks a change to a domain would move.

    With no domain, show which tasks the latest changes reopened.
    """
    from basics.errors import InputError
    from domains.kit import load_domain
    from review_queue import Workspace

    if domain:
        new = load_domain(domain, db)
        with Workspace(workspace) as opened:
            note_if_new(opened)
            _compare(new, opened, as_json, adopting=False)
    elif db:
        raise InputError("--db needs a domain.", "Name the domain whose data it is.")
    else:
        _past(workspace, as_json)


def adopt(
    domain: Annotated[str, typer.Argument(metavar="NAME|FOLDER", help="A built-in domain, or your own.")],
    db: DbOption = None,
    workspace: WorkspaceOption = None,
    as_json: JsonOption = False,
    encoding: EncodingOption = None,
    dry_run: DryRunOption = False,
) -> None:
    """Add a domain to a workspace, or take a new version.

    Only the tasks that it moves are reviewed again.
    """
    from domains.kit import load_domain

    new = load_domain(domain, db)
    with workspace_to_change(workspace, dry_run) as opened:
        if not dry_run:
            note_if_new(opened)
        _compare(new, opened, as_json, adopting=True)


def _compare(new: "Domain", workspace: "Workspace", as_json: bool, adopting: bool) -> None:
    from basics.english.plurals import counted
    from goldsmith.cli.terminal import printable, show
    from parallel import workers_for
    from review_queue.domains import impact, previews, versions
    from review_queue.tasks import search

    tasks = search.find(workspace, search.Filter(domain=new.name), limit=0).total
    drift = versions.drift_since_adopted(workspace, new)
    with workers_for(tasks) as pool:
        found = (impact.adopt if adopting else impact.impact)(workspace, new, pool)
    if not adopting:
        previews.keep(workspace, found)
    _print(found.moved, new.version, as_json)
    # With --json, the standard output has one line for each task and nothing else.
    for finding in drift:
        line = printable(f"Question ({finding.code}): {finding.message} {finding.fix}")
        print(line, file=sys.stderr if as_json else sys.stdout)
    if as_json:
        return
    if found.before == found.version:
        show([f"The workspace already has this version of {new.name}, {new.version}."])
        return
    reopened = sum(moved.reopens for moved in found.moved)
    tally = f"{len(found.moved):,} of {counted(len(found.moved) + found.unmoved, 'task')}"
    if adopting:
        outcome = f"Adopted {new.name} {new.version}. It moved {tally}."
    else:
        outcome = f"Nothing has changed yet. With `goldsmith adopt`, {new.name} {new.version} would move {tally}."
    show([outcome, f"To be reviewed again: {reopened:,}. Keeping their reviews: {found.carried:,}."])


def _past(folder: Path | None, as_json: bool) -> None:
    from goldsmith.cli.inputs.workspaces import run_checks
    from goldsmith.cli.terminal import show
    from review_queue import Workspace
    from review_queue.domains import impact

    with Workspace(folder) as opened:
        note_if_new(opened)
        run_checks(opened)
        changes = impact.changes(opened)
    for change in changes:
        if not as_json:
            what = f"{change.at:%Y-%m-%d %H:%M} UTC: {change.domain} went from {change.before} to {change.version}."
            show([f"{what} Reopened: {len(change.reopened):,}. Kept their reviews: {change.carried:,}."])
        _print(change.reopened, change.version, as_json)
    if not changes and not as_json:
        show(["No domain has changed in this workspace."])


def _print(moved: Sequence["Moved"], version: str, as_json: bool) -> None:
    import json

    from goldsmith.cli.terminal import show

    for one in moved:
        if as_json:
            line = {"task": one.ref.id, "domain": one.ref.domain, "stage": one.stage, "version": version}
            print(json.dumps({**line, "reasons": one.reasons, "reopens": one.reopens}))
        else:
            show([f"  {one.ref.id} ({one.stage}): {' '.join(one.reasons)}"])
