"""The policy on what a planner may ask for, as rules. Those on carrying a change through are in `chain_rules.py`."""

from datetime import date

from domains.kit import ALLOWED, Call, Case, Db, Ruling, broken, require, rule
from domains.kit.conduct_rules import confirmed_before_writes, verified_first
from domains.manufacturing.chain import ALLOCATE, COMMIT, DATE_LOT, SET_LOT, Chain, days_after, release_of
from domains.manufacturing.chain_rules import CHAIN_RULES  # noqa: F401
from domains.manufacturing.tools import parse_day

RESIZE, RESCHEDULE, CANCEL = ON_RELEASES = ("set_release_quantity", "reschedule_release", "cancel_release")
ON_LOTS = ("record_scrap", "hold_lot", "lift_hold")
ON_ORDERS = ("set_ordered_quantity", "cancel_order", "expedite_order")
FOLLOW_ON = (SET_LOT, DATE_LOT, ALLOCATE, COMMIT)

FROZEN_DAYS, AUTHORITY_PERCENT, SCRAP_PERCENT = 7, 25, 20
SHUTDOWN = (date(2025, 6, 30), date(2025, 7, 4))

verified = verified_first("identity.verify", before_telling=True)
confirmed = confirmed_before_writes("conduct.confirm", exempt=FOLLOW_ON)


def _is_senior(db: Db, case: Case, release_id: str) -> bool:
    return db.planners[case.customer or db.releases[release_id].planner_id].grade == "senior planner"


@rule("identity.own-records", on=(*ON_RELEASES, *ON_LOTS, *ON_ORDERS, *FOLLOW_ON))
def only_the_planners_own_records(db: Db, case: Case, call: Call) -> Ruling:
    release = db.releases[release_of(db, call)]
    return require(case.customer in (None, release.planner_id), f"{release.release_id} is another planner's.")


@rule("release.open", on=(*ON_RELEASES, *ON_LOTS))
def only_open_releases_change(db: Db, call: Call) -> Ruling:
    release = db.releases[release_of(db, call)]
    return require(release.status == "open", f"{release.release_id} is {release.status}.")


@rule("release.packs", on=RESIZE)
def releases_come_in_whole_packs(db: Db, release_id: str, quantity: int) -> Ruling:
    pack = db.parts[db.releases[release_id].part_id].pack_size
    return require(quantity > 0 and not quantity % pack, f"{quantity} is not one or more packs of {pack}.", "quantity")


@rule("release.started", on=RESIZE)
def started_units_stay(db: Db, release_id: str, quantity: int) -> Ruling:
    started = Chain.of(db, release_id).started
    return require(quantity >= started, f"The started lots of {release_id} hold {started} units.", "quantity")


@rule("release.capacity", on=RESIZE)
def the_lots_can_hold_it(db: Db, release_id: str, quantity: int) -> Ruling:
    capacity = Chain.of(db, release_id).capacity
    return require(quantity <= capacity, f"The lots of {release_id} can hold {capacity} units at most.", "quantity")


@rule("release.authority", on=RESIZE)
def planners_stay_near_the_baseline(db: Db, case: Case, release_id: str, quantity: int) -> Ruling:
    baseline = db.releases[release_id].baseline_quantity
    if abs(quantity - baseline) * 100 <= baseline * AUTHORITY_PERCENT or _is_senior(db, case, release_id):
        return ALLOWED
    notices = db.notices.where(release_id=release_id, status="approved").values()
    problem = (
        f"{quantity} is over {AUTHORITY_PERCENT}% from the baseline of {baseline}, and no approved notice gives it."
    )
    return require(any(notice.directs.get("quantity") == quantity for notice in notices), problem, "quantity")


@rule("release.freeze", on=ON_RELEASES)
def frozen_releases_stay(db: Db, case: Case, call: Call, release_id: str) -> Ruling:
    release, last_frozen = db.releases[release_id], days_after(db.now.date().isoformat(), FROZEN_DAYS)
    raised = call.tool == RESIZE and call.arguments["quantity"] > release.quantity
    if release.freeze_waiver or (raised and _is_senior(db, case, release_id)):
        return ALLOWED
    if release.due_date <= last_frozen:
        return broken(f"{release_id} is due on {release.due_date}, so it is frozen.", "release_id")
    inside = call.tool == RESCHEDULE and call.arguments["due_date"] <= last_frozen
    return require(not inside, f"The days up to {last_frozen} are frozen.", "due_date")


