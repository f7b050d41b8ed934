"""The retail tools that τ²-bench runs differently. Each of its quirks is kept on purpose, so that end states match."""

from collections.abc import Callable

from domains.kit import Db, Record, Tool
from domains.retail import orders
from domains.retail import tools as retail
from domains.retail.arguments import ItemIds, NewItemIds, OrderId, PaymentMethodId, Reason


def _overriding(function: Callable[..., Record]) -> Tool:
    """A tool that is described like the retail tool of the same name."""
    original: Tool = getattr(retail, function.__name__)
    function.__doc__ = original.description
    return Tool(function, original.kind, original.actor, original.says)


@_overriding
def cancel_pending_order(db: Db, order_id: OrderId, reason: Reason) -> Record:
    order = orders.cancel(db, order_id, reason)
    # Quirk: earlier refunds are refunded too.
    for entry in list(order.payment_history):
        orders.book(db, order, "refund", entry.amount, entry.payment_method_id)
    return order


@_overriding
def modify_pending_order_items(
    db: Db, order_id: OrderId, item_ids: ItemIds, new_item_ids: NewItemIds, payment_method_id: PaymentMethodId
) -> Record:
    order = orders.with_status(db, order_id, orders.PENDING)
    # Quirk: the difference is never rounded, and is booked even when it is nothing.
    variants, difference = orders.replacements(db, order, item_ids, new_item_ids, must_differ=True)
    orders.check_covers(db, order, payment_method_id, difference)
    orders.book(db, order, "payment" if difference > 0 else "refund", abs(difference), payment_method_id)
    # Quirk: every line gets the last variant's price and options, and a line can be changed twice.
    for old, new in zip(item_ids, new_item_ids, strict=True):
        orders.line_of(order, old).update(item_id=new, price=variants[-1].price, options=variants[-1].options)
    order.status = orders.ITEMS_CHANGED
    return order


@_overriding
def exchange_delivered_order_items(
    db: Db, order_id: OrderId, item_ids: ItemIds, new_item_ids: NewItemIds, payment_method_id: PaymentMethodId
) -> Record:
    # Quirk: an exchange of no items goes ahead.
    return orders.request_exchange(db, order_id, item_ids, new_item_ids, payment_method_id)


@_overriding
def return_delivered_order_items(
    db: Db, order_id: OrderId, item_ids: ItemIds, payment_method_id: PaymentMethodId
) -> Record:
    # Quirk: a return of no items goes ahead.
    return orders.request_return(db, order_id, item_ids, payment_method_id)
