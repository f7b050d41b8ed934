"""The planning desk's tools. Each write changes one record, and leaves the policy and the chain to the agent."""

from datetime import date
from typing import Annotated, Literal

from domains.kit import Db, NotFound, Record, Ref, ToolError, tool
from domains.kit.common_tools import calculate, transfer_to_human_agents  # noqa: F401

PlannerId = Annotated[str, Ref("planners")]
ReleaseId = Annotated[str, Ref("releases"), "Such as REL-1234."]
LotId = Annotated[str, Ref("lots"), "Such as LOT-12345."]
OrderId = Annotated[str, Ref("orders"), "Such as SO-12345."]
Units = Annotated[int, "The new total in units, not the difference."]
Day = Annotated[str, "As YYYY-MM-DD."]


@tool("read", says="Check that the caller is {last_name}, badge {badge_number}")
def verify_planner(db: Db, last_name: str, badge_number: str) -> Record:
    """Check a caller's last name and badge number. Gives their planner id and their grade if both are right."""
    for planner in db.planners.where(badge_number=badge_number.strip()).values():
        if planner.name.last_name.casefold() == last_name.strip().casefold():
            return planner
    raise NotFound("planner", "with this name and badge")


@tool("read", says="List the releases of {planner_id}")
def list_releases(db: Db, planner_id: PlannerId) -> list[Record]:
    """List a planner's releases, each with the name of its part."""
    releases = db.releases.where(planner_id=db.planners[planner_id].planner_id).values()
    return [Record(release, part_name=db.parts[release.part_id].name) for release in releases]


@tool("read", says="Look up {release_id}")
def get_release(db: Db, release_id: ReleaseId) -> Record:
    """Get a release with its part, its lots and the ids of its change notices."""
    release = db.releases[release_id]
    lots = list(db.lots.where(release_id=release_id).values())
    notices = list(db.notices.where(release_id=release_id))
    return Record(release, part=db.parts[release.part_id], lots=lots, notice_ids=notices)


@tool("read", says="Look up {lot_id}")
def get_lot(db: Db, lot_id: LotId) -> Record:
    """Get a lot with its allocations."""
    return Record(db.lots[lot_id], allocations=list(db.allocations.where(lot_id=lot_id).values()))


@tool("read", says="List the orders on {release_id}")
def list_orders(db: Db, release_id: ReleaseId) -> list[Record]:
    """List the orders that a release supplies, each with its allocations."""
    return [get_order(db, id) for id in db.orders.where(release_id=db.releases[release_id].release_id)]


@tool("read", says="Look up {order_id}")
def get_order(db: Db, order_id: OrderId) -> Record:
    """Get an order with its allocations."""
    return Record(db.orders[order_id], allocations=list(db.allocations.where(order_id=order_id).values()))


@tool("read", says="Read {notice_id}")
def read_notice(db: Db, notice_id: Annotated[str, Ref("notices"), "Such as CN-1234."]) -> Record:
    """Read a change notice, and see whether it is approved."""
    # `directs` is what the text comes to. It is for rules and choices: an agent has to read.
    return Record({field: value for field, value in db.notices[notice_id].items() if field != "directs"})


@tool("write", says="Set {release_id} to {quantity}")
def set_release_quantity(db: Db, release_id: ReleaseId, quantity: Units) -> Record:
    """Change how many units a release is for. Its lots stay as they are."""
    release = db.releases.edit(release_id)
    if _units(quantity) != release.quantity:
        release.update(previous_quantity=release.quantity, quantity=quantity)
    return release


@tool("write", says="Make {release_id} due on {due_date}")
def reschedule_release(db: Db, release_id: ReleaseId, due_date: Day) -> Record:
    """Change a release's due date. Its lots stay as they are."""
    release = db.releases.edit(release_id)
    if _day(due_date, "due_date") != release.due_date:
        release.update(previous_due_date=release.due_date, due_date=due_date)
    return release


@tool("write", says="Cancel {release_id}")
def cancel_release(db: Db, release_id: ReleaseId) -> Record:
    """Cancel a release, which takes its quantity to zero. Its lots stay as they are."""
    set_release_quantity(db, release_id, 0)
    return _changed(db.releases.edit(release_id), status="cancelled")


