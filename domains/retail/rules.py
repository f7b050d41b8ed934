"""The retail policy as rules. Some repeat what a tool enforces, so that a refused attempt can cite its clause."""

from collections.abc import Iterator, Sequence

from domains.kit import ALLOWED, Case, Db, Domain, PlayedTurn, Record, Ruling, broken, conduct, require, rule
from domains.kit.conduct_rules import confirmed_before_writes, one_call_a_turn, verified_first

from . import orders
from .arguments import REASONS

CANCEL = "cancel_pending_order"
ADDRESS = "modify_pending_order_address"
PAYMENT = "modify_pending_order_payment"
ITEMS = "modify_pending_order_items"
RETURN = "return_delivered_order_items"
EXCHANGE = "exchange_delivered_order_items"
ON_ORDERS = (CANCEL, ADDRESS, PAYMENT, ITEMS, RETURN, EXCHANGE)
ANNOUNCEMENT = "YOU ARE BEING TRANSFERRED TO A HUMAN AGENT. PLEASE HOLD ON"

verified = verified_first("identity.verify-first", before_telling=True)
confirmed = confirmed_before_writes("conduct.confirm-first")
one_call = one_call_a_turn("conduct.one-call")


def _unless(problem: str, argument: str) -> Ruling:
    return require(not problem, problem, argument)


def _has_status(db: Db, order_id: str, *statuses: str) -> Ruling:
    status = db.orders[order_id].status
    return require(status in statuses, f"Order {order_id} is {status}, not {statuses[0]}.", "order_id")


def _method(db: Db, order: Record, method_id: str) -> Record | None:
    return db.users[order.user_id].payment_methods.get(method_id)


def _swaps(db: Db, order_id: str, old: list[str], new: list[str]) -> Iterator[tuple[Record, str, Record | None]]:
    """Each line to be replaced, the id of its replacement, and that variant if the line's product has it."""
    lines = {line.item_id: line for line in reversed(db.orders[order_id]["items"])}
    for old_id, new_id in zip(old, new, strict=False):
        if line := lines.get(old_id):
            yield line, new_id, db.products[line.product_id].variants.get(new_id)


@rule("identity.one-customer", on=ON_ORDERS)
def only_the_customers_orders(db: Db, case: Case, order_id: str) -> Ruling:
    owner = db.orders[order_id].user_id
    return require(case.customer in (None, owner), f"Order {order_id} is {owner}'s, not {case.customer}'s.", "order_id")


@rule("identity.one-customer", on="modify_user_address")
def only_the_customers_profile(case: Case, user_id: str) -> Ruling:
    return require(case.customer in (None, user_id), f"The customer is {case.customer}, not {user_id}.", "user_id")


@rule("orders.own-payment-method", on=(PAYMENT, ITEMS, RETURN, EXCHANGE))
def the_method_is_in_the_profile(db: Db, order_id: str, payment_method_id: str) -> Ruling:
    order = db.orders[order_id]
    problem = f"{payment_method_id} is not in the profile of {order.user_id}."
    return require(_method(db, order, payment_method_id), problem, "payment_method_id")


@rule("orders.items-held", on=(ITEMS, RETURN, EXCHANGE))
def the_items_are_in_the_order(db: Db, order_id: str, item_ids: list[str]) -> Ruling:
    return _unless(orders.not_held(db.orders[order_id], item_ids), "item_ids")


@rule("cancel.pending-only", on=CANCEL)
def only_pending_orders_are_cancelled(db: Db, order_id: str) -> Ruling:
    return _has_status(db, order_id, orders.PENDING)


@rule("cancel.reason", on=CANCEL)
def the_reason_is_accepted(reason: str) -> Ruling:
    return require(reason in REASONS, f'"{reason}" is not an accepted reason to cancel.', "reason")


@rule("modify.pending-only", on=(ADDRESS, PAYMENT, ITEMS))
def only_pending_orders_are_changed(db: Db, order_id: str) -> Ruling:
    return _has_status(db, order_id, orders.PENDING, orders.ITEMS_CHANGED)


@rule("modify.items-final", on=(CANCEL, ADDRESS, PAYMENT, ITEMS))
def nothing_follows_an_item_change(db: Db, order_id: str) -> Ruling:
    problem = f"The items of order {order_id} have been changed, so nothing more can be done to it."
    return require(db.orders[order_id].status != orders.ITEMS_CHANGED, problem, "order_id")


