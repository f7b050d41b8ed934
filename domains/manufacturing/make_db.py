"""Writes db.json from a fixed seed: `python -m domains.manufacturing.make_db`.

The near misses are on purpose: planners who share a name, two releases of one part whose ids differ by a swap of
digits, parts and clients with like names, one client on several releases, and notices that are only drafts.
"""

import random
from pathlib import Path

from domains.kit import Json
from domains.kit.data_files import write_data
from domains.manufacturing import notices
from domains.manufacturing.chain import days_after

FIRST_NAMES = "Ines Tomas Priya Walter Mei Oskar Ruth Dario Hana Felix Nadia Colm".split()  # noqa: SIM905
LAST_NAMES = "Okafor Lindqvist Varga Brandt Castellano Whitlock Nakamura Duarte Kowalski Haddad".split()  # noqa: SIM905
PARTS = ("hinge bracket", "pump housing", "drive shaft", "valve body", "bearing cap", "gear blank", "motor flange")
CLIENTS = (
    *("Ardent Pumps", "Ardent Marine", "Bexley Tractors", "Corvid Robotics", "Delmar Lifts", "Eastgate Rail"),
    *("Fenner Hydraulics", "Galloway Turbines", "Harlow Medical", "Ibex Cycles", "Juniper Foods", "Kestrel Aero"),
)
# For each of a planner's releases: its possible due dates, its lots, and the ranks of its orders as they fill them.
SHAPES = (
    (("07-15", "07-16", "07-17"), "planned planned planned planned", "contract standard standard standard stock"),
    (("06-17", "06-18", "06-19"), "complete running planned planned", "shipped contract standard standard stock"),
    (("06-05", "06-06", "06-09"), "complete running planned", "standard contract standard stock"),
    (("07-22", "07-23", "07-24"), "planned planned planned", "standard stock standard contract"),
    (("06-11", "06-12", "06-13"), "complete held planned", "standard standard contract stock"),
    (("05-20", "05-22", "05-27"), "complete complete", "shipped shipped"),
)


