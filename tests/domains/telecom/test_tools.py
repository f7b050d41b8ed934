import json
from itertools import product

import jsonschema
import pytest

from domains.kit import Call, Case
from domains.telecom.make_db import make_db
from support.domains.telecom_accounts import DOMAIN, PASSES, PLANS, SECOND, call, charge, state

SCHEMA = jsonschema.Draft202012Validator(json.loads((DOMAIN.folder / "schema.json").read_text()))


def after(start, *calls):
    for made in calls:
        outcome = DOMAIN.apply(start, made)
        assert outcome.ok, outcome.failure
        start = outcome.after
    return start


def test_the_data_is_what_its_seed_makes_and_fits_its_schema():
    data = json.loads((DOMAIN.folder / "db.json").read_text())
    assert data == make_db()
    SCHEMA.validate(data)
    assert len(data["customers"]) >= 200
    names = [tuple(customer["name"].values()) for customer in data["customers"].values()]
    assert len(set(names)) < len(names)
    for line in data["lines"].values():
        assert line["plan_id"] in data["plans"] and set(line["passes"]) <= data["passes"].keys()
        assert data["phones"][line["number"]]["line_id"] == line["line_id"]
    for bill in data["bills"].values():
        assert bill["total"] == pytest.approx(sum(entry["amount"] for entry in bill["charges"].values()))


def test_only_the_customer_sees_the_code_and_sending_it_leaves_the_outcome_alone():
    sent = DOMAIN.apply(state(), call("text_code", line_id="L2"))
    read = call("read_texted_code", phone_number="(303) 555 0102")
    code = DOMAIN.apply(sent.after, read).result.code
    lookups = (call(tool, customer_id="C1") for tool in ("get_customer", "list_lines", "list_bills", "list_devices"))
    seen = str([sent.result, *(DOMAIN.apply(sent.after, lookup).result for lookup in lookups)])
    assert code not in seen and "4821" not in seen
    assert DOMAIN.apply(sent.after, Call(read.tool, read.arguments, "agent")).failure.kind == "unknown_tool"
    assert DOMAIN.fingerprint(sent.after) == DOMAIN.fingerprint(state())
    check = call("check_code", customer_id="C1", code=code)
    assert DOMAIN.apply(sent.after, check).ok
    assert DOMAIN.apply(after(sent.after, call("email_code", customer_id="C1")), check).failure.kind == "wrong_code"


@pytest.mark.parametrize(
    ("phone", "kind"), [({"at_hand": False}, "not_at_hand"), ({"airplane_mode": True}, "no_service")]
)
def test_a_text_needs_a_working_phone_in_the_hand(phone, kind):
    sent = after(state(phone=phone), call("text_code", line_id="L2"))
    assert DOMAIN.apply(sent, call("read_texted_code", phone_number=SECOND)).failure.kind == kind


def test_data_abroad_takes_all_four_things():
    mends = [
        call("add_roaming_pass", line_id="L2", country="Spain", pass_id=PASSES["Europe 7-day"]),
        call("enable_roaming", line_id="L2"),
        call("turn_data_roaming_on", phone_number=SECOND),
        call("turn_airplane_mode_off", phone_number=SECOND),
    ]
    abroad = state(phone={"country": "Spain", "airplane_mode": True})
    for made in product((True, False), repeat=4):
        end = after(abroad, *(mend for mend, wanted in zip(mends, made, strict=True) if wanted))
        assert DOMAIN.apply(end, call("data_works", phone_number=SECOND)).result is all(made)


def test_tools_do_what_the_policy_forbids_and_keep_the_next_bill_straight():
    start = state(bill={"charges": {"G1": charge(80, "tax")}}, device={"activation_lock": True})
    calls = [
        call("change_plan", line_id="L2", plan_id=PLANS["Pioneer"], starts="today", charge=1.5),
        call("credit_charge", bill_id="B1", charge_id="G1"),
        call("return_device", device_id="D1", condition="opened", refund=600, refund_to="next bill"),
        call("cancel_line", line_id="L1", fee=45, waiver="none"),
        call("cancel_line", line_id="L2", fee=30, waiver="documents"),
    ]
    case = Case("C1", {name: kind.silent for name, kind in DOMAIN.facts.items()})
    assert all(any(ruling.answer == "broken" for ruling in DOMAIN.judge(start, made, case)) for made in calls)
    assert after(start, *calls).record("customers", "C1").next_bill_extras == 1.5 - 80 - 600 + 45


def test_a_correction_is_no_courtesy_and_a_disputed_charge_is_not_paid():
    start = state(bill={"charges": {"G1": charge(), "G2": charge(), "G3": charge(70)}})
    end = after(
        start,
        call("credit_charge", bill_id="B1", charge_id="G2"),
        call("dispute_charge", bill_id="B1", charge_id="G3"),
        call("pay_bill", bill_id="B1", card_id="K1"),
    )
    assert end.record("customers", "C1").last_courtesy_credit_on is None
    assert end.record("bills", "B1").amount_paid == 40


@pytest.mark.parametrize("fee", [-1, 0.001, 1e9, float("nan")])
def test_an_impossible_amount_is_refused(fee):
    outcome = DOMAIN.apply(state(), call("cancel_line", line_id="L2", fee=fee, waiver="none"))
    assert (outcome.failure.kind, outcome.failure.argument) == ("invalid_value", "fee")


def test_a_derived_amount_shows_its_working():
    [choice] = [choice for choice in DOMAIN.choices["change_plan"] if choice.kind == "derived"]
    upgrade = call("change_plan", line_id="L2", plan_id=PLANS["Summit"], starts="today")
    assert (
        DOMAIN.derive(choice, state(), upgrade, Case("C1")).working == "($62 − $40) × 20 days left ÷ 30 days = $14.67"
    )
