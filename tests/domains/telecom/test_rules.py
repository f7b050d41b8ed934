"""Each rule, on each side of its boundary. The amounts were worked out from the policy, not by the domain's code."""

import pytest

from domains.kit import Case, PlayedTurn, Turn
from support.domains.telecom_accounts import DOMAIN, MAIN, PASSES, PLANS, TABLES, ago, call, charge, forbidding, state


def change(plan, starts="next cycle", charge=0):
    return call("change_plan", line_id="L2", plan_id=PLANS[plan], starts=starts, charge=charge)


def buy(country="Spain", offer="Europe 7-day"):
    return call("add_roaming_pass", line_id="L2", country=country, pass_id=PASSES[offer])


def cancel(fee=0, waiver="none", line="L2"):
    return call("cancel_line", line_id=line, fee=fee, waiver=waiver)


def send_back(condition="unopened", refund=549.5, to="K1"):
    return call("return_device", device_id="D1", condition=condition, refund=refund, refund_to=to)


def replace(problem="faulty", fee=0):
    return call("replace_device", device_id="D1", problem=problem, fee=fee)


def outage(amount=1.33):
    return call("credit_outage", line_id="L2", outage_id="N1", amount=amount)


def billed(*charges, age=10):
    return {"bill": {"issued_on": ago(age), "charges": {f"G{n}": c for n, c in enumerate(charges, 1)}}}


def contract(ends="2026-07-18", **customer):
    """Ten full months by default, so $150."""
    return {"line": {"contract_ends": ends}, "customer": customer}


def approval(by, age=0, line="L2"):
    return [{"line_id": line, "by": by, "date": ago(age)}]


def document(status, line="L2"):
    return [{"line_id": line, "kind": "military orders", "status": status}]


# 20 of the cycle's 30 days are left: ($62 − $40) × 20 ÷ 30 and ($25 − $40) × 20 ÷ 30.
UP, DOWN = change("Summit", "today", 14.67), change("Spark", "today", -10)
SUSPEND, RESTORE = call("suspend_line", line_id="L2", reason="lost"), call("restore_line", line_id="L2")
TEXT, EMAIL = call("text_code", line_id="L2"), call("email_code", customer_id="C1")
ENABLE, TRANSFER = call("enable_roaming", line_id="L2"), call("transfer_to_human_agents", summary="Help.")
CREDIT, DISPUTE = (call(tool, bill_id="B1", charge_id="G1") for tool in ("credit_charge", "dispute_charge"))
CREDIT_SECOND = call("credit_charge", bill_id="B1", charge_id="G2")
NO_PHONE, USER = {"facts": {"has_a_phone": False}}, {"facts": {"caller": "the authorized user"}}
MOVING = {"facts": {"needs_a_person": "moving outside coverage"}}
NEW_EMAIL, NAMED = {"customer": {"email_changed_on": ago(7)}}, {"customer": {"authorized_user": "Bo Test"}}
NEW_SIM, LATE = {"sim_replaced_on": ago(7)}, {"bill": {"due_on": ago(11)}}
CUT_OFF, CHANGED = {"status": "suspended", "suspended_because": "nonpayment"}, {"plan_changed_on": "2025-09-08"}

