"""Makes db.json, the same every time: `python -m domains.airline.make_db`. Everyone in it is invented."""

import random
from datetime import datetime, timedelta
from itertools import product
from pathlib import Path

from domains.airline import fares
from domains.airline.itineraries import AIRPORTS, moment
from domains.kit import Json, Record
from domains.kit.data_files import write_data

NOW = datetime(2024, 5, 15, 15)
DATES = [f"2024-05-{day}" for day in range(12, 27)]
HUBS = ("ORD", "ATL", "DEN")
FIRST_NAMES = """Adaeze Alma Anders Beatriz Callum Chiara Dara Devika Eitan Elif Farid Gwen Hana Idris Ingrid Jonah
Keiko Leandro Lucia Malik Marta Nadia Niko Odile Pavel Priya Quentin Rosa Soren Talia Tomas Uma Viktor Wen Yara Zane"""
LAST_NAMES = """Abara Bergstrom Castellano Dang Eriksen Ferreira Gallagher Haddad Iyer Jansen Kowalczyk Lindqvist Mbeki
Nakamura Okafor Petrov Quinlan Rahimi Salazar Thorne Umarov Vance Whitlock Yoon"""
STREETS = ("Alder Street", "Canal Road", "Foundry Lane", "Juniper Avenue", "Orchard Way", "Quarry Drive")
TOWNS = (("Boulder", "CO", 803), ("Decatur", "GA", 300), ("Evanston", "IL", 602), ("Tacoma", "WA", 984))


