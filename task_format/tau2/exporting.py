"""From our task to τ²'s."""

import re

from basics.errors import InputError
from basics.values import Json, canonical, patched, thaw
from domains.kit import Domain
from domains.kit.common_tools import transfer_to_human_agents
from domains.tau2_bridge import wrapping_of
from domains.tau2_bridge.helper.protocol import START_DATA
from task_format.leftovers import put_back
from task_format.model import After, Assertion, Patch, Step, Task, ToolCall
from task_format.tau2.wrapped_patches import with_patches_as_data

PROMPT_KEYS = {
    "instructions": "task_instructions",
    "request": "reason_for_call",
    "known": "known_info",
    "unknown": "unknown_info",
}
STEP_PREFIX = "step_"
_SIDES = {"agent": "assistant", "customer": "user"}


def to_tau2(task: Task, domain: Domain | None = None) -> dict[str, Json]:
    """Return a task in τ²'s format. An imported task comes back as it was, but for what has been edited since.

    Give the domain if it is at hand: a wrapped domain's patches need it, and it tells which calls are transfers.
    Raises `InputError` for a set-up that τ² can't express. See `tau2_losses` for what is left out.
    """
    if domain:
        task = with_patches_as_data(task, domain)
    left = thaw(task.imported.get("tau2", {}))
    try:
        kept_state = left.get("kept", {}).get("initial_state") or {}
        history = kept_state.get("message_history")
        if _without_history(task, history) is None:
            history = kept_state["message_history"] = None
        value = put_back(own_parts(task, history), left)
        if criteria := value["evaluation_criteria"]:
            _list_actions(task, criteria)
            _complete_basis(task, criteria, left)
            _accept_any_transfer(task, criteria, domain)
        if domain and not left and (wrapping := wrapping_of(domain)):
            value["user_scenario"]["instructions"]["domain"] = wrapping.name
    except (AttributeError, KeyError, TypeError, ValueError):
        problem = f"What task {task.id} kept from its τ² file has been damaged."
        raise InputError(problem, "Remove its `imported` key, or import it again.") from None
    return value


def tau2_losses(task: Task) -> list[str]:
    """Return the parts of a task that τ² has no place for."""
    parts = {
        "asks": task.asks,
        "pins": any(step.pins for step in task.golden),
        "facts": task.facts,
        "assertions on records": any(not assertion.tool for assertion in task.assertions),
        "assertions that are not true or false": any(a.tool and not is_expressible(a) for a in task.assertions),
        "must-not-says": task.must_not_say,
        "how must-says are derived": any(said.source or said.quote for said in task.must_say),
        "marks on look-ups that are meant to fail": any(step.fails for step in task.golden),
        "the customer's id": task.customer,
        "the clause under test": task.tests,
        "the pressure": task.pressure != "benign",
        "metadata other than notes": task.metadata.model_dump(exclude_defaults=True, exclude={"notes"}),
        "provenance": task.provenance.drafted_by != "import",
        "the intent": task.intent,
    }
    return [name for name, part in parts.items() if part]


def own_parts(task: Task, history: Json) -> dict[str, Json]:
    """Return what the task itself says, in τ²'s shape but with its actions by step id."""
    prompt = task.prompt
    told = {their: getattr(prompt, our) for our, their in PROMPT_KEYS.items()}
    told |= {"known_info": prompt.known or None, "unknown_info": prompt.unknown or None}
    checks = [
        {**_call(check), "assert_value": check.equals, "message": check.message or None}
        for check in task.assertions
        if is_expressible(check)
    ]
    return {
        "id": task.id,
        "description": {"purpose": task.metadata.notes or None, "relevant_policies": None, "notes": None},
        "user_scenario": {
            "persona": prompt.persona or None,
            "instructions": {"domain": task.domain.removeprefix("tau2-"), **told},
        },
        "initial_state": _initial_state(task, _without_history(task, history) or []),
        "evaluation_criteria": {
            "actions": {step.id: _action(step) for step in task.steps} or [],
            **({"env_assertions": checks} if checks else {}),
            # τ² strips commas from what the agent says, so a comma here could never be matched.
            "communicate_info": [str(canonical(said.value)).replace(",", "") for said in task.must_say],
            "nl_assertions": None,
            "reward_basis": _basis(task),
        },
    }