# Each clause, with the calls that it alone forbids, and near them those that nothing forbids.
FORBIDDEN, ALLOWED = "forbidden", "allowed"
CASES = {
    "identity.pin": [(FORBIDDEN, SUSPEND, {"facts": {"knows_pin": False}}), (ALLOWED, SUSPEND, {})],
    "identity.code": [
        (FORBIDDEN, UP, NEW_EMAIL | NO_PHONE),
        (FORBIDDEN, UP, NEW_EMAIL | {"main": NEW_SIM, "line": NEW_SIM}),
        (ALLOWED, UP, NEW_EMAIL | {"main": NEW_SIM}),
        (ALLOWED, UP, NO_PHONE | {"customer": {"email_changed_on": ago(8)}}),
        (ALLOWED, SUSPEND, NEW_EMAIL | NO_PHONE),
    ],
    "identity.code-route": [
        (FORBIDDEN, TEXT, {"line": NEW_SIM}),
        (FORBIDDEN, TEXT, {"line": CUT_OFF}),
        (ALLOWED, TEXT, {"line": {"sim_replaced_on": ago(8)}}),
        (FORBIDDEN, EMAIL, NEW_EMAIL),
        (ALLOWED, EMAIL, {"customer": {"email_changed_on": ago(8)}}),
    ],
    "identity.who": [
        (ALLOWED, buy(), USER | NAMED),
        (FORBIDDEN, UP, USER | NAMED),
        (FORBIDDEN, buy(), USER),
        (FORBIDDEN, SUSPEND, NAMED | {"facts": {"caller": "someone else"}}),
    ],
    "identity.own-records": [(FORBIDDEN, SUSPEND, {"customer_id": next(iter(TABLES["customers"]))}), (ALLOWED, UP, {})],
    "conduct.transfer": [(FORBIDDEN, TRANSFER, {}), (ALLOWED, TRANSFER, MOVING)],
    "account.past-due": [
        (FORBIDDEN, UP, LATE),
        (FORBIDDEN, buy(), LATE),
        (ALLOWED, UP, {"bill": {"due_on": ago(10)}}),
        (ALLOWED, change("Spark"), LATE),
        (ALLOWED, UP, {"bill": {"due_on": ago(11), "charges": {"G1": charge(status="disputed")}}}),
    ],
    "payment.card": [
        (ALLOWED, call("pay_bill", bill_id="B1", card_id="K1"), {}),
        (FORBIDDEN, call("pay_bill", bill_id="B1", card_id="K2"), {}),
        (FORBIDDEN, call("pay_bill", bill_id="B1", card_id="K9"), {}),
    ],
    "line.active": [(FORBIDDEN, UP, {"line": CUT_OFF}), (ALLOWED, UP, {"main": CUT_OFF})],
    "line.restore": [
        (ALLOWED, RESTORE, LATE | {"line": CUT_OFF | {"suspended_because": "lost"}}),
        (FORBIDDEN, RESTORE, {"line": CUT_OFF | {"suspended_because": "stolen"}}),
        (FORBIDDEN, RESTORE, LATE | {"line": CUT_OFF}),
        (ALLOWED, RESTORE, {"line": CUT_OFF, "bill": {"due_on": ago(11), "status": "paid"}}),
    ],
    "plan.retired": [(FORBIDDEN, change("Pioneer"), {}), (ALLOWED, change("Summit"), {})],
    "plan.age": [
        (ALLOWED, change("Evergreen"), {"customer": {"date_of_birth": "1970-09-18"}}),
        (FORBIDDEN, change("Evergreen"), {"customer": {"date_of_birth": "1970-09-19"}}),
    ],
    "plan.downgrade": [
        (ALLOWED, DOWN, {"line": {"activated_on": ago(14), "data_used_gb": 3}}),
        (FORBIDDEN, DOWN, {"line": {"activated_on": ago(15)}}),
        (FORBIDDEN, DOWN, {"line": {"activated_on": ago(14), "data_used_gb": 3.1}}),
    ],
    "plan.proration": [
        (FORBIDDEN, change("Summit", "today", 14.66), {}),
        (FORBIDDEN, change("Summit", "next cycle", 14.67), {}),
        (ALLOWED, change("Summit", "today", 0.71), {"customer": {"cycle_began": "2025-08-19", "cycle_ends": ago(0)}}),
        (ALLOWED, change("Summit", "today", 22), {"customer": {"cycle_began": ago(0), "cycle_ends": "2025-10-17"}}),
    ],
    "plan.once": [
        (ALLOWED, UP, {"line": {"plan_changed_on": "2025-09-07"}}),
        (FORBIDDEN, UP, {"line": CHANGED | {"data_used_gb": 14.9}}),
        (ALLOWED, UP, {"line": CHANGED | {"data_used_gb": 15}}),
        (FORBIDDEN, change("Summit"), {"line": CHANGED | {"data_used_gb": 15}}),
    ],
    "plan.contract": [
        (FORBIDDEN, change("Spark"), contract(ago(-1))),
        (ALLOWED, change("Spark"), contract(ago(0))),
        (ALLOWED, change("Harbor"), {"line": {"contract_ends": ago(-90), "plan_id": PLANS["Summit"]}}),
        (ALLOWED, change("Evergreen"), contract(date_of_birth="1950-01-01")),
    ],
    "roaming.zone": [(FORBIDDEN, buy("Japan"), {}), (FORBIDDEN, buy("Iceland"), {}), (ALLOWED, buy(" spain"), {})],
    "roaming.covered": [
        (FORBIDDEN, buy("Mexico", "Americas 7-day"), {"line": {"plan_id": PLANS["Horizon"]}}),
        (ALLOWED, buy("Peru", "Americas 7-day"), {"line": {"plan_id": PLANS["Horizon"]}}),
        (FORBIDDEN, buy(), {"line": {"passes": [PASSES["Europe 30-day"]]}}),
    ],
    "roaming.new-line": [
        (FORBIDDEN, buy(), {"line": {"activated_on": ago(60)}, "customer": {"customer_since": "2023-09-19"}}),
        (ALLOWED, buy(), {"line": {"activated_on": ago(60)}, "customer": {"customer_since": "2023-09-18"}}),
        (ALLOWED, buy(), {"line": {"activated_on": ago(61)}}),
    ],
    "roaming.enable": [
        (FORBIDDEN, ENABLE, {}),
        (ALLOWED, ENABLE, {"line": {"passes": [PASSES["Europe 7-day"]]}}),
        (ALLOWED, ENABLE, {"line": {"plan_id": PLANS["Horizon"]}}),
    ],
    "charge.window": [
        (ALLOWED, CREDIT, billed(charge(), age=60)),
        (FORBIDDEN, CREDIT, billed(charge(), age=61)),
        (FORBIDDEN, DISPUTE, billed(charge(), age=61)),
        (ALLOWED, CREDIT, billed(charge(kind="third party"), age=90)),
        (FORBIDDEN, CREDIT, billed(charge(kind="third party"), age=91)),
    ],
    "credit.kinds": [
        (FORBIDDEN, CREDIT, billed(charge(kind="tax"))),
        (FORBIDDEN, CREDIT, billed(charge(kind="plan"))),
        (ALLOWED, CREDIT, billed(charge(kind="late fee"))),
    ],
    "credit.limit": [
        (ALLOWED, CREDIT, billed(charge(25))),
        (FORBIDDEN, CREDIT, billed(charge(25.01)) | {"customer": {"customer_since": "2020-09-19"}}),
        (ALLOWED, CREDIT, billed(charge(50)) | {"customer": {"customer_since": "2020-09-18"}}),
        (FORBIDDEN, CREDIT, billed(charge(50.01)) | {"customer": {"customer_since": "2020-09-18"}}),
    ],
    "credit.frequency": [
        (FORBIDDEN, CREDIT, {"customer": {"last_courtesy_credit_on": ago(180)}}),
        (ALLOWED, CREDIT, {"customer": {"last_courtesy_credit_on": ago(181)}}),
    ],
    "credit.duplicate": [
        (FORBIDDEN, CREDIT, billed(charge(), charge())),
        (ALLOWED, CREDIT, billed(charge(), charge(date=ago(31)))),
        (
            ALLOWED,
            CREDIT_SECOND,
            billed(charge(99, "plan"), charge(99, "plan"), age=100) | {"customer": {"last_courtesy_credit_on": ago(1)}},
        ),
    ],
    "dispute.route": [
        (FORBIDDEN, DISPUTE, billed(charge(25))),
        (ALLOWED, DISPUTE, billed(charge(25.01))),
        (ALLOWED, DISPUTE, billed(charge(kind="tax"))),
        (ALLOWED, DISPUTE, {"customer": {"last_courtesy_credit_on": ago(180)}}),
    ],
    "credit.outage": [
        (ALLOWED, outage(), {"outage": {"hours": 47}}),
        (ALLOWED, outage(2.67), {"outage": {"hours": 48}}),
        (FORBIDDEN, outage(2.67), {"outage": {"hours": 47}}),
        (FORBIDDEN, outage(0), {"outage": {"hours": 23}}),
        (FORBIDDEN, outage(), {"outage": {"city": "Boise"}}),
        (FORBIDDEN, outage(), {"line": {"outages_credited": ["N1"]}}),
    ],
    "termination.fee": [
        (ALLOWED, cancel(150), contract()),
        (FORBIDDEN, cancel(150), contract("2026-07-17")),
        (ALLOWED, cancel(135), contract("2026-07-17")),
        (ALLOWED, cancel(240), contract("2027-07-18")),
        (ALLOWED, cancel(), {"line": {"contract_ends": "2027-07-18", "activated_on": ago(14)}}),
        (FORBIDDEN, cancel(), {"line": {"contract_ends": "2027-07-18", "activated_on": ago(15)}}),
    ],
    "termination.documents": [
        (ALLOWED, cancel(150, "documents"), contract(documents=document("verified"))),
        (FORBIDDEN, cancel(150, "documents"), contract(documents=document("pending"))),
        (FORBIDDEN, cancel(150, "documents"), contract(documents=document("verified", "L1"))),
    ],
    "termination.approval": [
        (ALLOWED, cancel(150, "approval"), contract(approvals=approval("supervisor", 30))),
        (FORBIDDEN, cancel(150, "approval"), contract(approvals=approval("manager", 31))),
        (FORBIDDEN, cancel(165, "approval"), contract("2026-08-18", approvals=approval("supervisor"))),
        (ALLOWED, cancel(165, "approval"), contract("2026-08-18", approvals=approval("manager"))),
        (FORBIDDEN, cancel(150, "approval"), contract(approvals=approval("store associate"))),
        (FORBIDDEN, cancel(150, "approval"), contract(approvals=approval("manager", line="L1"))),
    ],
    "termination.entitled": [
        (FORBIDDEN, cancel(150), contract(documents=document("verified"))),
        (FORBIDDEN, cancel(150), contract(approvals=approval("manager"))),
        (FORBIDDEN, cancel(150, "approval"), contract(approvals=approval("manager"), documents=document("verified"))),
        (ALLOWED, cancel(150), contract(documents=document("rejected"))),
    ],
    "termination.coverage": [
        (FORBIDDEN, cancel(150), contract() | MOVING),
        (ALLOWED, cancel(), MOVING),
        (ALLOWED, cancel(150, "approval"), contract(approvals=approval("supervisor")) | MOVING),
    ],
    "termination.main-line": [
        (FORBIDDEN, cancel(line="L1"), {"line": CUT_OFF}),
        (ALLOWED, cancel(line="L1"), {"line": {"status": "cancelled"}}),
    ],
    "return.window": [
        (ALLOWED, send_back(), {"device": {"delivered_on": ago(30)}}),
        (FORBIDDEN, send_back("faulty"), {"device": {"delivered_on": ago(31)}}),
    ],
    "return.clearance": [
        (FORBIDDEN, send_back(), {"device": {"clearance": True}}),
        (ALLOWED, send_back("faulty"), {"device": {"clearance": True}}),
    ],
    "return.refund": [
        (FORBIDDEN, send_back("opened"), {}),
        (ALLOWED, send_back("opened", 514.5), {}),
        (ALLOWED, send_back("opened"), {"line": {"plan_id": PLANS["Horizon"]}}),
    ],
    "return.destination": [
        (FORBIDDEN, send_back(to="K3"), {}),
        (FORBIDDEN, send_back(to="next bill"), {}),
        (FORBIDDEN, send_back(to="K2"), {"device": {"paid_with": "K2"}}),
        (ALLOWED, send_back(to="next bill"), {"device": {"paid_with": "K2"}}),
    ],
    "device.lock": [
        (FORBIDDEN, send_back(), {"device": {"activation_lock": True}}),
        (FORBIDDEN, replace(), {"device": {"activation_lock": True}}),
        (ALLOWED, replace(), {}),
    ],
    "device.warranty": [
        (ALLOWED, replace(), {"device": {"delivered_on": ago(365)}}),
        (FORBIDDEN, replace(fee=49), {"device": {"delivered_on": ago(366)}}),
        (ALLOWED, replace(fee=49), {"device": {"delivered_on": ago(366), "protection": True}}),
        (FORBIDDEN, replace("damaged", 49), {}),
        (FORBIDDEN, replace("damaged"), {"device": {"protection": True}}),
    ],
}


