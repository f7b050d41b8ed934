"""Carrying domains into an export, for a harness that Goldsmith can't be installed beside.

The result is one Python package, laid out as Goldsmith is: `basics/`, `domains/kit/`, a folder for each domain, and the
harness's part of `packs/carried/`. Starting from that part and from each domain's tools, we follow the `import`
statements and copy what they reach, byte for byte. So rules and choices stay behind, unless a tool uses them.
The package redirects its own imports (see `basics.private_imports`), so that two exports can share a process.
"""

import ast
import os
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

from basics import cel
from basics.errors import InputError
from basics.text_files import read_text
from basics.values import sorted_json
from domains import kit
from domains.kit import Domain, Tool
from domains.kit.loading import FORMS_FILE
from packs.carried.contents import LINEAGES
from packs.packed_domains import lineage

_INSTALLED = Path(__file__).resolve().parents[1]
_CARRIED_LAYERS = ("basics", "domains", "packs.carried")
_PUBLIC_API = "goldsmith"
_NOT_NEEDED = ("db.json", "schema.json", "README.md")
_READ_BY_THE_LOADER = ("domain.toml", "policy.md", FORMS_FILE)
_FORM_KIT = "domains.form_kit."
"""The loader imports this only for a domain that has forms, so no other export carries it."""
_OPENING = '''"""The tools of a pack's domains, and as much of Goldsmith as they need. Exported by Goldsmith."""

from pathlib import Path

from .basics.private_imports import add_private_package

add_private_package(__name__, Path(__file__).parent, ["basics", "domains", "goldsmith", "packs"])
'''


@dataclass(frozen=True)
class CarriedCode:
    """Carried code is the files of the package, by their path inside it."""

    files: Mapping[str, bytes]
    libraries: tuple[str, ...]
    """What the domains' own code imports that is neither carried, nor part of Python, nor pydantic. Forms need CEL."""


def carry(domains: Mapping[str, Domain], entry: str) -> CarriedCode:
    """Return a package in which the module `entry` can load these domains, by `carried_domain`."""
    links = {_folder_of(link): link for domain in domains.values() for link in lineage(domain)}
    copier = _Copier(links)
    copier.copy(entry)
    copier.copy("basics.private_imports")
    for folder, link in links.items():
        copier.copy_domain(folder, link)
    lineages = {name: [_folder_of(link) for link in lineage(domain)] for name, domain in domains.items()}
    files = {
        **copier.files,
        "__init__.py": _OPENING.encode(),
        "packs/__init__.py": b"",
        f"{_PUBLIC_API}.py": copier.public_api(),
        LINEAGES: sorted_json(lineages).encode(),
    }
    return CarriedCode(dict(sorted(files.items())), tuple(sorted(copier.libraries)))


def _folder_of(domain: Domain) -> str:
    """A domain keeps its folder's name, by which built-in ones import each other, unless the kit has that name."""
    return "kit_" if domain.folder.name == "kit" else domain.folder.name


