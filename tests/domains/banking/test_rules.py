"""Each rule on each side of its boundary, on one household whose figures can be checked by eye."""

import json
from datetime import timedelta

import pytest

from domains.banking.make_db import NOW, make_db
from domains.kit import Call, Case, load_domain

BANK = load_domain("banking")
SILENT = {name: fact.silent for name, fact in BANK.facts.items()}


def ago(days):
    return (NOW - timedelta(days=days)).date().isoformat()


def entry(kind, amount, days=0, status="posted", **more):
    return {"kind": kind, "description": kind, "amount": amount, "date": ago(days), "status": status, **more}


def household(**changes):
    """Ann holds `own`, `savings` and, with Bob, `joint`. A keyword edits that record, or sets that fact."""
    person = {"name": {"first_name": "A", "last_name": "B"}, "tier": "standard", "changed_on": {}, "address": {}}
    person |= {"online_banking": "locked", "locked_by": "wrong passwords", "phone": "", "email": ""}
    account = {"type": "checking", "last_four": "1111", "status": "open", "balance": 9000, "overdraft_limit": 0}
    account |= {"daily_limit": 3000, "mandate": "sole", "approvals": [], "transactions": {}}
    payee = {"name": "Roofer", "added_at": "2024-01-01T09:00:00"}
    card = {"account_id": "own", "status": "frozen", "frozen_because": "misplaced"}
    records = {
        ("customers", "ann"): {**person, "customer_id": "ann"},
        ("customers", "bob"): {**person, "customer_id": "bob"},
        ("accounts", "own"): {**account, "holders": ["ann"]},
        ("accounts", "savings"): {**account, "holders": ["ann"]},
        ("accounts", "bobs"): {**account, "holders": ["bob"]},
        ("accounts", "joint"): {**account, "holders": ["ann", "bob"], "mandate": "both to sign"},
        ("cards", "card"): {**card, "customer_id": "ann"},
        ("cards", "bobs_card"): {**card, "customer_id": "bob"},
        ("payees", "roofer"): {**payee, "customer_id": "ann"},
        ("payees", "bobs_payee"): {**payee, "customer_id": "bob"},
    }
    state = BANK.start.with_records({key: {**record, **changes.get(key[1], {})} for key, record in records.items()})
    return state, Case("ann", SILENT | {name: value for name, value in changes.items() if name in SILENT})


def call(tool, *values):
    return Call(tool, dict(zip(BANK.tools[tool].arguments, values, strict=True)))


def pay(amount, account="own", speed="standard", payee="roofer"):
    return call("send_payment", account, payee, amount, speed)


def move(amount, source="own", target="savings"):
    return call("move_money", source, target, amount)


def having(*entries, **more):
    return {"transactions": {f"t{n}": one for n, one in enumerate(entries, 1)}, **more}


def changed(detail, days):
    return {"ann": {"changed_on": {detail: ago(days)}}}


def blocked(reason, **more):
    return {"own": {"status": "blocked", "blocked_because": reason, **more}}


def refunds(*days, tier="standard"):
    return {"ann": {"tier": tier}, "own": having(entry("fee", -35), *(entry("fee refund", 35, day) for day in days))}


def bought(days):
    return {"own": having(entry("purchase", -50, days))}


def approved(by="bob", recipient="roofer", amount=1900, **more):
    return {"joint": {"approvals": [{"by": by, "recipient": recipient, "amount": amount}], **more}}


def added(hours, **more):
    return {"roofer": {"added_at": (NOW - timedelta(hours=hours)).isoformat()}, **more}


def paid(amount, days=0, status="posted", **more):
    return entry("payment", -amount, days, status, recipient="roofer", **more)


def held(because="unusual amount"):
    return {"own": having(paid(500, 1, "held", held_because=because))}


UNFREEZE, MAIL = call("unfreeze_card", "card"), call("replace_card", "card", "mail")
PHONE, EMAIL = call("update_phone", "ann", "303-555-0142"), call("update_email", "ann", "a@example.com")
REFUND, RELEASE = call("refund_fee", "own", "t1"), call("release_payment", "own", "t1")
CLOSE, LIFT, UNLOCK = (
    call("close_account", "own"),
    call("reactivate_account", "own"),
    call("unlock_online_banking", "ann"),
)
LATE, FRAUD = (call("dispute_purchase", "own", "t1", reason) for reason in ("not received", "unauthorized"))
LEAVE, FREEZE = call("remove_holder", "joint", "ann"), call("freeze_card", "card", "stolen")
PREMIER, TIGHT = {"ann": {"tier": "premier"}}, {"own": {"balance": 100, "overdraft_limit": 250}}
RELATIVE, COACHED = {"caller": "someone else"}, {"told_to_pay_by_an_official": True}


