"""Finding the pack, task or workspace that a command names, and writing a pack's file."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from basics.errors import InputError
from basics.text_files import require_writable
from domains.kit import Domain, load_domain
from packs import Pack, read_pack
from packs.archives import write_new

if TYPE_CHECKING:
    from review_queue import TaskRef, Workspace


def named(pack: str, workspace: Path | None, folders: Sequence[Path] | None = None) -> tuple[Pack, list[Domain]]:
    """The pack, and the domains whose code may run for it."""
    known = [load_domain(folder) for folder in folders or ()]
    if names_a_file(pack):
        return read_pack(Path(pack)), known
    from review_queue.packs import deliveries, releases

    name, _, version = pack.partition("@")
    with existing_workspace(workspace) as opened:
        found = releases.pack(opened, name, version or None)
        return found, [*known, *deliveries.installed(opened, found)]


def names_a_file(pack: str) -> bool:
    """Return whether a command's PACK is a file, and not a name in the workspace."""
    return os.path.isfile(pack) or pack.lower().endswith(".zip") or bool(os.path.dirname(pack))


def require_place_for_pack(out: Path) -> None:
    """Raise `InputError` if `save` would take a file for a folder, or could not write there."""
    if out.suffix.lower() != ".zip" and out.exists() and not out.is_dir():
        raise InputError("There is another file there already.", "Name a folder, or a new .zip file.", out)
    require_writable(out if out.suffix.lower() == ".zip" else out / "pack.zip")


def may_be_taken(out: Path) -> bool:
    """Return whether `save` could meet a file there."""
    return out.is_file() or any(out.glob("*.zip"))


def require_same(pack: Pack, out: Path) -> None:
    """Raise `InputError` if the file that `save` would write holds anything but this pack."""
    file = _file_for(pack, out)
    if file.is_file() and file.read_bytes() != pack.content:
        raise InputError("There is another file there already.", "Name a folder, or a new .zip file.", file)


def existing_workspace(folder: Path | None) -> "Workspace":
    """A slip in a name must not leave a new, empty workspace behind."""
    from review_queue.workspace import Workspace, require_workspace

    require_workspace(folder)
    return Workspace(folder)


def task_named(text: str) -> "TaskRef":
    from review_queue import TaskRef

    domain, _, id = text.partition("/")
    if not id:
        raise InputError(f"“{text}” does not name a task.", "Write its domain and id, as in retail/task-1.")
    return TaskRef(domain, id)


def save(pack: Pack, out: Path) -> Path:
    require_place_for_pack(out)
    file = _file_for(pack, out)
    write_new(pack.content, file)
    return file


def _file_for(pack: Pack, out: Path) -> Path:
    return out if out.suffix.lower() == ".zip" else out / pack.file_name
