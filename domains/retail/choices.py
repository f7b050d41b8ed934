"""What each argument of a retail write could be, and what customers call it."""

from collections.abc import Iterator

from domains.kit import Case, Db, Json, Option, Record, Request, choices, label
from domains.kit.money import ORIGINAL_PAYMENT

from .rules import ADDRESS, CANCEL, EXCHANGE, ITEMS, ON_ORDERS, PAYMENT, RETURN
from .states import STATES

PROFILE = "modify_user_address"
ADDRESS_FIELDS = ("address1", "address2", "city", "state", "country", "zip")
_CHANGING = ("change", "modify", "update", "switch", "correct", "fix", "edit", "set", "move", "make it")
_SWAPPING = ("exchange", "swap", "replace", "trade", "upgrade", "downgrade")

requests = [
    Request(CANCEL, ("cancel", "call off", "scrap")),
    Request(RETURN, ("return", "send back", "send it back", "send them back", "give back")),
    Request(ITEMS, (*_SWAPPING, "change", "modify", "switch")),
    Request(EXCHANGE, (*_SWAPPING, "change", "modify", "switch")),
    Request(ADDRESS, _CHANGING, about=("address", "shipping", "delivery", "order address")),
    Request(ADDRESS, ("redirect", "reroute", "sent to", "shipped to", "delivered to")),
    Request(PROFILE, _CHANGING, about=("address", *(f"{kind} address" for kind in ("default", "user", "profile")))),
    Request(PAYMENT, (*_CHANGING, "apply", "put"), about=("payment", "card", "paypal", "pay", "charge")),
    Request(
        "transfer_to_human_agents", ("transfer", "human", "representative", "supervisor", "manager", "real person")
    ),
]


@label("users")
def user(record: Record) -> str:
    return f"{record.name.first_name} {record.name.last_name} ({record.user_id})"


@label("orders")
def order(record: Record) -> str:
    return f"order {record.order_id} ({record.status}: {', '.join(line.name for line in record['items'])})"


def _short_names(city: str) -> list[str]:
    """ "NY" and "NYC" for New York."""
    initials = "".join(word[0] for word in city.split())
    return [initials, f"{initials}C"] if len(initials) > 1 else []


def _place(address: Record) -> dict[str, Json]:
    return {
        "city": [address.city, *_short_names(address.city)],
        "state": [address.state, STATES.get(address.state)],
        "zip": address.zip,
    }


def _options(thing: Record) -> dict[str, Json]:
    return {"_".join(name.replace("/", " ").replace("-", " ").split()): value for name, value in thing.options.items()}


def _item_label(name: str, thing: Record) -> str:
    said = [f"{name}: {value}" if value in ("yes", "no", "none") else value for name, value in thing.options.items()]
    return ", ".join([name, *said, f"${thing.price:,.2f}"])


@choices(ON_ORDERS, "order_id")
def the_customers_orders(db: Db, case: Case) -> Iterator[Option]:
    for id, record in db.orders.where(user_id=case.customer).items():
        lines = record["items"]
        facts = {
            "items": [line.name for line in lines],
            "item_options": [v for line in lines for v in line.options.values() if v not in ("yes", "no", "none")],
            "item_ids": [line.item_id for line in lines],
            "status": record.status,
            **_place(record.address),
        }
        names = [f"{len(lines)} items"] + ["received"] * (record.status == "delivered")
        names += [f"{count} {name}" for name in set(facts["items"]) if (count := facts["items"].count(name)) > 1]
        yield Option(
            id,
            order(record),
            facts,
            names + [f"2 {name.split()[-1]}" for name in set(facts["items"]) if facts["items"].count(name) == 2],
        )


@choices((ITEMS, RETURN, EXCHANGE), "item_ids", kind="some", what="items")
def the_orders_items(db: Db, order_id: str) -> Iterator[Option]:
    for line in db.orders[order_id]["items"]:
        yield Option(
            line.item_id,
            _item_label(line.name, line),
            {"name": line.name, **_options(line), "price": line.price},
            [line.product_id],
        )


@choices((ITEMS, EXCHANGE), "new_item_ids", kind="each", of="item_ids", what="new item")
def the_products_variants(db: Db, order_id: str, entry: str) -> Iterator[Option]:
    line = next((line for line in db.orders[order_id]["items"] if line.item_id == entry), None)
    if line is None:
        return
    for id, variant in db.products[line.product_id].variants.items():
        text = _item_label(line.name, variant) + ("" if variant.available else " (not available)")
        yield Option(id, text, {**_options(variant), "price": variant.price}, was=_options(line))


@choices((PAYMENT, ITEMS, RETURN, EXCHANGE), "payment_method_id")
def the_customers_payment_methods(db: Db, order_id: str) -> Iterator[Option]:
    record = db.orders[order_id]
    for id, method in db.users[record.user_id].payment_methods.items():
        facts = {
            "kind": method.source.replace("_", " "),
            "brand": method.get("brand"),
            "last_four": method.get("last_four"),
        }
        original = any(entry.payment_method_id == id for entry in record.payment_history[:1])
        names = ORIGINAL_PAYMENT if original else ()
        if method.source == "credit_card":
            yield Option(id, f"{method.brand.title()} ending {method.last_four}", facts, names)
        elif method.source == "gift_card":
            yield Option(
                id, f"gift card with ${method.balance:,.2f}", {**facts, "balance": method.balance}, [*names, "GC"]
            )
        else:
            yield Option(id, "PayPal", facts, names)


@choices(CANCEL, "reason")
def the_accepted_reasons() -> Iterator[Option]:
    unneeded = [
        f"{no} {verb}"
        for no in ("no longer", "don't", "do not", "not", "doesn't")
        for verb in ("need", "want it", "want them")
    ]
    yield Option("no longer needed", "no longer needed", names=[*unneeded, "no longer want", "no use for"])
    yield Option(
        "ordered by mistake",
        "ordered by mistake",
        names=["mistake", "mistakenly", "accident", "accidentally", "in error"],
    )


@choices((ADDRESS, PROFILE), ADDRESS_FIELDS, open=True, what="address")
def the_addresses_on_file(db: Db, case: Case) -> Iterator[Option]:
    default = db.users[case.customer].address
    orders = db.orders.where(user_id=case.customer)
    for address in {
        tuple(a[f] for f in ADDRESS_FIELDS): a for a in (default, *(o.address for o in orders.values()))
    }.values():
        names = [
            f"{lead} {id}"
            for id, record in orders.items()
            if record.address == address
            for lead in ("as order", "as", "of order", "on order", "from order", "in order")
        ]
        if address == default:
            names += [
                f"to {whose} {kind}"
                for whose in ("your", "the")
                for kind in ("default", "profile address", "home address", "account address")
            ]
        text = ", ".join(address[field] for field in ("address1", "address2", "city", "state", "zip") if address[field])
        yield Option(
            {field: address[field] for field in ADDRESS_FIELDS},
            text,
            {**_place(address), "street": address.address1},
            names,
        )
