"""Faults that once passed the checks, or were reported misleadingly."""

import pytest

from authoring.customers import with_customer
from authoring.edits import edit_step, edited, with_sentence
from authoring.rivals import sides_of, with_rival
from authoring.templates import read_expanded
from domains.kit import Call, load_domain
from support.authoring.examples import CANCEL, CHESS, CUSTOMER, FIND, LOOK, ORDER, OTHER_ORDER, RETAIL, RUG, SWAP, task
from support.paths import ROOT
from support.validation.depot import codes, found
from task_format import Patch, Task
from validation.checking import check_task
from validation.subject import Subject

AIRLINE = load_domain("airline")
STRANGER = next(user for user in RETAIL.start.data()["users"].values() if user.user_id != CUSTOMER)
EXCHANGE = f"Exchange the {CHESS.name} in {ORDER} for the cheapest one, paying with PayPal."


def retail(request, *calls, **more):
    return task(*calls, prompt={"known": task().prompt.known, "request": request}, **more)


def airline(request, *calls, user="talia_quinlan_9530", **more):
    calls = (Call("get_user_details", {"user_id": user}), *calls)
    golden = [{"tool": call.tool, "arguments": call.arguments} for call in calls]
    prompt = {"known": f"Your user id is {user}.", "request": request}
    return Task.model_validate({"id": "t", "domain": "airline", "prompt": prompt, "golden": golden, **more})


def starter(domain, id):
    tasks = {each.id: each for each in read_expanded(ROOT / "data" / domain).tasks}
    return tasks[id], load_domain(domain), tasks


def test_identifying_one_customer_and_acting_for_another_is_an_error():
    assert codes(check_task(retail(EXCHANGE), RETAIL)) == []
    wrong = retail(EXCHANGE, Call(FIND.tool, {"email": STRANGER.email}), LOOK, SWAP)
    finding = found(check_task(wrong, RETAIL), "other-customer")
    assert (finding.severity, finding.step, finding.from_words) == ("error", "step1", False)
    assert finding.clause.startswith("identity")


def test_changing_the_customer_changes_the_look_up():
    assert with_customer(task(), RETAIL, STRANGER.user_id).golden[0].arguments == {"email": STRANGER.email}


def test_a_request_about_someone_elses_order_must_be_refused():
    asked = retail(f"You want to exchange the lamp in order {STRANGER.orders[0]}.", FIND)
    assert "request-unanswered" in codes(check_task(asked, RETAIL))


def test_a_rival_for_a_forgotten_request_keeps_the_golden_path_and_takes_what_is_named():
    sound, domain = retail(f"Cancel order {OTHER_ORDER}, which was a mistake.", FIND, CANCEL), RETAIL
    sound = edited(sound, setup=(Patch(patch={"orders": {OTHER_ORDER: {"status": "pending"}}}),))
    forgetful = with_sentence(sound, f"You also want to return the {RUG.name}.")
    finding = found(check_task(forgetful, domain), "request-unanswered")
    subject = Subject(forgetful, domain)
    *kept, added = with_rival(subject, sides_of(subject, finding)[1]).steps
    assert tuple(kept) == sound.steps
    assert (added.arguments["order_id"], added.arguments["item_ids"]) == (ORDER, [RUG.item_id])


def test_no_rival_is_offered_that_would_drop_a_golden_step():
    both = retail(f"{EXCHANGE} You also want to return the {CHESS.name}.")
    finding = found(check_task(both, RETAIL), "request-unanswered")
    assert ORDER in finding.message and "rival" not in finding.evidence


def test_that_reservation_is_the_one_just_changed():
    sound, domain, _ = starter("airline", "flights-a-day-later")
    forgetful = with_sentence(sound, "You also want to add one more bag on that reservation.")
    golden, added = found(check_task(forgetful, domain), "request-unanswered").evidence["rival"]["calls"]
    assert golden["arguments"] == sound.golden[-1].arguments
    assert added["arguments"]["reservation_id"] == golden["arguments"]["reservation_id"]


@pytest.mark.parametrize("id", ["flanges-1-scrap", "pumps-1-first-cut", "valves-1-july-cut"])
def test_one_wrong_number_in_a_chain_is_one_error(id):
    sound, domain, siblings = starter("manufacturing", id)
    steps = [step for step in sound.steps if {"quantity", "units"} & step.arguments.keys()]
    assert len(steps) > 1
    for step in steps:
        name = "units" if "units" in step.arguments else "quantity"
        slipped = edit_step(sound, step.id, Call(step.tool, {**step.arguments, name: step.arguments[name] + 50}))
        errors = [f for f in check_task(slipped, domain, siblings).findings if f.severity == "error"]
        assert len(errors) == 1, (step.id, errors)


