import pytest

from authoring.edits import edited
from authoring.templates import read_expanded
from authoring.templates.files import read_template, template_text
from authoring.templates.filling import task_of
from authoring.templates.finding import find_more
from authoring.templates.making import make_template
from basics.errors import GoldsmithError
from domains.kit import load_domain
from support.authoring.shop import DATA
from task_format import Task, read_tasks
from validation.checking import check_task
from validation.readings import passes_checks


def starter(domain, id):
    tasks = {task.id: task for task in read_tasks(DATA / domain).tasks}
    return tasks[id], load_domain(domain), tasks


def more_like(task, domain, siblings=None, count=2):
    """By way of the file, as an author would have it."""
    made = make_template(task, domain, siblings or {})
    template = read_template(template_text(made.template).encode(), "made").template
    found = list(find_more(template, domain, count).tasks.values())
    assert len(found) == count and all(passes_checks(check_task(new, domain)) for new in found)
    return template, found


@pytest.mark.parametrize(
    "id",
    ["closing-after-emptying", "late-dispute-undelivered", "passphrase-guessed", "spouse-sole-savings"],
)
def test_the_original_case_gives_back_the_task_and_the_others_share_its_family(id):
    task, domain, _ = starter("banking", id)
    template, found = more_like(task, domain)
    again = task_of(template, domain, 1, template.original)
    assert (again.prompt, again.asks, again.golden) == (task.prompt, task.asks, task.golden)
    assert len({task.customer, *(new.customer for new in found)}) == 3
    born = domain.start.record("customers", task.customer).date_of_birth
    for new in found:
        assert new.metadata.family == task.metadata.family and new.tests == task.tests
        assert task.customer not in str(new.to_json()) and born not in str(new.to_json())


def test_what_decides_the_case_is_kept():
    task, domain, _ = starter("banking", "higher-limit-premier")
    lower = Task.model_validate_json(task.model_dump_json().replace("12,000", "5,500").replace("12000", "5500"))
    template, found = more_like(lower, domain)
    assert "customer.tier == 'premier'" in template.records["customer"].where
    assert {domain.start.record("customers", new.customer).tier for new in found} == {"premier"}
    assert "$5,500" in make_template(lower, domain).fixed_words


@pytest.mark.parametrize("name", ["upgrade-mid-cycle", "landed-without-a-pass"])
def test_codes_amounts_answers_and_assertions_are_worked_out_afresh(name):
    task = read_expanded(DATA / "telecom" / f"{name}.template.yaml").tasks[0]
    _, found = more_like(task, load_domain("telecom"))
    codes = {step.arguments["code"] for new in (task, *found) for step in new.golden if step.tool == "check_code"}
    assert len(codes) == 3
    assert all((len(n.must_say), len(n.assertions)) == (len(task.must_say), len(task.assertions)) for n in found)


def test_a_task_that_follows_another_takes_that_ones_writes_as_its_set_up():
    first, domain, _ = starter("banking", "found-card-misplaced")
    [unfreeze] = [step for step in first.golden if step.tool == "unfreeze_card"]
    card = domain.start.record("cards", unfreeze.arguments["card_id"])
    freeze = {"tool": "freeze_card", "arguments": {"card_id": card.card_id, "reason": "stolen"}}
    prompt = edited(first.prompt, request=f"Freeze your stolen card ending {card.last_four}.", instructions="")
    golden, setup = [first.golden[0], freeze], [{"after": first.id}]
    second = Task(id="second", domain="banking", customer=first.customer, prompt=prompt, setup=setup, golden=golden)
    _, found = more_like(second, domain, {first.id: first})
    for new in found:
        assert new.after is None and new.setup[-1].arguments["card_id"] == new.golden[-1].arguments["card_id"]


def test_a_pinned_choice_is_made_again_from_each_customers_own_options():
    domain = load_domain("retail")
    tables = domain.start.base.tables
    order = next(o for o in tables["orders"].values() if o.status == "delivered" and len(o["items"]) == 1)
    user, item = tables["users"][order.user_id], order["items"][0]

    def cheapest(item):
        variants = tables["products"][item.product_id].variants
        return min((v for id, v in variants.items() if v.available and id != item.item_id), key=lambda v: v.price)

    method = order.payment_history[0].payment_method_id
    swap = {"order_id": order.order_id, "item_ids": [item.item_id], "new_item_ids": [cheapest(item).item_id]}
    request = f"Exchange the {item.name} in order {order.order_id} for the cheapest other one. Use {method}."
    task = Task(
        id="cheapest",
        domain="retail",
        prompt={"known": f"Your email is {user.email}.", "request": request},
        golden=[
            {
                "tool": "exchange_delivered_order_items",
                "arguments": {**swap, "payment_method_id": method},
                "pins": {"new_item_ids[0]": {"quote": "the cheapest other one", "lowest": "price"}},
            }
        ],
    )
    _, found = more_like(task, domain, count=3)
    for new in found:
        arguments = new.golden[0].arguments
        [held] = [i for i in tables["orders"][arguments["order_id"]]["items"] if i.item_id in arguments["item_ids"]]
        assert arguments["new_item_ids"] == [cheapest(held).item_id] and held.name in new.prompt.request
        assert new.metadata.family == "cheapest"


def test_only_a_valid_task_makes_a_template():
    task, domain, _ = starter("banking", "late-dispute-undelivered")
    with pytest.raises(GoldsmithError, match="is invalid, and every task made from it would be too"):
        make_template(edited(task, prompt=edited(task.prompt, request="Hello.")), domain)


def test_a_refusal_is_kept_only_where_its_own_clause_decides():
    read = read_template(DATA / "telecom" / "second-courtesy.template.yaml", "file")
    found = find_more(read.template.model_copy(update={"cases": {}}), load_domain("telecom"), 2)
    customers = load_domain("telecom").start.base.tables["customers"]
    assert all(customers[ids["customer"]].last_courtesy_credit_on >= "2025-03-22" for ids in found.cases.values())
    assert "is not forbidden by credit.frequency" in found.shortfall()[1]
