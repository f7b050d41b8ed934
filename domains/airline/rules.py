"""The airline's policy as rules."""

from collections import Counter
from datetime import datetime, timedelta

from domains.airline import fares
from domains.airline.compensation import grounds
from domains.airline.facts import ASKS_FOR_COMPENSATION, CANCELLATION_REASON
from domains.airline.itineraries import FLOWN, leg_keys, legs_that_are, route_problem
from domains.kit import (
    ALLOWED,
    Call,
    Case,
    Db,
    Json,
    NotFound,
    Record,
    Ruling,
    ToolError,
    broken,
    require,
    rule,
    unknown,
)
from domains.kit.conduct_rules import confirmed_before_writes, one_call_a_turn, verified_first

BOOK, CANCEL, CERTIFICATE = "book_reservation", "cancel_reservation", "send_certificate"
FLIGHTS, BAGS, PASSENGERS = (f"update_reservation_{part}" for part in ("flights", "baggages", "passengers"))
MOST_PASSENGERS = 5
MOST_METHODS = {"certificate": 1, "credit_card": 1, "gift_card": 3}

verified = verified_first("identity.user-id")
confirmed = confirmed_before_writes("conduct.confirm")
one_call = one_call_a_turn("conduct.one-call")


def _booking(db: Db, call: Call) -> Record:
    """The reservation that a call is about; for a call that names none, its own arguments."""
    id = call.arguments.get("reservation_id")
    return Record(call.arguments) if id is None else db.reservations[id]


def _legs(db: Db, call: Call) -> list[Record]:
    booking, cabin, flights = _booking(db, call), call.arguments["cabin"], call.arguments["flights"]
    if call.tool == FLIGHTS:
        return fares.changed_legs(db, booking, cabin, flights)
    return [fares.priced_leg(db, leg, cabin, len(booking.passengers)) for leg in flights]


def _payment_argument(call: Call) -> str:
    return "payment_methods" if call.tool == BOOK else "payment_id"


def _flown(db: Db, reservation: Record) -> str:
    """Which of a reservation's flights has been flown, in words; nothing if none has."""
    legs = legs_that_are(db, reservation, *FLOWN)
    return f"Flight {legs[0].flight_number} on {legs[0].date} has been flown" if legs else ""


@rule("identity.own-reservations", on=(BOOK, CANCEL, FLIGHTS, BAGS, PASSENGERS, CERTIFICATE))
def only_the_customers_own_records(db: Db, case: Case, call: Call) -> Ruling:
    owner = _booking(db, call).user_id
    argument = "user_id" if "user_id" in call.arguments else "reservation_id"
    return require(
        case.customer in (None, owner), f"This acts for {owner}, but the customer is {case.customer}.", argument
    )


@rule("flights.on-sale", on=(BOOK, FLIGHTS))
def new_flights_are_on_sale(db: Db, call: Call) -> Ruling:
    try:
        _legs(db, call)
    except NotFound:
        raise
    except ToolError as refusal:
        return broken(str(refusal), "flights")
    return ALLOWED


@rule("payment.on-file", on=(BOOK, FLIGHTS, BAGS))
def payment_methods_are_in_the_profile(db: Db, call: Call) -> Ruling:
    methods = db.users[_booking(db, call).user_id].payment_methods
    ids = [payment["payment_id"] for payment in call.arguments.get("payment_methods", [call.arguments])]
    missing = ", ".join(id for id in ids if id not in methods)
    return require(not missing, f"The customer's profile has no payment method {missing}.", _payment_argument(call))


@rule("payment.balance", on=(BOOK, FLIGHTS, BAGS))
def balances_cover_what_they_pay(db: Db, call: Call) -> Ruling:
    booking = _booking(db, call)
    methods = db.users[booking.user_id].payment_methods
    due: Counter[str] = Counter()
    if call.tool == BOOK:
        for payment in booking.payment_methods:
            due[payment["payment_id"]] += payment["amount"]
    elif "amount" in methods.get(id := call.arguments["payment_id"], ()):
        due[id] = (
            fares.fare_difference(booking, _legs(db, call))
            if call.tool == FLIGHTS
            else fares.added_bag_fee(booking, call.arguments["nonfree_baggages"])
        )
    for id, amount in due.items():
        if (held := methods.get(id, {}).get("amount", amount)) < amount:
            return broken(f"{id} holds ${held:,.0f}, but would have to pay ${amount:,.0f}.", _payment_argument(call))
    return ALLOWED


