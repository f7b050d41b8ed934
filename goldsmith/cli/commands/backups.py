"""`goldsmith backup` and `goldsmith restore`."""

from pathlib import Path
from typing import Annotated

import typer

from goldsmith.cli.dry_runs import NOTHING_CHANGED, DryRunOption, workspace_to_change
from goldsmith.cli.options import WorkspaceOption

BackupFile = Annotated[Path, typer.Argument(metavar="FILE", help="The backup, such as monday.backup.")]


def register(app: typer.Typer) -> None:
    app.command()(backup)
    app.command()(restore)


def backup(file: BackupFile, workspace: WorkspaceOption = None, dry_run: DryRunOption = False) -> None:
    """Copy a whole workspace into one file. People can go on working."""
    from basics.english.plurals import counted
    from goldsmith.cli.terminal import show
    from review_queue.store import backups
    from review_queue.workspace import require_workspace

    replaces_one = file.is_file() and file.stat().st_size > 0
    if dry_run:
        require_workspace(workspace)
    with backups.opened_for_backup(workspace, file) as opened:
        if dry_run:
            backups.require_free(opened, file)
            instead = ", in place of the backup that is there" if replaces_one else ""
            show([f"It would back up {opened.folder} to {file}{instead}.", NOTHING_CHANGED])
            return
        show([f"Backed up {counted(backups.back_up(opened, file), 'task')} from {opened.folder} to {file}."])
        if replaces_one:
            show(["It took the place of the backup that was there."])
        if opened.created:
            show(["There was no workspace there until now. If you meant another, name it with --workspace."])


def restore(file: BackupFile, workspace: WorkspaceOption = None, dry_run: DryRunOption = False) -> None:
    """Replace everything in a workspace with a backup. What was there is backed up first."""
    from basics.english.plurals import counted
    from goldsmith.cli.terminal import show
    from review_queue.store import backups
    from review_queue.tasks import search

    with workspace_to_change(workspace, dry_run) as opened:
        replaced = search.find(opened, limit=0).total
        tasks, kept = backups.restore(opened, file)
        show([f"Restored {counted(tasks, 'task')} into {opened.name}."])
        if kept:
            show([f"Everyone is signed out. What was there before is in {Path(opened.name, kept.name)}."])
            show([f"It held {counted(replaced, 'task')}, not counting archived ones."])