def history_calls(history: Json) -> list[Json]:
    """Return the calls that succeeded in a conversation's opening, which τ² runs before the task starts."""
    failed = [message.get("id") for message in history or () if message.get("error")]
    calls = []
    for message in history or ():
        actor = "customer" if message.get("role") == "user" else "agent"
        for call in message.get("tool_calls") or ():
            if call.get("id") not in failed:
                calls.append({"tool": call["name"], "arguments": call.get("arguments") or {}, "actor": actor})
    return calls


def _without_history(task: Task, history: Json) -> list[After | Patch | ToolCall] | None:
    """Return the set-up, less the calls that the opening makes, or None if an edit has removed any of those."""
    setup = list(task.setup)
    for call in reversed(history_calls(history)):
        if not setup or setup.pop().model_dump() != call:
            return None
    return setup


def _initial_state(task: Task, setup: list[After | Patch | ToolCall]) -> Json:
    if not setup:
        return None
    data: Json = {"agent_data": None, "user_data": None}
    calls: list[Json] = []
    for entry in setup:
        if isinstance(entry, ToolCall) and entry.tool != START_DATA:
            calls.append(_call(entry))
        elif isinstance(entry, After) or calls or (isinstance(entry, Patch) and _deletes(entry)):
            problem = f"Task {task.id} starts after another, deletes a record, or patches after a call; τ² can't."
            raise InputError(problem, "Write its set-up as patches, then calls.")
        elif isinstance(entry, ToolCall):
            data = patched(data, entry.arguments)
        elif entry.patch:
            data = patched(data, {"agent_data": entry.patch})
    return {
        "initialization_data": data if any(part is not None for part in data.values()) else None,
        "initialization_actions": calls or None,
        "message_history": None,
    }


def _deletes(entry: Patch) -> bool:
    return any(None in records.values() for records in entry.patch.values())


def is_expressible(assertion: Assertion) -> bool:
    """Return whether τ² can make an assertion. Any `assert_value` but a boolean has it refuse the whole file."""
    return bool(assertion.tool) and isinstance(assertion.equals, bool)


def _call(call: ToolCall | Assertion) -> Json:
    return {"env_type": _SIDES[call.actor], "func_name": call.tool, "arguments": call.arguments}


def _action(step: Step) -> Json:
    action = {"action_id": re.sub(rf"^{STEP_PREFIX}(?=\d)", "", step.id), "name": step.tool}
    requestor = {"requestor": "user"} if step.actor == "customer" else {}
    return {**action, "arguments": step.arguments, **requestor, "info": None}


def _basis(task: Task) -> list[str]:
    parts = {"state": "DB", "must_say": "COMMUNICATE", "calls": "ACTION"}
    if any(is_expressible(assertion) for assertion in task.assertions):
        parts["assertions"] = "ENV_ASSERTION"
    return [their for our, their in parts.items() if our in task.grade_on]


def _complete_basis(task: Task, criteria: Json, left: Json) -> None:
    """A must-say added here has to count, and an edit of `grade_on` has no say about τ²'s judged sentences."""
    basis = criteria.get("reward_basis")
    if basis is None:
        return
    theirs = next((d.get("theirs") for d in left.get("differs", ()) if d["at"][-1] == "reward_basis"), None) or ()
    added = "must_say" in task.grade_on and any(said.value not in left.get("uncounted", ()) for said in task.must_say)
    for part, needed in (("COMMUNICATE", added), ("NL_ASSERTION", "NL_ASSERTION" in theirs)):
        if needed and part not in basis:
            basis.append(part)


def _list_actions(task: Task, criteria: Json) -> None:
    """Turn the actions from a dict by step id into τ²'s list."""
    actions = criteria.get("actions")
    if task.golden:
        criteria["actions"] = [actions[step.id] for step in task.steps]
    elif isinstance(actions, dict):
        criteria["actions"] = []
    elif actions is None and criteria.get("env_assertions") is None and "state" in task.grade_on:
        # With both null, τ² would pass any database.
        criteria["actions"] = []


def _accept_any_transfer(task: Task, criteria: Json, domain: Domain | None) -> None:
    """Have τ² take a transfer in any words, as Goldsmith does. A task that came from τ² keeps what it said."""
    if "ACTION" not in (criteria.get("reward_basis") or ()) or "tau2" in task.imported:
        return
    for action in criteria["actions"]:
        kind = domain.kind_of(action["name"]) if domain else None
        if kind == "handoff" or action["name"] == transfer_to_human_agents.name:
            action["compare_args"] = []
