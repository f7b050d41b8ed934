"""The retail agent's tools. None knows who is calling or asks for confirmation: that is the agent's job."""

import json
from typing import Annotated

from domains.kit import Db, NotFound, Record, ToolError, tool
from domains.kit.common_tools import calculate as calculate
from domains.kit.common_tools import transfer_to_human_agents as transfer_to_human_agents

from . import orders
from .arguments import (
    City,
    Country,
    ItemId,
    ItemIds,
    NewItemIds,
    OrderId,
    PaymentMethodId,
    ProductId,
    Reason,
    Street,
    Unit,
    UserId,
    UsState,
    Zip,
)


def _email(user: Record) -> list[str]:
    return [user.email.lower()]


def _name_and_zip(user: Record) -> list[tuple[str, str, str]]:
    return [(user.name.first_name.lower(), user.name.last_name.lower(), user.address.zip)]


@tool("read", says="Find the customer with the email {email}")
def find_user_id_by_email(db: Db, email: Annotated[str, "The email in the customer's profile."]) -> str:
    """Find a customer's user id by their email."""
    for user_id in db.users.find(_email, str(email).lower()):
        return user_id
    raise NotFound("user", f"with the email {email}", "email")


@tool("read", says="Find the customer {first_name} {last_name}, zip {zip}")
def find_user_id_by_name_zip(
    db: Db,
    first_name: Annotated[str, "The customer's first name."],
    last_name: Annotated[str, "The customer's last name."],
    zip: Zip,
) -> str:
    """Find a customer's user id by their name and the zip code of their default address."""
    for user_id in db.users.find(_name_and_zip, (str(first_name).lower(), str(last_name).lower(), zip)):
        return user_id
    raise NotFound("user", f"named {first_name} {last_name} with the zip code {zip}")


@tool("read", says="Look up the profile of {user_id}")
def get_user_details(db: Db, user_id: UserId) -> Record:
    """Get a customer's profile: name, email, default address, payment methods and the ids of their orders."""
    return db.users[user_id]


@tool("read", says="Look up {order_id}")
def get_order_details(db: Db, order_id: OrderId) -> Record:
    """Get an order: its status, items, delivery address, tracking details and payment history."""
    return db.orders[order_id]


@tool("read", says="Look up the variants of {product_id}")
def get_product_details(db: Db, product_id: ProductId) -> Record:
    """Get a product with all its variants, and each one's options, price and availability."""
    return db.products[product_id]


@tool("read", says="Look up {item_id}")
def get_item_details(db: Db, item_id: ItemId) -> Record:
    """Get one variant of a product: its options, price and availability."""
    for product in db.products.holding("variants", item_id).values():
        return product.variants[item_id]
    raise NotFound("item", item_id, "item_id")


@tool("read", says="List the products")
def list_all_product_types(db: Db) -> str:
    """List the name and product id of everything that the shop sells."""
    return json.dumps({product.name: product.product_id for product in db.products.values()}, sort_keys=True)


@tool("write", says="Cancel {order_id}, with the reason {reason}")
def cancel_pending_order(db: Db, order_id: OrderId, reason: Reason) -> Record:
    """Cancel a pending order and refund what was paid. A gift card is credited at once."""
    order = orders.cancel(db, order_id, reason)
    for method_id, amount in orders.paid_by_method(order).items():
        orders.book(db, order, "refund", amount, method_id)
    return order


@tool("write", says="Send {order_id} to {address1} {address2}, {city}, {state} {zip}, {country}")
def modify_pending_order_address(
    db: Db, order_id: OrderId, address1: Street, address2: Unit, city: City, state: UsState, country: Country, zip: Zip
) -> Record:
    """Change the delivery address of a pending order. The customer's default address stays as it is."""
    order = orders.with_status(db, order_id, orders.PENDING, orders.ITEMS_CHANGED)
    order.address = orders.address(
        address1=address1, address2=address2, city=city, country=country, state=state, zip=zip
    )
    return order


@tool("write", says="Set the default address of {user_id} to {address1} {address2}, {city}, {state} {zip}, {country}")
def modify_user_address(
    db: Db, user_id: UserId, address1: Street, address2: Unit, city: City, state: UsState, country: Country, zip: Zip
) -> Record:
    """Change a customer's default address. Their orders keep the addresses that they have."""
    user = db.users.edit(user_id)
    user.address = orders.address(
        address1=address1, address2=address2, city=city, country=country, state=state, zip=zip
    )
    return user


@tool("write", says="Pay for {order_id} with {payment_method_id} instead")
def modify_pending_order_payment(db: Db, order_id: OrderId, payment_method_id: PaymentMethodId) -> Record:
    """Charge a pending order to another payment method, and refund the one that paid for it."""
    order = orders.with_status(db, order_id, orders.PENDING, orders.ITEMS_CHANGED)
    orders.payment_method(db, order, payment_method_id)
    if [entry.transaction_type for entry in order.payment_history] != ["payment"]:
        raise ToolError(f"Order {order_id} has more than its first payment.", "not_single_payment", "order_id")
    paid = order.payment_history[0]
    if paid.payment_method_id == payment_method_id:
        problem = f"Order {order_id} is already paid with {payment_method_id}."
        raise ToolError(problem, "same_payment_method", "payment_method_id")
    orders.check_covers(db, order, payment_method_id, paid.amount)
    orders.book(db, order, "payment", paid.amount, payment_method_id)
    orders.book(db, order, "refund", paid.amount, paid.payment_method_id)
    return order


@tool(
    "write", says="In {order_id}, change {item_ids} to {new_item_ids}, settling the difference with {payment_method_id}"
)
def modify_pending_order_items(
    db: Db, order_id: OrderId, item_ids: ItemIds, new_item_ids: NewItemIds, payment_method_id: PaymentMethodId
) -> Record:
    """Change items of a pending order to other variants of the same products, and charge or refund the difference.

    This works once for an order.
    """
    order = orders.with_status(db, order_id, orders.PENDING)
    orders.check_some(item_ids)
    variants, difference = orders.replacements(db, order, item_ids, new_item_ids, must_differ=True)
    difference = round(difference, 2)
    orders.check_covers(db, order, payment_method_id, difference)
    if difference:
        orders.book(db, order, "payment" if difference > 0 else "refund", abs(difference), payment_method_id)
    unchanged = list(order["items"])
    for item_id, variant in zip(item_ids, variants, strict=True):
        line = unchanged.pop([line.item_id for line in unchanged].index(item_id))
        line.update(item_id=variant.item_id, price=variant.price, options=variant.options)
    order.status = orders.ITEMS_CHANGED
    return order


@tool(
    "write",
    says="From {order_id}, exchange {item_ids} for {new_item_ids}, settling the difference with {payment_method_id}",
)
def exchange_delivered_order_items(
    db: Db, order_id: OrderId, item_ids: ItemIds, new_item_ids: NewItemIds, payment_method_id: PaymentMethodId
) -> Record:
    """Request an exchange of delivered items for other variants of the same products.

    An order allows one exchange or one return.
    """
    orders.check_some(item_ids)
    return orders.request_exchange(db, order_id, item_ids, new_item_ids, payment_method_id)


@tool("write", says="From {order_id}, return {item_ids}, with the refund to {payment_method_id}")
def return_delivered_order_items(
    db: Db, order_id: OrderId, item_ids: ItemIds, payment_method_id: PaymentMethodId
) -> Record:
    """Request a return of delivered items, refunded to the method that paid for them or to a gift card.

    An order allows one exchange or one return.
    """
    orders.check_some(item_ids)
    return orders.request_return(db, order_id, item_ids, payment_method_id)
