"""Makes db.json, the same every time: `python -m domains.banking.make_db`. Everyone in it is invented."""

import random
from datetime import datetime, timedelta
from pathlib import Path

from domains.kit import Json, Record
from domains.kit.data_files import write_data

NOW = datetime(2025, 3, 12, 11)
FIRST_NAMES = """Abel Amara Bianca Boris Carmen Cedric Dalia Desmond Edith Emeka Fiona Gideon Greta Hamid Helena Imani
Isaac Joaquin Judith Kamal Kirsten Lamar Leila Magnus Maribel Naomi Nestor Oksana Omar Paloma Rafael Renata Sanjay Selma
Teodor Thandi Ursula Vikram Wanda Xavier Yusuf Zofia"""
LAST_NAMES = """Acheson Baptiste Brennan Calloway Delacroix Dubicki Espinoza Fairbanks Goldfarb Hollis Ibarra Jablonski
Kapoor Lachance Moreau Nwosu Oyelaran Pruitt Rasmussen Sandoval Takeda Underhill Valdez Wexler Yilmaz Zamora"""
COLOURS = "amber cobalt copper crimson hazel indigo ivory jade scarlet silver teal violet"
THINGS = "anchor badger canoe falcon harbor heron lantern maple otter pebble thistle walnut"
STREETS = ("Birch Court", "Chandler Street", "Elm Terrace", "Ferry Road", "Kiln Lane", "Linden Avenue", "Mill Street")
TOWNS = (("Dayton", "OH", 454, 937), ("Eugene", "OR", 974, 541), ("Macon", "GA", 312, 478), ("Reno", "NV", 895, 775))
SHOPS = """Alpine Outfitters, Brightside Electronics, Corner Grocer, Lumen Lighting, Northgate Furniture, Pixel Games,
Riverside Pharmacy, Skyline Tickets, Tidewater Fuel"""
FIRMS = """Ashby Roofing, Bluebell Daycare, Crestview Rentals, Dunmore Motors, Evergreen Dental, Fenwick Plumbing,
Granite Kitchens, Harlow College"""
SUSPECTS = ("Apex Coin Exchange", "Global Prize Office", "Meridian Holdings", "Summit Bullion")
FEES = (("Overdraft fee", 35), ("Paper statement fee", 5), ("Foreign ATM fee", 8), ("Returned check fee", 30))


def _ago(days: int) -> str:
    return (NOW - timedelta(days=days)).date().isoformat()


