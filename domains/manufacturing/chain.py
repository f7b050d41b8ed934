"""The arithmetic of the policy: what each lot, allocation and order of a release should show, with the working.

Each level follows from the records above it as they stand, so a slip shows once, and not again in all that follows.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property, lru_cache

from domains.kit import Call, Db, Derived, Json, Record, State
from domains.kit.state import Key

SET_LOT, DATE_LOT = "set_lot_quantity", "set_lot_ready_date"
ALLOCATE, COMMIT = "set_allocation_quantity", "update_order_commitment"
RANKS = ("contract", "expedited", "standard", "stock")


def days_after(day: str, days: int) -> str:
    return (date.fromisoformat(day) + timedelta(days=days)).isoformat()


def asks_for(order: Record) -> int:
    return 0 if order.status == "cancelled" else order.ordered_quantity


def can_supply(lot: Record) -> int:
    return 0 if lot.status == "on hold" else lot.quantity - lot.scrapped


@dataclass(frozen=True)
class Chain:
    """One release and all that hangs from it. Lots are in their order, and so are the allocations."""

    release: Record
    part: Record
    lots: Mapping[str, Record]
    allocations: Mapping[str, Record]
    orders: Mapping[str, Record]

    @staticmethod
    def of(db: Db, release_id: str) -> "Chain":
        """For rules and choices, which edit nothing. They all share one chain for each state."""
        chain, read = _gathered(db.state, release_id)
        db.read |= read
        return chain

    @property
    def planned(self) -> list[Record]:
        return [lot for lot in self.lots.values() if lot.status == "planned"]

    @property
    def started(self) -> int:
        """The units in lots that can no longer change."""
        return sum(lot.quantity for lot in self.lots.values() if lot.status != "planned")

    @property
    def capacity(self) -> int:
        return self.started + len(self.planned) * self.part.full_lot

    @cached_property
    def lot_quantities(self) -> dict[str, Derived]:
        total = sum(lot.quantity for lot in self.lots.values())
        gap = self.release.quantity - total
        due = {id: Derived(lot.quantity, f"it is {lot.status}, so it stays") for id, lot in self.lots.items()}
        why = f"the release is {self.release.quantity} and its lots come to {total}"
        for lot in self.planned[:: 1 if gap > 0 else -1]:
            move = min(gap, max(0, self.part.full_lot - lot.quantity)) if gap > 0 else max(gap, -lot.quantity)
            how = _sum(lot.quantity, [move]) if move else f"none of the difference falls on lot {lot.number}"
            due[lot.lot_id] = Derived(lot.quantity + move, f"{why}; {how}")
            gap -= move
        return due

    @cached_property
    def lot_dates(self) -> dict[str, Derived]:
        due = {id: Derived(lot.ready_date, f"it is {lot.status}, so it stays") for id, lot in self.lots.items()}
        for lot in self.planned:
            day = days_after(self.release.due_date, -lot.days_before_due)
            due[lot.lot_id] = Derived(day, f"due {self.release.due_date} − {lot.days_before_due} days = {day}")
        return due

    @cached_property
    def allocation_quantities(self) -> dict[str, Derived]:
        shares = _Shares(self)
        shares.take_back_from_orders()
        shares.take_back_from_lots()
        shares.give_out_spare()
        return {id: shares.derived(id) for id in self.allocations}

    def committed(self, order_id: str) -> Derived:
        parts = [each.quantity for each in self.allocations.values() if each.order_id == order_id]
        working = _sum(parts[0], parts[1:]) if len(parts) > 1 else str(sum(parts))
        return Derived(sum(parts), f"its allocations come to {working}")

    def promised(self, order_id: str) -> Derived:
        order = self.orders[order_id]
        lots = [self.lots[a.lot_id] for a in self.allocations.values() if a.order_id == order_id and a.quantity]
        if not lots:
            return Derived(order.promise_date, "it gets no units, so the date stays")
        last = max(lots, key=lambda lot: lot.ready_date)
        day = days_after(last.ready_date, order.transit_days)
        return Derived(
            day, f"lot {last.number} is ready {last.ready_date} + {order.transit_days} days in transit = {day}"
        )

    def lots_due(self) -> Iterator[Call]:
        for id, lot in self.lots.items():
            if (quantity := self.lot_quantities[id].value) != lot.quantity:
                yield Call(SET_LOT, {"lot_id": id, "quantity": quantity})
            if (day := self.lot_dates[id].value) != lot.ready_date:
                yield Call(DATE_LOT, {"lot_id": id, "ready_date": day})

    def allocations_due(self, *, raised: bool) -> Iterator[Call]:
        for id, allocation in self.allocations.items():
            quantity = self.allocation_quantities[id].value
            if quantity != allocation.quantity and (quantity > allocation.quantity) == raised:
                yield Call(ALLOCATE, {"allocation_id": id, "quantity": quantity})

    def orders_due(self) -> Iterator[Call]:
        for id, order in self.orders.items():
            due = {"committed_quantity": self.committed(id).value, "promise_date": self.promised(id).value}
            if any(order[field] != value for field, value in due.items()):
                yield Call(COMMIT, {"order_id": id, **due})

    def next_updates(self) -> list[Call]:
        """The writes that are due at the highest level that is out of line, to be made in any order."""
        return (
            list(self.lots_due())
            or list(self.allocations_due(raised=False))
            or list(self.allocations_due(raised=True))
            or list(self.orders_due())
        )

    def carried_through(self, **change: Json) -> "Chain":
        """As its lots and allocations would stand after this change to the release."""
        chain = replace(self, release=Record(self.release, **change))
        lots = {
            id: Record(lot, quantity=chain.lot_quantities[id].value, ready_date=chain.lot_dates[id].value)
            for id, lot in chain.lots.items()
        }
        chain = replace(chain, lots=lots)
        due = chain.allocation_quantities
        return replace(
            chain, allocations={id: Record(a, quantity=due[id].value) for id, a in chain.allocations.items()}
        )


@lru_cache(maxsize=64)
def _gathered(state: State, release_id: str) -> tuple[Chain, set[Key]]:
    db = Db(state)
    release, orders = db.releases[release_id], db.orders.where(release_id=release_id)
    lots = dict(sorted(db.lots.where(release_id=release_id).items(), key=lambda item: item[1].number))
    allocations = sorted(db.allocations.where(release_id=release_id).items(), key=lambda a: lots[a[1].lot_id].number)
    return Chain(release, db.parts[release.part_id], lots, dict(allocations), orders), db.read


class _Shares:
    """The allocations of a chain while units are taken and given."""

    def __init__(self, chain: Chain) -> None:
        self.chain = chain
        self.units = {id: allocation.quantity for id, allocation in chain.allocations.items()}
        self.moves: dict[str, list[tuple[int, str]]] = {id: [] for id in self.units}
        self.of: dict[str, list[str]] = {id: [] for id in (*chain.lots, *chain.orders)}
        for id, allocation in chain.allocations.items():
            self.of[allocation.lot_id].append(id)
            self.of[allocation.order_id].append(id)

    def _total(self, lot_or_order: str) -> int:
        return sum(self.units[id] for id in self.of[lot_or_order])

    def _order(self, id: str) -> Record:
        return self.chain.orders[self.chain.allocations[id].order_id]

    def _ranked(self, lot_id: str) -> list[str]:
        movable = [id for id in self.of[lot_id] if self._order(id).status != "shipped"]
        return sorted(movable, key=lambda id: (RANKS.index(self._order(id).priority), self._order(id).need_by))

    def _move(self, id: str, by: int, why: str) -> None:
        if by:
            self.units[id] += by
            self.moves[id].append((by, why))

    def _take(self, ids: list[str], excess: int, why: str) -> None:
        for id in ids if excess > 0 else ():
            taken = min(excess, self.units[id])
            self._move(id, -taken, why)
            excess -= taken

    def take_back_from_orders(self) -> None:
        for id, order in self.chain.orders.items():
            has, wants = self._total(id), asks_for(order)
            self._take(self.of[id][::-1], has - wants, f"the order asks for {wants} and has {has}")

    def take_back_from_lots(self) -> None:
        for id, lot in self.chain.lots.items():
            has, supply = self._total(id), can_supply(lot)
            self._take(
                self._ranked(id)[::-1], has - supply, f"lot {lot.number} can supply {supply} and has {has} allocated"
            )

    def give_out_spare(self) -> None:
        for lot_id, lot in self.chain.lots.items():
            for id in self._ranked(lot_id):
                order = self._order(id)
                spare, short = can_supply(lot) - self._total(lot_id), asks_for(order) - self._total(order.order_id)
                self._move(
                    id, max(0, min(spare, short)), f"lot {lot.number} has {spare} spare and the order is {short} short"
                )

    def derived(self, id: str) -> Derived:
        if not self.moves[id]:
            return Derived(self.units[id], "nothing is to be taken from it or given to it")
        moves, reasons = zip(*self.moves[id], strict=True)
        return Derived(self.units[id], "; ".join([*reasons, _sum(self.chain.allocations[id].quantity, list(moves))]))


def _sum(first: int, rest: list[int]) -> str:
    terms = "".join(f" {'−' if term < 0 else '+'} {abs(term)}" for term in rest)
    return f"{first}{terms} = {first + sum(rest)}"


def release_of(db: Db, call: Call) -> str:
    """The id of the release to whose chain a write belongs."""
    name = next(name for name in call.arguments if name.endswith("_id"))
    return db[f"{name.removesuffix('_id')}s"][call.arguments[name]].release_id
