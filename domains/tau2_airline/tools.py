"""The airline tools that τ²-bench runs differently, bugs included, so that its tasks end in the same states here."""

from collections.abc import Callable, Container, Sequence
from functools import wraps

from domains.airline import arguments as takes
from domains.airline import bookings, fares, itineraries
from domains.airline import tools as airline
from domains.kit import Db, Json, Record, Tool, ToolError

_RESERVATION_IDS = ("HATHAT", "HATHAU", "HATHAV")
_CERTIFICATE_IDS = ("certificate_3221322", "certificate_3221323", "certificate_3221324")
_ENUMS = {"flight_type": ("one_way", "round_trip"), "cabin": fares.CABINS, "insurance": ("yes", "no")}


def _instead_of(tool: Tool) -> Callable[[Callable[..., Json]], Tool]:
    """Another body for a tool, under the same description and arguments."""
    return lambda function: Tool(wraps(tool.function)(function), tool.kind, tool.actor, tool.says)


@_instead_of(airline.search_onestop_flight)
def search_onestop_flight(db: Db, origin: str, destination: str, date: str) -> list[tuple[Record, Record]]:
    # Times are compared as text, "+1" and all.
    pairs = itineraries.one_stop_pairs(db, origin, destination, date)
    return [(a, b) for a, b in pairs if b.scheduled_departure_time_est >= a.scheduled_arrival_time_est]


@_instead_of(airline.book_reservation)
def book_reservation(db: Db, **arguments: Json) -> Record:
    wanted = Record(arguments)
    for name, shape in (("flights", takes.Leg), ("passengers", takes.Passenger), ("payment_methods", takes.Payment)):
        wanted[name] = _shaped(wanted[name], shape, name)
    user_id = db.users[wanted.user_id].user_id
    id = _first_unused(_RESERVATION_IDS, db.reservations, "reservation")
    for name in ("origin", "destination", *_ENUMS):
        if not isinstance(wanted[name], str) or wanted[name] not in _ENUMS.get(name, [wanted[name]]):
            raise _invalid(name)
    for name in ("total_baggages", "nonfree_baggages"):
        wanted[name] = _whole(wanted[name], name)
    legs = bookings.priced(db, wanted)
    for payment in wanted.payment_methods:
        if payment.payment_id not in db.users[user_id].payment_methods:
            problem = f"{payment.payment_id} is listed twice."
            raise ToolError(problem, "certificate_listed_twice", "payment_methods", keep_changes=True)
        bookings.spend(db, user_id, payment.payment_id, payment.amount)
    return bookings.store(db, id, wanted, legs)


@_instead_of(airline.cancel_reservation)
def cancel_reservation(db: Db, reservation_id: str) -> Record:
    # No seat or balance comes back, and a second cancellation doubles the history again.
    reservation = db.reservations.edit(reservation_id)
    reservation.payment_history += [Record(entry, amount=-entry.amount) for entry in reservation.payment_history]
    reservation.status = "cancelled"
    return reservation


@_instead_of(airline.update_reservation_flights)
def update_reservation_flights(db: Db, reservation_id: str, cabin: str, flights: Json, payment_id: str) -> Record:
    # No seat moves. Like the two tools below, it edits a cancelled reservation.
    flights = _shaped(flights, takes.Leg, "flights")
    reservation = db.reservations.edit(reservation_id)
    legs = fares.changed_legs(db, reservation, cabin, flights)
    bookings.charge(db, reservation, payment_id, fares.fare_difference(reservation, legs))
    reservation.update(cabin=cabin, flights=legs)
    return reservation


@_instead_of(airline.update_reservation_baggages)
def update_reservation_baggages(
    db: Db, reservation_id: str, total_baggages: Json, nonfree_baggages: Json, payment_id: str
) -> Record:
    reservation = db.reservations.edit(reservation_id)
    if not isinstance(nonfree_baggages, int | float):
        raise _invalid("nonfree_baggages")
    return bookings.set_bags(db, reservation, total_baggages, nonfree_baggages, payment_id)


@_instead_of(airline.update_reservation_passengers)
def update_reservation_passengers(db: Db, reservation_id: str, passengers: Json) -> Record:
    passengers = _shaped(passengers, takes.Passenger, "passengers")
    return bookings.replace_passengers(db.reservations.edit(reservation_id), passengers)


@_instead_of(airline.send_certificate)
def send_certificate(db: Db, user_id: str, amount: Json) -> str:
    id = _first_unused(_CERTIFICATE_IDS, db.users[user_id].payment_methods, "certificate")
    bookings.add_certificate(db, user_id, id, _number(amount, "amount"))
    return f"Certificate {id} added to user {user_id} with amount {amount}."


def _first_unused(ids: Sequence[str], used: Container[str], noun: str) -> str:
    for id in ids:
        if id not in used:
            return id
    raise ToolError(f"τ²-bench has only {len(ids)} ids for new {noun}s, and all are taken.", f"{noun}_ids_exhausted")


def _invalid(argument: str) -> ToolError:
    return ToolError(f"The value of {argument} is not of the right kind.", "invalid_value", argument)


def _number(value: Json, argument: str) -> float:
    try:
        return float(value)
    except (TypeError, ValueError):
        raise _invalid(argument) from None


def _whole(value: Json, argument: str) -> int:
    if not (number := _number(value, argument)).is_integer():
        raise _invalid(argument)
    return int(number)


def _shaped(entries: Json, shape: type, argument: str) -> list[Record]:
    names = shape.__annotations__.keys()
    if not isinstance(entries, list) or not all(isinstance(e, dict) and names <= e.keys() for e in entries):
        raise _invalid(argument)
    shaped = takes.fields_of(shape, entries)
    for entry in shaped:
        if not all(isinstance(entry[name], str) for name in names - {"amount"}):
            raise _invalid(argument)
        if "amount" in entry:
            entry.amount = _whole(entry.amount, argument)
    return shaped