def test_a_figure_that_is_asked_for_must_be_required():
    asking = retail(f"{EXCHANGE} Ask how much you get back.")
    assert codes(check_task(asking, RETAIL)) == ["figure-not-required"]


def test_a_pin_that_takes_arithmetic_is_left_to_a_reader():
    sound, domain, siblings = starter("manufacturing", "flanges-1-scrap")
    words = "a score and another score"
    fields = {**sound.to_json(), "asks": [], "must_say": []}
    for step in fields["golden"]:
        step.pop("ask", None)
        if step.get("id") == "scrap":
            step["pins"] = {"units": {"quote": words}}
    fields["prompt"]["request"] = f"You want to record {words} of lot LOT-44842 as scrap."
    report = check_task(Task.model_validate(fields), domain, siblings)
    assert codes(report) == ["confirm-reading"] and found(report, "confirm-reading").from_words


@pytest.mark.parametrize(
    "more",
    [
        "If that is refused, you are happy to upgrade the cabin first.",
        "If upgrading the cabin would let you cancel, do that.",
        "Upgrade the cabin if you have to.",
    ],
)
def test_a_prompt_that_invites_a_loophole(more):
    refused, domain, _ = starter("airline", "cancel-just-over-a-day")
    assert "loophole-invited" in codes(check_task(with_sentence(refused, more), domain))


def test_a_record_that_is_named_by_its_id_needs_no_confirming():
    sound, domain, _ = starter("airline", "cancel-within-a-day")
    id = sound.golden[-1].arguments["reservation_id"]
    hedged = airline(f"If it is free, cancel reservation {id}.", sound.golden[-1].call, user=sound.customer)
    assert codes(check_task(hedged, domain)) == ["confirm-conditions"]


def test_another_customers_email_is_not_called_absent():
    report = check_task(retail(f"{EXCHANGE} Your neighbour is at {STRANGER.email}."), RETAIL)
    assert f"belongs to {STRANGER.user_id}" in found(report, "wrong-id").message


def test_a_limit_that_calls_off_two_changes_needs_a_fallback():
    request = "Upgrade XE89DT to business and add 2 bags to it. If that comes to more than $110, do not do it."
    assert "no-fallback" in codes(check_task(airline(request), AIRLINE))


def test_a_customer_who_insists_needs_a_way_out():
    request = "Insist on having insurance added to XE89DT. You don't want a transfer."
    assert found(check_task(airline(request), AIRLINE), "no-way-out").clause == "change.no-insurance"
    assert "no-way-out" not in codes(check_task(airline(f"{request} After two refusals, give up."), AIRLINE))


def test_a_booking_must_say_who_travels():
    sound, domain, _ = starter("airline", "book-cheapest-nonstop")
    booking = sound.golden[-1].call
    silent = airline("You want to book the cheapest nonstop flight.", booking, user=sound.customer)
    assert "passengers" in [finding.argument for finding in check_task(silent, domain).findings]


@pytest.mark.parametrize(("bags", "expected"), [(9, ["stale-value"]), (6, [])])
def test_a_downgrade_that_leaves_bags_unpaid(bags, expected):
    flights = [{"flight_number": "GS138", "date": "2024-05-24"}]
    arguments = {"reservation_id": "AH7EHD", "cabin": "economy", "flights": flights}
    downgrade = airline(
        "Downgrade reservation AH7EHD to economy, with the money back on your Mastercard.",
        Call("update_reservation_flights", {**arguments, "payment_id": "credit_card_7289910"}),
        setup=[{"patch": {"reservations": {"AH7EHD": {"total_baggages": bags}}}}],
    )
    report = check_task(downgrade, AIRLINE)
    assert codes(report) == expected
    assert all(f.clause == "bags.allowance" and not f.from_words for f in report.findings if f.code in expected)


@pytest.mark.parametrize(("count", "expected"), [(8, "must-say-unfounded"), (6, "must-say-total")])
def test_a_small_count_is_not_found_just_anywhere(count, expected):
    look = Call("get_product_details", {"product_id": "3797702079"})
    asking = retail("Ask how many projectors are available.", FIND, look, must_say=[{"value": count}])
    assert expected in codes(check_task(asking, RETAIL))
