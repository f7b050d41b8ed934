"""Prompts as a script writes them: ids and option lists with hardly a sentence, and several requests in a row."""

from collections import Counter
from random import Random

from domains.kit import Call, Case, load_domain
from support.validation.depot import standing
from task_format import Task
from validation.checking import check_task


def changes(line, variant):
    return {name: value for name, value in variant["options"].items() if value != line["options"][name]}


def request_about(random, data, order):
    """A request and its call, which may or may not be allowed."""
    id, user = order["order_id"], data["users"][order["user_id"]]
    method = random.choice(list(user["payment_methods"]))
    lines = random.sample(order["items"], random.randint(1, min(2, len(order["items"]))))
    old = [line["item_id"] for line in lines]
    pending = order["status"] == "pending"
    kind = random.choice(["swap", "swap", "cancel", "pay", "address"] if pending else ["swap", "return"])
    if kind == "cancel":
        reason = random.choice(["no longer needed", "ordered by mistake"])
        return f"Cancel order {id} because {reason}.", Call("cancel_pending_order", {"order_id": id, "reason": reason})
    if kind == "pay":
        call = Call("modify_pending_order_payment", {"order_id": id, "payment_method_id": method})
        return f"For {id}, change payment to {method}.", call
    if kind == "address":
        arguments = {"order_id": id, **random.choice(list(data["users"].values()))["address"]}
        return f"For {id}, change address to {arguments}.", Call("modify_pending_order_address", arguments)
    arguments = {"order_id": id, "item_ids": old, "payment_method_id": method}
    if kind == "return":
        names = "".join(f" {line['name']};" for line in lines)
        return f"Return {id} via {method}:{names}", Call("return_delivered_order_items", arguments)
    new = [random.choice(list(data["products"][line["product_id"]]["variants"].values())) for line in lines]
    swaps = "".join(
        f" {line['name']} {dict(line['options'])} to {changes(line, variant)};"
        for line, variant in zip(lines, new, strict=True)
    )
    tool = "modify_pending_order_items" if pending else "exchange_delivered_order_items"
    call = Call(tool, {**arguments, "new_item_ids": [variant["item_id"] for variant in new]})
    return f"For {id}, {'modify' if pending else 'exchange'}{swaps} via {method}.", call


def terse_tasks(domain, count):
    data, random = domain.start.data(), Random(0)
    for user in random.sample(list(data["users"].values()), count):
        state, said, golden = domain.start, [], []
        for id in user["orders"][:3]:
            text, call = request_about(random, data, data["orders"][id])
            outcome = domain.apply(state, call)
            if outcome.ok and not domain.breaches(state, call, Case(user["user_id"])):
                state = outcome.after
                said.append(text)
                golden.append({"tool": call.tool, "arguments": call.arguments})
        name = f"{user['name']['first_name']} {user['name']['last_name']}"
        request = f"Your name is {name} and your zip code is {user['address']['zip']}. You are shy. {' '.join(said)}"
        if golden:
            fields = {"id": user["user_id"], "domain": domain.name, "prompt": {"request": request}, "golden": golden}
            yield Task.model_validate(fields)


def test_most_are_valid_and_none_is_once_a_step_is_dropped():
    domain = load_domain("retail")
    tasks = list(terse_tasks(domain, 60))
    verdicts = Counter(standing(check_task(task, domain)) for task in tasks)
    assert verdicts["invalid"] == 0
    assert verdicts["passes"] >= 0.8 * len(tasks) > 20
    short = [task.model_copy(update={"golden": task.golden[1:]}) for task in tasks]
    assert [task.prompt.request for task in short if standing(check_task(task, domain)) == "passes"] == []