class _Maker:
    def __init__(self) -> None:
        self.random = random.Random(20250602)
        names = ("planners", "parts", "releases", "lots", "allocations", "orders", "notices")
        self.tables: dict[str, dict[str, Json]] = {name: {} for name in names}
        for name in (f"{metal} {part}" for part in PARTS for metal in ("steel", "brass")):
            pack = self.random.choice((20, 25, 50))
            self._add("part", "PN", 4, name=name, pack_size=pack, full_lot=pack * 10)

    def _add(self, noun: str, prefix: str, digits: int, id: str = "", **fields: Json) -> Json:
        table = self.tables[f"{noun}s"]
        while not id or id in table:
            id = f"{prefix}-{self.random.randrange(10 ** (digits - 1), 10**digits)}"
        table[id] = {f"{noun}_id": id, **fields}
        return table[id]

    def add_planner(self, number: int) -> None:
        name = {"first_name": FIRST_NAMES[number % len(FIRST_NAMES)], "last_name": LAST_NAMES[number % len(LAST_NAMES)]}
        grade = "planner" if number % 3 else "senior planner"
        badge = str(40_000 + number * 1_000 + self.random.randrange(1_000))
        planner = self._add("planner", "PL", 3, name=name, badge_number=badge, grade=grade)
        parts, id = self.random.sample(list(self.tables["parts"].values()), len(SHAPES)), ""
        for position, (days, lots, ranks) in enumerate(SHAPES):
            twin = f"{id[:-2]}{id[-1]}{id[-2]}" if position == 1 else ""
            part, due = parts[0 if twin else position], f"2025-{self.random.choice(days)}"
            status = "open" if "planned" in lots else "closed"
            release = self._add("release", "REL", 4, twin, planner_id=planner["planner_id"], part_id=part["part_id"])
            release.update(status=status, due_date=due, freeze_waiver=position == 2 and number % 4 == 1)
            id = release["release_id"]
            self._add_orders(release, part, self._add_lots(release, part, lots.split()), ranks.split())
            if position in (0, 3):
                self._add_notice(release, part, position == 0, "draft" if number % 4 == 3 else "approved")

    def _add_lots(self, release: Json, part: Json, statuses: list[str]) -> list[Json]:
        lots, apart = [], 4 if statuses[0] == "planned" else 2
        for number, status in enumerate(statuses, 1):
            lead, quantity = apart * (len(statuses) - number), part["pack_size"] * self.random.randint(6, 9)
            ready = days_after(release["due_date"], -lead)
            lot = self._add("lot", "LOT", 5, **_under(release), number=number, status=status, quantity=quantity)
            lot.update(scrapped=0, days_before_due=lead, ready_date=ready)
            if status == "held":
                reason = self.random.choice(("dimension", "material", "finish"))
                inspection = self.random.choice(("passed", "passed", "pending", "failed"))
                lot.update(status="on hold", hold={"reason": reason, "inspection": inspection, "was": "complete"})
            lots.append(lot)
        release["quantity"] = release["baseline_quantity"] = sum(lot["quantity"] for lot in lots)
        return lots

    def _add_orders(self, release: Json, part: Json, lots: list[Json], ranks: list[str]) -> None:
        """Orders take the release's units one after another. The last may want more than there is."""
        pack, start = part["pack_size"], 0
        clients, slack = self.random.sample(CLIENTS, len(ranks)), self.random.sample(range(8, 20), len(ranks))
        for number, rank in enumerate(ranks, 1):
            last = number == len(ranks)
            packs = release["quantity"] // pack * number // len(ranks)
            end = (packs if last else packs - self.random.randint(0, 1)) * pack
            wanted = end - start + (pack * self.random.randint(0, 3) if last and rank == "stock" else 0)
            order = self._add("order", "SO", 5, **_under(release), client=clients[number - 1], ordered_quantity=wanted)
            order.update(
                status="shipped" if rank == "shipped" else "open", priority=rank.replace("shipped", "standard")
            )
            order.update(client_waiver=rank == "contract" and self.random.random() < 0.25)
            order.update(transit_days=self.random.randint(1, 4), need_by=days_after(release["due_date"], slack.pop()))
            self._allocate(order, lots, range(start, end))
            start = end

    def _allocate(self, order: Json, lots: list[Json], units: range) -> None:
        first, drawn = 0, []
        for lot in lots:
            share = len(range(max(first, units.start), min(first + lot["quantity"], units.stop)))
            first += lot["quantity"]
            if share:
                drawn.append((lot["ready_date"], 0 if lot["status"] == "on hold" else share))
                ids = {"lot_id": lot["lot_id"], "order_id": order["order_id"]}
                self._add("allocation", "AL", 5, **_under(order), **ids, quantity=drawn[-1][1])
        ready = max([day for day, share in drawn if share] or [day for day, _ in drawn])
        order["committed_quantity"] = sum(share for _, share in drawn)
        order["promise_date"] = days_after(ready, order["transit_days"])

    def _add_notice(self, release: Json, part: Json, of_quantity: bool, status: str) -> None:
        pack, field = part["pack_size"], "quantity" if of_quantity else "due_date"
        now = release[field]
        if of_quantity:
            value = now - pack * self.random.randint(10, 12)
            figures = {"value": value, "asked": now + 3 * pack, "offered": value + 4 * pack}
        else:
            figures = {key: days_after(now, days) for key, days in (("value", 6), ("asked", 21), ("offered", 8))}
        notice = self._add("notice", "CN", 4, **_under(release), status=status, directs={field: figures["value"]})
        about = {"id": notice["notice_id"], "part": part["name"], "release": release["release_id"], "pack": pack}
        text = (notices.QUANTITY if of_quantity else notices.DUE_DATE).format(now=now, **about, **figures)
        notice["text"] = "\n\n".join(" ".join(paragraph.split()) for paragraph in text.split("\n\n"))


def _under(record: Json) -> Json:
    return {"release_id": record["release_id"], "planner_id": record["planner_id"]}


def make_db() -> Json:
    maker = _Maker()
    for number in range(20):
        maker.add_planner(number)
    return maker.tables


if __name__ == "__main__":
    write_data(Path(__file__).parent, make_db())