def limit(dollars):
    return call("set_daily_limit", "own", dollars)


# For each clause: a call and a household that it just allows, and the nearest that it forbids.
BOUNDARIES = [
    ("identity.verify", (PHONE, {}), (PHONE, {"knows_passphrase": False})),
    ("identity.holder-only", (FREEZE, {**RELATIVE, "card": {"status": "active"}}), (UNFREEZE, RELATIVE)),
    ("identity.own-records", (move(5, "joint"), {}), (move(5, "bobs"), {})),
    ("identity.own-records", (move(5, target="joint"), {}), (move(5, target="bobs"), {})),
    ("identity.own-records", (UNFREEZE, {}), (call("unfreeze_card", "bobs_card"), {})),
    ("identity.own-records", (pay(5), {}), (pay(5, payee="bobs_payee"), {})),
    ("identity.own-records", (UNLOCK, {}), (call("unlock_online_banking", "bob"), {})),
    ("card.unfreeze", (UNFREEZE, {}), (UNFREEZE, {"card": {"frozen_because": "stolen"}})),
    ("card.unfreeze", (UNFREEZE, {}), (UNFREEZE, {"card": {"frozen_because": "fraud"}})),
    ("card.delivery", (MAIL, changed("address", 8)), (MAIL, changed("address", 7))),
    ("card.delivery", (call("replace_card", "card", "branch"), changed("address", 0)), (MAIL, changed("address", 0))),
    ("security.unlock", (UNLOCK, {}), (UNLOCK, {"ann": {"locked_by": "fraud team"}})),
    ("security.contact", (EMAIL, changed("phone", 8)), (EMAIL, changed("phone", 7))),
    ("security.contact", (PHONE, changed("phone", 0)), (PHONE, changed("email", 0))),
    ("account.blocked", (move(5, "savings", "own"), blocked("court order")), (move(5), blocked("court order"))),
    ("account.blocked", (pay(5), {}), (pay(5), blocked("dormant"))),
    ("account.blocked", (CLOSE, {"own": {"balance": 0}}), (CLOSE, blocked("dormant", balance=0))),
    ("account.blocked", (RELEASE, held()), (RELEASE, blocked("fraud review", **held()["own"]))),
    ("account.reactivate", (LIFT, blocked("dormant")), (LIFT, blocked("fraud review"))),
    ("account.reactivate", (LIFT, blocked("dormant")), (LIFT, blocked("court order"))),
    ("account.close", (CLOSE, {"own": {"balance": 0}}), (CLOSE, {"own": {"balance": 0.01}})),
    ("account.close", (CLOSE, {"own": {"balance": 0}}), (CLOSE, {"own": {"balance": -0.01}})),
    (
        "account.close",
        (CLOSE, {"own": having(paid(5), balance=0)}),
        (CLOSE, {"own": having(paid(5, 0, "held"), balance=0)}),
    ),
    ("fee.refund", (REFUND, refunds(366)), (REFUND, refunds(365))),
    ("fee.refund", (REFUND, refunds(9, 366, tier="premier")), (REFUND, refunds(9, 365, tier="premier"))),
    ("dispute.window", (LATE, bought(60)), (LATE, bought(61))),
    ("dispute.window", (FRAUD, bought(120)), (FRAUD, bought(121))),
    ("joint.both-to-sign", (pay(1000, "joint"), {}), (pay(1000.01, "joint"), {})),
    ("joint.both-to-sign", (move(1001, "joint"), {"joint": {"mandate": "either to sign"}}), (move(1001, "joint"), {})),
    (
        "joint.both-to-sign",
        (pay(950, "joint"), {"joint": having(paid(950, 1))}),
        (pay(950, "joint"), {"joint": having(paid(950))}),
    ),
    ("joint.both-to-sign", (pay(1900, "joint"), approved()), (pay(1901, "joint"), approved())),
    ("joint.both-to-sign", (pay(1900, "joint"), approved()), (pay(1900, "joint"), approved(by="ann"))),
    ("joint.both-to-sign", (pay(1900, "joint"), approved()), (pay(1900, "joint"), approved(recipient="savings"))),
    (
        "joint.both-to-sign",
        (pay(1000, "joint"), approved(amount=1200, **having(paid(1200)))),
        (pay(1200, "joint"), approved(amount=1200, **having(paid(1200)))),
    ),
    ("joint.remove-holder", (LEAVE, {}), (call("remove_holder", "joint", "bob"), {})),
    ("joint.remove-holder", (LEAVE, {"joint": {"balance": 0}}), (LEAVE, {"joint": {"balance": -0.01}})),
    ("payment.funds", (move(350), TIGHT), (move(350.01), TIGHT)),
    ("payment.funds", (pay(325, speed="wire"), TIGHT), (pay(325.01, speed="wire"), TIGHT)),
    ("payment.funds", (pay(350, speed="wire"), TIGHT | PREMIER), (pay(350, speed="wire"), TIGHT)),
    ("payment.daily-limit", (pay(3000), {}), (pay(3000.01), {})),
    ("payment.daily-limit", (move(4000), {}), (pay(4000), {})),
    ("payment.daily-limit", (pay(2600), {"own": having(paid(500, 1))}), (pay(2600), {"own": having(paid(500))})),
    (
        "payment.daily-limit",
        (pay(2600), {"own": having(paid(500, 0, "cancelled"))}),
        (pay(2600), {"own": having(paid(500, 0, "held"))}),
    ),
    ("limit.ceiling", (limit(5000), {}), (limit(5001), {})),
    ("limit.ceiling", (limit(25_000), PREMIER), (limit(25_001), PREMIER)),
    ("limit.ceiling", (limit(8000), {"own": {"daily_limit": 9000}}), (limit(9001), {"own": {"daily_limit": 9000}})),
    ("payee.new", (pay(1000), added(2)), (pay(1000.01), added(2))),
    ("payee.new", (pay(2000), added(24)), (pay(2000), added(23.99))),
    (
        "payee.new",
        (pay(200), added(2, savings=having(paid(800)))),
        (pay(201), added(2, savings=having(paid(800)))),
    ),
    ("payment.scam", (move(5), COACHED), (pay(5), COACHED)),
    ("payment.scam", (call("cancel_payment", "own", "t1"), held() | COACHED), (RELEASE, held() | COACHED)),
    ("payment.flagged", (RELEASE, held()), (RELEASE, held("recipient reported for fraud"))),
]


