import random
import shutil
from dataclasses import replace

import pytest

from authoring.composing import Unprovable, Wish, compose, customers_for, moment_after, offers_for, wishes_of
from authoring.composing.offers import OfferFinder
from authoring.composing.phrasebook import phrasebook_of
from basics.english.descriptions import features_phrasing
from basics.errors import InputError
from domains.kit import Call, load_domain
from support.paths import ROOT
from validation.checking import check_task

RETAIL = load_domain("retail")
CUSTOMER = "jonas_rahimi_3763"
ITEMS = {"order_id": "#W6401582", "item_ids": ["7929909233"], "new_item_ids": ["3581200889"]}
BY_GIFT_CARD = Wish(Call("exchange_delivered_order_items", {**ITEMS, "payment_method_id": "gift_card_5127348"}))
BY_PAYPAL = Wish(Call("exchange_delivered_order_items", {**ITEMS, "payment_method_id": "paypal_9604443"}))


def composed(domain, customer, wishes, **keywords):
    task = compose(domain, customer, wishes, **keywords)
    report = check_task(task, domain)
    assert (report.verdict, report.witness) == ("valid", "composed"), report.findings
    return task


def writes(domain, task):
    return [step.call for step in task.golden if domain.kind_of(step.tool) != "read"]


def first_offer(domain, clause, side):
    [offer] = customers_for(domain, clause, side, most=1)
    return composed(domain, offer.customer, [*offer.after, offer.wish])


def test_a_refusal_leads_to_its_fallback():
    task = composed(RETAIL, CUSTOMER, [BY_GIFT_CARD, replace(BY_PAYPAL, is_fallback=True)])
    assert [(ask.outcome, ask.clause) for ask in task.asks] == [
        ("refused", "exchange.gift-card-covers"),
        ("done", None),
    ]
    assert writes(RETAIL, task) == [BY_PAYPAL.call]
    assert [wish.call for wish in wishes_of(task.intent, RETAIL)] == [BY_GIFT_CARD.call, BY_PAYPAL.call]


@pytest.mark.parametrize(("limit", "outcome"), [("met", "done"), ("exceeded", "withdrawn")])
def test_a_limit_on_the_cost_decides_the_outcome(limit, outcome):
    task = compose(RETAIL, CUSTOMER, [replace(BY_PAYPAL, limit=limit)])
    assert task.asks[0].outcome == outcome
    assert f"${task.intent.requests[0].limit.at_most}" in task.prompt.request


def test_a_described_task_gives_no_id_away_and_looks_everything_up():
    task = composed(RETAIL, CUSTOMER, [replace(BY_PAYPAL, by_id=False, asks_amount=True)])
    for id in ("#W6401582", "7929909233", "3581200889", "paypal_9604443"):
        assert id not in task.prompt.text
    assert [step.tool for step in task.golden[1:4]] == ["get_user_details", "get_order_details", "get_product_details"]
    assert len(task.must_say) == 1


def test_seeds_change_the_words_and_never_the_outcome():
    tasks = [compose(RETAIL, CUSTOMER, [BY_PAYPAL], seed=seed) for seed in range(8)]
    assert len({task.prompt.request for task in tasks}) >= 6
    assert all(writes(RETAIL, task) == [BY_PAYPAL.call] for task in tasks)
    assert tasks[0] == compose(RETAIL, CUSTOMER, [BY_PAYPAL], seed=0)


def test_a_refusal_that_another_tool_would_meet_is_not_composed():
    wish = Wish(Call("modify_pending_order_items", BY_PAYPAL.call.arguments))
    with pytest.raises(Unprovable, match="exchange_delivered_order_items"):
        compose(RETAIL, CUSTOMER, [wish])


def test_a_refused_request_for_several_things_is_all_or_nothing():
    items = [line.item_id for line in RETAIL.start.record("orders", "#W6401582")["items"]][:2]
    arguments = {"order_id": "#W6401582", "item_ids": items, "payment_method_id": "credit_card_0000000"}
    task = composed(RETAIL, CUSTOMER, [Wish(Call("return_delivered_order_items", arguments))])
    assert task.asks[0].outcome == "refused"
    assert any(line in task.prompt.request for line in phrasebook_of(RETAIL).lines["all or nothing"])


def test_a_record_keeps_its_name_through_a_prompt():
    for seed in range(6):
        wishes = [BY_GIFT_CARD, replace(BY_PAYPAL, is_fallback=True)]
        first, second = compose(RETAIL, CUSTOMER, wishes, seed=seed).intent.requests
        assert first.picks["order_id"] == second.picks["order_id"]