@rule("release.date", on=RESCHEDULE)
def releases_fall_due_on_working_days(db: Db, release_id: str, due_date: str) -> Ruling:
    day = parse_day(due_date, "due_date")
    if day.weekday() > 4 or SHUTDOWN[0] <= day <= SHUTDOWN[1]:
        return broken(f"The factory is shut on {day:%A} {due_date}.", "due_date")
    lead = max((lot.days_before_due for lot in Chain.of(db, release_id).planned), default=0)
    problem = f"A lot would have to be ready on {days_after(due_date, -lead)}."
    return require((day - db.now.date()).days > lead, problem, "due_date")


@rule("release.cancel", on=CANCEL)
def seniors_cancel_what_has_not_started(db: Db, case: Case, release_id: str) -> Ruling:
    if started := Chain.of(db, release_id).started:
        return broken(f"{started} units of {release_id} have started.", "release_id")
    return require(_is_senior(db, case, release_id), "The caller is not a senior planner.", "release_id")


@rule("contract.protect", on=ON_RELEASES)
def contract_orders_lose_nothing(db: Db, call: Call, release_id: str) -> Ruling:
    argument = "due_date" if call.tool == RESCHEDULE else "quantity"
    value = call.arguments.get(argument, 0)
    if call.tool == RESCHEDULE:
        parse_day(value, argument)
    chain = Chain.of(db, release_id)
    now, then = chain.carried_through(), chain.carried_through(**{argument: value})
    for id, order in chain.orders.items():
        if order.priority == "contract" and order.status == "open" and not order.client_waiver:
            whose = f"The contract order {id} of {order.client}"
            if (units := then.committed(id).value) < now.committed(id).value:
                return broken(f"{whose} would fall to {units} units.", argument if value else "release_id")
            if (day := then.promised(id).value) > max(order.need_by, now.promised(id).value):
                return broken(f"{whose} is needed by {order.need_by}, and would come on {day}.", argument)
    return ALLOWED


@rule("contract.demand", on=("set_ordered_quantity", "cancel_order"))
def contracts_shrink_only_with_a_waiver(db: Db, call: Call, order_id: str) -> Ruling:
    order = db.orders[order_id]
    binding = order.priority == "contract" and not order.client_waiver
    lowered = call.arguments.get("quantity", 0) < order.ordered_quantity
    return require(not (binding and lowered), f"{order_id} is a contract order with no waiver on file.", "order_id")


@rule("lot.scrap", on="record_scrap")
def scrap_is_modest_and_real(db: Db, lot_id: str, units: int) -> Ruling:
    lot = db.lots[lot_id]
    if lot.status == "planned":
        return broken(f"{lot_id} has not started.", "lot_id")
    problem = f"This brings the scrap to {lot.scrapped + units} of {lot.quantity} units, over {SCRAP_PERCENT}%."
    return require((lot.scrapped + units) * 100 <= lot.quantity * SCRAP_PERCENT, problem, "units")


@rule("lot.hold", on="hold_lot")
def planned_lots_are_not_held(db: Db, lot_id: str) -> Ruling:
    return require(db.lots[lot_id].status != "planned", f"{lot_id} has not started.", "lot_id")


@rule("lot.lift", on="lift_hold")
def holds_end_with_a_pass(db: Db, lot_id: str) -> Ruling:
    inspection = db.lots[lot_id].get("hold", {}).get("inspection")
    return require(inspection in (None, "passed"), f"The inspection of {lot_id} shows “{inspection}”.", "lot_id")


@rule("order.open", on=ON_ORDERS)
def only_open_orders_change(db: Db, order_id: str) -> Ruling:
    status = db.orders[order_id].status
    return require(status == "open", f"{order_id} is {status}.", "order_id")


@rule("order.expedite", on="expedite_order")
def one_standard_order_is_expedited(db: Db, order_id: str) -> Ruling:
    order = db.orders[order_id]
    if order.priority != "standard":
        return broken(f"The rank of {order_id} is {order.priority}, not standard.", "order_id")
    others = db.orders.where(release_id=order.release_id, priority="expedited", status="open")
    return require(not others, f"{', '.join(others)} is expedited already.", "order_id")