class _Copier:
    def __init__(self, links: Mapping[str, Domain]) -> None:
        self.files: dict[str, bytes] = {}
        self.libraries: set[str] = set()
        self._links = links
        self._has_forms = any(FORMS_FILE in link.files for link in links.values())
        if self._has_forms:
            self.libraries.add(cel.LIBRARY)
        self._public_names: dict[str, str] = {}

    def copy_domain(self, folder: str, domain: Domain) -> None:
        for file, content in domain.files.items():
            if file in _READ_BY_THE_LOADER:
                # As UTF-8, since reading any other encoding takes a library.
                self.files[f"domains/{folder}/{file}"] = read_text(domain.folder / file).encode()
            elif not file.endswith(".py") and file not in _NOT_NEEDED:
                self.files[f"domains/{folder}/{file}"] = content
        for module in _modules_with_tools(domain):
            self.copy(f"domains.{folder}.{module}")

    def copy(self, module: str) -> None:
        """Copy a module, the packages above it, and all that they import. A name that is no module is passed over."""
        if not f"{module}.".startswith(tuple(f"{layer}." for layer in _CARRIED_LAYERS)):
            return
        if f"{module}.".startswith(_FORM_KIT) and not self._has_forms:
            return
        self.copy(module.rpartition(".")[0])
        stem = module.replace(".", "/")
        for path in (f"{stem}/__init__.py", f"{stem}.py"):
            if path not in self.files and (content := self._source(path)) is not None:
                self.files[path] = content
                self._follow_imports(path, content)

    def public_api(self) -> bytes:
        """Return a stand-in for the `goldsmith` package, with the names that the domains take from it."""
        lines = [f"from {module} import {name}" for name, module in sorted(self._public_names.items())]
        return "\n".join(['"""The names that these domains import from Goldsmith."""', "", *lines, ""]).encode()

    def _domain_folder(self, path: str) -> str | None:
        layer, _, inside = path.partition("/")
        folder = inside.partition("/")[0]
        return folder if layer == "domains" and folder in self._links else None

    def _source(self, path: str) -> bytes | None:
        if folder := self._domain_folder(path):
            return self._links[folder].files.get(path.removeprefix(f"domains/{folder}/"))
        file = _INSTALLED / path
        # By its very name: where capitals don't count, the class `Domain` would pass for the file domain.py.
        if file.is_file() and file.name in os.listdir(file.parent):
            return file.read_bytes()
        return None

    def _follow_imports(self, path: str, content: bytes) -> None:
        folder = self._domain_folder(path)
        for name in _imported_names(path, content):
            top, _, inside = name.partition(".")
            if top == _PUBLIC_API:
                self._copy_public_name(inside)
            elif top in ("basics", "domains") or not folder:
                self.copy(name)
            elif top == "importlib":
                self._copy_all_code(folder)  # There is no telling which of its files it imports.
            elif top not in sys.stdlib_module_names and top not in ("pydantic", "typing_extensions"):
                self.libraries.add(top)

    def _copy_all_code(self, folder: str) -> None:
        for file in self._links[folder].files:
            if file.endswith(".py"):
                self.copy(f"domains.{folder}.{file.removesuffix('.py').replace('/', '.')}")

    def _copy_public_name(self, name: str) -> None:
        homes = _homes_of_names()
        if name == "*":
            for one in homes:
                if homes[one].startswith("domains.kit"):
                    self._copy_public_name(one)
        elif name in homes:
            self._public_names[name] = homes[name]
            self.copy(homes[name])
        elif name:
            problem = f"A domain's tools use goldsmith.{name}, which can't run outside Goldsmith."
            raise InputError(problem, "Export for Inspect, verifiers or OpenEnv, which run beside Goldsmith.")


def _modules_with_tools(domain: Domain) -> set[str]:
    """`tools`, and any other module that is the first to declare one of the domain's tools."""
    first_declared_in: dict[Tool, str] = {}
    for key, value in domain.declared.items():
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, Tool):
                first_declared_in.setdefault(item, key.partition(".")[0])
    return {"tools", *first_declared_in.values()}


def _imported_names(path: str, content: bytes) -> Iterator[str]:
    """The full name of all that a file imports, inside functions too, and of what it reads off `goldsmith`."""
    package = path.rpartition("/")[0].replace("/", ".")
    nodes = list(ast.walk(ast.parse(content, path)))
    api_aliases = set()
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
            api_aliases |= {alias.asname or alias.name for alias in node.names if alias.name == _PUBLIC_API}
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)
    for node in nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id in api_aliases:
            yield f"{_PUBLIC_API}.{node.attr}"


@cache
def _homes_of_names() -> dict[str, str]:
    """The module of each name that the kit offers, or else that the kit or `basics` defines."""
    homes = dict.fromkeys(kit.__all__, "domains.kit")
    for file in [*sorted(_INSTALLED.glob("domains/kit/*.py")), *sorted(_INSTALLED.glob("basics/**/*.py"))]:
        module = ".".join(file.relative_to(_INSTALLED).with_suffix("").parts).removesuffix(".__init__")
        for node in ast.parse(file.read_bytes()).body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and not node.name.startswith("_"):
                homes.setdefault(node.name, module)
    return homes
