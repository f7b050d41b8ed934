"""A retail database small enough to read, and calls on it."""

import json

from domains.kit import Call, load_domain

HOME = {"address1": "1 Alder Road", "address2": "", "city": "Reno", "country": "USA", "state": "NV", "zip": "89501"}
ELSEWHERE = {**HOME, "address1": "77 Quarry Lane", "zip": "89555"}
WHITE, BRASS, BLACK, SOLD_OUT = "7100000001", "7100000002", "7100000003", "7100000004"
SMALL_MUG, BIG_MUG, TENT = "7200000001", "7200000002", "7300000001"
PRODUCTS = {
    "1000000001": (
        "Lamp",
        {WHITE: ("white", 40.1), BRASS: ("brass", 60.1), BLACK: ("black", 60.11), SOLD_OUT: ("red", 9.5)},
    ),
    "1000000002": ("Mug", {SMALL_MUG: ("teal", 10.2), BIG_MUG: ("pink", 7.35)}),
    "1000000003": ("Tent", {TENT: ("green", 251.75)}),
}
PENDING, DELIVERED, PROCESSED, CHEAP, BOBS = "#W1000001", "#W2000002", "#W3000003", "#W4000004", "#W9876543"
VISA, PAYPAL, GIFT, BOBS_CARD = "credit_card_1111111", "paypal_2222222", "gift_card_3333333", "paypal_4444444"
ANA, BOB = "ana_ruiz_2210", "bob_stone_7781"


def _variant(id, color, price):
    return {"item_id": id, "options": {"color": color}, "available": id != SOLD_OUT, "price": price}


def _line(item):
    [(id, name, (color, price))] = [(id, name, items[item]) for id, (name, items) in PRODUCTS.items() if item in items]
    return {"name": name, "product_id": id, "item_id": item, "price": price, "options": {"color": color}}


def _order(id, user, status, items, method):
    lines = [_line(item) for item in items]
    paid = {
        "transaction_type": "payment",
        "amount": round(sum(i["price"] for i in lines), 2),
        "payment_method_id": method,
    }
    return {
        "order_id": id,
        "user_id": user,
        "address": HOME,
        "items": lines,
        "status": status,
        "fulfillments": [],
        "payment_history": [paid],
    }


def _user(id, zip, methods, orders):
    first, last, _ = id.split("_")
    return {
        "user_id": id,
        "name": {"first_name": first.title(), "last_name": last.title()},
        "address": {**HOME, "zip": zip},
        "email": f"{first}.{last}@example.com",
        "payment_methods": {method["id"]: method for method in methods},
        "orders": orders,
    }


def small_data():
    methods = [
        {"source": "credit_card", "id": VISA, "brand": "visa", "last_four": "4410"},
        {"source": "paypal", "id": PAYPAL},
        {"source": "gift_card", "id": GIFT, "balance": 20.0},
    ]
    orders = [
        _order(PENDING, ANA, "pending", [WHITE, SMALL_MUG, BRASS], VISA),
        _order(DELIVERED, ANA, "delivered", [WHITE, SMALL_MUG, SMALL_MUG], VISA),
        _order(PROCESSED, ANA, "processed", [WHITE], VISA),
        _order(CHEAP, ANA, "pending", [SMALL_MUG], PAYPAL),
        _order(BOBS, BOB, "pending", [WHITE], BOBS_CARD),
    ]
    return {
        "products": {
            id: {
                "name": name,
                "product_id": id,
                "variants": {item: _variant(item, *rest) for item, rest in items.items()},
            }
            for id, (name, items) in PRODUCTS.items()
        },
        "users": {
            ANA: _user(ANA, "89501", methods, [PENDING, DELIVERED, PROCESSED, CHEAP]),
            BOB: _user(BOB, "89777", [{"source": "paypal", "id": BOBS_CARD}], [BOBS]),
        },
        "orders": {order["order_id"]: order for order in orders},
    }


def small_shop(folder, name="retail", data=None):
    file = folder / f"{name}.json"
    file.write_text(json.dumps(data or small_data()))
    return load_domain(name, file)


def cancel(order=PENDING, reason="no longer needed"):
    return Call("cancel_pending_order", {"order_id": order, "reason": reason})


def readdress(order=PENDING, address=ELSEWHERE):
    return Call("modify_pending_order_address", {"order_id": order, **address})


def move(user=ANA, address=ELSEWHERE):
    return Call("modify_user_address", {"user_id": user, **address})


def repay(method=PAYPAL, order=PENDING):
    return Call("modify_pending_order_payment", {"order_id": order, "payment_method_id": method})


def give_back(items=(WHITE,), method=VISA, order=DELIVERED):
    return Call(
        "return_delivered_order_items", {"order_id": order, "item_ids": list(items), "payment_method_id": method}
    )


def modify(old=(WHITE,), new=(BRASS,), method=VISA, order=PENDING):
    arguments = {"order_id": order, "item_ids": list(old), "new_item_ids": list(new), "payment_method_id": method}
    return Call("modify_pending_order_items", arguments)


def exchange(old=(WHITE,), new=(BRASS,), method=VISA, order=DELIVERED):
    return Call("exchange_delivered_order_items", modify(old, new, method, order).arguments)


def after(domain, *calls, state=None):
    state = state or domain.start
    for call in calls:
        outcome = domain.apply(state, call)
        assert outcome.ok, outcome.failure
        state = outcome.after
    return state