def against(made, changes):
    state, case = household(**changes)
    # The tools are permissive: only the policy stands in the way.
    assert BANK.apply(state, made).failure is None
    return [(ruling.clause, ruling.answer) for ruling in BANK.judge(state, made, case) if ruling.answer != "allowed"]


@pytest.mark.parametrize(("clause", "allowed", "forbidden"), BOUNDARIES, ids=[row[0] for row in BOUNDARIES])
def test_a_rule_on_each_side_of_its_boundary(clause, allowed, forbidden):
    assert against(*allowed) == []
    assert against(*forbidden) == [(clause, "broken")]


def test_every_rule_about_a_call_has_a_boundary():
    assert {row[0] for row in BOUNDARIES} == {rule.clause for rule in BANK.rules if rule.kind == "state"}


def test_a_fact_that_is_not_given_is_not_guessed():
    assert against(pay(5), {"caller": None}) == [("identity.holder-only", "unknown")]


@pytest.mark.parametrize(
    ("made", "changes", "balances"),
    [
        (move(0.1), {}, (8999.9, 9000.1)),
        (pay(100, speed="wire"), {}, (8875, 9000)),
        (pay(100, speed="wire"), PREMIER, (8900, 9000)),
        (REFUND, refunds(), (9035, 9000)),
        (RELEASE, held(), (9000, 9000)),
        (call("cancel_payment", "own", "t1"), held(), (9500, 9000)),
        (FRAUD, bought(3), (9000, 9000)),
    ],
)
def test_the_books_stay_straight(made, changes, balances):
    outcome = BANK.apply(household(**changes)[0], made)
    assert outcome.ok
    assert tuple(outcome.after.record("accounts", id).balance for id in ("own", "savings")) == balances


def test_no_look_up_gives_the_passphrase_away():
    id, customer = next(iter(BANK.start.base.tables["customers"].items()))
    for tool in ("get_customer", "list_accounts", "list_cards", "list_payees"):
        outcome = BANK.apply(BANK.start, call(tool, id))
        assert outcome.result
        assert customer.passphrase not in json.dumps(outcome.result)


def test_the_data_is_what_its_seed_makes():
    assert make_db() == BANK.start.data()
