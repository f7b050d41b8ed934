"""Makes db.json from a fixed seed: `python -m domains.telecom.make_db`.

Dates and amounts are drawn from both sides of each of the policy's limits. Names repeat, a household's numbers differ
by a digit, and bills hold charges that look alike, so that a look-up takes care.
"""

import random
from collections.abc import Sequence
from datetime import date, timedelta
from pathlib import Path
from typing import TypeVar

from domains.kit import Json, Record
from domains.kit.data_files import write_data

T = TypeVar("T")
TODAY = date(2025, 9, 18)
CUSTOMERS = 260
_FIRST_NAMES = """Adaeze Alonzo Anika Bartek Beatriz Callum Carmen Dariush Delphine Dmitri Eamon Elif Esther Farid
Fumiko Gideon Giulia Hassan Helga Ignacio Imani Ingrid Jamal Joaquin Keiko Kwame Leila Lorenzo Magda Mateo Meera Nadia
Nikolai Odette Omar Paloma Priya Quentin Rafael Renata Samir Signe Tariq Thandi Ulric Valeria Wendell
Ximena Yusuf Zofia"""
_LAST_NAMES = """Abara Acheson Bellamy Castellano Chaudhry Dragomir Eklund Fairbanks Galloway Haddad Iwasaki Jablonski
Kaplan Lindqvist Mbeki Montoya Nakamura Okafor Pereira Quiroga Rosenthal Sandoval Tremblay Underhill Vasquez Whitlock"""
_AREA_CODES = {"Boise": 208, "Tucson": 520, "Omaha": 402, "Raleigh": 919, "Spokane": 509, "Tulsa": 918}
_AREA_CODES |= {"Albany": 518, "Fresno": 559, "Madison": 608, "Richmond": 804}
_PLANS: list[tuple[str, int, int | None, dict[str, Json]]] = [
    ("Spark", 25, 3, {}),
    ("Harbor", 40, 15, {}),
    ("Summit", 62, 50, {}),
    ("Horizon", 85, None, {"countries": ["Canada", "Mexico"]}),
    ("Evergreen", 35, 20, {"minimum_age": 55}),
    ("Pioneer", 48, None, {"retired": True}),
    ("Heritage", 70, None, {"retired": True, "countries": ["Canada"]}),
]
_ZONES = {
    "Americas": (20, ["Canada", "Mexico", "Brazil", "Colombia", "Peru"]),
    "Europe": (30, ["France", "Germany", "Ireland", "Italy", "Portugal", "Spain"]),
    "Asia Pacific": (38, ["Australia", "India", "Japan", "Thailand", "Vietnam"]),
}
_MODELS = {"Corvid X2": 799, "Corvid X2 Mini": 649, "Lumo 9": 549.5, "Lumo 9 Pro": 899, "Tern A4": 229.99}
_MODELS |= {"Slate 11 tablet": 429, "Nomad hotspot": 119.99}
_EXTRAS = [
    ("late fee", "Late fee", (7, 10)),
    ("usage", "Data overage", (15, 25, 30, 45, 50, 60)),
    ("usage", "International calls", (12.4, 24.85, 25.2, 38.6, 49.75, 50.4, 83.15)),
    ("usage", "Directory assistance", (2.49, 4.98)),
    ("third party", "StarSign Daily", (9.99, 19.98)),
    ("third party", "TuneVault", (14.99, 29.98)),
    ("third party", "QuizArena", (24.99, 54.99)),
]


def _ago(days: int) -> str:
    return (TODAY - timedelta(days=days)).isoformat()


def _months_on(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, 28))


