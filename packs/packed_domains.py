"""Turning the domains in a pack back into ones that run.

The settings, policy and data always come from the pack. The code comes from an installed domain where that is the same
byte for byte, and otherwise from the pack, if the caller trusts it.
"""

import importlib
import re
import sys
import tempfile
import uuid
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path

from basics.errors import InputError
from domains.kit import Domain, built_in_domains, load_domain
from domains.kit.loading import MODULES, assembled
from packs.archives import write_files
from packs.manifest import PackedDomain
from packs.pack import Pack

_NOT_CODE = ("domain.toml", "policy.md", "db.json", "schema.json", "README.md")
Code = list[dict[str, bytes]]
"""The code of a domain and of those that it extends."""


class Untrusted(InputError):
    """A pack needs code of its own to run, and nobody has said that it may."""


class PackedDomains:
    """Made by `opened`."""

    def __init__(self, pack: Pack, root: Path, known: Iterable[Domain], trust: bool) -> None:
        self._pack, self._root, self._trust = pack, root, trust
        self._package = f"goldsmith_pack_{uuid.uuid4().hex}"
        self._packed = {domain.folder: domain for domain in pack.manifest.domains}
        namesakes = {domain.name for domain in pack.manifest.domains} & built_in_domains().keys()
        self._installed = [link for d in (*known, *map(load_domain, sorted(namesakes))) for link in lineage(d)]
        self.with_tasks = [domain for domain in pack.manifest.domains if domain.has_tasks]

    def all(self) -> dict[str, Domain]:
        """By the names that the tasks use."""
        return {packed.name: self.load(packed) for packed in self.with_tasks}

    def load(self, packed: PackedDomain) -> Domain:
        if (declared := self.installed_code(packed)) is not None:
            return self._assembled(packed, declared)
        if not self._trust:
            differs = "differs from the installed one's" if self._namesake(packed) else "is not installed here"
            problem = f"The code of the domain {packed.name} {differs}, so it was not run."
            fix = f"Read domains/{packed.folder} in the pack; if you trust it, use the command line with --trust."
            raise Untrusted(problem, fix, self._pack.source)
        return self._assembled(packed, self._own_code(packed))

    def with_namesakes_code(self, packed: PackedDomain) -> Domain | None:
        """The pack's data and policy under the code of the installed domain of the same name, if there is one."""
        namesake = self._namesake(packed)
        return self._assembled(packed, namesake.declared) if namesake else None

    def installed_code(self, packed: PackedDomain) -> Mapping[str, object] | None:
        wanted = code_of(self._pack.files_of(link) for link in self._lineage(packed))
        same = (d.declared for d in self._installed if code_of(link.files for link in lineage(d)) == wanted)
        return next(same, None) if wanted else {}

    def _namesake(self, packed: PackedDomain) -> Domain | None:
        return next((domain for domain in self._installed if domain.name == packed.name), None)

    def _lineage(self, packed: PackedDomain) -> list[PackedDomain]:
        return [*(self._lineage(self._packed[packed.parent]) if packed.parent else ()), packed]

    def _assembled(self, packed: PackedDomain, declared: Mapping[str, object]) -> Domain:
        parent = self._assembled(self._packed[packed.parent], {}) if packed.parent else None
        files, folder = self._pack.files_of(packed), self._root / "domains" / packed.folder
        write_files({name: files[name] for name in _NOT_CODE if name in files}, folder)
        data_file = None
        if packed.data:
            data_file = self._root / "data" / f"{packed.folder}.json"
            write_files({data_file.name: self._pack.files[packed.data]}, data_file.parent)
        return replace(assembled(folder, files, parent, dict(declared)), data_file=data_file)

    def _own_code(self, packed: PackedDomain) -> dict[str, object]:
        spec = ModuleSpec(self._package, None, is_package=True)
        spec.submodule_search_locations = [str(self._root / "domains")]
        sys.modules.setdefault(self._package, module_from_spec(spec))
        for domain in self._packed.values():
            moved = relocated(self._pack.files_of(domain), self._packed, self._package)
            write_files(moved, self._root / "domains" / domain.folder)
        importlib.invalidate_caches()
        declared: dict[str, object] = {}
        for link in self._lineage(packed):
            for name in (name for name in MODULES if f"{name}.py" in self._pack.files_of(link)):
                try:
                    module = importlib.import_module(f"{self._package}.{link.folder}.{name}")
                except Exception as error:
                    problem = f"The domain's code can't be loaded: {type(error).__name__}: {error}."
                    fix = f"Try Goldsmith {self._pack.manifest.goldsmith}, which built the pack."
                    raise InputError(problem, fix, self._pack.source, f"domains/{link.folder}/{name}.py") from None
                declared |= {f"{name}.{key}": value for key, value in vars(module).items() if not key.startswith("_")}
        return declared


@contextmanager
def opened(pack: Pack, known: Iterable[Domain] = (), trust: bool = False) -> Iterator[PackedDomains]:
    """`known` are domains that the caller has installed, beside the built-in ones. The result works until the exit."""
    pack.require_intact()
    with tempfile.TemporaryDirectory(prefix="goldsmith-pack-") as root:
        try:
            yield PackedDomains(pack, Path(root), known, trust)
        except InputError as error:
            if not error.file.startswith(root):
                raise
            place = ", ".join(filter(None, (Path(error.file).relative_to(root).as_posix(), error.place)))
            raise InputError(error.problem, "Tell the pack's sender.", pack.source, place) from None


def lineage(domain: Domain) -> list[Domain]:
    """The domains that it extends, oldest first, and then itself."""
    return [*(lineage(domain.parent) if domain.parent else ()), domain]


def relocated(files: Mapping[str, bytes], folders: Collection[str], package: str) -> dict[str, bytes]:
    """A domain's files, with each import of `domains.<folder>` pointed at the copy in another package."""
    names = "|".join(map(re.escape, folders))
    mention = re.compile(rf"(?<![\w.])domains(?=(?:\.| import )(?:{names})\b)".encode())
    return {n: mention.sub(package.encode(), text) if n.endswith(".py") else text for n, text in files.items()}


def code_of(links: Iterable[Mapping[str, bytes]]) -> Code:
    code = [{n: text.replace(b"\r\n", b"\n") for n, text in files.items() if n not in _NOT_CODE} for files in links]
    return [files for files in code if files]
