"""A task as τ² runs it on a carried domain, whose own functions do what τ²'s format has no words for."""

import re
from collections.abc import Iterator

from basics.values import Json, thaw
from domains.kit import Episode, State
from packs.carried.tau2_session import CALLED, FIELDS_ARE, HOLDS, PUT_RECORDS
from packs.formats.tau2.plain_files import with_plain_setup
from task_format import Assertion
from task_format.tau2 import to_tau2
from task_format.tau2.exporting import is_expressible
from validation.grading import Grader
from validation.grading.right_agent import right_beats
from validation.subject import PlayedStep

DEFAULT_BASIS = ("DB", "COMMUNICATE")
"""These are the parts of τ²'s reward where a task names none."""
_RECORD_IN_CONDITION = re.compile(r"\brecord\b(?:\.(\w+)\b(?!\s*\())?")
"""This finds each use of `record`, with the field that is read off it, if one is."""


def registered_task(grader: Grader) -> Json:
    """Return the task in τ²'s shape, with its whole set-up, its assertions and the calls that it requires."""
    plain = with_plain_setup(grader.subject)
    task = plain or grader.task.model_copy(update={"setup": ()})
    assertions = task.assertions if "assertions" in task.grade_on else ()
    value = to_tau2(task.model_copy(update={"assertions": tuple(filter(is_expressible, assertions))}), grader.domain)
    if plain is None:
        records = [[table, id, record] for (table, id), record in grader.subject.replay.start.overlay.items()]
        value["initial_state"] = {"initialization_actions": [_function(PUT_RECORDS, records=records)]}

    criteria = value["evaluation_criteria"] = value["evaluation_criteria"] or {}
    # With null here, τ² would pass any end state.
    criteria["actions"] = criteria.get("actions") or []
    checks = [*(criteria.get("env_assertions") or ()), *_required_calls(grader)]
    for assertion in assertions:
        checks += _checks_for(assertion, grader.subject.replay.end)
    basis = list(criteria.get("reward_basis") or DEFAULT_BASIS)
    if checks:
        criteria["env_assertions"] = checks
        criteria["reward_basis"] = list(dict.fromkeys([*basis, "ENV_ASSERTION"]))
    return value


def _checks_for(assertion: Assertion, golden_end: State) -> Iterator[Json]:
    """What stands in for an assertion that τ² doesn't have."""
    message = {"message": assertion.message or None}
    if not is_expressible(assertion) and (assertion.tool or assertion.field):
        yield _function(HOLDS, assertion=assertion.model_dump(mode="json", exclude={"that", "message"})) | message
    if assertion.that and assertion.table and assertion.id:
        # Working out a condition takes a library. It is sure to hold if what it reads is as on the golden path.
        record = thaw(golden_end.record(assertion.table, assertion.id) or {})
        read = _RECORD_IN_CONDITION.findall(assertion.that)
        fields = {name: record.get(name) for name in read} if all(read) else record
        yield _function(FIELDS_ARE, table=assertion.table, id=assertion.id, fields=fields) | message


def _required_calls(grader: Grader) -> Iterator[Json]:
    """Calls that Goldsmith's grader demands, though they leave no trace in the end state."""
    required: list[tuple[str, ...]] = [(played.step.tool,) for played in grader.expected.handoffs]
    for played in grader.subject.writes:
        if played.outcome.ok and grader.same(played.outcome.before, played.outcome.after):
            required += _proofs_of(played, grader)
    for tools in dict.fromkeys(required):
        yield _function(CALLED, tools=list(tools)) | {"message": f"The agent needs {' or '.join(tools)} to succeed."}


def _proofs_of(write: PlayedStep, grader: Grader) -> list[tuple[str, ...]]:
    """The tools of which one must succeed, to show that a write with no trace was made. None if it is not needed.

    Such a write, as of a one-time code, prepares a later call, and another write may do as well: the code may be sent
    by email. So we play the right agent without it, and require the last call that then fails, if any does.
    """
    turns = [turn for beat in right_beats(grader) for turn in beat.turns]
    others = tuple(turn for turn in turns if write.outcome.call not in turn.calls)
    without = Episode(grader.task.id, others)
    if grader.grade(without).passed:
        return []
    succeeding = [played.outcome.call for played in grader.subject.steps if played.outcome.ok]
    tool = write.step.tool
    for _, outcome in grader.play(without).outcomes:
        if not outcome.ok and outcome.call in succeeding:
            tool = outcome.call.tool
    ways = tuple(dict.fromkeys(way.tool for way in grader.domain.settings.identity))
    return [ways] if tool in ways else [(tool,)]


def _function(name: str, **arguments: Json) -> Json:
    return {"env_type": "assistant", "func_name": name, "arguments": arguments}
