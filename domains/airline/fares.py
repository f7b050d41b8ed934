"""What a trip costs: fares, bags, insurance and compensation. Tools, rules and choices all count this way."""

from collections.abc import Sequence

from domains.airline.itineraries import departure
from domains.kit import Db, Json, Record, ToolError

CABINS = ("basic_economy", "economy", "business")
MEMBERSHIPS = ("regular", "silver", "gold")
BAG_FEE = 50
INSURANCE_FEE = 30
COMPENSATION = {"cancelled": 100, "delayed": 50}
"""For each passenger, by the status of the flight."""


def free_bags(membership: str, cabin: str, passengers: int) -> int:
    return (MEMBERSHIPS.index(membership) + CABINS.index(cabin)) * passengers


def paid_bags(membership: str, cabin: str, passengers: int, bags: int) -> int:
    return max(0, bags - free_bags(membership, cabin, passengers))


def added_bag_fee(reservation: Record, paid: int) -> int:
    return BAG_FEE * max(0, paid - reservation.nonfree_baggages)


def priced_leg(db: Db, wanted: Json, cabin: str, passengers: int) -> Record:
    """A leg at today's fare, or a refusal if it can't be sold to so many passengers."""
    number, date = wanted["flight_number"], wanted["date"]
    flight, day = db.flights[number], departure(db, wanted)
    if day.status != "available":
        raise ToolError(f"Flight {number} on {date} is {day.status}, so not on sale.", "flight_not_bookable", "flights")
    if cabin not in CABINS:
        raise ToolError(f"There is no cabin {cabin}.", "invalid_value", "cabin")
    if (seats := day.available_seats[cabin]) < passengers:
        problem = f"Flight {number} on {date} has too few {cabin.replace('_', ' ')} seats: {seats} for {passengers}."
        raise ToolError(problem, "not_enough_seats", "flights")
    return Record(
        flight_number=number, origin=flight.origin, destination=flight.destination, date=date, price=day.prices[cabin]
    )


def changed_legs(db: Db, reservation: Record, cabin: str, flights: Sequence[Json]) -> list[Record]:
    """The legs after a change. One that stays in the same cabin keeps its price, and need not be on sale."""
    held = reservation.flights if cabin == reservation.cabin else []
    kept = {(leg.flight_number, leg.date): leg for leg in reversed(held)}
    return [
        kept.get((wanted["flight_number"], wanted["date"]))
        or priced_leg(db, wanted, cabin, len(reservation.passengers))
        for wanted in flights
    ]


def booking_price(legs: Sequence[Record], passengers: int, paid: int, insurance: str) -> int:
    """The price of a new reservation with `paid` bags beyond the free ones."""
    each = sum(leg.price for leg in legs) + (INSURANCE_FEE if insurance == "yes" else 0)
    return each * passengers + BAG_FEE * paid


def fare_difference(reservation: Record, legs: Sequence[Record]) -> int:
    """What the customer pays to fly these legs instead; negative for a refund."""
    each = sum(leg.price for leg in legs) - sum(leg.price for leg in reservation.flights)
    return each * len(reservation.passengers)
