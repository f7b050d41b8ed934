"""Importing a folder of code under a package name of its own, with none of its files changed.

Copied code still says `from domains.airline import fares`, though that name may belong to other code in the process, or
to nothing. Python runs every `import` statement through the `__import__` among the module's own built-ins. So each
module of a private package is given an `__import__` that sends the chosen names to the copy, and leaves the rest alone.

This file needs only the standard library: an export runs it before any import is redirected.
"""

import builtins
import importlib
import sys
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

_redirected_by_package: dict[str, frozenset[str]] = {}


def add_private_package(package: str, folder: Path, redirected: Collection[str] = ()) -> None:
    """Make a folder importable as `package`.

    `redirected` names modules, such as `basics` or `domains.airline`, that the folder holds at the same path. The
    folder's own code gets those copies when it imports them, or anything inside them.
    """
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(0, _Finder)
    _redirected_by_package[package] = frozenset(redirected)
    spec = ModuleSpec(package, None, is_package=True)
    spec.submodule_search_locations = [str(folder)]
    sys.modules.setdefault(package, module_from_spec(spec))
    importlib.invalidate_caches()  # The folder may have been written a moment ago.


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name.partition(".")[0] not in _redirected_by_package:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path)
        return spec


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        # Python trusts kept bytecode while a file's size and second are the same, and so can miss an edit.
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)

    def exec_module(self, module: ModuleType) -> None:
        package = self.name.partition(".")[0]
        if _redirected_by_package[package]:
            vars(module)["__builtins__"] = {**vars(builtins), "__import__": partial(_import_within, package)}
        super().exec_module(module)


def _import_within(
    package: str,
    name: str,
    globals: Mapping[str, Any] | None = None,
    locals: Mapping[str, Any] | None = None,
    fromlist: Sequence[str] | None = (),
    level: int = 0,
) -> ModuleType:
    wanted = [f"{name}.{item}" for item in fromlist or ()] or [name]
    prefixes = tuple(f"{redirected}." for redirected in _redirected_by_package[package])
    if level > 0 or not any(f"{one}.".startswith(prefixes) for one in wanted):
        return builtins.__import__(name, globals, locals, fromlist or (), level)
    module = builtins.__import__(f"{package}.{name}", globals, locals, fromlist or ())
    if fromlist:
        return module
    # `import a.b` binds the name `a`.
    return sys.modules[f"{package}.{name.partition('.')[0]}"]
