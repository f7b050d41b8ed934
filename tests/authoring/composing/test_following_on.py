"""Which request may follow another, and how it is then worded."""

import random
from dataclasses import replace

import pytest

from authoring.composing import Wish, compose, moment_after, wishes_of
from authoring.composing.coherence import move_a_figure_opposite_ways
from authoring.composing.offers import OfferFinder
from authoring.composing.phrasebook import phrasebook_of
from domains.kit import Call, load_domain
from validation.checking import check_task

RETAIL = load_domain("retail")
CUSTOMER, ORDER, OTHER_ORDER = "marta_varga_9668", "#W7118763", "#W8916645"
ADDRESS = {"address1": "1 Elm Row", "address2": "", "city": "Reno", "state": "NV", "country": "USA", "zip": "89501"}


def redirect(order):
    return Wish(Call("modify_pending_order_address", {"order_id": order, **ADDRESS}))


def cancel(order):
    return Wish(Call("cancel_pending_order", {"order_id": order, "reason": "no longer needed"}))


def paragraphs(wishes, seed):
    task = compose(RETAIL, CUSTOMER, wishes, seed=seed)
    report = check_task(task, RETAIL)
    assert (report.verdict, report.witness) == ("valid", "composed"), report.findings
    assert [wish.call for wish in wishes_of(task.intent, RETAIL)] == [wish.call for wish in wishes]
    return task.prompt.request.split("\n\n")


@pytest.mark.parametrize("seed", range(3))
def test_a_second_order_goes_to_the_same_address_for_the_same_reason(seed):
    first, second = paragraphs([redirect(ORDER), redirect(OTHER_ORDER)], seed)
    assert "1 Elm Row" in first and "1 Elm Row" not in second
    assert "that same address" in second and "the same reason" in second and "that same order" not in second


@pytest.mark.parametrize("seed", range(3))
def test_only_the_paragraph_before_is_referred_back_to(seed):
    assert "that same order" in paragraphs([redirect(ORDER), cancel(ORDER)], seed)[1]
    assert "that same" not in paragraphs([redirect(ORDER), cancel(OTHER_ORDER), cancel(ORDER)], seed)[2]


def test_nothing_refers_back_to_a_paragraph_that_named_two_orders():
    either = [redirect(ORDER), replace(redirect(OTHER_ORDER), is_fallback=True)]
    task = compose(RETAIL, CUSTOMER, [*either, cancel(OTHER_ORDER)])
    assert "that same" not in task.prompt.request.split("\n\n")[1]


def test_the_reason_for_taking_a_request_back_is_not_passed_on():
    _, second = paragraphs([replace(redirect(ORDER), withdrawn=True), redirect(OTHER_ORDER)], 0)
    assert "the same reason" not in second


@pytest.mark.parametrize("seed", range(3))
def test_a_fallback_says_what_it_no_longer_wants(seed):
    bank = load_domain("banking")
    paying = {"account_id": "account_34432", "payee_id": "payee_51965", "amount": 20}
    [customer] = bank.owners(bank.start, "accounts", paying["account_id"])
    wire = Wish(Call("send_payment", {**paying, "speed": "wire"}), withdrawn=True)
    standard = Wish(Call("send_payment", {**paying, "speed": "standard"}), is_fallback=True)
    assert "standard payment" in compose(bank, customer, [wire, standard], seed=seed).prompt.request
    alone = replace(standard, is_fallback=False)
    assert "standard payment" not in compose(bank, customer, [alone], seed=seed).prompt.request


def test_a_fact_that_a_tool_always_needs_is_given_for_each_request():
    facts = {"cancellation_reason": "health"}
    wishes = [Wish(Call("cancel_reservation", {"reservation_id": id}), facts) for id in ("KD54WR", "SG4YJT")]
    first, second = compose(load_domain("airline"), "odile_yoon_1140", wishes).prompt.request.split("\n\n")
    assert "health" in first and "health" in second


@pytest.mark.parametrize("seed", range(3))
def test_a_connection_is_not_called_that_same_flight(seed):
    flights = [{"flight_number": number, "date": "2024-05-17"} for number in ("GS143", "GS142")]
    change = {"reservation_id": "HH53ED", "payment_id": "credit_card_7336367", "flights": flights}
    first = Wish(Call("update_reservation_flights", {**change, "cabin": "business"}), limit="exceeded")
    second = Wish(Call("update_reservation_flights", {**change, "cabin": "basic_economy"}), is_fallback=True)
    request = compose(load_domain("airline"), "ingrid_lindqvist_3603", [first, second], seed=seed).prompt.request
    assert "that same reservation" in request and "that same flight" not in request


def test_whoever_asks_anew_at_once_had_made_a_slip():
    lines, taken_back = phrasebook_of(RETAIL).lines, replace(redirect(ORDER), withdrawn=True)
    [corrected] = paragraphs([taken_back, replace(redirect(OTHER_ORDER), is_fallback=True)], 0)
    dropped, _ = paragraphs([taken_back, cancel(OTHER_ORDER)], 0)
    assert any(line in corrected for line in lines["slip noticed"])
    assert any(line in dropped for line in lines["change of mind"])


@pytest.mark.parametrize(("step", "is_opposite"), [(-100, False), (100, True)])
def test_a_rise_is_no_second_choice_for_a_cut(step, is_opposite):
    bank, account = load_domain("banking"), "account_34432"
    [customer] = bank.owners(bank.start, "accounts", account)
    now = bank.start.record("accounts", account)["daily_limit"]
    cut, other = (Call("set_daily_limit", {"account_id": account, "limit": now + by}) for by in (-200, step))
    assert move_a_figure_opposite_ways(bank, moment_after(bank, customer), cut, other) == is_opposite


def test_nothing_is_put_on_a_gift_card_that_an_exchange_has_yet_to_draw_on():
    customer, card = "beatriz_bergstrom_9983", {"payment_method_id": "gift_card_8003841"}
    exchange = {"order_id": "#W3477295", "item_ids": ["1751421174"], "new_item_ids": ["8930053477"], **card}
    change = {"order_id": "#W1639050", "item_ids": ["9914243169"], "new_item_ids": ["8687933618"], **card}
    for earlier, is_offered in (([], True), ([Wish(Call("exchange_delivered_order_items", exchange))], False)):
        moment = moment_after(RETAIL, customer, earlier)
        offer = OfferFinder(RETAIL, random.Random(0)).offer(Call("modify_pending_order_items", change), moment, {})
        assert (offer is not None and offer.is_allowed) == is_offered
