"""The airline's tools. They keep the records sound, and leave the policy to the agent."""

from collections import Counter
from collections.abc import Sequence
from itertools import count
from typing import Annotated

from domains.airline import arguments as takes
from domains.airline import bookings, fares, itineraries
from domains.kit import Db, Json, Record, ToolError, tool
from domains.kit.common_tools import calculate, transfer_to_human_agents  # noqa: F401


@tool("read", says="Look up the customer {user_id}")
def get_user_details(db: Db, user_id: takes.UserId) -> Record:
    """Get a customer's profile: membership, payment methods, saved passengers and the ids of their reservations."""
    return db.users[user_id]


@tool("read", says="Look up {reservation_id}")
def get_reservation_details(db: Db, reservation_id: takes.ReservationId) -> Record:
    """Get a reservation: its flights, cabin, passengers, bags, insurance, payments and when it was made."""
    return db.reservations[reservation_id]


@tool("read", says="Check the status of {flight_number} on {date}")
def get_flight_status(db: Db, flight_number: takes.FlightNumber, date: takes.Date) -> str:
    """Get a flight's status on a date: available, on time, delayed, flying, landed or cancelled."""
    return itineraries.departure(db, {"flight_number": flight_number, "date": date}).status


@tool("read", says="List the airports")
def list_all_airports(db: Db) -> list[dict[str, str]]:
    """List the airports that the airline serves, with their codes."""
    return [{"iata": code, "city": city} for code, city in itineraries.AIRPORTS.items()]


@tool("read", says="Search for direct flights from {origin} to {destination} on {date}")
def search_direct_flight(db: Db, origin: takes.Airport, destination: takes.Airport, date: takes.Date) -> list[Record]:
    """Find the direct flights on sale on a date, with each cabin's free seats and price for one passenger."""
    return itineraries.on_sale(db, origin, destination, date)


@tool("read", says="Search for one-stop flights from {origin} to {destination} on {date}")
def search_onestop_flight(
    db: Db, origin: takes.Airport, destination: takes.Airport, date: takes.Date
) -> list[tuple[Record, Record]]:
    """Find the pairs of connecting flights on sale that leave on a date. The second may leave on the next day."""
    pairs = itineraries.one_stop_pairs(db, origin, destination, date)
    return [pair for pair in pairs if itineraries.connects(db, *pair)]


@tool("write", says="Book {cabin} from {origin} to {destination} for {user_id}")
def book_reservation(
    db: Db,
    user_id: takes.UserId,
    origin: takes.Airport,
    destination: takes.Airport,
    flight_type: takes.FlightType,
    cabin: takes.Cabin,
    flights: Annotated[list[takes.Leg], "Every flight of the trip, in the order flown."],
    passengers: list[takes.Passenger],
    payment_methods: Annotated[list[takes.Payment], "What each method pays. The amounts must add up to the price."],
    total_baggages: takes.Bags,
    nonfree_baggages: takes.PaidBags,
    insurance: takes.Insurance,
) -> Record:
    """Book a trip and take payment. A certificate is used up, whatever is left on it."""
    _check_flights(flights)
    _check_bags(total_baggages, nonfree_baggages)
    _check(passengers, "A reservation needs a passenger.", "passengers")
    _check(all(p["amount"] > 0 for p in payment_methods), "Each payment must be above zero.", "payment_methods")
    ids = [payment["payment_id"] for payment in payment_methods]
    _check(len(set(ids)) == len(ids), "A payment method is listed twice.", "payment_methods")
    wanted = Record(
        user_id=user_id,
        origin=origin,
        destination=destination,
        flight_type=flight_type,
        cabin=cabin,
        flights=flights,
        passengers=takes.fields_of(takes.Passenger, passengers),
        payment_methods=takes.fields_of(takes.Payment, payment_methods),
        total_baggages=total_baggages,
        nonfree_baggages=nonfree_baggages,
        insurance=insurance,
    )
    legs = bookings.priced(db, wanted)
    for payment in payment_methods:
        bookings.spend(db, user_id, payment["payment_id"], payment["amount"])
    id = next(id for number in count(1) if (id := f"NEW{number:03}") not in db.reservations)
    return bookings.store(db, id, wanted, legs)


@tool("write", says="Cancel {reservation_id}")
def cancel_reservation(db: Db, reservation_id: takes.ReservationId) -> Record:
    """Cancel a whole reservation, and give each payment method back what it paid."""
    reservation = _editable(db, reservation_id)
    paid: Counter[str] = Counter()
    for entry in reservation.payment_history:
        paid[entry.payment_id] += entry.amount
    for payment_id, amount in paid.items():
        if amount:
            _refund(db, reservation, payment_id, amount)
    bookings.move_seats(db, reservation.flights, reservation.cabin, len(reservation.passengers))
    reservation.status = "cancelled"
    return reservation


