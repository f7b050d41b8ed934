"""A domain's files in the store, and loading a domain from them."""

import hashlib
import tempfile
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import TypeAlias

from sqlmodel import select

from basics.errors import InputError
from domains.kit import Domain
from domains.kit.loading import load_stored_domain
from review_queue.store.database import Tx
from review_queue.tables import BlobRow, DomainDraftRow, DomainRow, DomainVersionRow
from review_queue.workspace import Workspace

Stored: TypeAlias = DomainRow | DomainVersionRow | DomainDraftRow
"""Each of these names the files of one version of a domain."""


def name_in_store(content: bytes) -> str:
    """Return the name under which a file is stored."""
    return hashlib.sha256(content).hexdigest()


def keep(tx: Tx, content: bytes) -> str:
    """Store a file, and return its name in the store."""
    digest = name_in_store(content)
    if tx.exec(select(BlobRow.hash).where(BlobRow.hash == digest)).first() is None:
        tx.added(BlobRow(hash=digest, content=content))
    return digest


def same_files(one: Stored, other: Stored) -> bool:
    """Return whether two rows name the very same files."""
    return (one.folder, one.files, one.data) == (other.folder, other.files, other.data)


def copy_files(source: Stored, target: Stored) -> None:
    """Make one row name the files of another."""
    target.folder, target.files, target.data = source.folder, dict(source.files), source.data


def load(workspace: Workspace, row: Stored, cache: Path | None = None) -> Domain:
    """Return the domain that a row names. Its files are put on disk under `cache`, by default the workspace's."""
    name = row.name if isinstance(row, DomainRow) else row.domain
    source = unpacked(workspace, row.files, cache) / row.folder if row.folder else name
    data = unpacked(workspace, {"db.json": row.data}) / "db.json" if row.data else None
    return load_stored_domain(source, data) if cache else _loaded_once(source, data)


@lru_cache(maxsize=64)
def _loaded_once(source: Path | str, data: Path | None) -> Domain:
    """A stored copy is named by its contents, and a built-in domain is part of the running code. Neither changes."""
    return load_stored_domain(source, data)


def unpacked(workspace: Workspace, files: Mapping[str, str], cache: Path | None = None) -> Path:
    """Return a folder that holds the files. It appears whole or not at all, and can be deleted at any time."""
    cache = cache or workspace.folder / "cache"
    folder = cache / hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()[:16]
    if not folder.is_dir():
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch, workspace.read() as tx:
            partial = Path(scratch, "files").resolve()
            for name, digest in files.items():
                if not (partial / name).resolve().is_relative_to(partial):
                    raise InputError(f"The stored file {name} lies outside its domain.", "Adopt the domain again.")
                (partial / name).parent.mkdir(parents=True, exist_ok=True)
                (partial / name).write_bytes(tx.row(BlobRow, digest, "stored file").content)
            try:
                partial.rename(folder)
            except OSError:
                if not folder.is_dir():
                    raise
    return folder
