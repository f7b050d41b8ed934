"""`--dry-run` for the commands that change a workspace, replace files or spend money.

The command runs as it otherwise would, but on a copy of the workspace, or with its files written to nowhere. So it
can't foretell anything other than what it would do, and it keeps nobody waiting for the real workspace.
"""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from goldsmith.cli.terminal import printable

if TYPE_CHECKING:
    from review_queue import Workspace

DryRunOption = Annotated[bool, typer.Option("--dry-run", help="Say what it would do, and change nothing.")]
NOTHING_CHANGED = "It was a dry run: nothing was changed."


@contextmanager
def workspace_to_change(folder: Path | None, dry_run: bool, must_exist: bool = False) -> Iterator["Workspace"]:
    """Open the workspace, or for a dry run a copy of it. Print what the command did inside the block."""
    from review_queue.store.backups import write_snapshot
    from review_queue.workspace import DATABASE_FILE, Workspace, folder_named, is_workspace, require_workspace

    if must_exist:
        require_workspace(folder)
    if not dry_run:
        with Workspace(folder) as opened:
            yield opened
        return
    with tempfile.TemporaryDirectory(prefix="goldsmith-dry-run-") as scratch:
        if is_workspace(folder):
            with Workspace(folder) as opened:
                write_snapshot(opened, Path(scratch, DATABASE_FILE))
        print("This is a dry run, on a copy of the workspace. Without --dry-run, it would end so:", file=sys.stderr)
        try:
            with Workspace(scratch, url="") as copy:
                copy.name = str(folder_named(folder).resolve())
                yield copy
        finally:
            _tell(NOTHING_CHANGED)


@contextmanager
def files_to_change(dry_run: bool) -> Iterator[None]:
    """For a dry run, write no file inside the block, and then name those that would have been replaced."""
    if not dry_run:
        yield
        return
    from basics.english.lists import first_few
    from basics.text_files import writing_nothing

    _tell("This is a dry run. Without --dry-run, it would end so:")
    with writing_nothing() as files:
        try:
            yield
        finally:
            if replaced := [str(file) for file in files if file.exists()]:
                _tell(f"It would replace {first_few(replaced)}.")
            _tell(NOTHING_CHANGED)


def _tell(message: str) -> None:
    sys.stdout.flush()
    print(printable(message), file=sys.stderr)