class _Maker:
    def __init__(self) -> None:
        self.random = random.Random(312)
        self.tables: dict[str, dict[str, Record]] = {"customers": {}, "accounts": {}, "cards": {}, "payees": {}}
        self.serials = iter(self.random.sample(range(10_000, 90_000), 4000))
        # No ending looks like a year or a round amount.
        self.endings = iter(self.random.sample([n for n in range(2101, 10_000) if n % 10], 2000))

    def _chance(self, share: float) -> bool:
        return self.random.random() < share

    def _word(self, words: str) -> str:
        return self.random.choice(words.split())

    def _names(self, names: str, count: int) -> list[str]:
        return self.random.sample([name.strip() for name in names.split(",")], count)

    def _add(self, noun: str, **fields: Json) -> Record:
        id = f"{noun}_{next(self.serials)}"
        record = self.tables[f"{noun}s"][id] = Record({f"{noun}_id": id, **fields})
        return record

    def add_household(self) -> None:
        """One customer, or a couple who share a name, an address and one account."""
        city, state, zip, area = self.random.choice(TOWNS)
        street = f"{self.random.randrange(10, 990)} {self.random.choice(STREETS)}"
        address = {"street": street, "city": city, "state": state, "zip": f"{zip}{self.random.randrange(1, 40):02}"}
        last_name = self._word(LAST_NAMES)
        first_names = self.random.sample(FIRST_NAMES.split(), 2 if self._chance(0.35) else 1)
        people = [self._add_customer(first_name, last_name, address, area) for first_name in first_names]
        for person in people:
            self._add_account([person], "checking", "Everyday")
            for nickname in self.random.sample(("Rainy Day", "Vacation", "Nest Egg"), self.random.choice((1, 1, 2))):
                self._add_account([person], "savings", nickname)
        if len(people) == 2:
            self._add_account(people, "checking", "Household")

    def _add_customer(self, first_name: str, last_name: str, address: Json, area: int) -> Record:
        # Changes fall on both sides of the policy's seven days.
        changed = [detail for detail in ("address", "phone", "email") if self._chance(0.1)]
        customer = self._add(
            "customer",
            name={"first_name": first_name, "last_name": last_name},
            date_of_birth=_ago(self.random.randrange(7500, 30_000)),
            passphrase=f"{self._word(COLOURS)} {self._word(THINGS)}",
            tier="premier" if self._chance(0.25) else "standard",
            address=address,
            phone=f"{area}-555-01{self.random.randrange(100):02}",
            email=f"{first_name}.{last_name}{self.random.randrange(10, 99)}@example.com".lower(),
            changed_on={detail: _ago(self.random.choice((1, 3, 7, 8, 12, 90))) for detail in changed},
            online_banking="active",
        )
        if self._chance(0.12):
            customer.update(online_banking="locked", locked_by=self.random.choice(("wrong passwords", "fraud team")))
        friend = self._word(LAST_NAMES)
        names = self._names(FIRMS, 2)
        names += [f"{name} {friend}" for name in self.random.sample(FIRST_NAMES.split(), self.random.choice((0, 1, 2)))]
        for name in names:
            hours = self.random.choice((2, 15, 23, 26, 40)) if self._chance(0.1) else self.random.randrange(900, 20_000)
            self._add_payee(customer, name, hours)
        return customer

    def _add_payee(self, customer: Record, name: str, hours: int) -> Record:
        number, added = str(self.random.randrange(10**8, 10**9)), (NOW - timedelta(hours=hours)).isoformat()
        return self._add("payee", customer_id=customer.customer_id, name=name, account_number=number, added_at=added)

    def _add_account(self, holders: list[Record], type: str, nickname: str) -> None:
        premier = all(holder.tier == "premier" for holder in holders)
        account = self._add(
            "account",
            holders=[holder.customer_id for holder in holders],
            type=type,
            nickname=nickname,
            last_four=str(next(self.endings)),
            status="open",
            balance=self.random.randrange(5000, self.random.choice((150_000, 900_000, 2_500_000))) / 100,
            overdraft_limit=self.random.choice((0, 250, 500)) if type == "checking" else 0,
            daily_limit=self.random.choice((5000, 10_000) if premier else (2000, 3000, 5000)),
            mandate=self.random.choice(("either to sign", "both to sign")) if len(holders) > 1 else "sole",
            approvals=[],
        )
        entries: list[Json] = [
            (self.random.randrange(1, 30), "deposit", "Deposit", self.random.randrange(200, 3000), {})
        ]
        if type == "checking":
            entries += self._spending() + self._payments(account, holders[0])
            for holder in holders:
                self._add_card(account, holder)
            if self._chance(0.07):
                account.balance = -self.random.randrange(2000, 24_000) / 100
        elif self._chance(0.16):
            reason = self.random.choice(("dormant", "fraud review", "court order"))
            account.update(status="blocked", blocked_because=reason)
            entries = [] if reason == "dormant" else entries
        account.transactions = {}
        for number, (days, kind, description, amount, more) in enumerate(sorted(entries, key=lambda e: -e[0]), 1):
            id = f"tx_{account.last_four}_{number:02}"
            entry = {"transaction_id": id, "date": _ago(days), "kind": kind, "description": description}
            account.transactions[id] = entry | {"amount": amount, "status": "posted"} | more

    def _spending(self) -> list[Json]:
        """Purchases and fee refunds fall on both sides of the policy's limits, and one shop appears twice."""
        shops = self._names(SHOPS, 3)
        days = self.random.sample((4, 9, 17, 33, 48, 58, 60, 61, 67, 85, 110, 120, 121, 140), 4)
        entries: list[Json] = [
            (day, "purchase", shop, -self.random.randrange(1200, 48_000) / 100, {})
            for shop, day in zip([*shops, shops[0]], days, strict=True)
        ]
        for name, fee in self.random.sample(FEES, self.random.choice((0, 1, 2))):
            entries.append((self.random.randrange(2, 28), "fee", name, -fee, {}))
        for day in self.random.sample((70, 150, 290, 360, 372), self.random.choice((0, 0, 1, 1, 2))):
            name, fee = self.random.choice(FEES)
            entries.append((day + 2, "fee", name, -fee, {"status": "refunded"}))
            entries.append((day, "fee refund", f"Refund of {name}", fee, {}))
        return entries

    def _payments(self, account: Record, holder: Record) -> list[Json]:
        payees = [payee for payee in self.tables["payees"].values() if payee.customer_id == holder.customer_id]
        known = [payee for payee in payees if payee.added_at < _ago(35)]
        wanted: list[Json] = [(self.random.choice((0, 1, 6, 20)), payee, {}) for payee in known[:1]]
        if self._chance(0.08):
            suspect = self._add_payee(holder, self.random.choice(SUSPECTS), 70)
            wanted.append((1, suspect, {"status": "held", "held_because": "recipient reported for fraud"}))
        if known and self._chance(0.1):
            wanted.append((1, known[-1], {"status": "held", "held_because": "unusual amount"}))
        if account.mandate == "both to sign" and self._chance(0.5):
            amount = self.random.randrange(1200, 2000, 50)
            account.approvals = [{"by": account.holders[1], "recipient": payees[1].payee_id, "amount": amount}]
        details = {"speed": "standard"}
        return [
            (
                day,
                "payment",
                to.name,
                -self.random.randrange(300, 1000, 10),
                details | more | {"recipient": to.payee_id},
            )
            for day, to, more in wanted
        ]

    def _add_card(self, account: Record, holder: Record) -> None:
        ids = {"customer_id": holder.customer_id, "account_id": account.account_id}
        card = self._add("card", **ids, last_four=str(next(self.endings)), status="active")
        if self._chance(0.15):
            card.update(status="frozen", frozen_because=self.random.choice(("misplaced", "stolen", "fraud")))


def make_db() -> Json:
    maker = _Maker()
    while len(maker.tables["customers"]) < 220:
        maker.add_household()
    return maker.tables


if __name__ == "__main__":
    write_data(Path(__file__).parent, make_db())
