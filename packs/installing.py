"""A pack's domains as folders, for a workspace to adopt."""

import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from basics.errors import InputError
from basics.text_files import read_toml
from domains.kit import Domain, built_in_domains, load_domain
from packs.archives import write_files
from packs.manifest import PackedDomain
from packs.pack import Pack
from packs.packed_domains import Untrusted, code_of

_NESTING = Path("a/b/c/d/e/f")
"""A domain is unpacked this deep, since its `extends` may name a folder such as ../../base."""


@contextmanager
def installable(pack: Pack, wanted: Iterable[PackedDomain], trust: bool) -> Iterator[list[Domain]]:
    """Yield domains that work until the exit. A built-in one is the installed one, on the pack's data."""
    pack.require_intact()
    with tempfile.TemporaryDirectory(prefix="goldsmith-pack-") as scratch:
        yield [_loaded(pack, packed, Path(scratch, packed.folder).resolve(), trust) for packed in wanted]


def _loaded(pack: Pack, packed: PackedDomain, root: Path, trust: bool) -> Domain:
    data = pack.files[packed.data] if packed.data else None
    source: str | Path = packed.name
    if _is_built_in(pack, packed):
        own = pack.files_of(packed).get("db.json")
        data = data or (None if own == load_domain(source).files.get("db.json") else own)
    else:
        source = root / _NESTING / packed.folder
        _unpack(pack, packed, source, root, trust)
    write_files({"db.json": data} if data else {}, root)
    domain = load_domain(source, root / "db.json" if data else None)
    if domain.name != packed.name:
        raise InputError(f"The domain {packed.name} calls itself {domain.name}.", "Tell its sender.", pack.source)
    return domain


def _is_built_in(pack: Pack, packed: PackedDomain) -> bool:
    """Of this release, or of another: only a built-in domain imports its own files through `domains`."""
    if packed.name not in built_in_domains():
        return False
    files = pack.files_of(packed)
    own_import = re.compile(rf"\bdomains(\.| import ){re.escape(packed.folder)}\b".encode())
    imports_itself = any(name.endswith(".py") and own_import.search(content) for name, content in files.items())
    return imports_itself or files == load_domain(packed.name).files


def _unpack(pack: Pack, packed: PackedDomain, folder: Path, root: Path, trust: bool) -> None:
    files = pack.files_of(packed)
    if code_of([files]) and not trust:
        problem = f"The domain {packed.name} has code of its own, which was not installed."
        fix = f"Read domains/{packed.folder} in the pack; if you trust it, run `goldsmith pack import` with --trust."
        raise Untrusted(problem, fix, pack.source)
    write_files(files, folder)
    extends = str(read_toml(folder / "domain.toml").get("extends") or "")
    if extends and extends not in built_in_domains():
        parent = next((other for other in pack.manifest.domains if other.folder == packed.parent), None)
        place = Path(os.path.normpath(folder / extends))
        if parent is None or not place.is_relative_to(root) or place.exists():
            problem = f"The domain {packed.name} extends {extends}, which is not a folder beside it."
            raise InputError(problem, "Ask the pack's sender to name it by a relative path.", pack.source)
        _unpack(pack, parent, place, root, trust)
