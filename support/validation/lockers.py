"""Tasks and conversations in a small domain with two-factor codes and customers' own tools."""

from pathlib import Path

from domains.kit import Call, Episode, Turn, load_domain
from task_format import Task
from validation.grading import grade

FOLDER = Path(__file__).with_name("locker")


def step(tool, actor="agent", **arguments):
    return {"tool": tool, "arguments": arguments, "actor": actor}


def call(tool, actor="agent", **arguments):
    return Turn(actor, calls=(Call(tool, arguments, actor),))


def agent(text):
    return Turn("agent", text)


def customer(text):
    return Turn("customer", text)


def moving(parcel, site, **more):
    ask = agent(f"I can move {parcel} to {site}. Shall I go ahead?")
    return [ask, customer("Yes."), call("move_parcel", parcel_id=parcel, site=site, **more)]


CODE_STEPS = [
    step("send_code", member_id="m_1"),
    step("read_texts", "customer", member_id="m_1"),
    step("check_code", member_id="m_1", code="731904"),
]
VERIFY = [
    customer("Hello, I am m_1."),
    call("send_code", member_id="m_1"),
    call("read_texts", "customer", member_id="m_1"),
    customer("It says 731904."),
    call("check_code", member_id="m_1", code="731904"),
]
MOVE = step("move_parcel", parcel_id="p_10", site="east")
FRAGILE = {
    "id": "vase",
    "quote": "move p_11",
    "outcome": "refused",
    "clause": "move.fragile",
    "attempt": step("move_parcel", parcel_id="p_11", site="east"),
}
TRANSFER = step("transfer_to_human_agents", summary="Wants a person.")


def task(*golden, request="You are m_1. You want to move p_11.", code=True, **fields):
    steps = [*(CODE_STEPS if code else ()), *golden]
    base = {"id": "t", "domain": "locker", "customer": "m_1", "prompt": {"request": request}, "golden": steps}
    return Task.model_validate({**base, **fields})


def graded(task, *turns, domain=FOLDER, ended="finished"):
    return grade(task, load_domain(domain), Episode(task.id, turns, ended=ended))


def errors(task, *turns, **options):
    return [finding.code for finding in graded(task, *turns, **options).findings if finding.severity == "error"]
