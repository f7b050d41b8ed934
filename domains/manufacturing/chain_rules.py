"""The policy on carrying a change through: the order of the updates, their arithmetic, and the invariants."""

from collections.abc import Iterator

from domains.kit import ALLOWED, Call, Case, Db, Derived, Json, Outcome, Ruling, broken, invariant, require, rule
from domains.manufacturing.chain import ALLOCATE, COMMIT, DATE_LOT, SET_LOT, Chain, asks_for, can_supply, release_of


def _as_worked_out(id: str, argument: str, given: Json, due: Derived) -> Ruling:
    return require(given == due.value, f"{id} should have {due.value}, not {given}: {due.working}.", argument)


def _chain(db: Db, call: Call) -> Chain:
    return Chain.of(db, release_of(db, call))


@rule("lot.quantity", on=SET_LOT)
def lots_match_their_release(db: Db, call: Call, lot_id: str, quantity: int) -> Ruling:
    return _as_worked_out(lot_id, "quantity", quantity, _chain(db, call).lot_quantities[lot_id])


@rule("lot.date", on=DATE_LOT)
def lots_follow_the_due_date(db: Db, call: Call, lot_id: str, ready_date: str) -> Ruling:
    return _as_worked_out(lot_id, "ready_date", ready_date, _chain(db, call).lot_dates[lot_id])


@rule("allocation.cut", on=ALLOCATE)
def cuts_fall_on_the_lowest_rank(db: Db, call: Call, allocation_id: str, quantity: int) -> Ruling:
    if quantity > db.allocations[allocation_id].quantity:
        return ALLOWED
    return _as_worked_out(allocation_id, "quantity", quantity, _chain(db, call).allocation_quantities[allocation_id])


@rule("allocation.fill", on=ALLOCATE)
def spare_units_go_to_the_highest_rank(db: Db, call: Call, allocation_id: str, quantity: int) -> Ruling:
    if quantity <= db.allocations[allocation_id].quantity:
        return ALLOWED
    return _as_worked_out(allocation_id, "quantity", quantity, _chain(db, call).allocation_quantities[allocation_id])


@rule("order.commit", on=COMMIT)
def orders_show_their_allocations(
    db: Db, call: Call, order_id: str, committed_quantity: int, promise_date: str
) -> Ruling:
    chain = _chain(db, call)
    units = _as_worked_out(order_id, "committed_quantity", committed_quantity, chain.committed(order_id))
    day = _as_worked_out(order_id, "promise_date", promise_date, chain.promised(order_id))
    return units if units.answer == "broken" else day


@rule("chain.order", on=(ALLOCATE, COMMIT))
def each_level_is_finished_first(db: Db, case: Case, call: Call) -> Ruling:
    chain = _chain(db, call)
    waiting = list(chain.lots_due())
    if call.tool == COMMIT or call.arguments["quantity"] > chain.allocations[call.arguments["allocation_id"]].quantity:
        waiting += chain.allocations_due(raised=False)
    if call.tool == COMMIT:
        waiting += chain.allocations_due(raised=True)
    # After a wrong figure a level never adds up. That is one fault, and is reported where it was made.
    if not waiting or any(map(_has_a_wrong_figure, case.done(SET_LOT, DATE_LOT, ALLOCATE))):
        return ALLOWED
    return broken(f"{next(iter(waiting[0].arguments.values()))} has to be updated first.")


def _has_a_wrong_figure(outcome: Outcome) -> bool:
    chain = _chain(Db(outcome.before), outcome.call)
    due = [*chain.lots_due(), *chain.allocations_due(raised=False), *chain.allocations_due(raised=True)]
    return outcome.call not in due and outcome.after.overlay != outcome.before.overlay


def _touched(db: Db, changed: list[tuple[str, str]]) -> list[Chain]:
    records = (db[table].get(id) for table, id in changed)
    ids = dict.fromkeys(record.release_id for record in records if record and "release_id" in record)
    return [Chain.of(db, id) for id in ids]


@invariant("chain.complete")
def lots_add_up_and_keep_time(db: Db, changed: list[tuple[str, str]]) -> Iterator[Ruling]:
    for chain in _touched(db, changed):
        release, total = chain.release, sum(lot.quantity for lot in chain.lots.values())
        if total != release.quantity:
            yield broken(f"{release.release_id} is for {release.quantity} units, but its lots come to {total}.")
        for id, lot in chain.lots.items():
            if lot.ready_date != chain.lot_dates[id].value:
                yield broken(f"{id} is ready on {lot.ready_date}, but {chain.lot_dates[id].working}.")


@invariant("chain.complete")
def allocations_fit_their_lots_and_orders(db: Db, changed: list[tuple[str, str]]) -> Iterator[Ruling]:
    for chain in _touched(db, changed):
        for id, lot in chain.lots.items():
            own = [allocation for allocation in chain.allocations.values() if allocation.lot_id == id]
            shipped = sum(each.quantity for each in own if chain.orders[each.order_id].status == "shipped")
            if (total := sum(each.quantity for each in own)) > max(can_supply(lot), shipped):
                yield broken(f"{id} can supply {can_supply(lot)} units, but has {total} allocated.")
        for id, order in chain.orders.items():
            if (total := chain.committed(id).value) > asks_for(order):
                yield broken(f"{id} asks for {asks_for(order)} units, but has {total} allocated.")


@invariant("chain.complete")
def no_units_lie_spare_beside_a_short_order(db: Db, changed: list[tuple[str, str]]) -> Iterator[Ruling]:
    for chain in _touched(db, changed):
        for call in chain.allocations_due(raised=True):
            id = call.arguments["allocation_id"]
            yield broken(f"{id} has not been raised: {chain.allocation_quantities[id].working}.")


@invariant("chain.complete")
def orders_are_up_to_date(db: Db, changed: list[tuple[str, str]]) -> Iterator[Ruling]:
    for chain in _touched(db, changed):
        for id, order in chain.orders.items():
            for shown, due in (order.committed_quantity, chain.committed(id)), (order.promise_date, chain.promised(id)):
                if shown != due.value:
                    yield broken(f"{id} shows {shown}, but {due.working}.")


CHAIN_RULES = [
    each_level_is_finished_first,
    lots_match_their_release,
    lots_follow_the_due_date,
    cuts_fall_on_the_lowest_rank,
    spare_units_go_to_the_highest_rank,
    orders_show_their_allocations,
    lots_add_up_and_keep_time,
    allocations_fit_their_lots_and_orders,
    no_units_lie_spare_beside_a_short_order,
    orders_are_up_to_date,
]
