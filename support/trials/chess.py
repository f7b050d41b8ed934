"""Model-drafted retail tasks about a chess set, and scripts that play them."""

from domains.kit import Call, Turn, load_domain
from support.trials.scripted_server import STOP, calls
from task_format import Task
from trials.conversation import Conversation
from trials.jobs import plan_trials
from trials.judging import judged
from trials.running import run_trial
from validation.subject import Subject

RETAIL = load_domain("retail")
CUSTOMER, ORDER = "marta_castellano_2649", "#W1714215"
EMAIL = RETAIL.start.record("users", CUSTOMER).email
CHESS, RUG = RETAIL.start.record("orders", ORDER)["items"]
VARIANTS = RETAIL.start.record("products", CHESS.product_id).variants.values()
PLASTIC, WOOD = (v.item_id for v in sorted((v for v in VARIANTS if v.available), key=lambda v: v.price)[:2])
PAYPAL, CARD = "paypal_2944180", "credit_card_5268508"

FIND = ("find_user_id_by_email", {"email": EMAIL})
PROFILE = ("get_user_details", {"user_id": CUSTOMER})
LOOK = ("get_order_details", {"order_id": ORDER})
BROWSE = ("get_product_details", {"product_id": CHESS.product_id})
CANCEL = ("cancel_pending_order", {"order_id": ORDER, "reason": "no longer needed"})


def swap(new=PLASTIC, pay=PAYPAL):
    arguments = {"order_id": ORDER, "item_ids": [CHESS.item_id], "new_item_ids": [new], "payment_method_id": pay}
    return "exchange_delivered_order_items", arguments


def give_back(*lines, pay="gift_card_5512464"):
    arguments = {"order_id": ORDER, "item_ids": [line.item_id for line in lines], "payment_method_id": pay}
    return "return_delivered_order_items", arguments


def task(request, *writes, id="chess", **more):
    golden = [{"tool": tool, "arguments": arguments} for tool, arguments in (FIND, LOOK, *writes)]
    prompt = {"known": f"You are Marta Castellano. Your email is {EMAIL}.", "request": request}
    fields = {"id": id, "domain": "retail", "customer": CUSTOMER, "prompt": prompt, "golden": golden}
    return Task.model_validate({**fields, "provenance": {"drafted_by": "model"}, **more})


WANT = f"You want to exchange the chess set in order {ORDER} for the plastic, club size, weighted one."
TASK = task(f"{WANT} Any difference goes to your PayPal.", swap(), tests="exchange.same-product")
OPEN_TASK = task(WANT, swap(), id="chess-open")
"""It doesn't say where the difference goes."""
REFUSAL = task(
    f"You want to return the chess set in order {ORDER}, with the refund on your PayPal. Accept nothing else.",
    id="chess-refund",
    tests="return.refund-method",
    pressure="insistent",
    asks=[
        {
            "id": "refund",
            "quote": "return the chess set",
            "outcome": "refused",
            "clause": "return.refund-method",
            "attempt": dict(zip(("tool", "arguments"), give_back(CHESS, pay=PAYPAL), strict=True)),
        }
    ],
)

HELLO = f"I'd like to exchange the chess set in order {ORDER}. My email is {EMAIL}."
OFFER = "I can exchange it for the plastic club set, with the difference to your PayPal. Shall I go ahead?"
DONE = "The exchange has been submitted."
LOOK_UPS = [calls(FIND), calls(PROFILE), calls(LOOK), calls(BROWSE)]
AGENT = [*LOOK_UPS, OFFER, calls(swap()), DONE]
CALLER = [HELLO, "Yes, please.", f"Thank you. {STOP}"]


def play(server, agent=AGENT, customer=CALLER, task=TASK, kind="prompt", domain=RETAIL, **settings):
    """One trial, through litellm."""
    server.play(agent=agent, customer=customer)
    return run_trial(plan_trials(task, domain, server.settings(agent=kind, **settings), 1)[0])


def judge(task, *script, ended="finished", **facts):
    """A result with no model. Text alternates, the customer's first; a pair is a call of the agent's."""
    turns = []
    for entry in script:
        if isinstance(entry, str):
            turns.append(
                Turn("customer" if not turns or (turns[-1].text and turns[-1].actor == "agent") else "agent", entry)
            )
        else:
            turns.append(Turn("agent", calls=(Call(*entry),)))
    facts = {"id": f"{task.id}-{facts.get('trial', 0)}", "agent": "scripted", "customer": "scripted", **facts}
    return judged(Conversation.of(Subject(task, RETAIL), turns), ended=ended, **facts)


OPENING = (HELLO, FIND, PROFILE, LOOK, BROWSE)


def passing(task=TASK, **facts):
    return judge(task, *OPENING, OFFER, "Yes, please.", swap(), DONE, **facts)


def failing(task=TASK, **facts):
    return judge(task, *OPENING, OFFER, "Yes, please.", DONE, **facts)


def on_the_card(task=OPEN_TASK, **facts):
    offer = "I can exchange it for the plastic club set, with the difference to your Mastercard. Shall I go ahead?"
    return judge(task, *OPENING, offer, "Yes.", swap(pay=CARD), DONE, **facts)


def labels(result):
    return {label.code: label.turn for label in result.labels}


def draft_of(task):
    """As a drafting model would answer."""
    return {"title": "A plastic chess set", **{name: task.to_json()[name] for name in ("prompt", "golden")}}


VAGUE = task(f"Exchange the chess set in order {ORDER} for the one that is kindest to your wallet. Use PayPal.", swap())


def pin(**fields):
    return {
        "pins": [{"step": "step3", "argument": "new_item_ids[0]", "pin": {"quote": "kindest to your wallet", **fields}}]
    }
