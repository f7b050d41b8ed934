"""What each argument of a write could be, what planners call it, and how the follow-on figures are worked out."""

from collections.abc import Iterator

from domains.kit import Call, Case, Db, Derived, Option, Record, Request, choices, derived, label
from domains.manufacturing.chain import ALLOCATE, COMMIT, DATE_LOT, SET_LOT, Chain, days_after, release_of
from domains.manufacturing.rules import CANCEL, FOLLOW_ON, ON_LOTS, ON_ORDERS, ON_RELEASES, RESCHEDULE, RESIZE

_RESIZING = ("cut", "reduce", "lower", "trim", "raise", "increase", "resize", "restore", "change the quantity")
_MOST_PACKS = 8
"""A change by more packs than this has to be given as the new total."""

requests = [
    Request(RESIZE, _RESIZING, about=("release", "run")),
    Request(RESCHEDULE, ("reschedule", "move", "postpone", "delay", "push", "pull"), about=("release", "run")),
    Request(CANCEL, ("cancel", "call off"), about=("release", "run")),
    Request("record_scrap", ("scrap", "write off", "record", "book"), about=("lot",)),
    Request("hold_lot", ("quarantine", "put a hold", "place a hold", "put on hold", "place on hold")),
    Request("lift_hold", ("lift", "clear", "remove"), about=("hold",)),
    Request("set_ordered_quantity", _RESIZING, about=("order",)),
    Request("cancel_order", ("cancel", "withdraw"), about=("order",)),
    Request("expedite_order", ("expedite", "rush", "prioritize")),
    Request(SET_LOT, ("rebalance", "overwrite"), about=("lot",)),
    Request(DATE_LOT, ("redate", "backdate"), about=("lot",)),
    Request(ALLOCATE, ("reallocate", "allocate", "reassign")),
    Request(COMMIT, ("recommit", "repromise")),
    Request("transfer_to_human_agents", ("human", "real person", "put through")),
]


@label("planners")
def planner(record: Record) -> str:
    return f"{record.name.first_name} {record.name.last_name} ({record.grade}, {record.planner_id})"


@label("releases")
def release(db: Db, record: Record) -> str:
    return f"release {record.release_id} ({record.quantity} × {db.parts[record.part_id].name}, due {record.due_date})"


@label("lots")
def lot(record: Record) -> str:
    return f"lot {record.lot_id} (number {record.number} of {record.release_id}, {record.quantity}, {record.status})"


@label("allocations")
def allocation(db: Db, record: Record) -> str:
    return f"{record.allocation_id} ({record.quantity} of {record.lot_id} for {db.orders[record.order_id].client})"


@label("orders")
def order(record: Record) -> str:
    return f"order {record.order_id} ({record.client}, {record.ordered_quantity}, {record.priority})"


@choices(ON_RELEASES, "release_id")
def the_planners_releases(db: Db, case: Case) -> Iterator[Option]:
    for id, record in db.releases.where(planner_id=case.customer).items():
        facts = {"part": db.parts[record.part_id].name, "due_date": record.due_date}
        yield Option(id, release(db, record), facts, list(db.notices.where(release_id=id)))


@choices(ON_LOTS, "lot_id")
def the_planners_lots(db: Db, case: Case) -> Iterator[Option]:
    for id, record in db.lots.where(planner_id=case.customer).items():
        yield Option(id, lot(record), {"release": record.release_id, "status": record.status}, [f"lot {record.number}"])


@choices(ON_ORDERS, "order_id")
def the_planners_orders(db: Db, case: Case) -> Iterator[Option]:
    for id, record in db.orders.where(planner_id=case.customer).items():
        yield Option(id, order(record), {"client": record.client, "release": record.release_id})


def _by_packs(now: int, pack: int) -> dict[int, list[str]]:
    ways = {
        -1: ("down by {}", "{} fewer", "{} less", "{} off", "{} units fewer", "{} units off"),
        +1: ("up by {}", "{} more", "another {}", "{} extra", "an extra {}"),
    }
    steps = [(sign, count * pack) for sign in ways for count in range(1, _MOST_PACKS + 1)]
    return {now + sign * by: [way.format(by) for way in ways[sign]] for sign, by in steps if now + sign * by > 0}


def _quantities(now: int, names: dict[int, list[str]]) -> Iterator[Option]:
    for value in sorted(names.keys() - {now, 0}):
        yield Option(value, f"{value} units (now {now})", {"units": value}, [*names[value], f"to {value}"])