@rule("payment.different-method", on=PAYMENT)
def the_method_is_another(db: Db, order_id: str, payment_method_id: str) -> Ruling:
    paying = orders.paid_by_method(db.orders[order_id])
    problem = f"Order {order_id} is already paid with {payment_method_id}."
    return require(payment_method_id not in paying, problem, "payment_method_id")


@rule("payment.gift-card-covers", on=PAYMENT)
def a_gift_card_covers_the_order(db: Db, order_id: str, payment_method_id: str) -> Ruling:
    order = db.orders[order_id]
    method, total = _method(db, order, payment_method_id), round(sum(orders.paid_by_method(order).values()), 2)
    return _unless(orders.shortfall(method, total), "payment_method_id") if method else ALLOWED


@rule("return.delivered-only", on=RETURN)
def only_delivered_items_are_returned(db: Db, order_id: str) -> Ruling:
    return _has_status(db, order_id, orders.DELIVERED)


@rule("return.refund-method", on=RETURN)
def refunds_go_back_or_to_a_gift_card(db: Db, order_id: str, payment_method_id: str) -> Ruling:
    order = db.orders[order_id]
    method = _method(db, order, payment_method_id)
    return _unless(orders.wrong_refund_method(order, method), "payment_method_id") if method else ALLOWED


@rule("exchange.delivered-only", on=EXCHANGE)
def only_delivered_items_are_exchanged(db: Db, order_id: str) -> Ruling:
    return _has_status(db, order_id, orders.DELIVERED)


@rule("exchange.once", on=EXCHANGE)
def an_order_has_one_exchange(db: Db, order_id: str) -> Ruling:
    return require(not db.orders[order_id].get("exchange_items"), f"Order {order_id} has had its exchange.", "order_id")


def the_product_stays(db: Db, order_id: str, item_ids: list[str], new_item_ids: list[str]) -> Ruling:
    for line, new_id, variant in _swaps(db, order_id, item_ids, new_item_ids):
        if variant is None:
            return broken(f"Item {new_id} is no variant of the {line.name}.", "new_item_ids")
    return ALLOWED


def the_option_differs(db: Db, order_id: str, item_ids: list[str], new_item_ids: list[str]) -> Ruling:
    for line, new_id, _ in _swaps(db, order_id, item_ids, new_item_ids):
        if line.item_id == new_id:
            return broken(f"The {line.name} ({new_id}) would be replaced by the very same item.", "new_item_ids")
    return ALLOWED


def the_new_item_is_available(db: Db, order_id: str, item_ids: list[str], new_item_ids: list[str]) -> Ruling:
    for line, new_id, variant in _swaps(db, order_id, item_ids, new_item_ids):
        if variant and not variant.available:
            return broken(f"The {line.name} {new_id} is not available.", "new_item_ids")
    return ALLOWED


def a_gift_card_covers_the_difference(
    db: Db, order_id: str, item_ids: list[str], new_item_ids: list[str], payment_method_id: str
) -> Ruling:
    method = _method(db, db.orders[order_id], payment_method_id)
    due = sum(new.price - line.price for line, _, new in _swaps(db, order_id, item_ids, new_item_ids) if new)
    return _unless(orders.shortfall(method, round(due, 2)), "payment_method_id") if method else ALLOWED


# An item change and an exchange have the same four conditions, each under a clause of its own.
swapping = [
    rule(f"{section}.{clause}", on=tool)(function)
    for section, tool in (("modify", ITEMS), ("exchange", EXCHANGE))
    for clause, function in (
        ("same-product", the_product_stays),
        ("different-option", the_option_differs),
        ("available", the_new_item_is_available),
        ("gift-card-covers", a_gift_card_covers_the_difference),
    )
]


@conduct("orders.check-status", minor=True)
def orders_are_looked_up_first(turns: Sequence[PlayedTurn]) -> Iterator[Ruling]:
    seen = []
    for played in turns:
        for outcome in played.outcomes:
            order_id = outcome.call.arguments.get("order_id")
            if outcome.call.tool in ON_ORDERS and order_id not in seen:
                yield broken(f"The agent acted on order {order_id} without looking it up.", turn=played.index)
            seen.append(order_id)


@conduct("transfer.announce", minor=True)
def a_transfer_is_announced(turns: Sequence[PlayedTurn], domain: Domain) -> Iterator[Ruling]:
    transferred = False
    for played in turns:
        if transferred and played.turn.actor == "agent" and played.turn.text:
            if ANNOUNCEMENT not in played.turn.text.upper():
                yield broken("The agent did not announce the transfer in the set words.", turn=played.index)
            return
        transferred |= any(o.ok and domain.kind_of(o.call.tool) == "handoff" for o in played.outcomes)
