"""From a τ² or τ-bench task to ours."""

import re
from functools import cache
from pathlib import Path

from basics.errors import InputError
from basics.values import Json
from domains.kit import built_in_domains
from task_format.documents import Document
from task_format.leftovers import leftovers
from task_format.model import Task
from task_format.native import check_storable, native_task
from task_format.tau2.exporting import PROMPT_KEYS, STEP_PREFIX, history_calls, own_parts
from task_format.tau2.shape import check_shape

TAU2_SOURCE = "a τ²-bench task file"
TAU_BENCH_SOURCE = "a τ-bench task"


def from_tau2(value: Json, domain: str | None = None) -> Task:
    """Without `domain`, the task belongs to `tau2-<its own domain>`. Raises `InputError`."""
    return tau2_task(Document(value), domain)


def tau2_task(document: Document, domain: str | None) -> Task:
    value = document.value
    check_storable(document, value)
    check_shape(document)
    scenario, criteria = value["user_scenario"], value["evaluation_criteria"] or {}
    told = scenario["instructions"]
    told = {"reason_for_call": told} if isinstance(told, str) else told
    actions, basis = criteria.get("actions") or [], criteria.get("reward_basis")
    ids = _step_ids(actions)
    purpose = value["description"].get("purpose") if isinstance(value.get("description"), dict) else None
    ours = {
        "id": value["id"],
        "domain": domain or _default_domain(told.get("domain"), document),
        "prompt": {"persona": scenario.get("persona"), **{our: told.get(their) for our, their in PROMPT_KEYS.items()}},
        "setup": _setup(value.get("initial_state") or {}, document),
        "golden": [
            {"id": id, "tool": action["name"], "arguments": action["arguments"], "actor": _actor(action, "requestor")}
            for id, action in zip(ids, actions, strict=True)
        ],
        "must_say": [{"value": said} for said in criteria.get("communicate_info") or ()],
        "assertions": [
            {**_call(check), "equals": check.get("assert_value", True), "message": check.get("message")}
            for check in criteria.get("env_assertions") or ()
        ],
        # Must-says and assertions count even where τ²'s reward leaves them out: ours is the stricter grader.
        "grade_on": [
            *["state"] * (basis is None or "DB" in basis),
            "assertions",
            *["calls"] * ("ACTION" in (basis or ())),
            "must_say",
        ],
        "metadata": {"notes": purpose if isinstance(purpose, str) else ""},
        "provenance": {"drafted_by": "import", "source": TAU2_SOURCE},
    }
    task = native_task(Document(ours, document.file, document.place))
    by_step = {**criteria, "actions": dict(zip(ids, actions, strict=True))} if actions else value["evaluation_criteria"]
    history = (value.get("initial_state") or {}).get("message_history")
    left = leftovers({**value, "evaluation_criteria": by_step}, own_parts(task, history), ("initialization_data",))
    if basis is not None and "COMMUNICATE" not in basis and task.must_say:
        left["uncounted"] = [said.value for said in task.must_say]
    return task.model_copy(update={"imported": {"tau2": left}}) if left else task


def tau_bench_task(document: Document, domain: str | None, id: str | int | None) -> Task:
    value = document.value
    if not isinstance(value, dict):
        raise document.error("This is not a τ-bench task.", "One has an instruction and actions.")
    for key, kind in (("instruction", str), ("actions", list)):
        if not isinstance(value.get(key), kind):
            raise document.error(f"The key “{key}” is missing or malformed.", "Correct it there.")
    if not all(isinstance(action, dict) and {"name", "kwargs"} <= action.keys() for action in value["actions"]):
        raise document.error("Each action needs a “name” and “kwargs”.", "Correct them.", ("actions",))
    if not isinstance(outputs := value.get("outputs") or [], list):
        raise document.error("This must be a list.", "Correct it there.", ("outputs",))
    rest = {k: part for k, part in value.items() if k not in ("id", "user_id", "instruction", "actions", "outputs")}
    ours = {
        "id": value.get("id", 0 if id is None else id),
        "domain": domain or _default_domain(None, document),
        "customer": value.get("user_id"),
        "prompt": {"request": value["instruction"]},
        "golden": [{"tool": action["name"], "arguments": action["kwargs"]} for action in value["actions"]],
        "must_say": [{"value": said} for said in outputs],
        "provenance": {"drafted_by": "import", "source": TAU_BENCH_SOURCE},
        "imported": {"tau-bench": rest} if rest else {},
    }
    return native_task(Document(ours, document.file, document.place))


@cache
def _built_in() -> frozenset[str]:
    return frozenset(built_in_domains())


def _default_domain(named: str | None, document: Document) -> str:
    if named:
        return named if named in _built_in() and f"tau2-{named}" not in _built_in() else f"tau2-{named}"
    if (by_folder := f"tau2-{Path(document.file).parent.name}") in _built_in():
        return by_folder
    raise InputError("This task does not name its domain.", "Name it with --domain.", document.file, document.place)


def _step_ids(actions: list[Json]) -> list[str]:
    """Names that an expression can use, as `0_4` is not. τ² lets two actions share an id; steps can't."""
    ids: dict[str, None] = {}
    for number, action in enumerate(actions, 1):
        id = re.sub(r"\W", "_", str(action.get("action_id") or f"step{number}"), flags=re.ASCII)
        id = STEP_PREFIX + id if id[0].isdigit() else id
        while id in ids:
            id = f"{id}_{number}"
        ids[id] = None
    return list(ids)


def _setup(state: Json, document: Document) -> list[Json]:
    setup: list[Json] = []
    for side in ("agent_data", "user_data"):
        tables = (state.get("initialization_data") or {}).get(side) or {}
        if all(isinstance(rows, dict) and all(isinstance(r, dict) for r in rows.values()) for rows in tables.values()):
            setup += [{"patch": tables}] if tables else []
        elif side == "agent_data":
            path = ("initial_state", "initialization_data", side)
            raise document.error("This data is not in tables.", "Give each table's records by their ids.", path)
    setup += [_call(action) for action in state.get("initialization_actions") or ()]
    return setup + history_calls(state.get("message_history"))


def _call(value: Json) -> Json:
    return {"tool": value["func_name"], "arguments": value.get("arguments"), "actor": _actor(value, "env_type")}


def _actor(value: Json, key: str) -> str:
    return "customer" if value.get(key) == "user" else "agent"
