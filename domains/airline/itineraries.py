"""Flights in time and space: when a leg leaves and lands, and whether legs make a trip."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import pairwise

from domains.kit import Db, Json, NotFound, Record

AIRPORTS = {
    "SFO": "San Francisco",
    "JFK": "New York",
    "LAX": "Los Angeles",
    "ORD": "Chicago",
    "DFW": "Dallas",
    "DEN": "Denver",
    "SEA": "Seattle",
    "ATL": "Atlanta",
    "MIA": "Miami",
    "BOS": "Boston",
    "PHX": "Phoenix",
    "IAH": "Houston",
    "LAS": "Las Vegas",
    "MCO": "Orlando",
    "EWR": "Newark",
    "CLT": "Charlotte",
    "MSP": "Minneapolis",
    "DTW": "Detroit",
    "PHL": "Philadelphia",
    "LGA": "LaGuardia",
}
FLOWN = ("flying", "landed")


def departure(db: Db, leg: Json) -> Record:
    """A flight on one date: its status and, while it is on sale, its seats and prices."""
    dates = db.flights[leg["flight_number"]].dates
    if not isinstance(leg["date"], str) or leg["date"] not in dates:
        raise NotFound("flight date", leg["date"])
    return dates[leg["date"]]


def legs_that_are(db: Db, reservation: Record, *statuses: str) -> list[Record]:
    return [leg for leg in reservation.flights if departure(db, leg).status in statuses]


def leg_keys(legs: Sequence[Json]) -> list[tuple[str, str]]:
    return [(leg["flight_number"], leg["date"]) for leg in legs]


@lru_cache(maxsize=50_000)
def moment(date: str, time: str) -> datetime:
    """A scheduled time on a date. One that ends in `+1` is on the next day."""
    clock, _, days = time.partition("+")
    return datetime.fromisoformat(date) + timedelta(days=int(days or 0), hours=int(clock[:2]), minutes=int(clock[3:5]))


def on_sale(db: Db, origin: str | None, destination: str | None, date: str) -> list[Record]:
    """The flights that are available on a date, with that day's seats and prices. An airport of None is any."""
    route = {end: code for end, code in (("origin", origin), ("destination", destination)) if code is not None}
    if not all(isinstance(part, str) for part in (date, *route.values())):
        return []
    return [
        Record({name: value for name, value in flight.items() if name != "dates"} | flight.dates[date])
        for flight in db.flights.where(**route).values()
        if date in flight.dates and flight.dates[date].status == "available"
    ]


def one_stop_pairs(db: Db, origin: str | None, destination: str | None, date: str) -> list[tuple[Record, Record]]:
    """Each flight from the origin with each onward one on the day that it lands, whether or not there is time."""
    pairs = []
    for first in on_sale(db, origin, None, date):
        day = moment(date, first.scheduled_arrival_time_est).date().isoformat()
        onward = on_sale(db, first.destination, destination, day)
        pairs += [(Record(first, date=date), Record(second, date=day)) for second in onward]
    return pairs


def connects(db: Db, first: Json, second: Json) -> bool:
    """Whether the second leg leaves no earlier than the first lands."""
    lands = moment(first["date"], db.flights[first["flight_number"]].scheduled_arrival_time_est)
    return lands <= moment(second["date"], db.flights[second["flight_number"]].scheduled_departure_time_est)


def route_problem(
    db: Db, legs: Sequence[Json], origin: str, destination: str, flight_type: str, held: Sequence[Json] = ()
) -> str:
    """Why these legs are not that trip, or nothing if they are. Connections among `held` legs are taken as they are."""
    if not legs:
        return "The trip has no flights."
    for leg in legs:
        departure(db, leg)
    flights = [db.flights[leg["flight_number"]] for leg in legs]
    end = origin if flight_type == "round_trip" else destination
    if flights[0].origin != origin:
        return f"The trip is from {origin}, but its first flight leaves from {flights[0].origin}."
    if flights[-1].destination != end:
        return f"The trip must end at {end}, but its last flight lands at {flights[-1].destination}."
    if all(flight.destination != destination for flight in flights):
        return f"The trip is to {destination}, but none of its flights lands there."
    for (first, arriving), (second, leaving) in pairwise(zip(legs, flights, strict=True)):
        one, other = arriving.flight_number, leaving.flight_number
        if arriving.destination != leaving.origin:
            return f"Flight {one} lands at {arriving.destination}, but flight {other} leaves from {leaving.origin}."
        if not set(leg_keys([first, second])) <= set(leg_keys(held)) and not connects(db, first, second):
            return f"Flight {other} on {second['date']} leaves before flight {one} on {first['date']} lands."
    return ""