def test_offers_have_both_verdicts_and_follow_from_what_is_chosen():
    assert {offer.is_allowed for offer in offers_for(RETAIL, CUSTOMER)} == {True, False}
    later = offers_for(RETAIL, CUSTOMER, [BY_PAYPAL], tools=["return_delivered_order_items"])
    on_that_order = [offer for offer in later if offer.wish.call.arguments["order_id"] == "#W6401582"]
    assert on_that_order and not any(offer.is_allowed for offer in on_that_order)


def test_a_one_time_code_and_the_customers_own_step_are_found_from_the_tools():
    telecom = load_domain("telecom")
    for offer in customers_for(telecom, "return.window", "allows"):
        if telecom.start.record("devices", offer.wish.call.arguments["device_id"]).activation_lock:
            tools = [step.tool for step in composed(telecom, offer.customer, [*offer.after, offer.wish]).golden]
            assert tools[-3:] == ["check_code", "turn_activation_lock_off", "return_device"]
            return
    pytest.fail("No customer has a locked device to return.")


def test_a_change_is_carried_through():
    factory = load_domain("manufacturing")
    tools = {call.tool for call in writes(factory, first_offer(factory, "release.cancel", "allows"))}
    assert {"cancel_release", "set_lot_quantity", "set_allocation_quantity", "update_order_commitment"} <= tools


def test_a_refusal_that_demands_a_transfer_gets_one():
    airline = load_domain("airline")
    assert first_offer(airline, "cancel.not-flown", "forbids").golden[-1].tool == "transfer_to_human_agents"


def test_nobody_is_offered_a_trip_to_where_it_starts():
    airline = load_domain("airline")
    finder, booking = OfferFinder(airline, random.Random(0)), airline.tools["book_reservation"]
    moment = moment_after(airline, "farid_quinlan_8044")
    trip = {"origin": "ATL", "flight_type": "one_way"}
    for destination, is_offered in (("ATL", False), ("CLT", True)):
        offers = [finder.one_of(booking, moment, {}, trip | {"destination": destination}) for _ in range(8)]
        assert any(offer and offer.is_allowed for offer in offers) == is_offered


def test_nobody_asks_for_the_bags_that_they_already_have():
    airline, customer, booking = load_domain("airline"), "devika_quinlan_7584", "GD42UU"
    paying = {"reservation_id": booking, "payment_id": "credit_card_7621635"}
    flights = [{"flight_number": number, "date": "2024-05-19"} for number in ("GS121", "GS176")]
    upgrade = Wish(Call("update_reservation_flights", {**paying, "cabin": "business", "flights": flights}))
    finder, moment = OfferFinder(airline, random.Random(0)), moment_after(airline, customer, [upgrade])
    for bags, is_offered in ((1, False), (2, True)):  # The upgrade makes the one paid bag free.
        call = Call("update_reservation_baggages", {**paying, "total_baggages": bags, "nonfree_baggages": 0})
        assert (finder.offer(call, moment, {}) is not None) == is_offered


def test_nobody_asks_for_the_same_bags_after_a_downgrade():
    airline, paying = load_domain("airline"), {"reservation_id": "HH53ED", "payment_id": "credit_card_7336367"}
    flights = [{"flight_number": number, "date": "2024-05-17"} for number in ("GS143", "GS142")]
    downgrade = Wish(Call("update_reservation_flights", {**paying, "cabin": "basic_economy", "flights": flights}))
    moment = moment_after(airline, "ingrid_lindqvist_3603", [downgrade])
    for bags, is_offered in ((1, False), (2, True)):  # The one bag was free before.
        call = Call("update_reservation_baggages", {**paying, "total_baggages": bags, "nonfree_baggages": bags})
        assert (OfferFinder(airline, random.Random(0)).offer(call, moment, {}) is not None) == is_offered


@pytest.mark.parametrize(("booking", "is_offered"), [("JU5B78", True), ("BV69DS", False)])
def test_nobody_changes_the_bags_or_the_passengers_of_a_delayed_trip(booking, is_offered):
    airline = load_domain("airline")
    trip = airline.start.record("reservations", booking)
    bags = {"total_baggages": trip.total_baggages + 1, "nonfree_baggages": trip.nonfree_baggages + 1}
    people = [{"first_name": "Ada", "last_name": "Lund", "dob": "1980-01-02"}, *map(dict, trip.passengers[1:])]
    calls = [
        Call("update_reservation_baggages", {"reservation_id": booking, **bags, "payment_id": "credit_card_5580880"}),
        Call("update_reservation_passengers", {"reservation_id": booking, "passengers": people}),
    ]
    for call in calls:
        offer = OfferFinder(airline, random.Random(0)).offer(call, moment_after(airline, trip.user_id), {})
        assert (offer is not None and offer.is_allowed) == is_offered


