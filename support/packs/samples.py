"""Small model-drafted tasks on the `phones` domain, and entries made of them."""

import json
from pathlib import Path

from domains.kit import load_domain
from packs import Answer, Entry, Options, SignOff, build_pack, read_pack
from packs.archives import zipped
from packs.pack import sha256
from review_queue import SOLO, TaskRef
from review_queue.domains import catalog
from review_queue.review import checks, reviews
from review_queue.tasks.importing import import_tasks
from support.review_queue.office import pass_line_up
from task_format import Task
from validation.checking import check_task

PHONES = Path(__file__).parent / "phones"


def task(id, request, golden, who="ana", **more):
    line = {"ana": "L100", "ben": "L200"}[who]
    lookups = [call("find_user", email=f"{who}@example.com"), call("get_line", line_id=line)]
    prompt = {"known": f"Your email is {who}@example.com and your line is {line}.", "request": request}
    fields = {"id": id, "domain": "phones", "customer": who, "prompt": prompt, "golden": [*lookups, *golden]}
    return Task.model_validate({**fields, "provenance": {"drafted_by": "model"}, **more})


def call(tool, **arguments):
    return {"tool": tool, "arguments": arguments}


TO_PLUS = call("change_plan", line_id="L100", plan="plus")
UPGRADE = task(
    "upgrade",
    "Change your plan to plus, and ask what it costs.",
    [{"id": "change", **TO_PLUS}],
    must_say=[{"value": 24.75, "from": "change.price"}],
)
EXTRAS = task(
    "extras/after upgrade",
    "Add roaming and voicemail.",
    [call("add_extras", line_id="L100", extras=["roaming", "voicemail"])],
    setup=[{"after": "upgrade"}],
)
REFUSAL = task(
    "refusal",
    "You would like the plus plan. If that can't be done, leave everything as it is.",
    [],
    who="ben",
    tests="plan.no-debt",
    asks=[
        {
            "id": "plus",
            "quote": "You would like the plus plan",
            "outcome": "refused",
            "clause": "plan.no-debt",
            "attempt": call("change_plan", line_id="L200", plan="plus"),
        }
    ],
)
NO_SIGNAL = task(
    "no-signal",
    "Your phone has no signal. Turn flight mode off when the agent tells you to.",
    [{**call("turn_flight_mode_off", line_id="L100"), "actor": "customer"}],
    setup=[call("turn_flight_mode_on", line_id="L100")],
    assertions=[{"table": "lines", "id": "L100", "field": "flight_mode", "equals": False}],
    grade_on=["assertions"],
)
ANY_EXTRA = task(
    "any-extra",
    "Turn flight mode off when the agent tells you to, and add roaming.",
    [
        {**call("turn_flight_mode_off", line_id="L100"), "actor": "customer"},
        call("add_extras", line_id="L100", extras=["roaming"]),
    ],
    setup=[call("turn_flight_mode_on", line_id="L100")],
    assertions=[
        {**call("has_signal", line_id="L100"), "equals": True},
        {"table": "lines", "id": "L100", "that": "size(record.extras) > 0"},
    ],
    grade_on=["assertions"],
)
TRANSFER = task(
    "transfer",
    "Insist on a transfer to a person about a stolen handset.",
    [call("transfer_to_human_agents", summary="A stolen handset.")],
)
TASKS = [UPGRADE, EXTRAS, REFUSAL, NO_SIGNAL, TRANSFER]
FORBIDDEN = task("refusal", "Get the plus plan.", [call("change_plan", line_id="L200", plan="plus")], who="ben")


def entries(tasks=TASKS, domain=None, **more):
    """As if a test account had answered every question and signed each task off."""
    domain, siblings = domain or load_domain(PHONES), {task.id: task for task in tasks}
    made = []
    for task in tasks:
        report = check_task(task, domain, siblings)
        answers = [Answer(finding=f.key, reviewer="tester", reason="As meant.") for f in report.findings]
        sign_offs = [SignOff(stage="peer review", reviewer="tester")]
        made.append(Entry(**{"task": task, "report": report, "answers": answers, "sign_offs": sign_offs, **more}))
    return made


