"""Sending a domain and its data to a worker, which need share no disk with the client."""

import tempfile
import threading
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from multiprocessing.util import Finalize
from pathlib import Path
from weakref import WeakValueDictionary

from basics.errors import InputError
from domains.kit import Domain, load_domain
from domains.kit.loading import BUILT_IN, load_over

at_hand: WeakValueDictionary[str, Domain] = WeakValueDictionary()
"""The domains that this process has, by version. A forked worker starts with its parent's."""
_unpacking = threading.Lock()


@dataclass(frozen=True)
class Parcel:
    version: str
    built_in: str | None
    """The built-in domain that it is, or that it extends."""
    layers: tuple[Mapping[str, bytes], ...]
    """The compressed files of the user's own domains, each extending the one before."""
    data: bytes | None


@lru_cache(maxsize=8)
def packed(domain: Domain) -> Parcel:
    layers: list[dict[str, bytes]] = []
    link: Domain | None = domain
    while link and link.folder.parent != BUILT_IN.resolve():
        layers.insert(0, {name: zlib.compress(content, 1) for name, content in link.files.items()})
        link = link.parent
    data = zlib.compress(domain.data_file.read_bytes(), 1) if domain.data_file else None
    return Parcel(domain.version, link.name if link else None, tuple(layers), data)


def unpacked(parcel: Parcel) -> Domain:
    with _unpacking:
        if (domain := at_hand.get(parcel.version)) is None:
            domain = at_hand[parcel.version] = _load(parcel)
            _received.append(domain)
            del _received[:-16]
        return domain


_received: list[Domain] = []


def _load(parcel: Parcel) -> Domain:
    root = Path(tempfile.mkdtemp(dir=_scratch())).resolve()
    domain = load_domain(parcel.built_in) if parcel.built_in else None
    for number, files in enumerate(parcel.layers):
        for name, content in files.items():
            (file := root / str(number) / name).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(zlib.decompress(content))
        domain = load_over(root / str(number), domain)
    assert domain
    if parcel.data is not None:
        (root / "db.json").write_bytes(zlib.decompress(parcel.data))
        domain = replace(domain, data_file=root / "db.json")
    if domain.version != parcel.version:
        raise InputError(f"The domain {domain.name} or its data changed during the run.", "Run it again.")
    return domain


@cache
def _scratch() -> str:
    folder = tempfile.TemporaryDirectory(prefix="goldsmith-domains-")
    Finalize(None, folder.cleanup, exitpriority=0)  # A worker process runs these as it ends, and no `atexit`.
    return folder.name
