"""The itineraries near a given one, as options: each direction swapped in turn for another way to fly it."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import combinations_with_replacement, islice

from domains.airline.itineraries import connects, departure, leg_keys, moment, route_problem
from domains.kit import Db, Json, Option, Record

Legs = list[dict[str, str]]
ROUND_TRIPS_A_PAIR_OF_DAYS = 9
"""Keeps a picker to some hundreds of lines. Any other trip can be entered flight by flight."""


def _plain(legs: Sequence[Json]) -> Legs:
    return [{"flight_number": number, "date": day} for number, day in leg_keys(legs)]


def _directions(db: Db, legs: Sequence[Json], destination: str) -> list[Legs]:
    """The way out and, if there is one, the way back."""
    arrivals = [db.flights[leg["flight_number"]].destination for leg in legs]
    turn = arrivals.index(destination) + 1 if destination in arrivals else len(legs)
    return [_plain(part) for part in (legs[:turn], legs[turn:]) if part]


def _ways(db: Db, origin: str, destination: str, day: str) -> Iterator[Legs]:
    def flies(flight: Record, when: str) -> bool:
        return when in flight["dates"] and flight["dates"][when]["status"] == "available"

    arriving = db.flights.where(destination=destination).values()
    for flight in (flight for flight in db.flights.where(origin=origin).values() if flies(flight, day)):
        first = {"flight_number": flight["flight_number"], "date": day}
        if flight["destination"] == destination:
            yield [first]
        for onward in (other for other in arriving if other["origin"] == flight["destination"]):
            lands = moment(day, flight["scheduled_arrival_time_est"]).date().isoformat()
            second = {"flight_number": onward["flight_number"], "date": lands}
            if flies(onward, lands) and connects(db, first, second):
                yield [first, second]


def _facts(db: Db, trip: list[Legs], cabin: str) -> dict[str, Json]:
    legs = [leg for direction in trip for leg in direction]
    facts: dict[str, Json] = {"flights": [leg["flight_number"] for leg in legs]}
    minutes = 0.0
    for prefix, direction in zip(("", "return_"), trip, strict=False):
        first, last = (db.flights[leg["flight_number"]] for leg in (direction[0], direction[-1]))
        leaves = moment(direction[0]["date"], first.scheduled_departure_time_est)
        lands = moment(direction[-1]["date"], last.scheduled_arrival_time_est)
        minutes += (lands - leaves).total_seconds() / 60
        facts[f"{prefix}departs"], facts[f"{prefix}arrives"] = str(leaves)[11:16], str(lands)[11:16]
        facts[f"{prefix}date"] = direction[0]["date"]
        facts[f"{prefix}routing"] = (
            ["nonstop", "non-stop", "direct"] if len(direction) == 1 else ["stopover", "layover"]
        )
    # A flight that is no longer on sale is the same in every option, so it can count for nothing.
    price = sum(departure(db, leg).get("prices", {}).get(cabin, 0) for leg in legs)
    return {**facts, "price": price, "duration": minutes}


def _label(trip: list[Legs], facts: dict[str, Json]) -> str:
    ways = [
        f"{' and '.join(leg['flight_number'] for leg in legs)} on {legs[0]['date']} at {facts[f'{prefix}departs']}"
        for prefix, legs in zip(("", "return_"), trip, strict=False)
    ]
    return f"{', back on '.join(ways)}, ${facts['price']:,} each"


def _date_names(old: str, new: str) -> list[str]:
    days = (date.fromisoformat(new) - date.fromisoformat(old)).days
    if days == 0:
        return ["same day", "same date"]
    names = [f"{abs(days)} day {'later' if days > 0 else 'earlier'}"]
    return names + {1: ["day after", "next day", "following day"], -1: ["day before", "previous day"]}.get(days, [])


def _days_around(day: str) -> list[str]:
    return [(date.fromisoformat(day) + timedelta(days=step)).isoformat() for step in (0, 1, -1)]


def same_days(db: Db, legs: Sequence[Json], ends: tuple[str, str], and_back: bool) -> Legs:
    """These legs if they make the trip; else some that do, on their first and last day; else none."""
    if not route_problem(db, legs, *ends, "round_trip" if and_back else "one_way"):
        return _plain(legs)
    wanted = [(*ends, legs[0]["date"]), (ends[1], ends[0], legs[-1]["date"])][: 1 + and_back]
    ways = [next(_ways(db, *direction), []) for direction in wanted]
    return [leg for way in ways for leg in way] if all(ways) else []


def _most_direct(ways: list[Legs]) -> list[Legs]:
    return [way for way in ways if len(way) == 1] or ways


def trips_on_sale(db: Db, ends: tuple[str, str], and_back: bool, cabin: str) -> Iterator[Option]:
    """For a booking with no flights yet: every way out, or the most direct round trips for each pair of days."""
    days = sorted({day for flight in db.flights.where(origin=ends[0]).values() for day in flight["dates"]})
    out = {day: sorted(_ways(db, *ends, day), key=len) for day in days}
    trips = [[way] for ways in out.values() for way in ways]
    if and_back:
        back = {day: _most_direct(list(_ways(db, ends[1], ends[0], day))) for day in days}
        trips = []
        for leaving, returning in combinations_with_replacement(days, 2):
            pairs = ([a, b] for a in _most_direct(out[leaving]) for b in back[returning] if connects(db, a[-1], b[0]))
            trips += islice(pairs, ROUND_TRIPS_A_PAIR_OF_DAYS)
    for trip in trips:
        facts = _facts(db, trip, cabin)
        yield Option([leg for direction in trip for leg in direction], _label(trip, facts), facts)


def trips_near(
    db: Db, legs: Sequence[Json], ends: tuple[str, str], cabin: str, held: Sequence[Json] = ()
) -> Iterator[Option]:
    """`held` is what a reservation has now: a direction that the prompt doesn't mention stays as it is."""
    for leg in legs:
        departure(db, leg)
    near, now = _directions(db, legs, ends[1]), _directions(db, held, ends[1])
    trips = [near, now] if now else [near]
    for index, direction in enumerate(near):
        origin, destination = ends[::-1] if index else ends
        days = dict.fromkeys([*_days_around(direction[0]["date"]), *(old[0]["date"] for old in now[index : index + 1])])
        ways = [*now[index : index + 1], *(way for day in days for way in _ways(db, origin, destination, day))]
        trips += [[*near[:index], way, *near[index + 1 :]] for way in ways]
    was = days_of(db, held, ends[1]) | dict.fromkeys(("kept", "return_kept")[: len(now)], True)
    for trip in {str(trip): trip for trip in trips}.values():
        facts = _facts(db, trip, cabin)
        names = [
            name
            for old, new in zip(now, trip, strict=False)
            if old != new
            for name in _date_names(old[0]["date"], new[0]["date"])
        ]
        kept = (
            {f"{prefix}kept": legs in now for prefix, legs in zip(("", "return_"), trip, strict=False)} if now else {}
        )
        value = [leg for direction in trip for leg in direction]
        yield Option(value, _label(trip, facts), {**facts, **kept}, names, usual=trip == now, was=was)


def days_of(db: Db, legs: Sequence[Json], destination: str) -> dict[str, Json]:
    """The day of each direction, as an option's facts name it."""
    return dict(
        zip(("date", "return_date"), (way[0]["date"] for way in _directions(db, legs, destination)), strict=False)
    )