@tool("write", says="Change the flights or cabin of {reservation_id}, to fly {cabin}")
def update_reservation_flights(
    db: Db,
    reservation_id: takes.ReservationId,
    cabin: takes.Cabin,
    flights: Annotated[list[takes.Leg], "The whole new trip in the order flown, with the flights that stay."],
    payment_id: takes.ChangePayment,
) -> Record:
    """Change a reservation's flights, its cabin or both, and charge or refund the difference in fares."""
    reservation = _editable(db, reservation_id)
    _check_flights(flights)
    legs = fares.changed_legs(db, reservation, cabin, flights)
    bookings.charge(db, reservation, payment_id, fares.fare_difference(reservation, legs))
    bookings.move_seats(db, reservation.flights, reservation.cabin, len(reservation.passengers))
    bookings.move_seats(db, legs, cabin, -len(reservation.passengers))
    reservation.update(cabin=cabin, flights=legs)
    return reservation


@tool("write", says="Set the checked bags of {reservation_id} to {total_baggages}, {nonfree_baggages} of them paid")
def update_reservation_baggages(
    db: Db,
    reservation_id: takes.ReservationId,
    total_baggages: takes.Bags,
    nonfree_baggages: takes.PaidBags,
    payment_id: takes.ChangePayment,
) -> Record:
    """Set a reservation's checked bags, and charge $50 for each paid bag more than it had."""
    reservation = _editable(db, reservation_id)
    _check_bags(total_baggages, nonfree_baggages)
    return bookings.set_bags(db, reservation, total_baggages, nonfree_baggages, payment_id)


@tool("write", says="Change the passengers of {reservation_id}")
def update_reservation_passengers(
    db: Db,
    reservation_id: takes.ReservationId,
    passengers: Annotated[list[takes.Passenger], "All the passengers, with those who stay."],
) -> Record:
    """Replace a reservation's passengers with as many others."""
    return bookings.replace_passengers(_editable(db, reservation_id), takes.fields_of(takes.Passenger, passengers))


@tool("write", says="Send {user_id} a certificate for ${amount}")
def send_certificate(db: Db, user_id: takes.UserId, amount: Annotated[int, "In whole dollars."]) -> str:
    """Add a travel certificate to a customer's profile, as compensation."""
    user = db.users[user_id]
    _check(amount > 0, "A certificate must be for more than zero.", "amount")
    # A spent certificate lives on in a payment history, and comes back if that reservation is cancelled.
    spent = {entry.payment_id for r in db.reservations.where(user_id=user_id).values() for entry in r.payment_history}
    taken = spent | set(user.payment_methods)
    id = next(id for number in count(9_000_001) if (id := f"certificate_{number}") not in taken)
    bookings.add_certificate(db, user_id, id, amount)
    return f"Certificate {id} added to user {user_id} with amount {amount}."


def _check(condition: object, problem: str, argument: str) -> None:
    if not condition:
        raise ToolError(problem, "invalid_value", argument)


def _check_flights(flights: Sequence[Json]) -> None:
    _check(flights, "A reservation needs a flight.", "flights")
    _check(len(set(itineraries.leg_keys(flights))) == len(flights), "A flight is listed twice.", "flights")


def _check_bags(total: int, paid: int) -> None:
    _check(total >= 0, "The number of bags can't be negative.", "total_baggages")
    _check(0 <= paid <= total, f"The paid bags must be from 0 to {total}, the number of bags.", "nonfree_baggages")


def _editable(db: Db, reservation_id: str) -> Record:
    if db.reservations[reservation_id].get("status") == "cancelled":
        raise ToolError(f"Reservation {reservation_id} is cancelled.", "reservation_cancelled", "reservation_id")
    return db.reservations.edit(reservation_id)


def _refund(db: Db, reservation: Record, payment_id: str, amount: int) -> None:
    """A negative amount takes back an earlier refund to a method that had not paid."""
    user = db.users[reservation.user_id]
    if payment_id.startswith("certificate_"):
        bookings.add_certificate(db, reservation.user_id, payment_id, amount)
    elif payment_id in user.payment_methods:
        bookings.usable_method(user, payment_id, -amount, "reservation_id")
        bookings.spend(db, reservation.user_id, payment_id, -amount)
    reservation.payment_history.append(Record(payment_id=payment_id, amount=-amount))
