"""Goldsmith's public Python API. Names load on first use, so that importing it costs nothing."""

from importlib import import_module
from typing import Any

if __name__ == "goldsmith":  # Some exports carry a copy of this file under another name, without the layers.
    import_module("goldsmith.shared_names").share()

_HOMES = {
    "authoring.conformance": "check_domain",
    "domains.kit": (
        "ALLOWED Call Case Db Derived Domain Episode FactKind Finding GoldsmithError InputError NotFound Option "
        "Outcome PlayedTurn Record Ref Request Ruling State ToolError Turn broken built_in_domains choices conduct "
        "derived invariant label load_domain require rule tool unknown"
    ),
    "domains.kit.common_tools": "calculate transfer_to_human_agents",
    "domains.kit.conduct_rules": "confirmed_before_writes one_call_a_turn verified_first",
    "basics.english.speech": "Lines Speech",
    "packs": "read_pack verify_pack",
    "packs.formats.inspect_runner": "inspect_task",
    "task_format": "Task read_tasks write_task",
    "task_format.tau2": "from_tau2 to_tau2",
    "trials.agents": "Desk",
    "trials.environment": "Environment Transition",
    "trials.results": "TrialResult",
    "trials.settings": "ModelSettings",
    "validation.checking": "check_task",
    "validation.replay": "replay",
    "validation.reports": "Report",
}
_HOME_OF = {name: module for module, names in _HOMES.items() for name in names.split()}
# `inspect_task` needs an extra, without which `import *` and `help()` must still work.
__all__ = sorted(_HOME_OF.keys() - {"inspect_task"})


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'goldsmith' has no attribute {name!r}")
    return getattr(import_module(_HOME_OF[name]), name)


def __dir__() -> list[str]:
    return list(__all__)
