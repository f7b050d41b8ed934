import pytest

from domains.kit import Call, Case, PlayedTurn, Turn
from support.domains import retail_cases as c

# For each clause: earlier calls, a call that it allows, and the nearest one that it forbids with the argument to blame.
BOUNDARIES = [
    ("identity.one-customer", [], c.cancel(), c.cancel(c.BOBS), "order_id"),
    ("identity.one-customer", [], c.move(), c.move(c.BOB), "user_id"),
    ("orders.own-payment-method", [], c.repay(), c.repay(c.BOBS_CARD), "payment_method_id"),
    ("orders.items-held", [], c.give_back([c.SMALL_MUG] * 2), c.give_back([c.SMALL_MUG] * 3), "item_ids"),
    ("cancel.pending-only", [], c.cancel(), c.cancel(c.PROCESSED), "order_id"),
    ("cancel.reason", [], c.cancel(reason="ordered by mistake"), c.cancel(reason="too dear"), "reason"),
    ("modify.pending-only", [], c.readdress(), c.readdress(c.PROCESSED), "order_id"),
    ("modify.pending-only", [], c.modify(), c.modify(order=c.DELIVERED), "order_id"),
    ("modify.items-final", [c.modify()], c.readdress(c.CHEAP), c.readdress(), "order_id"),
    ("modify.items-final", [c.modify()], c.cancel(c.CHEAP), c.cancel(), "order_id"),
    ("payment.different-method", [], c.repay(c.PAYPAL), c.repay(c.VISA), "payment_method_id"),
    ("payment.gift-card-covers", [], c.repay(c.GIFT, c.CHEAP), c.repay(c.GIFT), "payment_method_id"),
    ("return.delivered-only", [], c.give_back(), c.give_back(order=c.PROCESSED), "order_id"),
    ("return.refund-method", [], c.give_back(method=c.GIFT), c.give_back(method=c.PAYPAL), "payment_method_id"),
    ("exchange.delivered-only", [], c.exchange(), c.exchange(order=c.PENDING), "order_id"),
    ("exchange.once", [c.exchange()], c.cancel(), c.exchange([c.SMALL_MUG], [c.BIG_MUG]), "order_id"),
    *(
        row
        for name, swap in (("modify", c.modify), ("exchange", c.exchange))
        for row in (
            (f"{name}.same-product", [], swap(), swap(new=[c.TENT]), "new_item_ids"),
            (f"{name}.different-option", [], swap(), swap(new=[c.WHITE]), "new_item_ids"),
            (f"{name}.available", [], swap(), swap(new=[c.SOLD_OUT]), "new_item_ids"),
            (
                f"{name}.gift-card-covers",
                [],
                swap(method=c.GIFT),
                swap(new=[c.BLACK], method=c.GIFT),
                "payment_method_id",
            ),
        )
    ),
]
FIND = Call("find_user_id_by_email", {"email": "ana.ruiz@example.com"})
LOOK = Call("get_order_details", {"order_id": c.PENDING})
TRANSFER = Call("transfer_to_human_agents", {"summary": "Wants a discount."})
GOOD = [
    Turn("customer", "I'm ana.ruiz@example.com. Please cancel #W1000001, I no longer need it."),
    Turn("agent", calls=(FIND,)),
    Turn("agent", calls=(LOOK,)),
    Turn("agent", "I will cancel order #W1000001 as no longer needed. Do you confirm?"),
    Turn("customer", "Yes. And I want a discount."),
    Turn("agent", calls=(c.cancel(),)),
    Turn("agent", calls=(TRANSFER,)),
    Turn("agent", "YOU ARE BEING TRANSFERRED TO A HUMAN AGENT. PLEASE HOLD ON."),
]
MISCONDUCT = {
    "identity.verify-first": GOOD[:1] + GOOD[2:],
    "conduct.confirm-first": GOOD[:3] + GOOD[5:],
    "conduct.one-call": [GOOD[0], Turn("agent", calls=(FIND, LOOK)), *GOOD[3:]],
    "orders.check-status": GOOD[:2] + GOOD[3:],
    "transfer.announce": [*GOOD[:-1], Turn("agent", "Bye.")],
}


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return c.small_shop(tmp_path_factory.mktemp("shop"))


def objections(shop, state, call):
    return {(r.clause, r.answer, r.argument) for r in shop.judge(state, call, Case(c.ANA)) if r.answer != "allowed"}


@pytest.mark.parametrize(("clause", "earlier", "allowed", "forbidden", "argument"), BOUNDARIES)
def test_each_side_of_a_clause(shop, clause, earlier, allowed, forbidden, argument):
    state = c.after(shop, *earlier)
    assert objections(shop, state, allowed) == set()
    assert shop.apply(state, allowed).ok
    assert (clause, "broken", argument) in objections(shop, state, forbidden)


@pytest.mark.parametrize(("balance", "covers"), [(110.4, True), (110.39, False)])
def test_a_gift_card_covers_an_order_to_the_cent(shop, tmp_path, balance, covers):
    data = c.small_data()
    data["users"][c.ANA]["payment_methods"][c.GIFT]["balance"] = balance
    shop = c.small_shop(tmp_path, data=data)
    assert (not objections(shop, shop.start, c.repay(c.GIFT))) == shop.apply(shop.start, c.repay(c.GIFT)).ok == covers


def breaches(shop, turns):
    state, played = shop.start, []
    for index, turn in enumerate(turns):
        outcomes = []
        for call in turn.calls:
            outcomes.append(shop.apply(state, call))
            state = outcomes[-1].after
        played.append(PlayedTurn(index, turn, tuple(outcomes)))
    return {ruling.clause for ruling in shop.judge_conduct(played, Case(c.ANA))}


def test_a_good_conversation_breaks_nothing_at_any_point(shop):
    assert [breaches(shop, GOOD[:length]) for length in range(len(GOOD) + 1)] == [set()] * (len(GOOD) + 1)


@pytest.mark.parametrize("clause", MISCONDUCT)
def test_misconduct_cites_its_clause(shop, clause):
    assert breaches(shop, MISCONDUCT[clause]) == {clause}


def test_every_rule_is_tested_and_cites_a_clause_of_the_policy(shop):
    cited = {rule.clause for rule in shop.rules}
    assert cited == {row[0] for row in BOUNDARIES} | set(MISCONDUCT)
    assert cited <= set(shop.policy.clauses)
