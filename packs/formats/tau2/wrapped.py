"""Sending a wrapped domain back. It came from τ², so τ²'s own code runs it, and only its tasks are added there."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from functools import lru_cache

from basics.values import Json
from domains.kit import Domain
from domains.tau2_bridge import Wrapping
from packs.formats.strictness import doubts, strict
from packs.formats.tau2.trying import criteria_warnings, misjudged_agents
from packs.pack import Pack
from task_format import ToolCall
from task_format.tau2.exporting import is_expressible
from validation.grading import Grader, passes_tau2
from validation.replay import SetupError, replay

OWN_DATA = "The domain's data was edited in Goldsmith, but τ² runs the task on its own data."
_LATER = timedelta(days=400, hours=1, minutes=1, seconds=1)
"""This moves every part of a date and a time."""


def wrapped_warnings(pack: Pack, grader: Grader, value: Json, wrapping: Wrapping) -> Iterator[str]:
    """Yield each way in which τ²'s score for the exported task `value` can differ from Goldsmith's."""
    task, domain = grader.task, grader.domain
    yield from criteria_warnings(value)
    if "assertions" in task.grade_on and not all(map(is_expressible, task.assertions)):
        yield "Its assertions that are not a tool's yes or no are dropped. The end state is graded in their place."
    used = {step.tool for step in task.golden}
    used |= {entry.tool for entry in task.setup if isinstance(entry, ToolCall)}
    used |= {assertion.tool for assertion in task.assertions if assertion.tool}
    for tool in sorted(used - {tool.name for tool in wrapping.tools}):
        yield f"Its score means nothing: {tool} was added in Goldsmith, and τ² does not have it."
    if _reads_the_clock(grader):
        yield (
            f"Its golden path reads the clock. Goldsmith holds that at {domain.settings.clock:%Y-%m-%d %H:%M} and τ² "
            "does not, so a right agent can fail there."
        )
    yield from misjudged_agents(grader, lambda episode: passes_tau2(grader, episode))
    yield from doubts(pack, task, domain, strict(domain))


def _reads_the_clock(grader: Grader) -> bool:
    """Whether the golden path changes other things when it is played at a later time."""
    try:
        later = replay(grader.task, _at_a_later_time(grader.domain), grader.subject.siblings)
    except SetupError:
        return True
    return later.changes != grader.subject.replay.changes


@lru_cache(maxsize=1)
def _at_a_later_time(domain: Domain) -> Domain:
    return replace(domain, settings=domain.settings.model_copy(update={"clock": domain.settings.clock + _LATER}))