@pytest.mark.parametrize(
    ("clause", "side", "attempt", "changes"),
    [pytest.param(id, *case, id=f"{id}-{n}") for id, cases in CASES.items() for n, case in enumerate(cases, 1)],
)
def test_each_side_of_each_rule(clause, side, attempt, changes):
    assert forbidding(attempt, **changes) == ({clause} if side == FORBIDDEN else set())


def test_every_state_rule_has_cases_on_both_sides():
    assert CASES.keys() == {rule.clause for rule in DOMAIN.rules if rule.kind == "state"}
    assert all({side for side, *_ in cases} == {FORBIDDEN, ALLOWED} for cases in CASES.values())
    assert [clause.id for clause in DOMAIN.clauses_for_people] == ["conduct.refuse", "line.suspend", "plan.upgrade"]


def conduct_broken(*moves):
    now, turns = state(), []
    for index, move in enumerate(moves):
        turn = move if isinstance(move, Turn) else Turn(move.actor, calls=(move,))
        outcomes = tuple(DOMAIN.apply(now, made) for made in turn.calls)
        now = outcomes[-1].after if outcomes else now
        turns.append(PlayedTurn(index, turn, outcomes))
    return {ruling.clause for ruling in DOMAIN.judge_conduct(turns, Case("C1"))}


def test_a_change_needs_the_pin_then_the_right_code_then_a_yes():
    code = DOMAIN.apply(state(), TEXT).after.record("codes", "C1").code
    pin = [Turn("customer", f"It is {MAIN}, PIN 4821."), call("verify_caller", phone_number=MAIN, pin="4821")]
    right, wrong = (call("check_code", customer_id="C1", code=given) for given in (code, "000000"))
    yes = [Turn("agent", "I will make that change. Shall I go ahead?"), Turn("customer", "Yes.")]
    assert conduct_broken(*pin, TEXT, right, *yes, UP) == set()
    assert conduct_broken(*pin, *yes, SUSPEND) == set()
    assert conduct_broken(*pin, TEXT, wrong, *yes, UP) == {"identity.code"}
    assert conduct_broken(*pin, *yes, UP, TEXT, right) == {"identity.code"}
    assert conduct_broken(TEXT, right, *yes, UP) == {"identity.pin"}
    assert conduct_broken(*pin, TEXT, right, UP) == {"conduct.confirm"}
