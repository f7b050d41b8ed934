"""Turning the domains in a pack back into ones that run.

The settings, policy and data always come from the pack. The code comes from an installed domain where that is the same
byte for byte, and otherwise from the pack, if the caller trusts it.
"""

import tempfile
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from authoring.composing import phrasebook
from authoring.policies.drift import CONFIRMED_FILE
from basics.errors import InputError
from basics.private_imports import add_private_package
from domains.kit import Domain, built_in_domains, load_domain
from domains.kit.loading import FORMS_FILE, assembled, load_folder
from packs.archives import write_files
from packs.manifest import PackedDomain
from packs.pack import Pack

_NOT_CODE = (
    "domain.toml",
    "policy.md",
    "db.json",
    "schema.json",
    "README.md",
    CONFIRMED_FILE,
    FORMS_FILE,
    phrasebook.FILE_NAME,
)
Code = list[dict[str, bytes]]
"""The code of a domain and of those that it extends."""


class Untrusted(InputError):
    """A pack needs code of its own to run, and nobody has said that it may."""


class PackedDomains:
    """Packed domains are the domains of one pack, each loaded when it is asked for. `opened` makes them."""

    def __init__(self, pack: Pack, root: Path, known: Iterable[Domain], trust: bool) -> None:
        self._pack, self._root, self._trust = pack, root, trust
        self._package = f"goldsmith_pack_{uuid.uuid4().hex}"
        self._packed = {domain.folder: domain for domain in pack.manifest.domains}
        namesakes = {domain.name for domain in pack.manifest.domains} & built_in_domains().keys()
        self._installed = [link for d in (*known, *map(load_domain, sorted(namesakes))) for link in lineage(d)]
        self.with_tasks = [domain for domain in pack.manifest.domains if domain.has_tasks]

    def all(self) -> dict[str, Domain]:
        """Return every domain that has tasks, by the name that the tasks use."""
        return {packed.name: self.load(packed) for packed in self.with_tasks}

    def load(self, packed: PackedDomain) -> Domain:
        """Return one domain, or raise `Untrusted`."""
        if (declared := self.installed_code(packed)) is not None:
            return self._assembled(packed, declared)
        if not self._trust:
            differs = "differs from the installed one's" if self._namesake(packed) else "is not installed here"
            problem = f"The code of the domain {packed.name} {differs}, so it was not run."
            fix = f"Read domains/{packed.folder} in the pack; if you trust it, use the command line with --trust."
            raise Untrusted(problem, fix, self._pack.source)
        return self._with_own_code(packed)

    def with_namesakes_code(self, packed: PackedDomain) -> Domain | None:
        """Return the pack's data and policy under the code of the installed domain of that name, if there is one."""
        namesake = self._namesake(packed)
        return self._assembled(packed, namesake.declared) if namesake else None

    def installed_code(self, packed: PackedDomain) -> Mapping[str, object] | None:
        """Return what an installed domain with the very same code declares, or None if there is no such domain."""
        wanted = code_of(self._pack.files_of(link) for link in self._lineage(packed))
        same = (d.declared for d in self._installed if code_of(link.files for link in lineage(d)) == wanted)
        return next(same, None) if wanted else {}

    def _namesake(self, packed: PackedDomain) -> Domain | None:
        return next((domain for domain in self._installed if domain.name == packed.name), None)

    def _lineage(self, packed: PackedDomain) -> list[PackedDomain]:
        if not packed.parent:
            return [packed]
        return [*self._lineage(self._packed[packed.parent]), packed]

    def _assembled(self, packed: PackedDomain, declared: Mapping[str, object]) -> Domain:
        # The parent needs the code too, since a rule in its forms may be about a tool in Python.
        parent = self._assembled(self._packed[packed.parent], declared) if packed.parent else None
        files, folder = self._pack.files_of(packed), self._root / "domains" / packed.folder
        write_files({name: files[name] for name in _NOT_CODE if name in files}, folder)
        return self._with_data(assembled(folder, files, parent, dict(declared)), packed)

    def _with_own_code(self, packed: PackedDomain) -> Domain:
        folders = self._root / "domains"
        for one in self._packed.values():
            write_files(self._pack.files_of(one), folders / one.folder)
        # Built-in domains import each other as `domains.airline`, and must get the pack's copies.
        redirected = [f"domains.{folder}" for folder in self._packed if folder != "kit"]
        add_private_package(self._package, self._root, redirected)
        domain = None
        for link in self._lineage(packed):
            loaded = load_folder(folders / link.folder, domain, f"{self._package}.domains.{link.folder}")
            domain = self._with_data(loaded, link)
        assert domain
        return domain

    def _with_data(self, domain: Domain, packed: PackedDomain) -> Domain:
        if not packed.data:
            return domain
        data_file = self._root / "data" / f"{packed.folder}.json"
        write_files({data_file.name: self._pack.files[packed.data]}, data_file.parent)
        return replace(domain, data_file=data_file)


@contextmanager
def opened(pack: Pack, known: Iterable[Domain] = (), trust: bool = False) -> Iterator[PackedDomains]:
    """Yield a pack's domains, which work until the exit. `known` are installed ones, beside the built-in ones."""
    pack.require_intact()
    with tempfile.TemporaryDirectory(prefix="goldsmith-pack-") as root:
        try:
            yield PackedDomains(pack, Path(root), known, trust)
        except InputError as error:
            if not error.file.startswith(root):
                raise
            place = ", ".join(filter(None, (Path(error.file).relative_to(root).as_posix(), error.place)))
            fix = f"Tell the pack's sender, or try Goldsmith {pack.manifest.goldsmith}, which built the pack."
            raise InputError(error.problem, fix, pack.source, place) from None


def lineage(domain: Domain) -> list[Domain]:
    """Return the domains that it extends, oldest first, and then itself."""
    if domain.parent is None:
        return [domain]
    return [*lineage(domain.parent), domain]


def code_of(links: Iterable[Mapping[str, bytes]]) -> Code:
    """Return the files that decide how a domain and those that it extends behave, in a form that compares."""
    code = [{n: text.replace(b"\r\n", b"\n") for n, text in files.items() if n not in _NOT_CODE} for files in links]
    return [files for files in code if files]