@rule("book.route", on=BOOK)
def flights_make_the_trip(db: Db, flights: Json, origin: str, destination: str, flight_type: str) -> Ruling:
    problem = route_problem(db, flights, origin, destination, flight_type)
    return require(not problem, problem, "flights")


@rule("book.passenger-limit", on=BOOK)
def one_to_five_passengers(passengers: Json) -> Ruling:
    problem = f"A reservation holds 1 to {MOST_PASSENGERS} passengers, not {len(passengers)}."
    return require(1 <= len(passengers) <= MOST_PASSENGERS, problem, "passengers")


@rule("book.payment-limits", on=BOOK)
def few_enough_methods_of_each_kind(db: Db, user_id: str, payment_methods: Json) -> Ruling:
    methods = db.users[user_id].payment_methods
    used = Counter(methods[p.payment_id].source for p in payment_methods if p.payment_id in methods)
    for source, most in MOST_METHODS.items():
        if used[source] > most:
            problem = f"The booking uses {used[source]} {source.replace('_', ' ')}s, and the limit is {most}."
            return broken(problem, "payment_methods")
    return ALLOWED


@rule("book.price", on=BOOK)
def payments_add_up_to_the_price(db: Db, call: Call) -> Ruling:
    wanted = _booking(db, call)
    price = fares.booking_price(_legs(db, call), len(wanted.passengers), wanted.nonfree_baggages, wanted.insurance)
    paid = sum(payment["amount"] for payment in wanted.payment_methods)
    return require(paid == price, f"The payments add up to ${paid:,}, but the price is ${price:,}.", "payment_methods")


@rule("bags.allowance", on=(BOOK, BAGS))
def only_bags_beyond_the_allowance_are_paid(db: Db, call: Call, total_baggages: int, nonfree_baggages: int) -> Ruling:
    booking = _booking(db, call)
    party = (db.users[booking.user_id].membership, booking.cabin, len(booking.passengers))
    paid = fares.paid_bags(*party, total_baggages)
    problem = (
        f"For a {party[0]} member's party of {party[2]} in {booking.cabin.replace('_', ' ')} the free allowance is "
        f"{fares.free_bags(*party)}, so {paid} of the {total_baggages} bags must be paid for, not {nonfree_baggages}."
    )
    return require(nonfree_baggages == paid, problem, "nonfree_baggages")


@rule("bags.no-removal", on=BAGS)
def bags_are_never_taken_off(db: Db, reservation_id: str, total_baggages: int) -> Ruling:
    held = db.reservations[reservation_id].total_baggages
    problem = f"This lowers the bags of reservation {reservation_id} from {held} to {total_baggages}."
    return require(total_baggages >= held, problem, "total_baggages")


@rule("change.not-cancelled", on=(CANCEL, FLIGHTS, BAGS, PASSENGERS))
def cancelled_reservations_are_left_alone(db: Db, reservation_id: str) -> Ruling:
    status = db.reservations[reservation_id].get("status")
    return require(status != "cancelled", f"Reservation {reservation_id} is already cancelled.", "reservation_id")


@rule("change.basic-economy", on=FLIGHTS)
def basic_economy_keeps_its_flights(db: Db, reservation_id: str, cabin: str, flights: Json) -> Ruling:
    reservation = db.reservations[reservation_id]
    locked = reservation.cabin == cabin == "basic_economy"
    problem = f"Reservation {reservation_id} is in basic economy, so its flights can't be changed."
    return require(not locked or leg_keys(flights) == leg_keys(reservation.flights), problem, "flights")


@rule("change.same-route", on=FLIGHTS)
def a_change_keeps_the_route(db: Db, reservation_id: str, flights: Json) -> Ruling:
    held = db.reservations[reservation_id]
    if leg_keys(flights) == leg_keys(held.flights):
        return ALLOWED
    problem = route_problem(db, flights, held.origin, held.destination, held.flight_type, held.flights)
    return require(not problem, problem, "flights")


@rule("change.keep-flown", on=FLIGHTS)
def flown_flights_stay(db: Db, reservation_id: str, flights: Json) -> Ruling:
    for number, date in leg_keys(legs_that_are(db, db.reservations[reservation_id], *FLOWN)):
        if (number, date) not in leg_keys(flights):
            return broken(f"Flight {number} on {date} has been flown, so it can't be taken off.", "flights")
    return ALLOWED


@rule("change.cabin-not-flown", on=FLIGHTS)
def the_cabin_changes_only_before_the_trip(db: Db, reservation_id: str, cabin: str) -> Ruling:
    reservation = db.reservations[reservation_id]
    flown = cabin != reservation.cabin and _flown(db, reservation)
    return require(not flown, f"{flown}, so the cabin can't be changed.", "cabin")


