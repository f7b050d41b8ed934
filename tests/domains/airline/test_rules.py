import json

import pytest

from domains.kit import Case, load_domain
from support.domains.airline_cases import (
    ADA,
    AIRLINE,
    BEN,
    MAY_14,
    MAY_21,
    bags,
    book,
    cancel,
    certificate,
    change,
    legs,
    passengers,
    paying,
    world,
)
from task_format.tau2 import from_tau2
from validation.word_matching.facts import proposed_facts
from validation.word_matching.passage import Passage


def last_rulings(*calls, facts=None, **changes):
    state, case = world(**changes), Case("ada", facts or {})
    for call in calls[:-1]:
        outcome = AIRLINE.apply(state, call)
        assert outcome.ok, outcome.failure
        state, case = outcome.after, case.after(outcome)
    return {ruling.clause: ruling for ruling in AIRLINE.judge(state, calls[-1], case)}


def given(*calls, **changes):
    return calls, changes


def insured_for(reason):
    return given(cancel(), insurance="yes", facts={"cancellation_reason": reason})


def gift_cards(count):
    return book(payment_methods=paying(**{f"gift_card_{n + 1}": 10 for n in range(count)}, credit_card_1=1))


FLOWN = [{"flight_number": "OUT", "date": MAY_14, "price": 90}, {"flight_number": "BACK", "date": MAY_21, "price": 90}]
HALF_FLOWN = {"flights": FLOWN, "flight_type": "round_trip"}
DELAYED = {"out": "delayed", "membership": "gold"}
CANCELLED = {"out": "cancelled", "membership": "silver"}

# A clause, a case that it allows, and the nearest one that it forbids.
BOUNDARIES = [
    ("identity.own-reservations", given(cancel()), given(cancel(), user_id="ben")),
    ("identity.own-reservations", given(book()), given(book(user_id="ben"))),
    ("flights.on-sale", given(book(), seats=1), given(book(), seats=0)),
    ("flights.on-sale", given(book()), given(book(), out="on time")),
    ("flights.on-sale", given(change(), seats=0), given(change(legs("LATER")), seats=1)),
    ("payment.on-file", given(book()), given(book(payment_methods=paying(credit_card_9=100)))),
    ("payment.on-file", given(bags(3, 1)), given(bags(3, 1, "credit_card_9"))),
    (
        "payment.balance",
        given(book(payment_methods=paying(gift_card_1=100))),
        given(book(payment_methods=paying(gift_card_1=100)), gift=99),
    ),
    ("payment.balance", given(bags(4, 2, "gift_card_1")), given(bags(5, 3, "gift_card_1"))),
    (
        "payment.balance",
        given(change(legs("LATER"), payment_id="gift_card_1"), gift=20),
        given(change(legs("LATER"), payment_id="gift_card_1"), gift=19),
    ),
    ("book.route", given(book()), given(book(origin="CCC"))),
    (
        "book.route",
        given(book(flights=legs("OUT", "BACK"), flight_type="round_trip")),
        given(book(flight_type="round_trip")),
    ),
    (
        "book.route",
        given(book(flights=legs("OUT", "ON"), destination="CCC")),
        given(book(flights=legs("LATER", "ON"), destination="CCC")),
    ),
    (
        "book.route",
        given(book(flights=legs("NIGHT") + legs("ON", date=MAY_21), destination="CCC")),
        given(book(flights=legs("NIGHT", "ON"), destination="CCC")),
    ),
    (
        "book.route",
        given(book(flights=legs("OUT", "BACK") + legs("OUT", date=MAY_21))),
        given(book(flights=legs("OUT", "LATER"))),
    ),
    ("book.passenger-limit", given(book(passengers=[ADA] * 5)), given(book(passengers=[ADA] * 6))),
    ("book.payment-limits", given(gift_cards(3)), given(gift_cards(4))),
    (
        "book.payment-limits",
        given(book(payment_methods=paying(certificate_1=50, credit_card_1=50))),
        given(book(payment_methods=paying(certificate_1=50, certificate_2=50))),
    ),
    ("book.payment-limits", given(book()), given(book(payment_methods=paying(credit_card_1=50, credit_card_2=50)))),
    (
        "book.price",
        given(book(insurance="yes", nonfree_baggages=1, payment_methods=paying(credit_card_1=180))),
        given(book(insurance="yes", nonfree_baggages=1, payment_methods=paying(credit_card_1=150))),
    ),
    ("bags.allowance", given(bags(2)), given(bags(3))),
    ("bags.allowance", given(bags(4), membership="silver"), given(bags(4, 1), membership="silver")),
    (
        "bags.allowance",
        given(book(cabin="business", total_baggages=4), membership="gold"),
        given(book(cabin="business", total_baggages=5), membership="gold"),
    ),
    ("bags.allowance", given(book(total_baggages=1)), given(book(total_baggages=1, cabin="basic_economy"))),
    ("bags.no-removal", given(bags(1)), given(bags(0))),
    ("change.not-cancelled", given(bags(2)), given(cancel(), bags(2))),
    (
        "change.basic-economy",
        given(change(legs("LATER")), cabin="basic_economy"),
        given(change(legs("LATER"), "basic_economy"), cabin="basic_economy"),
    ),
    ("change.same-route", given(change(legs("LATER"))), given(change(legs("OUT", "ON")))),
    ("change.same-route", given(change(legs("OUT", date=MAY_21))), given(change(legs("OUT", "BACK")))),
    (
        "change.keep-flown",
        given(change(legs("OUT", date=MAY_14) + legs("BACK")), **HALF_FLOWN),
        given(change(legs("OUT", "BACK")), **HALF_FLOWN),
    ),
    (
        "change.cabin-not-flown",
        given(change(cabin="business"), out="delayed"),
        given(change(cabin="business"), out="flying"),
    ),
    ("change.payment", given(bags(3, 1, "gift_card_1")), given(bags(3, 1, "certificate_1"))),
    ("change.passenger-count", given(passengers(BEN, ADA)), given(passengers(ADA))),
    ("cancel.not-flown", given(cancel(), out="on time"), given(cancel(), **HALF_FLOWN)),
    (
        "cancel.eligible",
        given(cancel(), created_at="2024-05-14T15:00:00"),
        given(cancel(), created_at="2024-05-14T14:59:59"),
    ),
    ("cancel.eligible", given(cancel(), out="cancelled"), given(cancel(), out="delayed")),
    ("cancel.eligible", given(change(cabin="business"), cancel()), given(cancel())),
    ("cancel.eligible", insured_for("health"), insured_for("other")),
    ("cancel.eligible", insured_for("weather"), given(cancel(), facts={"cancellation_reason": "weather"})),
    (
        "compensation.asked",
        given(certificate(200), facts={"asks_for_compensation": True}),
        given(certificate(200), facts={"asks_for_compensation": False}),
    ),
    ("compensation.eligible", given(certificate(200), **CANCELLED), given(certificate(200), out="cancelled")),
    (
        "compensation.eligible",
        given(certificate(200), out="cancelled", insurance="yes"),
        given(certificate(200), out="cancelled"),
    ),
    (
        "compensation.eligible",
        given(certificate(200), out="cancelled", cabin="business"),
        given(certificate(200), out="cancelled"),
    ),
    ("compensation.grounds", given(certificate(200), **CANCELLED), given(certificate(200), membership="gold")),
    ("compensation.grounds", given(cancel(), certificate(100), **DELAYED), given(certificate(100), **DELAYED)),
    (
        "compensation.grounds",
        given(change(legs("LATER")), certificate(100), **DELAYED),
        given(change(), certificate(100), **DELAYED),
    ),
    ("compensation.amount", given(cancel(), certificate(100), **DELAYED), given(cancel(), certificate(200), **DELAYED)),
    (
        "compensation.amount",
        given(certificate(200), **CANCELLED),
        given(certificate(200), certificate(200), **CANCELLED),
    ),
]


