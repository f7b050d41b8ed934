"""Finding what τ² won't grade: the scripted agents play each exported task, and are scored as τ² scores them."""

from collections.abc import Callable, Iterator

from basics.values import Json
from domains.kit import Call, Domain, Episode
from packs.carried.tau2_session import ACTORS, Session
from packs.formats.tau2.registered_tasks import DEFAULT_BASIS
from task_format.tau2.exporting import history_calls
from validation.grading import RIGHT, Grader
from validation.grading.wrong_agents import scripts

_RESERVED_ARGUMENTS = {"self", "tool_name", "requestor"}
"""τ² passes a call's arguments as keywords, beside these of its own."""


def ungraded(grader: Grader, value: Json) -> Iterator[str]:
    """Yield each way in which τ²'s score for the exported task `value` can differ from Goldsmith's."""
    yield from criteria_warnings(value)
    if "assertions" in grader.task.grade_on and any(assertion.that for assertion in grader.task.assertions):
        yield (
            "An assertion with a condition can't be worked out here, so the fields that it reads must end as on the "
            "golden path: an agent that meets it with other values fails."
        )
    if grader.task.must_not_say:
        yield "What the agent must not say is not graded."
    for step in grader.task.golden:
        for argument in sorted(_RESERVED_ARGUMENTS.intersection(step.arguments)):
            yield f"Its score means nothing: τ² can't call {step.tool}, whose argument is named {argument}."
    yield from misjudged_agents(grader, lambda episode: earns_reward(value, grader.domain, episode))


def misjudged_agents(grader: Grader, passes_there: Callable[[Episode], bool]) -> Iterator[str]:
    """Yield a warning for each scripted agent that τ² scores otherwise than Goldsmith does."""
    for script in scripts(grader):
        if script.episode is None:
            continue
        passes = passes_there(script.episode)
        if script.name == RIGHT and not passes:
            yield "The golden agent fails."
        elif script.name != RIGHT and passes and not grader.grade(script.episode).passed:
            yield f"An agent that {script.name} passes."


def criteria_warnings(value: Json) -> Iterator[str]:
    """Yield what a lab should know about the parts of the reward that a task names."""
    criteria = value["evaluation_criteria"] or {}
    basis = criteria.get("reward_basis") or DEFAULT_BASIS
    if "ACTION" in basis:
        yield "τ² requires each golden call, look-ups too, but in any order."
    if "NL_ASSERTION" in basis and criteria.get("nl_assertions"):
        yield (
            "It needs τ²'s model judge, which is set in tau2.config and takes its provider's key, to read its "
            "nl_assertions. Goldsmith has not checked those."
        )


def earns_reward(value: Json, domain: Domain, episode: Episode) -> bool:
    """Return whether τ² gives an episode 1 on the exported task `value`, were its model judge to agree."""
    criteria = value["evaluation_criteria"]
    calls = [call for turn in episode.turns for call in turn.calls]
    played, golden = _started(value, domain), _started(value, domain)
    for call in calls:
        played.call(call)
    for action in criteria["actions"]:
        golden.call(Call(action["name"], action["arguments"], ACTORS[action.get("requestor") or "assistant"]))
    said = [turn.text.lower().replace(",", "") for turn in episode.turns if turn.actor == "agent"]
    parts = {
        "DB": played.get_hash() == golden.get_hash(),
        "ENV_ASSERTION": all(_met(check, played) for check in criteria.get("env_assertions") or ()),
        "ACTION": all(_made(action, calls) for action in criteria["actions"]),
        "COMMUNICATE": all(_told(wanted, said) for wanted in criteria.get("communicate_info") or ()),
        "NL_ASSERTION": True,
    }
    return all(parts[part] for part in criteria.get("reward_basis") or DEFAULT_BASIS)


def _started(value: Json, domain: Domain) -> Session:
    session, start = Session(domain), value.get("initial_state") or {}
    for tables in (start.get("initialization_data") or {}).values():
        session.patch(tables or {})
    for action in start.get("initialization_actions") or ():
        session.set_up(action["env_type"], action["func_name"], action["arguments"])
    for call in history_calls(start.get("message_history")):
        session.call(Call(**call))
    return session


def _met(check: Json, session: Session) -> bool:
    return session.holds(check["env_type"], check["func_name"], check["arguments"], check.get("assert_value", True))


def _made(action: Json, calls: list[Call]) -> bool:
    for call in calls:
        compared = action.get("compare_args")
        if compared is None:
            compared = list(call.arguments)
        if call.tool == action["name"] and all(call.arguments.get(n) == action["arguments"].get(n) for n in compared):
            return True
    return False


def _told(wanted: str, said: list[str]) -> bool:
    return any(wanted.lower() in text for text in said)
