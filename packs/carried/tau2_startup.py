"""Adds the domains of this export to τ²-bench, as soon as a program imports it. Exported by Goldsmith.

τ² has no plug-ins, and its workers are fresh interpreters. But every Python runs the first `sitecustomize.py` on its
path as it starts, so an export holds this file under that name. A program that never imports τ² is left alone.
"""

import importlib
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

_HERE = Path(__file__).resolve().parent


class _Tau2Finder:
    """Finds τ² as Python would have, and registers the domains once it has loaded."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name != "tau2":
            return None
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            spec = finder.find_spec(name, path, target)
            if spec and isinstance(spec.loader, SourceFileLoader):
                spec.loader = _RegisteringLoader(spec.loader)
                return spec
        return None


class _RegisteringLoader(SourceFileLoader):
    def __init__(self, inner: SourceFileLoader) -> None:
        super().__init__(inner.name, inner.path)
        self._inner = inner

    def exec_module(self, module: ModuleType) -> None:
        self._inner.exec_module(module)
        for listing in sorted(_HERE.glob("goldsmith_*/registered.json")):
            importlib.import_module(f"{listing.parent.name}.packs.carried.tau2_registering").register_all()


def _run_the_next_sitecustomize() -> None:
    """This file hides any other of its name, be it the system's or another export's."""
    folders = [Path(entry).resolve() for entry in sys.path]
    later = [str(folder) for folder in folders[folders.index(_HERE) :] if folder != _HERE]
    spec = PathFinder.find_spec("sitecustomize", later)
    if spec and spec.loader:
        spec.loader.exec_module(module_from_spec(spec))


if __name__ == "sitecustomize":
    sys.meta_path.insert(0, _Tau2Finder())
    _run_the_next_sitecustomize()