@pytest.mark.parametrize(("clause", "allowed", "forbidden"), BOUNDARIES, ids=[row[0] for row in BOUNDARIES])
def test_each_side_of_a_boundary(clause, allowed, forbidden):
    answers = [last_rulings(*calls, **changes)[clause].answer for calls, changes in (allowed, forbidden)]
    assert answers == ["allowed", "broken"]


def test_every_rule_cites_a_clause_and_has_a_boundary():
    assert {rule.clause for rule in AIRLINE.rules} <= AIRLINE.policy.clauses.keys()
    assert {rule.clause for rule in AIRLINE.rules if rule.kind == "state"} == {row[0] for row in BOUNDARIES}


def test_the_reason_for_cancelling_is_needed_only_when_insurance_decides():
    assert last_rulings(cancel(), insurance="yes")["cancel.eligible"].answer == "unknown"
    assert not last_rulings(cancel(), insurance="yes", cabin="business")["cancel.eligible"].facts
    assert not last_rulings(cancel())["cancel.eligible"].facts


def test_real_policy_faults_are_found_and_clean_tasks_pass(shared):
    domain = load_domain("tau2-airline", shared / "tau2/airline/db.json")
    labels = map(json.loads, (shared / "defects/labels.jsonl").read_text(encoding="utf-8").splitlines())
    labels = [label for label in labels if label["domain"] == "airline" and label["kind"] in ("policy", "clean")]
    assert labels
    for label in labels:
        tasks = json.loads((shared / "defects" / label["file"]).read_text(encoding="utf-8"))
        task = from_tau2(next(task for task in tasks if task["id"] == label["task"]), domain.name)
        facts = proposed_facts(task, domain, Passage(task.prompt.text))
        state, case, faulted = domain.start, Case(task.customer, {n: fact.value for n, fact in facts.items()}), set()
        for step in task.golden:
            faulted |= {step.tool for ruling in domain.judge(state, step.call, case) if ruling.answer != "allowed"}
            outcome = domain.apply(state, step.call)
            state, case = outcome.after, case.after(outcome)
        assert faulted == ({label["tool"]} if label["kind"] == "policy" else set()), label
