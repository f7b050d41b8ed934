"""The checks and bookkeeping that the tools on orders share."""

from collections import Counter
from collections.abc import Sequence

from domains.kit import Db, NotFound, Record, ToolError

from .arguments import REASONS

PENDING = "pending"
ITEMS_CHANGED = "pending (item modified)"
DELIVERED = "delivered"


def with_status(db: Db, order_id: str, *statuses: str) -> Record:
    """The order, ready to edit, if it has one of these statuses."""
    order = db.orders.edit(order_id)
    if order.status not in statuses:
        problem = f"Order {order_id} is {order.status}, not {statuses[0]}."
        raise ToolError(problem, f"order_not_{statuses[0]}", "order_id")
    return order


def payment_method(db: Db, order: Record, method_id: str) -> Record:
    methods = db.users[order.user_id].payment_methods
    if method_id not in methods:
        raise NotFound("payment method", method_id, "payment_method_id")
    return methods[method_id]


def shortfall(method: Record, amount: float) -> str:
    """Why this method can't pay the amount; empty if it can."""
    if method.source != "gift_card" or method.balance >= amount:
        return ""
    return f"The gift card {method.id} holds ${method.balance:,.2f}, and ${amount:,.2f} is due."


def check_covers(db: Db, order: Record, method_id: str, amount: float) -> None:
    if problem := shortfall(payment_method(db, order, method_id), amount):
        raise ToolError(problem, "insufficient_balance", "payment_method_id")


def book(db: Db, order: Record, kind: str, amount: float, method_id: str) -> None:
    """Add a payment or a refund to the order's history, and move a gift card's balance with it."""
    order.payment_history.append(Record(transaction_type=kind, amount=amount, payment_method_id=method_id))
    if payment_method(db, order, method_id).source == "gift_card":
        card = db.users.edit(order.user_id).payment_methods[method_id]
        card.balance = round(card.balance + (amount if kind == "refund" else -amount), 2)


def paid_by_method(order: Record) -> dict[str, float]:
    """What each method has paid for the order, less its refunds, where that is anything."""
    paid: dict[str, float] = {}
    for entry in order.payment_history:
        signed = entry.amount if entry.transaction_type == "payment" else -entry.amount
        paid[entry.payment_method_id] = round(paid.get(entry.payment_method_id, 0) + signed, 2)
    return {method_id: amount for method_id, amount in paid.items() if amount}


def line_of(order: Record, item_id: str) -> Record:
    """The first line of the order with this item."""
    for line in order["items"]:
        if line.item_id == item_id:
            return line
    raise ToolError(f"Order {order.order_id} has no item {item_id}.", "item_not_in_order", "item_ids")


def not_held(order: Record, item_ids: Sequence[str]) -> str:
    """Why the order can't supply these items; empty if it can."""
    held = Counter(line.item_id for line in order["items"])
    for item_id in Counter(item_ids) - held:
        return f"Order {order.order_id} has {f'only {held[item_id]} of' if held[item_id] else 'no'} item {item_id}."
    return ""


def check_held(order: Record, item_ids: Sequence[str]) -> None:
    if problem := not_held(order, item_ids):
        raise ToolError(problem, "item_not_in_order", "item_ids")


def check_some(item_ids: Sequence[str]) -> None:
    if not item_ids:
        raise ToolError("Name at least one item.", "no_items", "item_ids")


def replacements(
    db: Db, order: Record, item_ids: Sequence[str], new_item_ids: Sequence[str], *, must_differ: bool
) -> tuple[list[Record], float]:
    """The variant that replaces each item, and what they cost more in all, not yet rounded."""
    check_held(order, item_ids)
    if len(item_ids) != len(new_item_ids):
        raise ToolError("Each item needs exactly one replacement.", "item_count_mismatch", "new_item_ids")
    variants, difference = [], 0.0
    for old, new in zip(item_ids, new_item_ids, strict=True):
        if must_differ and old == new:
            raise ToolError(f"Item {old} would replace itself.", "same_item", "new_item_ids")
        line = line_of(order, old)
        variant = db.products[line.product_id].variants.get(new)
        if variant is None:
            raise ToolError(f"Item {new} is no variant of the {line.name}.", "variant_not_found", "new_item_ids")
        if not variant.available:
            raise ToolError(f"Item {new} is not available.", "variant_unavailable", "new_item_ids")
        variants.append(variant)
        difference += variant.price - line.price
    return variants, difference


def address(**fields: str) -> Record:
    for name, value in fields.items():
        if not isinstance(value, str):
            raise ToolError(f"{name} must be text, not {value!r}.", "invalid_value", name)
    return Record(fields)


def cancel(db: Db, order_id: str, reason: str) -> Record:
    """The order, marked as cancelled but not yet refunded."""
    order = with_status(db, order_id, PENDING)
    if reason not in REASONS:
        raise ToolError(f"The reason must be {' or '.join(map(repr, REASONS))}.", "bad_cancel_reason", "reason")
    order.update(status="cancelled", cancel_reason=reason)
    return order


def request_exchange(db: Db, order_id: str, item_ids: list[str], new_item_ids: list[str], method_id: str) -> Record:
    order = with_status(db, order_id, DELIVERED)
    difference = round(replacements(db, order, item_ids, new_item_ids, must_differ=False)[1], 2)
    check_covers(db, order, method_id, difference)
    order.update(
        status="exchange requested",
        exchange_items=sorted(item_ids),
        exchange_new_items=sorted(new_item_ids),
        exchange_payment_method_id=method_id,
        exchange_price_difference=difference,
    )
    return order


def wrong_refund_method(order: Record, method: Record) -> str:
    """Why a return can't be refunded to this method; empty if it can."""
    original = order.payment_history[0].payment_method_id
    if method.source == "gift_card" or method.id == original:
        return ""
    return f"Order {order.order_id} was paid with {original}, and {method.id} is neither that nor a gift card."


def request_return(db: Db, order_id: str, item_ids: list[str], method_id: str) -> Record:
    order = with_status(db, order_id, DELIVERED)
    if problem := wrong_refund_method(order, payment_method(db, order, method_id)):
        raise ToolError(problem, "refund_method_not_allowed", "payment_method_id")
    check_held(order, item_ids)
    order.update(status="return requested", return_items=sorted(item_ids), return_payment_method_id=method_id)
    return order
