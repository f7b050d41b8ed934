import json
from datetime import date

import pytest

from authoring.edits import edited
from authoring.templates.files import template_text
from authoring.templates.finding import find_more
from authoring.templates.making import make_template
from domains.airline.itineraries import AIRPORTS
from domains.kit import load_domain
from support.authoring.shop import DATA, expand
from task_format import Task, read_tasks

WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
TOOLS = '''
from typing import Annotated
from domains.kit import Db, Ref, tool

@tool("write")
def cancel(db: Db, slot_id: Annotated[str, Ref("slots")]):
    """Cancel a slot."""
    db.slots.edit(slot_id).cancelled = True
'''


@pytest.fixture
def clinic(tmp_path):
    towns = ["Leeds", "Bath", "York", "Derby", "Hull", "Ely", "Ripon", "Truro", "Wells", "Perth"]
    slots = {}
    for n in range(10):
        start = f"2025-09-{19 + n}T{9 + n:02}:00"
        slots[f"S10{n}"] = {"start": start, "site": f"B20{n}", "payments": [{"amount": 41.5 + n}], "cancelled": False}
        slots[f"S10{n}"]["stops"] = [{"town": ["Rye", "Deal", "Looe"][n % 3]}, {"town": f"Stop {n}"}]
    data = {"slots": slots, "sites": {f"B20{n}": {"town": town} for n, town in enumerate(towns)}}
    files = {"db.json": json.dumps(data), "tools.py": TOOLS, "policy.md": "- [any] Anyone may cancel."}
    files["domain.toml"] = 'name = "clinic"\nclock = 2025-09-01T09:00:00'
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    return load_domain(tmp_path)


def cancelling(words):
    golden = [{"tool": "cancel", "arguments": {"slot_id": "S100"}}]
    prompt = {"request": f"You want to cancel slot S100, {words}."}
    return Task.model_validate({"id": "t", "domain": "clinic", "prompt": prompt, "golden": golden})


def with_request(template, request):
    return edited(template, task={**template.task, "prompt": {**template.task["prompt"], "request": request}})


def test_a_copy_has_its_own_weekday_time_town_and_amount(clinic):
    task = cancelling("your Friday slot, on Friday 19 September 09:00 in Leeds, for which you paid $41.50")
    found = find_more(make_template(task, clinic).template, clinic, 5).tasks.values()
    assert len(found) == 5
    for new in found:
        slot = clinic.start.record("slots", new.golden[0].arguments["slot_id"])
        day, town = date.fromisoformat(slot.start[:10]), clinic.start.record("sites", slot.site).town
        weekday = WEEKDAYS[day.weekday()]
        assert new.prompt.request.endswith(
            f"your {weekday} slot, on {weekday} September {day.day} {slot.start[11:]} in {town}, "
            f"for which you paid ${slot.payments[0].amount:.2f}."
        )


@pytest.mark.parametrize(
    ("words", "fitting"),
    [
        ("on Fri, <slot.start as day>", ["S107"]),
        ("on Friday", ["S107"]),
        ("on Fri", ["S107"]),
        ("in Leeds", []),
        ("paid at $41.50", []),
        ("by way of Rye", ["S103", "S106", "S109"]),
    ],
)
def test_fixed_words_pass_over_the_cases_that_they_are_untrue_of(clinic, words, fitting):
    template = make_template(cancelling("please"), clinic).template
    found = find_more(with_request(template, f"You want to cancel slot <slot>, {words}."), clinic, 5)
    assert sorted(case["slot"] for case in found.cases.values()) == fitting
    assert "The prompt says" in " ".join(found.shortfall())


def test_a_trip_has_its_own_cities_and_a_listed_case_with_others_is_an_error():
    airline = load_domain("airline")
    [task] = read_tasks(DATA / "airline" / "cancel-within-a-day.yaml").tasks
    template = make_template(task, airline).template
    found = find_more(template, airline, 3)
    assert len(found.cases) == 3
    for number, case in found.cases.items():
        trip = airline.start.record("reservations", case["reservation"])
        assert f"from {AIRPORTS[trip.origin]} to {AIRPORTS[trip.destination]}" in found.tasks[number].prompt.request

    with_fixed_cities = edited(with_request(template, task.prompt.request), cases=found.cases)
    tasks, errors = expand(template_text(with_fixed_cities))
    assert not tasks
    assert all("which is not true of the reservation" in error and "template fill" in error for error in errors)


@pytest.mark.slow
def test_an_exchange_that_names_every_option_finds_customers_with_other_options():
    retail = load_domain("retail")
    tables = retail.start.base.tables
    for order in tables["orders"].values():
        item, user = order["items"][0], tables["users"][order["user_id"]]
        cards = [card for card in user["payment_methods"].values() if card["source"] == "credit_card"]
        others = [
            variant
            for variant in tables["products"][item["product_id"]]["variants"].values()
            if variant["available"] and len(variant["options"].items() - item["options"].items()) == 1
        ]
        if (order["status"], item["name"]) != ("delivered", "Standing Desk") or not cards or not others:
            continue
        old, new = ", ".join(item["options"].values()), ", ".join(others[0]["options"].values())
        request = (
            f"You want to exchange your standing desk ({old}) in order {order['order_id']} for the standing desk "
            f"({new}). Use your {cards[0]['brand'].title()} ending {cards[0]['last_four']} for any difference."
        )
        exchange = {"order_id": order["order_id"], "item_ids": [item["item_id"]]}
        exchange |= {"new_item_ids": [others[0]["item_id"]], "payment_method_id": cards[0]["id"]}
        golden = [
            {"tool": "find_user_id_by_email", "arguments": {"email": user["email"]}},
            {"tool": "exchange_delivered_order_items", "arguments": exchange},
        ]
        prompt = {"known": f"Your email is {user['email']}.", "request": request}
        task = Task.model_validate({"id": "t", "domain": "retail", "prompt": prompt, "golden": golden})
        assert len(find_more(make_template(task, retail).template, retail, 5).tasks) == 5
        return
    pytest.fail("No customer has a desk to exchange.")
