"""Replaying a wrapped domain's tasks once, to learn how its tools are used and which tasks τ² can't repeat."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from domains.kit import Domain, Outcome
from domains.tau2_bridge.tools import WrappedTool
from task_format import Task
from validation.replay import SetupError, replay


@dataclass
class Tried:
    """This is what replaying the tasks showed. The lists hold the ids of tasks."""

    outcomes: list[Outcome] = field(default_factory=list)
    failing: list[str] = field(default_factory=list)
    """The set-up of these fails, or a step that is more than a look-up."""
    unrepeatable: list[str] = field(default_factory=list)
    """These make a change that used the clock or chance, which stand still only in Goldsmith."""


def try_tasks(tasks: Iterable[Task], domain: Domain) -> Tried:
    """Replay each task. Raises `DomainUnavailable` if τ² dies or hangs."""
    tried = Tried()
    for task in tasks:
        try:
            outcomes = replay(task, domain).outcomes
        except SetupError:
            tried.failing.append(task.id)
            continue
        tried.outcomes += outcomes
        if any(not outcome.ok and domain.kind_of(outcome.call.tool) != "read" for outcome in outcomes):
            tried.failing.append(task.id)
        if any(_is_unrepeatable(outcome, domain) for outcome in outcomes):
            tried.unrepeatable.append(task.id)
    return tried


def _is_unrepeatable(outcome: Outcome, domain: Domain) -> bool:
    tool = domain.tool_of(outcome.call.tool, outcome.call.actor)
    if not outcome.ok or not isinstance(tool, WrappedTool):
        return False
    answer, _ = tool.answer(outcome.before, outcome.call.arguments)
    return bool(answer["unrepeatable"] and answer["changes"])
