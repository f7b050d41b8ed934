"""What each argument of an airline write could be, and what customers call it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from domains.airline import fares
from domains.airline.compensation import grounds
from domains.airline.itineraries import AIRPORTS, FLOWN, legs_that_are
from domains.airline.rules import BAGS, BOOK, CANCEL, CERTIFICATE, FLIGHTS, PASSENGERS
from domains.airline.trips import days_of, same_days, trips_near, trips_on_sale
from domains.kit import Call, Case, Db, Derived, Json, Option, Record, Request, choices, derived, label
from domains.kit.money import ORIGINAL_PAYMENT

_CHANGING = ("change", "modify", "update", "switch", "correct", "fix", "replace", "swap")
_BAG = ("bag", "baggage", "suitcase", "luggage")

requests = [
    Request(BOOK, ("book", "rebook", "make a reservation", "make a booking", "want to fly", "need to fly")),
    Request(CANCEL, ("cancel", "call off")),
    Request(FLIGHTS, ("upgrade", "downgrade", "reschedule", "push back", "postpone", "bring forward")),
    Request(
        FLIGHTS,
        (*_CHANGING, "move"),
        about=(
            "flight",
            "trip",
            "cabin",
            "class",
            "date",
            "nonstop",
            "economy",
            "business",
            "reservation",
            "return",
            "leg",
            "day",
        ),
    ),
    Request(BAGS, (*_CHANGING, "add", "remove", "check", "bring", "take off", "drop"), about=_BAG),
    Request(
        PASSENGERS,
        (*_CHANGING, "add", "remove", "take off", "drop"),
        about=("passenger", "name", "traveller", "traveler", "birth", "yourself"),
    ),
    Request(CERTIFICATE, ("compensation", "compensate", "voucher", "gesture")),
    Request(
        "transfer_to_human_agents", ("transfer", "human", "representative", "supervisor", "manager", "real person")
    ),
]


def _name(person: Json) -> str:
    return f"{person['first_name']} {person['last_name']}"


@label("users")
def user(record: Record) -> str:
    return f"{_name(record.name)} ({record.user_id})"


@label("reservations")
def reservation(record: Record) -> str:
    when = f" on {record.flights[0].date}" if record.flights else ""
    cabin = record.cabin.replace("_", " ")
    return f"reservation {record.reservation_id} ({record.origin} to {record.destination}{when}, {cabin})"


@label("flights")
def flight(record: Record) -> str:
    return (
        f"{record.flight_number} ({record.origin} to {record.destination}, {record.scheduled_departure_time_est[:5]})"
    )


def _called(code: str) -> list[str]:
    city = AIRPORTS.get(code, code)
    return [code, city, *(["New York"] if code in ("LGA", "EWR") else [])]


@choices((CANCEL, FLIGHTS, BAGS, PASSENGERS), "reservation_id")
def the_customers_reservations(db: Db, case: Case) -> Iterator[Option]:
    for id, record in db.reservations.where(user_id=case.customer).items():
        facts = {
            "route": [f"{start} to {end}" for start in _called(record.origin) for end in _called(record.destination)],
            "airports": [*_called(record.origin), *_called(record.destination)],
            "created": record.created_at,
            "dates": [leg.date for leg in record.flights],
            "flights": [leg.flight_number for leg in record.flights],
            "cabin": record.cabin.replace("_", " "),
            "passengers": [_name(person) for person in record.passengers],
        }
        ahead = record.get("status") != "cancelled" and len(legs_that_are(db, record, *FLOWN)) < len(record.flights)
        names = ["upcoming", "future"] * ahead + [
            f"{status} flight" for status in ("delayed", "cancelled") if legs_that_are(db, record, status)
        ]
        yield Option(id, reservation(record), facts, names)


def _given_up(db: Db, case: Case) -> Record:
    """The reservation that the customer has just cancelled, if any: a new one is like it, unless they say otherwise."""
    cancelled = case.done(CANCEL)
    return db.reservations[cancelled[0].call.arguments["reservation_id"]] if len(cancelled) == 1 else Record()


def _airports(usual: str | None, *leads: str) -> Iterator[Option]:
    for code, city in AIRPORTS.items():
        names = [f"{lead} {name}" for lead in leads for name in _called(code)]
        yield Option(code, f"{city} ({code})", {"airport": _called(code)}, names, code == usual)


@choices(BOOK, "origin", what="airport to leave from")
def origins(db: Db, case: Case) -> Iterator[Option]:
    return _airports(_given_up(db, case).get("origin"), "from", "out of")


@choices(BOOK, "destination", what="airport to fly to")
def destinations(db: Db, case: Case) -> Iterator[Option]:
    return _airports(_given_up(db, case).get("destination"), "to", "into")


@choices(BOOK, "flight_type", what="kind of trip")
def trip_types() -> Iterator[Option]:
    yield Option("one_way", "one way", names=["one way", "oneway"], usual=True)
    yield Option(
        "round_trip",
        "round trip",
        names=["round trip", "roundtrip", "and back", "coming back", "return flight", "returning on"],
    )


@choices((BOOK, FLIGHTS), "cabin")
def cabins(db: Db, call: Call) -> Iterator[Option]:
    held = db.reservations.get(call.arguments.get("reservation_id"))
    for cabin in fares.CABINS:
        words = cabin.replace("_", " ")
        if held is None:
            yield Option(cabin, words, {"cabin": words})
            continue
        step = fares.CABINS.index(cabin) - fares.CABINS.index(held.cabin)
        names = ["upgrade"] * (step > 0) + ["downgrade"] * (step < 0)
        yield Option(cabin, words, {"cabin": words}, names, not step, {"cabin": held.cabin.replace("_", " ")})


@choices(BOOK, "flights")
def itineraries_to_book(
    db: Db, case: Case, origin: str, destination: str, flight_type: str, cabin: str, flights: Json
) -> Iterator[Option]:
    ends, and_back = (origin, destination), flight_type == "round_trip"
    if not flights:
        return trips_on_sale(db, ends, and_back, cabin)
    legs = same_days(db, flights, ends, and_back)
    like = _given_up(db, case)
    was = days_of(db, like.flights, like.destination) if like else {}
    return (replace(trip, was=was) for trip in trips_near(db, legs, ends, cabin)) if legs else iter(())


@choices(FLIGHTS, "flights")
def itineraries_to_change_to(db: Db, reservation_id: str, cabin: str, flights: Json) -> Iterator[Option]:
    held = db.reservations[reservation_id]
    same_start = flights and db.flights[flights[0]["flight_number"]].origin == held.origin
    return trips_near(db, flights if same_start else held.flights, (held.origin, held.destination), cabin, held.flights)


@choices((BOOK, PASSENGERS), "passengers", kind="some", open=True)
def the_people_on_file(db: Db, case: Case, call: Call) -> Iterator[Option]:
    customer = db.users[case.customer]
    own = {**customer.name, "dob": customer.dob}
    held = db.reservations.get(call.arguments.get("reservation_id"))
    usual = (held or _given_up(db, case)).get("passengers", [own])
    flown_with = [p for record in db.reservations.where(user_id=case.customer).values() for p in record.passengers]
    for person in {(_name(p), p["dob"]): p for p in (*usual, own, *customer.saved_passengers, *flown_with)}.values():
        names = ["yourself", "you alone"] if person == own else []
        yield Option(
            dict(person),
            f"{_name(person)}, born {person['dob']}",
            {"name": _name(person), "first_name": person["first_name"], "born": person["dob"]},
            names,
            person in usual,
        )


def _in_all(count: int) -> list[str]:
    """The ways to give a total, as against a number to add."""
    amounts = [str(count), *(f"{count} {kind}{bag}" for kind in ("", "checked ") for bag in ("bag", "suitcase"))]
    endings = ("in all", "in total", "total", "altogether")
    return [
        f"total of {count}",
        f"{count} total bag",
        *(f"{amount} {ending}" for amount in amounts for ending in endings),
        *(f"to {amount}" for amount in amounts[1:]),
    ]


@choices((BOOK, BAGS), "total_baggages", what="number of bags")
def bag_counts(db: Db, call: Call, total_baggages: int | None) -> Iterator[Option]:
    held = db.reservations.get(call.arguments.get("reservation_id"))
    now = held.total_baggages if held else 0
    for count in range(max(6, now + 5, min(total_baggages or 0, 30) + 2)):
        added = [f"add {count - now}", f"{count - now} more", f"{count - now} extra"] * (bool(held) and count > now)
        added += [f"{lead} {bag}" for lead in ("a", "a checked", "another", "an extra", "a single") for bag in _BAG] * (
            count == now + 1
        )
        names = [*added, *_in_all(count)] if held else added
        names += ["remove", "take off", "drop"] * (count < now)
        said = {} if held and now else {"bags": count, "suitcases": count}
        yield Option(count, f"{count} checked bags in all", said, names, usual=count == now)


@derived((BOOK, BAGS), "nonfree_baggages", what="number of paid bags")
def bags_beyond_the_allowance(
    db: Db, call: Call, total_baggages: int, cabin: str | None = None, passengers: Json = None
) -> Derived:
    booking = db.reservations.get(call.arguments.get("reservation_id")) or Record(call.arguments)
    party = (db.users[booking.user_id].membership, booking.cabin, len(booking.passengers))
    paid = fares.paid_bags(*party, total_baggages)
    return Derived(
        paid, f"{total_baggages} bags, of which up to {fares.free_bags(*party)} are free, leave {paid} to pay for"
    )


@choices(BOOK, "insurance")
def insurance_or_none() -> Iterator[Option]:
    yield Option("yes", "travel insurance", {"insurance": True})
    yield Option("no", "no insurance", {"insurance": False}, usual=True)


def _method_label(method: Record) -> str:
    if method.source == "credit_card":
        return f"{method.brand.title()} ending {method.last_four}"
    return f"{method.source.replace('_', ' ')} with ${method.amount:,.0f}"


@choices((FLIGHTS, BAGS), "payment_id", what="payment method")
def the_customers_payment_methods(db: Db, reservation_id: str) -> Iterator[Option]:
    held = db.reservations[reservation_id]
    for id, method in db.users[held.user_id].payment_methods.items():
        original = any(entry.payment_id == id for entry in held.payment_history[:1])
        facts = {
            "kind": method.source.replace("_", " "),
            "brand": method.get("brand"),
            "last_four": method.get("last_four"),
            "balance": method.get("amount"),
        }
        yield Option(id, _method_label(method), facts, ORIGINAL_PAYMENT if original else ())


@choices(BOOK, "payment_methods", what="way to pay")
def the_ways_to_split_the_price(
    db: Db, user_id: str, cabin: str, flights: Json, passengers: Json, nonfree_baggages: int, insurance: str
) -> Iterator[Option]:
    """A certificate first, then gift cards, then a card for the rest: each gives all that it can."""
    legs = [fares.priced_leg(db, leg, cabin, len(passengers)) for leg in flights]
    price = fares.booking_price(legs, len(passengers), nonfree_baggages, insurance)
    methods = list(db.users[user_id].payment_methods.values())
    certificates, gifts, cards = (
        [[], *([m] for m in methods if m.source == kind)] for kind in ("certificate", "gift_card", "credit_card")
    )
    if len(gifts) > 2:
        gifts.append(sorted((gift[0] for gift in gifts[1:]), key=lambda gift: -gift.amount)[:3])
    for certificate, gift, card in product(certificates, gifts, cards):
        shares, left = [], price
        for method in (*certificate, *gift, *card):
            shares.append((method, int(min(left, method.get("amount", left)))))
            left -= shares[-1][1]
        if not left and all(share for _, share in shares):
            yield _split(shares)


def _split(shares: Sequence[tuple[Record, int]]) -> Option:
    used = {method.source: method for method, _ in shares}
    kinds = {
        kind: kind.replace("_", " ") if kind in used else None for kind in ("certificate", "gift_card", "credit_card")
    }
    card = used.get("credit_card", Record())
    facts = {
        **kinds,
        "brand": card.get("brand"),
        "last_four": card.get("last_four"),
        "ids": [method.id for method, _ in shares],
        "balance": [method.amount for method, _ in shares if "amount" in method],
        "prepaid": sum(method.get("amount", 0) for method, _ in shares),
    }
    text = " and ".join(f"${share:,} from the {_method_label(method)}" for method, share in shares)
    value = [{"payment_id": method.id, "amount": share} for method, share in shares]
    return Option(value, text, facts, was={"certificate": None, "gift_card": None})


@choices(CERTIFICATE, "amount")
def the_amounts_on_offer(db: Db, case: Case, user_id: str) -> Iterator[Option]:
    found = {ground.amount: ground for ground in grounds(db, case, user_id)}
    if not found:
        yield Option(min(fares.COMPENSATION.values()), "the smallest certificate")
    for amount, ground in found.items():
        held = db.reservations[ground.reservation_id]
        facts = {
            "reservation": ground.reservation_id,
            "trouble": ground.status,
            "flights": [leg.flight_number for leg in held.flights],
        }
        yield Option(amount, f"${amount} for the {ground.status} flight of {ground.reservation_id}", facts)