CANCELLING = Task.model_validate(
    {
        "id": "cancel",
        "domain": "gym",
        "customer": "m2",
        "prompt": {"request": "You want to cancel your booking b3."},
        "golden": [{"id": "cancel", **call("cancel_booking", booking_id="b3", refund=18)}],
    }
)
"""A task of the gym, which is made of forms alone."""


def built(tasks=TASKS, domain=None, **options):
    domain = domain or load_domain(PHONES)
    return build_pack("sample", entries(tasks, domain), {domain.name: domain}, **options)


def shop_tasks(domain):
    """A cancellation and a refused one on a retail domain, for whichever records come first in its data."""
    made = []
    for status in ("pending", "delivered"):
        id, order = next((id, o) for id, o in domain.start.base.tables["orders"].items() if o.status == status)
        email = domain.start.record("users", order.user_id).email
        cancel = call("cancel_pending_order", order_id=id, reason="no longer needed")
        ask = {"id": "cancel", "quote": f"Cancel order {id}"}
        fields = {
            "id": f"cancel-{status}",
            "domain": domain.name,
            "prompt": {"known": f"Your email is {email}.", "request": f"Cancel order {id}: it is no longer needed."},
            "golden": [call("find_user_id_by_email", email=email), call("get_order_details", order_id=id)],
            "provenance": {"drafted_by": "model"},
        }
        if status == "pending":
            fields["golden"].append({**cancel, "ask": "cancel"})
        else:
            clause = next(
                rule.clause for rule in domain.rules if "cancel_pending_order" in rule.on and "pending" in rule.clause
            )
            ask |= {"outcome": "refused", "attempt": cancel, "clause": clause}
        made.append(Task.model_validate({**fields, "asks": [ask]}))
    return made


def small_shop(folder, name="retail"):
    """A retail domain on the first few orders of the built-in data."""
    data = load_domain("retail").start.data()
    orders = [next(o for o in data["orders"].values() if o.status == status) for status in ("pending", "delivered")]
    small = {
        "orders": {order.order_id: order for order in orders},
        "users": {order.user_id: data["users"][order.user_id] for order in orders},
        "products": {item.product_id: data["products"][item.product_id] for o in orders for item in o["items"]},
    }
    (folder / "small.json").write_text(json.dumps(small))
    return load_domain(name, folder / "small.json")


def mixed(folder):
    """A pack of two splits and two domains, one of them an extension on swapped data."""
    phones, retail = load_domain(PHONES), small_shop(folder, "tau2-retail")
    offered = [*entries([*TASKS, ANY_EXTRA]), *entries(shop_tasks(retail), retail)]
    options = Options(splits={"train": 1, "test": 1})
    result = build_pack("mixed", offered, {"phones": phones, retail.name: retail}, options=options)
    assert not result.left_out
    return result.pack


def repacked(pack, reseal=False, **changes):
    """The pack with files replaced or, by None, removed. `reseal` makes the manifest's hashes agree again."""
    files = {name: content for name, content in {**pack.files, **changes}.items() if content is not None}
    if reseal:
        hashes = {name: sha256(content) for name, content in files.items() if name != "manifest.json"}
        files["manifest.json"] = json.dumps({**json.loads(files["manifest.json"]), "files": hashes}).encode()
    return read_pack(zipped(files))


def approve(workspace, tasks):
    """Takes tasks through every stage, as the one person of a workspace with no accounts."""
    import_tasks(workspace, SOLO, tasks, submit=True, overwrite=True)
    checks.run_waiting(workspace)
    for task in tasks:
        while (screen := pass_line_up(workspace, SOLO, TaskRef(task.domain, task.id))).stage:
            for question in screen.standing.questions:
                reviews.answer(workspace, SOLO, screen.summary, question.key, "As meant.")
            reviews.decide(workspace, SOLO, screen.summary, "approve", checklist=screen.stage.checklist)
        assert screen.summary.stage == "approved", screen.standing.errors


def with_phones(workspace):
    """Every sample task is approved but `transfer`, which is a draft."""
    catalog.adopt(workspace, load_domain(PHONES))
    approve(workspace, [task for task in TASKS if task is not TRANSFER])
    import_tasks(workspace, SOLO, [TRANSFER])
    return workspace


def reworded(task, more="Be brief."):
    return task.model_copy(update={"prompt": task.prompt.model_copy(update={"instructions": more})})