@choices(RESIZE, "quantity", open=True)
def the_quantities_of_a_release(db: Db, release_id: str) -> Iterator[Option]:
    chain = Chain.of(db, release_id)
    record, names = chain.release, _by_packs(chain.release.quantity, chain.part.pack_size)
    landmarks = [
        (record.baseline_quantity, ["baseline", "original quantity"]),
        (record.get("previous_quantity"), ["previous quantity", "before the last change"]),
        (chain.started, ["what has started", "already started"]),
        (chain.capacity, ["full capacity", "as the lots can hold"]),
        *((notice.directs.get("quantity"), [id]) for id, notice in db.notices.where(release_id=release_id).items()),
    ]
    for value, words in landmarks:
        if value is not None:
            names.setdefault(value, []).extend(words)
    return _quantities(record.quantity, names)


@choices("set_ordered_quantity", "quantity", open=True)
def the_quantities_of_an_order(db: Db, order_id: str) -> Iterator[Option]:
    record = db.orders[order_id]
    pack = db.parts[db.releases[record.release_id].part_id].pack_size
    return _quantities(record.ordered_quantity, _by_packs(record.ordered_quantity, pack))


@choices(RESCHEDULE, "due_date", open=True)
def the_due_dates(db: Db, release_id: str) -> Iterator[Option]:
    record, names = db.releases[release_id], dict[str, list[str]]()
    for weeks, words in (1, "one week"), (1, "a week"), (2, "two weeks"):
        names.setdefault(days_after(record.due_date, 7 * weeks), []).append(f"{words} later")
        names.setdefault(days_after(record.due_date, -7 * weeks), []).append(f"{words} earlier")
    if before := record.get("previous_due_date"):
        names.setdefault(before, []).extend(["previous date", "old date", "before the last change"])
    for id, notice in db.notices.where(release_id=release_id).items():
        if day := notice.directs.get("due_date"):
            names.setdefault(day, []).append(id)
    return (Option(day, day, {"date": day}, names[day]) for day in sorted(names))


@choices("hold_lot", "reason")
def the_kinds_of_fault() -> Iterator[Option]:
    yield Option("dimension", "a dimension", names=["dimension", "out of tolerance", "oversize", "undersize"])
    yield Option("material", "the material", names=["material", "alloy", "resin", "mill certificate"])
    yield Option("finish", "the finish", names=["finish", "paint", "coating", "plating", "scratch"])


def _to_update(db: Db, case: Case, call: Call, table: str) -> list[tuple[str, Record]]:
    """No planner names these records: the policy does. So while updates are due, only their records are on offer."""
    writes = case.done(*ON_RELEASES, *ON_LOTS, *ON_ORDERS, *FOLLOW_ON)
    touched = dict.fromkeys(release_of(db, write.call) for write in writes)
    due = [update for id in touched for update in Chain.of(db, id).next_updates()]
    if not due:
        return list(db[table].where(planner_id=case.customer).items())
    ids = [update.arguments[f"{table.removesuffix('s')}_id"] for update in due if update.tool == call.tool]
    return [(id, db[table][id]) for id in ids]


@choices((SET_LOT, DATE_LOT), "lot_id")
def the_lots_to_update(db: Db, case: Case, call: Call) -> Iterator[Option]:
    return (Option(id, lot(record)) for id, record in _to_update(db, case, call, "lots"))


@choices(ALLOCATE, "allocation_id")
def the_allocations_to_update(db: Db, case: Case, call: Call) -> Iterator[Option]:
    return (Option(id, allocation(db, record)) for id, record in _to_update(db, case, call, "allocations"))


@choices(COMMIT, "order_id")
def the_orders_to_update(db: Db, case: Case, call: Call) -> Iterator[Option]:
    return (Option(id, order(record)) for id, record in _to_update(db, case, call, "orders"))


@derived(SET_LOT, "quantity", what="lot's quantity")
def a_lots_quantity(db: Db, lot_id: str) -> Derived:
    return Chain.of(db, db.lots[lot_id].release_id).lot_quantities[lot_id]


@derived(DATE_LOT, "ready_date")
def a_lots_ready_date(db: Db, lot_id: str) -> Derived:
    return Chain.of(db, db.lots[lot_id].release_id).lot_dates[lot_id]


@derived(ALLOCATE, "quantity", what="allocation's quantity")
def an_allocations_quantity(db: Db, allocation_id: str) -> Derived:
    return Chain.of(db, db.allocations[allocation_id].release_id).allocation_quantities[allocation_id]


@derived(COMMIT, "committed_quantity")
def an_orders_committed_quantity(db: Db, order_id: str) -> Derived:
    return Chain.of(db, db.orders[order_id].release_id).committed(order_id)


@derived(COMMIT, "promise_date")
def an_orders_promise_date(db: Db, order_id: str) -> Derived:
    return Chain.of(db, db.orders[order_id].release_id).promised(order_id)