@tool("write", says="Record {units} more units of {lot_id} as scrap")
def record_scrap(db: Db, lot_id: LotId, units: Annotated[int, "Newly scrapped, on top of any before."]) -> Record:
    """Add to the scrap of a lot. Its allocations stay as they are."""
    lot = db.lots.edit(lot_id)
    if not 0 < units <= lot.quantity - lot.scrapped:
        problem = f"The scrap must be from 1 to the {lot.quantity - lot.scrapped} good units of the lot."
        raise ToolError(problem, "bad_quantity", "units")
    return _changed(lot, scrapped=lot.scrapped + units)


@tool("write", says="Put {lot_id} on hold for a {reason} fault")
def hold_lot(db: Db, lot_id: LotId, reason: Literal["dimension", "material", "finish"]) -> Record:
    """Put a lot on hold until it is inspected, for a fault of one kind. Its allocations stay as they are."""
    lot = db.lots.edit(lot_id)
    if lot.status == "on hold":
        raise ToolError("The lot is on hold already.", "already_held", "lot_id")
    return _changed(lot, status="on hold", hold={"reason": reason, "inspection": "pending", "was": lot.status})


@tool("write", says="Lift the hold on {lot_id}")
def lift_hold(db: Db, lot_id: LotId) -> Record:
    """Put a held lot back as it was. Its allocations stay as they are."""
    lot = db.lots.edit(lot_id)
    if lot.status != "on hold":
        raise ToolError("The lot is not on hold.", "not_held", "lot_id")
    return _changed(lot, status=lot.pop("hold")["was"])


@tool("write", says="Have {order_id} ask for {quantity}")
def set_ordered_quantity(db: Db, order_id: OrderId, quantity: Units) -> Record:
    """Change how many units the client asks for. The order's allocations and commitment stay as they are."""
    if not _units(quantity):
        raise ToolError("An order is for one unit or more. Cancel it instead.", "bad_quantity", "quantity")
    return _changed(db.orders.edit(order_id), ordered_quantity=quantity)


@tool("write", says="Cancel {order_id}")
def cancel_order(db: Db, order_id: OrderId) -> Record:
    """Cancel an order, so that it asks for nothing. Its allocations and commitment stay as they are."""
    return _changed(db.orders.edit(order_id), status="cancelled")


@tool("write", says="Expedite {order_id}")
def expedite_order(db: Db, order_id: OrderId) -> Record:
    """Give an order the rank `expedited`."""
    return _changed(db.orders.edit(order_id), priority="expedited")


@tool("write", says="Set {lot_id} to {quantity} units")
def set_lot_quantity(db: Db, lot_id: LotId, quantity: Units) -> Record:
    """Change how many units a lot is for. Its allocations stay as they are."""
    return _changed(db.lots.edit(lot_id), quantity=_units(quantity))


@tool("write", says="Make {lot_id} ready on {ready_date}")
def set_lot_ready_date(db: Db, lot_id: LotId, ready_date: Day) -> Record:
    """Change the day on which a lot is ready. The orders' promise dates stay as they are."""
    return _changed(db.lots.edit(lot_id), ready_date=_day(ready_date, "ready_date"))


@tool("write", says="Set {allocation_id} to {quantity} units")
def set_allocation_quantity(db: Db, allocation_id: Annotated[str, Ref("allocations")], quantity: Units) -> Record:
    """Change how many units of a lot are set aside for an order. The order stays as it is."""
    return _changed(db.allocations.edit(allocation_id), quantity=_units(quantity))


@tool("write", says="Commit {committed_quantity} units to {order_id} for {promise_date}")
def update_order_commitment(db: Db, order_id: OrderId, committed_quantity: Units, promise_date: Day) -> Record:
    """Change what the client is told: how many units they will get, and when. Give both, changed or not."""
    return _changed(
        db.orders.edit(order_id),
        committed_quantity=_units(committed_quantity, "committed_quantity"),
        promise_date=_day(promise_date, "promise_date"),
    )


def _changed(record: Record, **fields: object) -> Record:
    record.update(fields)
    return record


def _units(quantity: int, argument: str = "quantity") -> int:
    if quantity < 0:
        raise ToolError("A quantity can't be negative.", "bad_quantity", argument)
    return quantity


def parse_day(text: str, argument: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        day = None
    if day is None or day.isoformat() != text or not 2000 <= day.year < 2100:
        raise ToolError(f"{text} is not a date of this century as YYYY-MM-DD.", "bad_date", argument)
    return day


def _day(text: str, argument: str) -> str:
    return parse_day(text, argument).isoformat()
