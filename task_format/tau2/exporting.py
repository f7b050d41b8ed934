"""From our task to τ²'s."""

import re

from basics.errors import InputError
from basics.values import Json, canonical, patched, thaw
from task_format.leftovers import put_back
from task_format.model import After, Assertion, Patch, Step, Task, ToolCall

PROMPT_KEYS = {
    "instructions": "task_instructions",
    "request": "reason_for_call",
    "known": "known_info",
    "unknown": "unknown_info",
}
STEP_PREFIX = "step_"
_SIDES = {"agent": "assistant", "customer": "user"}


def to_tau2(task: Task) -> dict[str, Json]:
    """An imported task comes back as it was, but for what has been edited since.

    Raises `InputError` for a set-up that τ² can't express. See `tau2_losses` for what is left out.
    """
    left = thaw(task.imported.get("tau2", {}))
    try:
        kept_state = left.get("kept", {}).get("initial_state") or {}
        history = kept_state.get("message_history")
        if _without_history(task, history) is None:
            history = kept_state["message_history"] = None
        ours = own_parts(task, history)
        value = put_back(ours, left)
        if criteria := value["evaluation_criteria"]:
            if task.golden:
                criteria["actions"] = [criteria["actions"][step.id] for step in task.steps]
            elif isinstance(criteria.get("actions"), dict):
                criteria["actions"] = []
            _complete_basis(task, criteria, left)
    except (AttributeError, KeyError, TypeError, ValueError):
        problem = f"What task {task.id} kept from its τ² file has been damaged."
        raise InputError(problem, "Remove its `imported` key, or import it again.") from None
    return value


def tau2_losses(task: Task) -> list[str]:
    """The parts of a task that τ² has no place for."""
    parts = {
        "asks": task.asks,
        "pins": any(step.pins for step in task.golden),
        "facts": task.facts,
        "assertions on records": any(not assertion.tool for assertion in task.assertions),
        "how must-says are derived": any(said.source or said.quote for said in task.must_say),
        "marks on look-ups that are meant to fail": any(step.fails for step in task.golden),
        "the customer's id": task.customer,
        "the clause under test": task.tests,
        "the pressure": task.pressure != "benign",
        "metadata other than notes": task.metadata.model_dump(exclude_defaults=True, exclude={"notes"}),
        "provenance": task.provenance.drafted_by != "import",
    }
    return [name for name, part in parts.items() if part]


def own_parts(task: Task, history: Json) -> dict[str, Json]:
    """What the task itself says, in τ²'s shape but with its actions by step id."""
    prompt = task.prompt
    told = {their: getattr(prompt, our) for our, their in PROMPT_KEYS.items()}
    told |= {"known_info": prompt.known or None, "unknown_info": prompt.unknown or None}
    checks = [
        {**_call(check), "assert_value": check.equals, "message": check.message or None}
        for check in task.assertions
        if check.tool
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
    """The calls that succeeded in a conversation's opening, which τ² runs before the task starts."""
    failed = [message.get("id") for message in history or () if message.get("error")]
    return [
        {
            "tool": call["name"],
            "arguments": call.get("arguments") or {},
            "actor": "customer" if message.get("role") == "user" else "agent",
        }
        for message in history or ()
        for call in message.get("tool_calls") or ()
        if call.get("id") not in failed
    ]


def _without_history(task: Task, history: Json) -> list[After | Patch | ToolCall] | None:
    """The set-up, less the calls that the opening makes. None if an edit has removed any of those."""
    setup = list(task.setup)
    for call in reversed(history_calls(history)):
        if not setup or setup.pop().model_dump() != call:
            return None
    return setup


def _initial_state(task: Task, setup: list[After | Patch | ToolCall]) -> Json:
    data: Json = {}
    calls: list[Json] = []
    for entry in setup:
        if isinstance(entry, ToolCall):
            calls.append(_call(entry))
        elif isinstance(entry, After) or calls or any(None in rows.values() for rows in entry.patch.values()):
            problem = f"Task {task.id} starts after another, deletes a record, or patches after a call; τ² can't."
            raise InputError(problem, "Write its set-up as patches, then calls.")
        else:
            data = patched(data, entry.patch)
    if not setup:
        return None
    return {
        "initialization_data": {"agent_data": data, "user_data": None} if data else None,
        "initialization_actions": calls or None,
        "message_history": None,
    }


def _call(call: ToolCall | Assertion) -> Json:
    return {"env_type": _SIDES[call.actor], "func_name": call.tool, "arguments": call.arguments}


def _action(step: Step) -> Json:
    action = {"action_id": re.sub(rf"^{STEP_PREFIX}(?=\d)", "", step.id), "name": step.tool}
    requestor = {"requestor": "user"} if step.actor == "customer" else {}
    return {**action, "arguments": step.arguments, **requestor, "info": None}


def _basis(task: Task) -> list[str]:
    parts = {"state": "DB", "must_say": "COMMUNICATE", "calls": "ACTION"}
    if any(assertion.tool for assertion in task.assertions):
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
