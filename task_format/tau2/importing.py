"""From a τ² or τ-bench task to ours."""

import re

from basics.values import Json
from domains.kit import Domain
from domains.tau2_bridge.helper.protocol import START_DATA
from task_format.documents import Document
from task_format.finding_domains import DomainFinder
from task_format.leftovers import leftovers
from task_format.model import Task
from task_format.native import check_storable, native_task
from task_format.tau2.default_domains import default_domain, wrapped_domain
from task_format.tau2.exporting import PROMPT_KEYS, STEP_PREFIX, history_calls, own_parts
from task_format.tau2.shape import check_shape, with_parts_parsed

TAU2_SOURCE = "a τ²-bench task file"
TAU_BENCH_SOURCE = "a τ-bench task"


def from_tau2(value: Json, domain: str | Domain | None = None) -> Task:
    """Return the task that a τ² task stands for. Raises `InputError`.

    Without `domain`, it belongs to `tau2-<its own domain>`. A wrapped domain must be given itself, not by its name.
    """
    if isinstance(domain, Domain):
        return tau2_task(Document(value), domain.name, lambda _: domain)
    return tau2_task(Document(value), domain)


def tau2_task(document: Document, domain: str | None, find: DomainFinder | None = None) -> Task:
    """Return the task in a τ² document. `find` tells whether its domain is a wrapped one. Raises `InputError`."""
    document = with_parts_parsed(document)
    value = document.value
    check_storable(document, value)
    check_shape(document)
    scenario, criteria = value["user_scenario"], value["evaluation_criteria"] or {}
    told = scenario["instructions"]
    if isinstance(told, str):
        told = {"reason_for_call": told}
    domain = domain or default_domain(told.get("domain"), document, find)
    start = value.get("initial_state") or {}
    actions = criteria.get("actions") or []
    actions_by_step = dict(zip(_step_ids(actions), actions, strict=True))
    ours = {
        "id": value["id"],
        "domain": domain,
        "prompt": {"persona": scenario.get("persona"), **{our: told.get(their) for our, their in PROMPT_KEYS.items()}},
        "setup": _setup(start, wrapped_domain(domain, find) is not None),
        "golden": [
            {"id": id, "tool": action["name"], "arguments": action["arguments"], "actor": _actor(action, "requestor")}
            for id, action in actions_by_step.items()
        ],
        "must_say": [{"value": said} for said in criteria.get("communicate_info") or ()],
        "assertions": [
            {**_call(check), "equals": check.get("assert_value", True), "message": check.get("message")}
            for check in criteria.get("env_assertions") or ()
        ],
        "grade_on": _graded_parts(criteria),
        "metadata": {"notes": _purpose(value.get("description"))},
        "provenance": {"drafted_by": "import", "source": TAU2_SOURCE},
    }
    task = native_task(Document(ours, document.file, document.place))

    if actions:
        value = {**value, "evaluation_criteria": {**criteria, "actions": actions_by_step}}
    left = leftovers(value, own_parts(task, start.get("message_history")), ("initialization_data",))
    basis = criteria.get("reward_basis")
    if basis is not None and "COMMUNICATE" not in basis and task.must_say:
        left["uncounted"] = [said.value for said in task.must_say]
    if left:
        return task.model_copy(update={"imported": {"tau2": left}})
    return task


def tau_bench_task(document: Document, domain: str | None, id: str | int | None) -> Task:
    """Return the task in a τ-bench document. `id` is for one that has none. Raises `InputError`."""
    value = document.value
    if not isinstance(value, dict):
        raise document.error("This is not a τ-bench task.", "One has an instruction and actions.")
    for key, kind in (("instruction", str), ("actions", list)):
        if not isinstance(value.get(key), kind):
            raise document.error(f"The key “{key}” is missing or malformed.", "Correct it there.")
    golden = []
    for action in value["actions"]:
        # τ-bench's older lists of dicts say “arguments”.
        if not isinstance(action, dict) or "name" not in action or not action.keys() & {"kwargs", "arguments"}:
            raise document.error("Each action needs a “name” and “kwargs”.", "Correct them.", ("actions",))
        golden.append({"tool": action["name"], "arguments": action.get("kwargs", action.get("arguments"))})
    if not isinstance(outputs := value.get("outputs") or [], list):
        raise document.error("This must be a list.", "Correct it there.", ("outputs",))
    rest = {k: part for k, part in value.items() if k not in ("id", "user_id", "instruction", "actions", "outputs")}
    ours = {
        "id": value.get("id", 0 if id is None else id),
        "domain": domain or default_domain(None, document, None),
        "customer": value.get("user_id"),
        "prompt": {"request": value["instruction"]},
        "golden": golden,
        "must_say": [{"value": said} for said in outputs],
        "provenance": {"drafted_by": "import", "source": TAU_BENCH_SOURCE},
        "imported": {"tau-bench": rest} if rest else {},
    }
    return native_task(Document(ours, document.file, document.place))


def _purpose(description: Json) -> str:
    if isinstance(description, dict) and isinstance(description.get("purpose"), str):
        return str(description["purpose"])
    return ""


def _graded_parts(criteria: Json) -> list[str]:
    """Return `grade_on`. Must-says and assertions count even where τ²'s reward leaves them out."""
    basis = criteria.get("reward_basis")
    parts = []
    # Where both of these are null, τ² passes any database. An empty list of actions demands no change.
    looks_at_state = criteria.get("actions") is not None or criteria.get("env_assertions") is not None
    if looks_at_state and (basis is None or "DB" in basis):
        parts.append("state")
    parts.append("assertions")
    if basis and "ACTION" in basis:
        parts.append("calls")
    return [*parts, "must_say"]


def _step_ids(actions: list[Json]) -> list[str]:
    """Return names that an expression can use, as `0_4` is not. τ² lets two actions share an id; steps can't."""
    ids: dict[str, None] = {}
    for number, action in enumerate(actions, 1):
        id = re.sub(r"\W", "_", str(action.get("action_id") or f"step{number}"), flags=re.ASCII)
        id = STEP_PREFIX + id if id[0].isdigit() else id
        while id in ids:
            id = f"{id}_{number}"
        ids[id] = None
    return list(ids)


def _setup(start: Json, is_wrapped: bool) -> list[Json]:
    """Return the set-up. Data becomes patches if it is in the domain's tables, and is otherwise handed on whole."""
    data = start.get("initialization_data") or {}
    given = {side: data[side] for side in ("agent_data", "user_data") if data.get(side) is not None}
    setup: list[Json] = []
    if not is_wrapped and all(_is_in_tables(part) for part in given.values()):
        setup += [{"patch": tables} for tables in given.values() if tables]
    elif given:
        setup.append({"tool": START_DATA, "arguments": given})
    setup += [_call(action) for action in start.get("initialization_actions") or ()]
    return setup + history_calls(start.get("message_history"))


def _is_in_tables(data: dict[str, Json]) -> bool:
    for records in data.values():
        if not isinstance(records, dict) or not all(isinstance(record, dict) for record in records.values()):
            return False
    return True


def _call(value: Json) -> Json:
    return {"tool": value["func_name"], "arguments": value.get("arguments"), "actor": _actor(value, "env_type")}


def _actor(value: Json, key: str) -> str:
    return "customer" if value.get(key) == "user" else "agent"
