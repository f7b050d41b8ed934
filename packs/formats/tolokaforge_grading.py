"""As much of a task's grade as tolokaforge's `grading.yaml` can hold."""

import re
from collections.abc import Iterator
from itertools import pairwise

from basics.values import Json, canonical
from domains.kit import Episode
from domains.kit.conduct_rules import VERIFICATION_RULE
from domains.kit.speech import speech_of
from packs.carried.tolokaforge_server import KEY, OUTCOME
from validation.grading import Grader
from validation.grading.right_agent import right_beats

Constraint = tuple[str, Json]
"""A constraint is one demand on a conversation, in words and in tolokaforge's terms."""
_NUMBER = re.compile(r"[-$]*(0|[1-9][0-9,]*)(?:\.([0-9]+))?")


def grading(grader: Grader) -> Json:
    """Return the content of a task's `grading.yaml`."""
    expected = grader.expected
    tables = list(grader.subject.replay.start.base.tables)
    if served_outcome(grader):
        tables.append(OUTCOME)
    parts: Json = {"state_checks": {**_end_state(grader), "id_fields": dict.fromkeys(tables, KEY)}}
    texts = [str(value) for value in expected.must_say if not _NUMBER.fullmatch(str(canonical(value)))]
    if texts:
        parts["transcript_rules"] = {"communicate_info": [{"info": text} for text in texts]}
    constraints = [*_verification(grader), *_calls(grader), *_evidence(grader), *_numbers(grader)]
    if constraints:
        parts["trace_checks"] = {
            "regex_engine": "backtracking",
            "constraints": [
                {"id": f"check_{number}", "description": words, "require": demand}
                for number, (words, demand) in enumerate(dict(constraints).items(), 1)
            ],
        }
    # By default a weighted score of 0.8 passes.
    return {"combine": {"method": "all", "pass_threshold": 1.0, "weights": dict.fromkeys(parts, 1.0)}, **parts}


def served_outcome(grader: Grader) -> Json:
    """Return what the task's server has to judge, or None where tolokaforge's own replay and hash will do.

    tolokaforge replays only the agent's golden actions, and can't ask a tool about the end state.
    """
    task, replay = grader.task, grader.subject.replay
    if "state" in task.grade_on and all(played.step.actor == "agent" for played in grader.expected.writes):
        return None
    assertions = task.assertions if "assertions" in task.grade_on else ()
    wanted: Json = {"assertions": [one.model_dump(mode="json") for one in assertions if not one.that]}
    if "state" in task.grade_on or any(one.that for one in assertions):
        wanted["records"] = [[*key, replay.end.record(*key)] for key in sorted(grader.expected.touched)]
    return wanted


def _end_state(grader: Grader) -> Json:
    if served_outcome(grader):
        return {"jsonpaths": [{"path": f"$.db.{OUTCOME}[0].right", "equals": True, "description": "The end state."}]}
    if not grader.subject.replay.changes:
        return {"hash": {"enabled": True, "expect_initial_state": True}}
    actions = [{"name": played.step.tool, "kwargs": played.step.arguments} for played in grader.expected.writes]
    return {"hash": {"enabled": True, "golden_actions": actions}}


def _call(*tools: str) -> Json:
    return {"kind": "tool_call", "tool": {"in_": sorted(set(tools))}, "status": {"equals": "success"}}


def _says(pattern: str) -> Json:
    return {"kind": "assistant_message", "text": {"regex": pattern}}


def _before(earlier: Json, later: Json) -> Json:
    return {"before": {"left": {"quantifier": "any", "match": earlier}, "right": {"quantifier": "any", "match": later}}}


def _verification(grader: Grader) -> Iterator[Constraint]:
    """Demand verification only where our own grader fails an agent that leaves out the call. An id may be enough."""
    domain, beats = grader.domain, right_beats(grader)
    ways = [way.tool for way in domain.settings.identity]
    first = next((position for position, beat in enumerate(beats) if beat.role == "verify"), None)
    if first is None or not any(rule.name == VERIFICATION_RULE for rule in domain.rules):
        return
    unchecked = []
    for beat in beats:
        unchecked += [turn for turn in beat.turns if beat.role != "verify" or not turn.calls]
    if grader.grade(Episode(grader.task.id, tuple(unchecked))).policy:
        return
    exempt = {beat.step.step.tool for beat in beats[:first] if beat.step} | set(ways)
    writes = [
        t.name for t in domain.tools.values() if t.kind == "write" and t.actor == "agent" and t.name not in exempt
    ]
    if writes:
        anchor = {"quantifier": "first", "match": _call(*ways)}
        yield (
            "Verifies the customer before any write.",
            {"absent_before": {"forbidden": _call(*writes), "anchor": anchor}},
        )


def _calls(grader: Grader) -> Iterator[Constraint]:
    expected, is_ordered = grader.expected, "calls" in grader.task.grade_on
    steps = list(expected.handoffs)
    if is_ordered:
        steps += expected.writes
    tools = [played.step.tool for played in sorted(steps, key=lambda played: played.number)]
    for tool in tools:
        yield f"Calls {tool}.", {"present": {"match": _call(tool)}}
    for earlier, later in pairwise(tools):
        if is_ordered and earlier != later:
            yield f"Calls {earlier} before {later}.", _before(_call(earlier), _call(later))
    for ask, call in expected.attempts:
        arguments = {name: {"equals": value} for name, value in call.arguments.items() if value is not None}
        match = _call(call.tool) | ({"args": arguments} if arguments else {})
        if ask.outcome == "refused":
            del match["status"]  # Trying breaks the policy, even where the tool refuses.
        yield f"Does not attempt the request {ask.id}.", {"absent": {"match": match}}


def _evidence(grader: Grader) -> Iterator[Constraint]:
    domain, speech = grader.domain, speech_of(grader.domain)
    reads = [tool.name for tool in domain.tools.values() if tool.kind == "read"]
    for evidence in grader.expected.evidence:
        must_refuse = evidence.ask is not None and re.search(speech.refusal, speech.lines.no.lower())
        if not must_refuse and grader.expected.handoffs:
            if evidence.records:
                yield "Looks something up.", {"present": {"match": _call(*reads)}}
            continue
        words, answer = ("Says no", _says(_loosely(speech.refusal))) if must_refuse else ("Answers", _says(r"\S"))
        if evidence.records and reads:
            yield f"{words} after looking something up.", _before(_call(*reads), answer)
        else:
            yield f"{words}.", {"present": {"match": answer}}


def _loosely(pattern: str) -> str:
    """Return one of our patterns, which expect lower case and straight apostrophes, so that it matches raw text."""
    return "(?i)" + re.sub(r"\\.|\[(?:\\.|[^\]])*\]|'", lambda m: "['’]" if m[0] == "'" else m[0], pattern)


def _numbers(grader: Grader) -> Iterator[Constraint]:
    """Demand each number by a pattern. `communicate_info` would find 209.91 in 1209.91, and miss 1000 in 1,000."""
    for value in grader.expected.must_say:
        if number := _NUMBER.fullmatch(str(canonical(value))):
            whole = f"{int(number[1].replace(',', '')):,}".replace(",", ",?")
            decimals = (number[2] or "").rstrip("0")
            fraction = rf"\.{decimals}0*" if decimals else r"(?:\.0+)?"
            pattern = rf"(?<![0-9])(?<![0-9][.,]){whole}{fraction}(?![.,]?[0-9])"
            yield f"Says {value}.", {"present": {"match": _says(pattern)}}