class _Maker:
    def __init__(self) -> None:
        self.random = random.Random(515)
        self.flights: dict[str, Json] = {}
        self.users: dict[str, Json] = {}
        self.reservations: dict[str, Json] = {}
        self.routes: dict[tuple[str, str], list[Json]] = {}
        self.numbers = iter(self.random.sample(range(1_000_000, 9_000_000), 2000))

    def add_flights(self) -> None:
        """Hubs are linked three times a day. Other airports have a morning and a later flight to and from a hub."""
        links = [(a, b, hours) for a, b in product(HUBS, HUBS) if a < b for hours in ((6, 10), (11, 15), (16, 20))]
        for n, airport in enumerate(code for code in AIRPORTS if code not in HUBS):
            links += [(airport, HUBS[n % 3], hours) for hours in ((5, 11), (13, 22))]
            links.append((airport, HUBS[(n + 1) % 3], (7, 19)))
        for a, b, hours in links:
            minutes = 80 + random.Random(a + b).randrange(0, 160, 5)
            for origin, destination in ((a, b), (b, a)):
                leaves = self.random.randrange(hours[0] * 60, hours[1] * 60 + 60, 15)
                number = f"GS{101 + len(self.flights)}"
                flight = self.flights[number] = Record(
                    flight_number=number,
                    origin=origin,
                    destination=destination,
                    scheduled_departure_time_est=_clock(leaves),
                    scheduled_arrival_time_est=_clock(leaves + minutes),
                )
                flight.dates = {date: self._day(flight, date) for date in DATES}
                self.routes.setdefault((origin, destination), []).append(flight)

    def _day(self, flight: Json, date: str) -> Json:
        leaves, lands = _times(flight, date)
        if date <= "2024-05-17" and self.random.random() < 0.06:
            return {"status": "cancelled"}
        if leaves <= NOW:
            return {"status": "landed" if lands <= NOW else "flying"}
        if leaves.date() == NOW.date():
            return {"status": self.random.choice(("on time", "delayed"))}
        seats = {cabin: self.random.choice((0, 1, 2, *range(3, 21))) for cabin in fares.CABINS}
        return {"status": "available", "available_seats": seats, "prices": self._prices()}

    def _prices(self) -> dict[str, int]:
        ranges = ((55, 105), (110, 215), (260, 640))
        return {cabin: self.random.randrange(*span) for cabin, span in zip(fares.CABINS, ranges, strict=True)}

    def _person(self, last_name: str) -> Json:
        born = datetime(1950, 1, 1) + timedelta(days=self.random.randrange(20_000))
        return {
            "first_name": self.random.choice(FIRST_NAMES.split()),
            "last_name": last_name,
            "dob": born.date().isoformat(),
        }

    def _method(self, source: str) -> Json:
        method: Json = {"source": source, "id": f"{source}_{next(self.numbers)}"}
        if source == "credit_card":
            brand = self.random.choice(("visa", "mastercard"))
            return method | {"brand": brand, "last_four": str(self.random.randrange(1000, 10_000))}
        amounts = (100, 150, 250, 500) if source == "certificate" else range(15, 420)
        return method | {"amount": self.random.choice(amounts)}

    def add_user(self) -> None:
        """Names come from short lists, so some customers share one."""
        person = self._person(self.random.choice(LAST_NAMES.split()))
        first, last = person["first_name"], person["last_name"]
        id = f"{first}_{last}_{next(self.numbers) % 9000 + 1000}".lower()
        sources = ["credit_card", *self.random.sample(["credit_card", "certificate"] * 2 + ["gift_card"] * 4, 6)]
        methods = [self._method(source) for source in sorted(sources[: self.random.choice((1, 2, 3, 3, 4, 5, 7))])]
        city, state, area = self.random.choice(TOWNS)
        user = self.users[id] = Record(
            user_id=id,
            name={"first_name": first, "last_name": last},
            address={
                "address1": f"{self.random.randrange(10, 990)} {self.random.choice(STREETS)}",
                "address2": self.random.choice(("", f"Apt {self.random.randrange(1, 40)}")),
                "city": city,
                "country": "USA",
                "state": state,
                "zip": f"{area}{self.random.randrange(1, 40):02}",
            },
            email=f"{id.replace('_', '.')}@example.com",
            dob=person["dob"],
            payment_methods={method["id"]: method for method in methods},
            saved_passengers=[self._person(name) for name in (last, self.random.choice(LAST_NAMES.split()), last)],
            membership=self.random.choice(("regular", *fares.MEMBERSHIPS)),
            reservations=[],
        )
        del user.saved_passengers[self.random.randint(1, 3) :]
        route = self.random.sample(list(AIRPORTS), 2)
        for _ in range(self.random.randint(1, 5)):
            # A customer often flies one route twice, so that "my trip to Denver" takes care.
            route = route if self.random.random() < 0.3 else self.random.sample(list(AIRPORTS), 2)
            self._add_reservation(user, person, *route)

    def _journey(self, origin: str, destination: str, date: str) -> list[Json]:
        ways = [[flight] for flight in self.routes.get((origin, destination), [])] or [
            [first, second]
            for hub in HUBS
            for first, second in product(self.routes.get((origin, hub), []), self.routes.get((hub, destination), []))
            if _times(first, date)[1] + timedelta(minutes=40) <= _times(second, date)[0]
        ]
        return [(flight, date) for flight in self.random.choice(ways)] if ways else []

    def _add_reservation(self, user: Record, person: Json, origin: str, destination: str) -> None:
        day = self.random.choice((0, 2, 3, 3, *range(3, 13)))
        out = self._journey(origin, destination, DATES[day])
        if not out:
            return
        returns = self.random.random() < 0.55
        back = self._journey(destination, origin, DATES[min(day + self.random.randint(2, 6), 14)]) if returns else []
        cabin = self.random.choice(("economy", *fares.CABINS))
        legs = [
            Record(
                flight_number=flight.flight_number,
                origin=flight.origin,
                destination=flight.destination,
                date=date,
                price=self._prices()[cabin],
            )
            for flight, date in out + back
        ]
        party = [person, *user.saved_passengers[: self.random.choice((0, 0, 1, 1, 2, 3))]]
        bags = self.random.randint(0, len(party) + 1)
        paid = fares.paid_bags(user.membership, cabin, len(party), bags)
        insurance = self.random.choice(("yes", "no"))
        payer = self.random.choice([id for id in user.payment_methods if not id.startswith("certificate")])
        # Some were made just inside the 24 hours of free cancellation, and some just outside.
        hours = self.random.choice((3, 22, 23, 24, 25)) if day > 3 and self.random.random() < 0.25 else 0
        age = timedelta(hours=hours or self.random.randrange(100, 400), seconds=self.random.randrange(60, 3500))
        id = "".join(self.random.choices("ABCDEFGHJKLMPQRSTUVWXYZ", k=2) + self.random.choices("23456789", k=1))
        id += "".join(self.random.choices("ABCDEFGHJKLMPQRSTUVWXYZ23456789", k=3))
        user.reservations.append(id)
        self.reservations[id] = {
            "reservation_id": id,
            "user_id": user.user_id,
            "origin": origin,
            "destination": destination,
            "flight_type": "round_trip" if back else "one_way",
            "cabin": cabin,
            "flights": legs,
            "passengers": party,
            "payment_history": [
                {"payment_id": payer, "amount": fares.booking_price(legs, len(party), paid, insurance)}
            ],
            "created_at": (NOW - age).isoformat(),
            "total_baggages": bags,
            "nonfree_baggages": paid,
            "insurance": insurance,
        }
        if self.random.random() < 0.04:
            history = self.reservations[id]["payment_history"]
            history.append({"payment_id": payer, "amount": -history[0]["amount"]})
            self.reservations[id]["status"] = "cancelled"


def _clock(minutes: int) -> str:
    return f"{minutes // 60 % 24:02}:{minutes % 60:02}:00" + "+1" * (minutes >= 24 * 60)


def _times(flight: Json, date: str) -> tuple[datetime, datetime]:
    return moment(date, flight.scheduled_departure_time_est), moment(date, flight.scheduled_arrival_time_est)


def make_db() -> Json:
    maker = _Maker()
    maker.add_flights()
    for _ in range(240):
        maker.add_user()
    return {"flights": maker.flights, "users": maker.users, "reservations": maker.reservations}


if __name__ == "__main__":
    write_data(Path(__file__).parent, make_db())
