import json

import jsonschema
import pytest

from basics.values import thaw
from domains.airline.itineraries import route_problem
from domains.airline.make_db import make_db
from domains.kit import Call, Db
from support.domains.airline_cases import (
    ADA,
    AIRLINE,
    BEN,
    MAY_20,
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


def after(*calls, state=None):
    state = state or world()
    for call in calls:
        outcome = AIRLINE.apply(state, call)
        assert outcome.ok, outcome.failure
        state = outcome.after
    return state


def seats(state, number, cabin="economy"):
    return Db(state).flights[number].dates[MAY_20].available_seats[cabin]


def balances(state):
    return {id: method.get("amount") for id, method in Db(state).users["ada"].payment_methods.items()}


def test_the_generator_reproduces_the_data():
    assert json.loads(AIRLINE.files["db.json"]) == make_db()


def test_the_data_fits_the_schema_and_every_reservation_is_a_real_trip():
    jsonschema.validate(thaw(AIRLINE.start.data()), json.loads(AIRLINE.files["schema.json"]))
    db = Db(AIRLINE.start)
    assert len(db.users) >= 200
    for id, held in db.reservations.items():
        assert id in db.users[held.user_id].reservations
        assert not route_problem(db, held.flights, held.origin, held.destination, held.flight_type)


def test_booking_takes_seats_and_money_and_cancelling_gives_them_back():
    booked = after(book(payment_methods=paying(certificate_1=60, gift_card_2=40)))
    assert (seats(booked, "OUT"), balances(booked)["gift_card_2"]) == (8, 60)
    assert "certificate_1" not in balances(booked)
    cancelled = after(cancel("NEW001"), state=booked)
    assert seats(cancelled, "OUT") == 9
    assert balances(cancelled) == balances(world()) | {"certificate_1": 60}


def test_a_change_moves_the_seats_and_charges_each_passenger_the_difference():
    state = after(change(legs("LATER"), "business"))
    assert (seats(state, "OUT"), seats(state, "LATER"), seats(state, "LATER", "business")) == (11, 9, 7)
    assert Db(state).reservations["TRIP"].payment_history[-1] == {"payment_id": "credit_card_1", "amount": 420}


def test_a_kept_flight_keeps_its_price_and_its_seats():
    assert AIRLINE.fingerprint(after(change())) == AIRLINE.fingerprint(world())


def test_cancelling_refunds_only_what_has_not_been_refunded():
    state = after(change(cabin="basic_economy", payment_id="gift_card_1"), cancel())
    assert [entry.amount for entry in Db(state).reservations["TRIP"].payment_history] == [180, -80, -100]
    assert balances(state)["gift_card_1"] == 280


@pytest.mark.parametrize("call", [cancel(), change(legs("LATER")), bags(2), passengers(BEN, ADA)])
def test_a_cancelled_reservation_is_closed(call):
    assert AIRLINE.apply(after(cancel()), call).failure.kind == "reservation_cancelled"


@pytest.mark.parametrize(
    "call",
    [
        book(payment_methods=paying(certificate_1=50) * 2),
        book(payment_methods=paying(gift_card_1=-10, credit_card_1=110)),
        book(flights=legs("OUT", "OUT"), payment_methods=paying(credit_card_1=200)),
        book(flights=[], payment_methods=[]),
        book(passengers=[], payment_methods=[]),
        bags(-1),
        bags(1, 2),
        certificate(0),
    ],
)
def test_nonsense_is_refused_and_changes_nothing(call):
    outcome = AIRLINE.apply(world(), call)
    assert outcome.failure.kind == "invalid_value"
    assert outcome.after is outcome.before


def test_a_new_certificate_never_takes_the_id_of_a_spent_one():
    spend = book(payment_methods=paying(certificate_9000001=100))
    state = after(certificate(100), spend, certificate(50), cancel("NEW001"))
    assert (balances(state)["certificate_9000001"], balances(state)["certificate_9000002"]) == (100, 50)


def test_one_stop_search_offers_only_connections_that_can_be_made():
    search = Call("search_onestop_flight", {"origin": "AAA", "destination": "CCC", "date": MAY_20})
    found = [(first.flight_number, second.date) for first, second in AIRLINE.apply(world(), search).result]
    assert found == [("OUT", MAY_20), ("NIGHT", MAY_21)]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ([passengers(BEN, ADA)], [], True),
        ([book(), book(flights=legs("LATER"))], [book(flights=legs("LATER")), book()], True),
        ([certificate(50), certificate(100)], [certificate(100), certificate(50)], True),
        ([change(cabin="business"), change(legs("LATER"), "business")], [change(legs("LATER"), "business")], True),
        ([change(legs("LATER"))], [change(legs("LATER"), payment_id="credit_card_2")], False),
        ([certificate(50)], [certificate(100)], False),
    ],
)
def test_which_end_states_count_as_the_same(one, other, same):
    assert (AIRLINE.fingerprint(after(*one)) == AIRLINE.fingerprint(after(*other))) is same
