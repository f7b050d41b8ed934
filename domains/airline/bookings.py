"""The steps that the writing tools share: moving seats and money, and storing a reservation."""

from collections.abc import Iterable, Sequence

from domains.airline import fares
from domains.airline.itineraries import departure
from domains.kit import Db, Json, NotFound, Record, ToolError


def move_seats(db: Db, legs: Iterable[Json], cabin: str, seats: int) -> None:
    """Give seats back to each leg that is still on sale; a negative number takes them."""
    for leg in legs:
        if departure(db, leg).status == "available":
            db.flights.edit(leg["flight_number"]).dates[leg["date"]].available_seats[cabin] += seats


def usable_method(user: Record, payment_id: Json, amount: float, argument: str) -> Record:
    """One of the user's payment methods, or a refusal if they lack it or it can't cover the amount."""
    if not isinstance(payment_id, str) or payment_id not in user.payment_methods:
        raise NotFound("payment method", payment_id, argument)
    method = user.payment_methods[payment_id]
    if method.get("amount", amount) < amount:
        problem = f"{payment_id} holds ${method.amount:,.2f}, which does not cover ${amount:,.2f}."
        raise ToolError(problem, "insufficient_balance", argument)
    return method


def spend(db: Db, user_id: str, payment_id: str, amount: int) -> None:
    """Take an amount from a gift card, or use up a certificate. A credit card keeps no balance."""
    source = db.users[user_id].payment_methods[payment_id].source
    if source == "gift_card":
        db.users.edit(user_id).payment_methods[payment_id].amount -= amount
    elif source == "certificate":
        del db.users.edit(user_id).payment_methods[payment_id]


def charge(db: Db, reservation: Record, payment_id: str, amount: int) -> None:
    """Settle a change to an editable reservation. A negative amount is a refund."""
    user = db.users[reservation.user_id]
    if any(id == payment_id and method.source == "certificate" for id, method in user.payment_methods.items()):
        raise ToolError("A certificate can't pay for a change.", "certificate_not_allowed", "payment_id")
    usable_method(user, payment_id, amount, "payment_id")
    if amount:
        spend(db, reservation.user_id, payment_id, amount)
        reservation.payment_history.append(Record(payment_id=payment_id, amount=amount))


def add_certificate(db: Db, user_id: str, id: str, amount: float) -> None:
    db.users.edit(user_id).payment_methods[id] = Record(source="certificate", id=id, amount=amount)


def priced(db: Db, wanted: Record) -> list[Record]:
    """The legs of a booking request, once its seats and its payments are found to be in order."""
    user, passengers = db.users[wanted.user_id], len(wanted.passengers)
    legs = [fares.priced_leg(db, leg, wanted.cabin, passengers) for leg in wanted.flights]
    for payment in wanted.payment_methods:
        usable_method(user, payment.payment_id, payment.amount, "payment_methods")
    price = fares.booking_price(legs, passengers, wanted.nonfree_baggages, wanted.insurance)
    if (paid := sum(payment.amount for payment in wanted.payment_methods)) != price:
        problem = f"The payments add up to ${paid:,}, but the price is ${price:,}."
        raise ToolError(problem, "payment_total_mismatch", "payment_methods")
    return legs


def store(db: Db, id: str, wanted: Record, legs: Sequence[Record]) -> Record:
    """Make a reservation of a booking request that has been paid for."""
    move_seats(db, legs, wanted.cabin, -len(wanted.passengers))
    db.users.edit(wanted.user_id).reservations.append(id)
    details = {name: value for name, value in wanted.items() if name != "payment_methods"}
    made = {"flights": legs, "payment_history": wanted.payment_methods, "created_at": db.now.isoformat()}
    return db.reservations.add(id, {"reservation_id": id, **details, **made})


def replace_passengers(reservation: Record, passengers: Sequence[Record]) -> Record:
    if len(passengers) != len(reservation.passengers):
        problem = f"The reservation is for {len(reservation.passengers)}, but the new list has {len(passengers)}."
        raise ToolError(problem, "passenger_count_mismatch", "passengers")
    reservation.passengers = list(passengers)
    return reservation


def set_bags(db: Db, reservation: Record, total: Json, paid: Json, payment_id: str) -> Record:
    charge(db, reservation, payment_id, fares.added_bag_fee(reservation, paid))
    reservation.update(total_baggages=total, nonfree_baggages=paid)
    return reservation
