"""A plain account of two lines, and calls on it after changes to its records."""

from datetime import date, timedelta

from domains.kit import Call, Case, load_domain

DOMAIN = load_domain("telecom")
TABLES = DOMAIN.start.base.tables
PLANS = {plan.name: id for id, plan in TABLES["plans"].items()}
PASSES = {offer.name: id for id, offer in TABLES["passes"].items()}
MAIN, SECOND = "303-555-0101", "303-555-0102"


def ago(days):
    return (date(2025, 9, 18) - timedelta(days=days)).isoformat()


def charge(amount=20, kind="usage", **more):
    return {"kind": kind, "description": "Calls", "amount": amount, "date": ago(30), "status": "billed", **more}


def _line(id, number):
    nothing = dict.fromkeys(
        ("suspended_because", "next_plan_id", "plan_changed_on", "contract_ends", "sim_replaced_on")
    )
    named = {"line_id": id, "customer_id": "C1", "number": number, "user": "Ada", "plan_id": PLANS["Harbor"]}
    roaming = {"roaming_enabled": False, "passes": [], "outages_credited": []}
    return nothing | named | roaming | {"status": "active", "activated_on": ago(400), "data_used_gb": 2}


_CARDS = {"K1": "2025-09", "K2": "2025-08", "K3": "2027-01"}
_RECORDS = {
    "customer": (
        ("customers", "C1"),
        {"customer_id": "C1", "name": {"first_name": "Ada", "last_name": "Test"}, "date_of_birth": "1990-01-01"}
        | {"phone": MAIN, "pin": "4821", "email": "ada@example.com", "email_changed_on": None, "city": "Denver"}
        | {"customer_since": ago(400), "authorized_user": None, "last_courtesy_credit_on": None}
        | {"cycle_began": "2025-09-08", "cycle_ends": "2025-10-07", "next_bill_extras": 0}
        | {"cards": {id: {"brand": "Visa", "last_four": "1111", "expires": end} for id, end in _CARDS.items()}}
        | {"documents": [], "approvals": []},
    ),
    "main": (("lines", "L1"), _line("L1", MAIN)),
    "line": (("lines", "L2"), _line("L2", SECOND)),
    "phone": (
        ("phones", SECOND),
        {"number": SECOND, "customer_id": "C1", "line_id": "L2", "at_hand": True, "country": "United States"}
        | {"airplane_mode": False, "data_roaming": False},
    ),
    "bill": (
        ("bills", "B1"),
        {"bill_id": "B1", "customer_id": "C1", "issued_on": ago(10), "due_on": ago(-11), "total": 20}
        | {"status": "unpaid", "charges": {"G1": charge()}},
    ),
    "device": (
        ("devices", "D1"),
        {"device_id": "D1", "customer_id": "C1", "line_id": "L2", "model": "Lumo 9", "price": 549.5}
        | {"clearance": False, "delivered_on": ago(5), "paid_with": "K1", "protection": False}
        | {"activation_lock": False, "status": "delivered"},
    ),
    "outage": (("outages", "N1"), {"outage_id": "N1", "city": "Denver", "began_on": ago(9), "hours": 24}),
}


def state(**changes):
    assert changes.keys() <= _RECORDS.keys()
    return DOMAIN.start.with_records({key: base | changes.get(name, {}) for name, (key, base) in _RECORDS.items()})


def call(tool, **arguments):
    return Call(tool, arguments, DOMAIN.tools[tool].actor)


def forbidding(attempt, facts=None, customer_id="C1", **changes):
    """The clauses that a call breaks."""
    known = {name: kind.silent for name, kind in DOMAIN.facts.items()} | (facts or {})
    rulings = DOMAIN.judge(state(**changes), attempt, Case(customer_id, known))
    assert all(ruling.answer != "unknown" for ruling in rulings), rulings
    return {ruling.clause for ruling in rulings if ruling.answer == "broken"}
