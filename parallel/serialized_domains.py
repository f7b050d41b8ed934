"""Sending a domain and its data to a worker, which need share no disk with the sender."""

import tempfile
import threading
import zlib
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from weakref import WeakValueDictionary

from basics.errors import InputError
from domains.kit import Domain, load_domain
from domains.kit.loading import is_built_in, load_over

_FASTEST_COMPRESSION = 1

loaded_domains: WeakValueDictionary[str, Domain] = WeakValueDictionary()
"""These are the domains that this process has, by version. A forked worker starts with its parent's."""
_recently_received: deque[Domain] = deque(maxlen=16)
"""Nothing else in a worker refers to a domain between calls, so this keeps it in `loaded_domains`."""
_loading = threading.Lock()


@dataclass(frozen=True)
class SerializedDomain:
    """A serialized domain holds all that another process needs to load the same domain."""

    version: str
    built_in: str | None
    """This names the built-in domain that it is, or that it extends."""
    folders: tuple[Mapping[str, bytes], ...]
    """These are the compressed files of the user's own domains, each of which extends the one before."""
    data: bytes | None
    """This is the compressed data that was swapped in, if any was."""


@lru_cache(maxsize=8)
def serialize(domain: Domain) -> SerializedDomain:
    """Return a domain in the form in which it is sent."""
    folders: list[dict[str, bytes]] = []
    ancestor: Domain | None = domain
    while ancestor and not is_built_in(ancestor.folder):
        folders.insert(0, {name: _compress(content) for name, content in ancestor.files.items()})
        ancestor = ancestor.parent
    built_in = ancestor.name if ancestor else None
    data = _compress(domain.data_file.read_bytes()) if domain.data_file else None
    return SerializedDomain(domain.version, built_in, tuple(folders), data)


def deserialize(sent: SerializedDomain, scratch_folder: str) -> Domain:
    """Return the domain that was sent. Its files go under `scratch_folder`, which its owner removes."""
    with _loading:
        domain = loaded_domains.get(sent.version)
        if domain is None:
            domain = _load(sent, Path(tempfile.mkdtemp(dir=scratch_folder)).resolve())
            loaded_domains[sent.version] = domain
            _recently_received.append(domain)
        return domain


def _compress(content: bytes) -> bytes:
    return zlib.compress(content, _FASTEST_COMPRESSION)


def _load(sent: SerializedDomain, root: Path) -> Domain:
    domain = load_domain(sent.built_in) if sent.built_in else None
    for number, files in enumerate(sent.folders):
        folder = root / str(number)
        for name, content in files.items():
            file = folder / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(zlib.decompress(content))
        domain = load_over(folder, domain, every_file=True)
    assert domain
    if sent.data is not None:
        data_file = root / "db.json"
        data_file.write_bytes(zlib.decompress(sent.data))
        domain = replace(domain, data_file=data_file)
    if domain.version != sent.version:
        raise InputError(f"The domain {domain.name} or its data changed during the run.", "Run it again.")
    return domain
