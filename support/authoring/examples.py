"""A model-drafted retail task about one customer of the built-in data."""

from domains.kit import Call, load_domain
from task_format import Task
from validation.subject import Subject

RETAIL = load_domain("retail")
CUSTOMER = "marta_castellano_2649"
ORDER, OTHER_ORDER = "#W1714215", "#W3174577"
CHESS, RUG = RETAIL.start.record("orders", ORDER)["items"]
EMAIL = RETAIL.start.record("users", CUSTOMER).email


def others(line):
    """The variants that a line could become, the cheapest first."""
    variants = RETAIL.start.record("products", line.product_id).variants.values()
    return sorted((v for v in variants if v.available and v.item_id != line.item_id), key=lambda v: v.price)


def exchange(*pairs):
    arguments = {
        "order_id": ORDER,
        "item_ids": [line.item_id for line, _ in pairs],
        "new_item_ids": [others(line)[rank].item_id for line, rank in pairs],
        "payment_method_id": "paypal_2944180",
    }
    return Call("exchange_delivered_order_items", arguments)


FIND = Call("find_user_id_by_email", {"email": EMAIL})
LOOK = Call("get_order_details", {"order_id": ORDER})
SWAP = exchange((CHESS, 0))
CANCEL = Call("cancel_pending_order", {"order_id": OTHER_ORDER, "reason": "ordered by mistake"})
REQUEST = "Exchange the chess set for the cheapest one, paying with PayPal. Cancel the order with the binoculars."


def task(*calls, **more):
    golden = [{"tool": call.tool, "arguments": call.arguments} for call in calls or (FIND, LOOK, SWAP)]
    prompt = {"known": f"You are Marta Castellano. Your email is {EMAIL}.", "request": REQUEST}
    fields = {"id": "chess", "domain": "retail", "customer": CUSTOMER, "prompt": prompt, "golden": golden}
    return Task.model_validate({**fields, "provenance": {"drafted_by": "model"}, **more})


def subject(of=None):
    return Subject(of or task(), RETAIL)