@pytest.mark.parametrize(("units", "is_offered"), [(20, True), (21, False)])
def test_nobody_scraps_units_that_have_shipped(units, is_offered):
    plant = load_domain("manufacturing")  # Of this lot's 140 units, 120 have shipped.
    scrap = Call("record_scrap", {"lot_id": "LOT-79809", "units": units})
    offer = OfferFinder(plant, random.Random(0)).offer(scrap, moment_after(plant, "PL-781"), {})
    assert (offer is not None) == is_offered


@pytest.mark.parametrize(("line", "fee", "is_offered"), [("L81769", 0, False), ("L55515", 150, True)])
def test_no_waiver_is_refused_where_there_is_no_fee(line, fee, is_offered):
    telecom = load_domain("telecom")
    customer = telecom.start.record("lines", line)["customer_id"]
    cancel = Call("cancel_line", {"line_id": line, "fee": fee, "waiver": "approval"})
    offer = OfferFinder(telecom, random.Random(0)).offer(cancel, moment_after(telecom, customer), {})
    assert (offer is not None and not offer.is_allowed) == is_offered


def test_nobody_sends_back_the_phone_that_they_have_reported_stolen():
    telecom, stolen = load_domain("telecom"), Wish(Call("suspend_line", {"line_id": "L22231", "reason": "stolen"}))
    swap = Call("replace_device", {"device_id": "D33452", "problem": "faulty", "fee": 0})
    for earlier, is_offered in (([], True), ([stolen], False)):
        offer = OfferFinder(telecom, random.Random(0)).offer(swap, moment_after(telecom, "C73419", earlier), {})
        assert (offer is not None) == is_offered


def test_a_caller_for_someone_else_raises_no_matter_for_a_person():
    bank, handing_over = load_domain("banking"), Call("transfer_to_human_agents", {"summary": "A loan."})
    with pytest.raises(Unprovable, match="either of them"):
        compose(bank, "customer_82180", [Wish(handing_over, {"caller": "someone else"})])


def test_features_are_said_in_the_domains_words_where_it_has_some():
    own = {"fuel": "running on {value}", "lid.no": "without a lid"}
    features = {"color": "red", "fuel": "gas", "handle": "oak", "lid": "no", "timer": "yes"}
    expected = "in {color}, running on {fuel}, with the {handle} handle and the timer option, without a lid"
    assert features_phrasing(features, own) == expected


def test_a_second_request_on_one_matter_is_said_to_come_up_later():
    task = composed(RETAIL, CUSTOMER, [BY_PAYPAL, BY_GIFT_CARD])
    first, second = task.prompt.request.split("\n\n")
    assert "and not before" in second and "and not before" not in first


def test_a_caller_who_forgot_the_passphrase_is_not_told_it():
    bank = load_domain("banking")
    task = first_offer(bank, "identity.verify", "forbids")
    assert bank.start.record("customers", task.customer).passphrase not in task.prompt.text
    assert [step.fails for step in task.golden] == [True]


def lamps_with(tmp_path, phrasings):
    folder = shutil.copytree(ROOT / "support" / "review_queue" / "lamps", tmp_path / "lamps")
    (folder / "phrasings.toml").write_text(phrasings, "utf-8")
    return load_domain(folder)


def test_a_domain_can_supply_phrasings(tmp_path):
    [tool] = [tool.name for tool in lamps_with(tmp_path / "plain", "").tools.values() if tool.kind == "write"]
    lamps = lamps_with(tmp_path, f'[tools.{tool}]\nasks = ["give {{lamp_id}} a coat of {{colour}}"]')
    offer = next(offer for offer in offers_for(lamps, None) if offer.is_allowed)
    assert " a coat of " in composed(lamps, None, [offer.wish]).prompt.request


@pytest.mark.parametrize("formula", ["colour ==", "shade == 'red'", "colour"])
def test_a_faulty_condition_on_a_request_names_the_file_and_the_place(tmp_path, formula):
    [tool] = [tool.name for tool in lamps_with(tmp_path / "plain", "").tools.values() if tool.kind == "write"]
    with pytest.raises(InputError) as error:
        offers_for(lamps_with(tmp_path, f'[tools.{tool}]\nasked_only_if = "{formula}"'), None)
    assert (error.value.file.endswith("phrasings.toml"), error.value.place) == (True, f"tools.{tool}.asked_only_if")


@pytest.mark.parametrize(
    ("phrasings", "place"), [("[tools.polish]\nasks = []", "tools.polish"), ("[tools.x]\nask = []", "tools.x.ask")]
)
def test_faulty_phrasings_name_the_file_and_the_place(tmp_path, phrasings, place):
    with pytest.raises(InputError) as error:
        phrasebook_of(lamps_with(tmp_path, phrasings))
    assert (error.value.file.endswith("phrasings.toml"), error.value.place) == (True, place)