class _Maker:
    def __init__(self) -> None:
        self.random = random.Random(918)
        self.pick = self.random.choice
        names = ("customers", "lines", "phones", "bills", "devices", "plans", "passes", "outages", "codes")
        self.tables: dict[str, dict[str, Record]] = {name: {} for name in names}
        self.serials = iter(self.random.sample(range(10_000, 100_000), 20_000))
        self.numbers = {city: [f"{code}-555-01{n:02}" for n in range(100)] for city, code in _AREA_CODES.items()}
        for name, price, data, more in _PLANS:
            plan = {"name": name, "price": price, "data_gb": data, "minimum_age": None, "countries": []}
            self._add("plans", "plan_id", "P", **{**plan, "retired": False, **more})
        for zone, (price, countries) in _ZONES.items():
            for days, cost in ((7, price), (30, price * 2 + 15)):
                self._add(
                    "passes",
                    "pass_id",
                    "R",
                    name=f"{zone} {days}-day",
                    zone=zone,
                    days=days,
                    price=cost,
                    countries=countries,
                )
        for city in _AREA_CODES:
            for ago, hours in ((range(5, 20), (24, 31, 47, 48, 55, 73)), (range(22, 40), (6, 19, 23))):
                self._add("outages", "outage_id", "N", city=city, began_on=_ago(self.pick(ago)), hours=self.pick(hours))

    def _chance(self, share: float) -> bool:
        return self.random.random() < share

    def _maybe(self, share: float, options: Sequence[T]) -> T | None:
        return self.pick(options) if self._chance(share) else None

    def _id(self, prefix: str) -> str:
        return f"{prefix}{next(self.serials)}"

    def _add(self, table: str, key: str, prefix: str, /, **fields: Json) -> Record:
        id = self._id(prefix)
        record = self.tables[table][id] = Record({key: id, **fields})
        return record

    def add_account(self, city: str) -> None:
        users, last = self.random.sample(_FIRST_NAMES.split(), 4), self.pick(_LAST_NAMES.split())
        count = self.pick((1, 1, 2, 2, 2, 3))
        numbers = [self.numbers[city].pop(0) for _ in range(count)]
        self.random.shuffle(numbers)
        tenure = self.pick((12, 45, 58, 200, 400, 725, 731, 900, 1400, 1820, 1826, 2100, 2600, 3300, 4100))
        age = (
            self.pick((20_080, 20_088, 20_089, 20_100)) if self._chance(0.15) else self.random.randrange(11_000, 29_000)
        )
        began = TODAY - timedelta(days=self.pick([n for n in range(1, 29) if (TODAY - timedelta(days=n)).day <= 28]))
        customer = self._add(
            *("customers", "customer_id", "C"),
            name={"first_name": users[0], "last_name": last},
            date_of_birth=_ago(age),
            phone=numbers[0],
            pin=str(self.random.randrange(2100, 10_000)),
            email=f"{users[0]}.{last}{len(self.tables['customers']) + 10}@example.com".lower(),
            email_changed_on=self._maybe(0.16, [_ago(days) for days in (1, 2, 4, 7, 8, 11)]),
            city=city,
            customer_since=_ago(tenure),
            authorized_user=f"{users[1]} {last}" if count > 1 and self._chance(0.5) else None,
            cycle_began=began.isoformat(),
            cycle_ends=(_months_on(began, 1) - timedelta(days=1)).isoformat(),
            next_bill_extras=0,
            last_courtesy_credit_on=self._maybe(0.35 * (tenure > 300), [_ago(n) for n in (130, 165, 180, 181, 200)]),
            cards=self._cards(),
            documents=[],
            approvals=[],
        )
        ages = [tenure, *(min(tenure, self.pick((3, 9, 14, 15, 40, 60, 61, 240, 420, 600, 1000))) for _ in numbers[1:])]
        lines = [self._add_line(customer, *details) for details in zip(users, numbers, ages, strict=False)]
        self._add_bills(customer, lines, began)
        for line, model in zip(lines, self.random.sample(list(_MODELS), 3), strict=False):
            if self._chance(0.8):
                self._add_device(customer, line, model)

    def _cards(self) -> dict[str, Json]:
        expiries = [
            self.pick(("2025-09", "2026-04", "2027-11", "2028-02")),
            self.pick(("2025-08", "2025-08", "2026-10")),
        ]
        brands = self.random.sample(("Visa", "Visa", "Mastercard", "Discover"), 2)
        cards = [
            {
                "card_id": self._id("K"),
                "brand": brand,
                "last_four": str(self.random.randrange(2100, 10_000)),
                "expires": end,
            }
            for brand, end in list(zip(brands, expiries, strict=True))[: self.pick((1, 2, 2))]
        ]
        return {card["card_id"]: card for card in cards}

    def _add_line(self, customer: Record, user: str, number: str, age: int) -> Record:
        contract_left = (
            self.pick((730 - age, 730 - age, self.random.randrange(-30, 700))) if self._chance(0.6) else None
        )
        plans = [
            plan
            for plan in self.tables["plans"].values()
            if (not plan.retired or (age > 800 and self._chance(0.3)))
            and (not plan.minimum_age or customer.date_of_birth < "1969")
            and (plan.price >= 35 or not contract_left)
        ]
        plan = self.pick(plans)
        changed = customer.cycle_began if age > 60 and not plan.retired and self._chance(0.2) else None
        share = self.pick((1, 1, 0.95, 0.4)) if changed else self.pick((0.04, 0.1, 0.25, 0.6, 0.9))
        suspended = self._maybe(0.14 * (number != customer.phone), ("lost", "stolen"))
        passes = [self.pick(list(self.tables["passes"]))] if age > 60 and self._chance(0.14) else []
        line = self._add(
            *("lines", "line_id", "L"),
            customer_id=customer.customer_id,
            number=number,
            user=user,
            status="suspended" if suspended else "active",
            suspended_because=suspended,
            activated_on=_ago(age),
            plan_id=plan.plan_id,
            next_plan_id=None,
            plan_changed_on=changed,
            data_used_gb=round((plan.data_gb or 60) * share, 1),
            contract_ends=None if contract_left is None else _ago(-contract_left),
            sim_replaced_on=self._maybe(0.12 * (age > 12), [_ago(days) for days in (1, 3, 5, 7, 8, 12)]),
            roaming_enabled=bool(passes or plan.countries) and self._chance(0.5),
            passes=passes,
            outages_credited=[],
        )
        self.tables["phones"][number] = Record(
            number=number,
            customer_id=customer.customer_id,
            line_id=line.line_id,
            at_hand=True,
            country="United States",
            airplane_mode=False,
            data_roaming=False,
        )
        if contract_left and contract_left > 60 and age > 35:
            self._add_grounds(customer, line)
        return line

    def _add_grounds(self, customer: Record, line: Record) -> None:
        if self._chance(0.3):
            status = self.pick(("verified", "verified", "pending", "rejected"))
            kinds = ["military orders", *["death certificate"] * (line.number != customer.phone)]
            customer.documents.append({"line_id": line.line_id, "kind": self.pick(kinds), "status": status})
        elif self._chance(0.55):
            by = self.pick(("store associate", "supervisor", "supervisor", "manager"))
            customer.approvals.append({"line_id": line.line_id, "by": by, "date": _ago(self.pick((2, 6, 13, 30, 31)))})

    def _add_bills(self, customer: Record, lines: list[Record], began: date) -> None:
        owing = self.pick((0, 0, 0, 1, 1, 1, 1, 2, 2))
        for back in range(4):
            issued = _months_on(began, -back)
            billed = [line for line in lines if line.activated_on <= issued.isoformat()]
            if not billed:
                return
            plans = sum(self.tables["plans"][line.plan_id].price for line in billed)
            entries = [("plan", "Monthly plans", plans, 0), ("tax", "Taxes and surcharges", round(plans * 0.114, 2), 0)]
            for kind, description, amounts in self.random.sample(_EXTRAS, self.pick((0, 1, 1, 2))):
                entries += [(kind, description, self.pick(amounts), self.random.randrange(2, 25))] * (
                    1 + self._chance(0.06)
                )
            charges = {
                self._id("G"): {"kind": kind, "description": description, "amount": amount, "status": "billed"}
                | {"date": (issued - timedelta(days=before)).isoformat()}
                for kind, description, amount, before in entries
            }
            due = issued + timedelta(days=21)
            self._add(
                *("bills", "bill_id", "B"),
                customer_id=customer.customer_id,
                issued_on=issued.isoformat(),
                due_on=due.isoformat(),
                total=round(sum(entry[2] for entry in entries), 2),
                status="unpaid" if back < owing else "paid",
                charges=charges,
            )
            if back < owing and len(entries) > 2 and (TODAY - due).days > 10 and self._chance(0.3):
                list(charges.values())[2]["status"] = "disputed"
            elif back < owing and (TODAY - due).days > 25:
                for line in lines:
                    line.update(status="suspended", suspended_because=line.suspended_because or "nonpayment")

    def _add_device(self, customer: Record, line: Record, model: str) -> None:
        delivered = _ago(self.pick((3, 8, 16, 24, 29, 30, 31, 33, 41, 150, 365, 366, 500)))
        clearance = self._chance(0.18)
        self._add(
            *("devices", "device_id", "D"),
            customer_id=customer.customer_id,
            line_id=line.line_id,
            model=model,
            price=round(_MODELS[model] * 0.6) if clearance else _MODELS[model],
            clearance=clearance,
            delivered_on=max(delivered, line.activated_on),
            paid_with=self.pick(
                [id for id, card in customer.cards.items() if card["expires"] >= max(delivered, line.activated_on)[:7]]
            ),
            protection=self._chance(0.35),
            activation_lock=self._chance(0.5),
            status="delivered",
        )


def make_db() -> Json:
    maker, cities = _Maker(), list(_AREA_CODES)
    for number in range(CUSTOMERS):
        maker.add_account(cities[number % len(cities)])
    return maker.tables


if __name__ == "__main__":
    write_data(Path(__file__).parent, make_db())