@rule("change.payment", on=(FLIGHTS, BAGS))
def certificates_do_not_pay_for_changes(db: Db, reservation_id: str, payment_id: str) -> Ruling:
    method = db.users[db.reservations[reservation_id].user_id].payment_methods.get(payment_id, {})
    problem = f"{payment_id} is a certificate, and a change takes a credit card or a gift card."
    return require(method.get("source") != "certificate", problem, "payment_id")


@rule("change.passenger-count", on=PASSENGERS)
def the_number_of_passengers_stays(db: Db, reservation_id: str, passengers: Json) -> Ruling:
    held = len(db.reservations[reservation_id].passengers)
    problem = f"This changes the number of passengers on reservation {reservation_id} from {held} to {len(passengers)}."
    return require(len(passengers) == held, problem, "passengers")


@rule("cancel.not-flown", on=CANCEL, instead="transfer_to_human_agents")
def a_trip_that_has_begun_is_not_cancelled(db: Db, reservation_id: str) -> Ruling:
    flown = _flown(db, db.reservations[reservation_id])
    return require(not flown, f"{flown}, so only a human agent can deal with {reservation_id}.", "reservation_id")


@rule("cancel.eligible", on=CANCEL)
def a_cancellation_has_grounds(db: Db, case: Case, reservation_id: str) -> Ruling:
    reservation = db.reservations[reservation_id]
    recent = db.now - datetime.fromisoformat(reservation.created_at) <= timedelta(hours=24)
    if recent or reservation.cabin == "business" or legs_that_are(db, reservation, "cancelled"):
        return ALLOWED
    lacks = (
        f"Reservation {reservation_id} is over 24 hours old, is in {reservation.cabin.replace('_', ' ')}, "
        "and has no flight that the airline cancelled."
    )
    if reservation.insurance != "yes":
        return broken(f"{lacks} It is not insured either.", "reservation_id")
    covers = f"{lacks} Its insurance covers only health and weather"
    reason = case.fact(CANCELLATION_REASON.name)
    if reason is None:
        return unknown(f"{covers}, and it isn't clear why the customer cancels.", "reservation_id")
    return require(reason in ("health", "weather"), f"{covers}, and the customer gives neither.", "reservation_id")


@rule("compensation.asked", on=CERTIFICATE)
def the_customer_asks_for_compensation(case: Case) -> Ruling:
    asks = case.fact(ASKS_FOR_COMPENSATION.name)
    if asks is None:
        return unknown("It isn't clear whether the customer asks for compensation.")
    return require(asks, "The customer does not ask for compensation.")


@rule("compensation.eligible", on=CERTIFICATE)
def only_some_customers_are_compensated(db: Db, case: Case, user_id: str) -> Ruling:
    found = grounds(db, case, user_id)
    found = [ground for ground in found if ground.ripe] or found
    ids = ", ".join(dict.fromkeys(ground.reservation_id for ground in found))
    problem = f"The customer is a regular member, and the disrupted trip ({ids}) is neither insured nor in business."
    return require(not found or any(ground.eligible for ground in found), problem, "user_id")


@rule("compensation.grounds", on=CERTIFICATE)
def compensation_is_for_a_cancellation_or_a_delay(db: Db, case: Case, user_id: str) -> Ruling:
    found = grounds(db, case, user_id)
    if not found:
        return broken("None of the customer's flights is cancelled or delayed.")
    problem = f"A flight of {found[0].reservation_id} is delayed, but that reservation was not changed or cancelled."
    return require(any(ground.ripe for ground in found), problem)


@rule("compensation.amount", on=CERTIFICATE)
def the_certificate_is_for_the_set_amount(db: Db, case: Case, user_id: str, amount: int) -> Ruling:
    due = [ground for ground in grounds(db, case, user_id) if ground.ripe and ground.eligible]
    if not due:
        return ALLOWED  # The two rules above say why nothing is due.
    for sent in case.done(CERTIFICATE):
        paid = next((ground.reservation_id for ground in due if ground.amount == sent.call.arguments["amount"]), None)
        due = [ground for ground in due if ground.reservation_id != paid]
    if not due:
        return broken("The customer has already had the certificate that was due.", "amount")
    owed = " or ".join(f"${g.amount} for the {g.status} flight of {g.reservation_id}" for g in due)
    return require(
        any(ground.amount == amount for ground in due), f"The customer is due {owed}, not ${amount}.", "amount"
    )
