"""Goldsmith's public Python API. Names load on first use, so that importing it costs nothing."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

import_module("goldsmith.shared_names").share()

if TYPE_CHECKING:  # The same names, for editors and type checkers.
    # isort: off
    from authoring.conformance import check_domain as check_domain
    from domains.kit import ALLOWED as ALLOWED
    from domains.kit import Call as Call
    from domains.kit import Case as Case
    from domains.kit import Db as Db
    from domains.kit import Derived as Derived
    from domains.kit import Domain as Domain
    from domains.kit import Episode as Episode
    from domains.kit import FactKind as FactKind
    from domains.kit import Finding as Finding
    from domains.kit import GoldsmithError as GoldsmithError
    from domains.kit import InputError as InputError
    from domains.kit import NotFound as NotFound
    from domains.kit import Option as Option
    from domains.kit import Outcome as Outcome
    from domains.kit import PlayedTurn as PlayedTurn
    from domains.kit import Record as Record
    from domains.kit import Ref as Ref
    from domains.kit import Request as Request
    from domains.kit import Ruling as Ruling
    from domains.kit import State as State
    from domains.kit import ToolError as ToolError
    from domains.kit import Turn as Turn
    from domains.kit import broken as broken
    from domains.kit import built_in_domains as built_in_domains
    from domains.kit import choices as choices
    from domains.kit import conduct as conduct
    from domains.kit import derived as derived
    from domains.kit import invariant as invariant
    from domains.kit import label as label
    from domains.kit import load_domain as load_domain
    from domains.kit import require as require
    from domains.kit import rule as rule
    from domains.kit import tool as tool
    from domains.kit import unknown as unknown
    from domains.kit.calls import Act as Act
    from domains.kit.common_tools import calculate as calculate
    from domains.kit.common_tools import transfer_to_human_agents as transfer_to_human_agents
    from domains.kit.conduct_rules import confirmed_before_writes as confirmed_before_writes
    from domains.kit.conduct_rules import one_call_a_turn as one_call_a_turn
    from domains.kit.conduct_rules import verified_first as verified_first
    from basics.english.speech import Lines as Lines
    from basics.english.speech import Speech as Speech
    from packs import read_pack as read_pack
    from packs import verify_pack as verify_pack
    from packs.formats.inspect_runner import inspect_task as inspect_task
    from task_format import Task as Task
    from task_format import read_tasks as read_tasks
    from task_format import write_task as write_task
    from task_format.tau2 import from_tau2 as from_tau2
    from task_format.tau2 import to_tau2 as to_tau2
    from trials.agents import Desk as Desk
    from trials.environment import Environment as Environment
    from trials.environment import Transition as Transition
    from trials.judging import grade as grade
    from trials.results import TrialResult as TrialResult
    from trials.settings import ModelSettings as ModelSettings
    from validation.checking import check_task as check_task
    from validation.grading import Grade as Grade
    from validation.readings import Reading as Reading
    from validation.readings import passes_checks as passes_checks
    from validation.readings.files import read_readings as read_readings
    from validation.readings.files import readings_beside as readings_beside
    from validation.replay import replay as replay
    from validation.reports import Report as Report

_HOMES = {
    "authoring.conformance": "check_domain",
    "domains.kit": (
        "ALLOWED Call Case Db Derived Domain Episode FactKind Finding GoldsmithError InputError NotFound Option "
        "Outcome PlayedTurn Record Ref Request Ruling State ToolError Turn broken built_in_domains choices conduct "
        "derived invariant label load_domain require rule tool unknown"
    ),
    "domains.kit.calls": "Act",
    "domains.kit.common_tools": "calculate transfer_to_human_agents",
    "domains.kit.conduct_rules": "confirmed_before_writes one_call_a_turn verified_first",
    "basics.english.speech": "Lines Speech",
    "packs": "read_pack verify_pack",
    "packs.formats.inspect_runner": "inspect_task",
    "task_format": "Task read_tasks write_task",
    "task_format.tau2": "from_tau2 to_tau2",
    "trials.agents": "Desk",
    "trials.environment": "Environment Transition",
    "trials.judging": "grade",
    "trials.results": "TrialResult",
    "trials.settings": "ModelSettings",
    "validation.checking": "check_task",
    "validation.grading": "Grade",
    "validation.readings": "Reading passes_checks",
    "validation.readings.files": "read_readings readings_beside",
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
