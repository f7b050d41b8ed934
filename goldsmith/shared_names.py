"""Sharing the layers' names with a user's own `domains/` or `validation.py`, which may come first on the path.

Under each such name Goldsmith's package loads, and whatever it lacks is looked up in the user's. So both go on working.
"""

import os
import sys
from collections.abc import Sequence
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec
from types import ModuleType

LAYERS = ("review_queue", "packs", "authoring", "trials", "validation", "task_format", "parallel", "domains", "basics")
_ROOT = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
_theirs: dict[str, ModuleType] = {}


def share() -> None:
    """Safe to call after the user has imported theirs: they keep what they hold."""
    for name, module in list(sys.modules.items()):
        layer = name.partition(".")[0]
        if layer in LAYERS and not _is_ours(module) and _our_spec(".".join(name.split(".")[:2])):
            del sys.modules[name]
            if name == layer:
                _theirs[name] = module
    sys.meta_path.insert(0, _Finder())


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        layer, *inside = name.split(".")
        if layer not in LAYERS or len(inside) > 1:
            return None
        spec = _our_spec(name)
        if inside:
            return spec or PathFinder.find_spec(name, [os.path.join(entry, layer) for entry in _other_paths()])
        if spec and spec.origin:
            spec.loader = _Loader(name, spec.origin)
        return spec


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_their_attribute, self.name)


def _their_attribute(layer: str, name: str) -> object:
    # Python probes for dunders, and for a submodule before it imports one. Neither may run the user's code.
    if not name.startswith("__") and not _our_spec(f"{layer}.{name}"):
        if layer not in _theirs and (spec := PathFinder.find_spec(layer, _other_paths())) and spec.loader:
            _theirs[layer] = module_from_spec(spec)
            try:
                spec.loader.exec_module(_theirs[layer])
            except BaseException:
                del _theirs[layer]
                raise
        if layer in _theirs:
            return getattr(_theirs[layer], name)
    raise AttributeError(f"module {layer!r} has no attribute {name!r}")


def _our_spec(name: str) -> ModuleSpec | None:
    """Of a layer, or of a module directly in one."""
    folder = os.path.join(_ROOT, *name.split(".")[:-1])
    path = os.path.join(folder, name.rpartition(".")[2])
    return PathFinder.find_spec(name, [folder]) if os.path.isdir(path) or os.path.isfile(f"{path}.py") else None


def _other_paths() -> list[str]:
    return [os.path.abspath(entry) for entry in sys.path if os.path.realpath(entry) != os.path.realpath(_ROOT)]


def _is_ours(module: ModuleType) -> bool:
    file = getattr(module, "__file__", None)
    layer = os.path.join(os.path.realpath(_ROOT), module.__name__.partition(".")[0], "")
    return bool(file) and os.path.realpath(str(file)).startswith(layer)
