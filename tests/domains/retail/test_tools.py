import json

import jsonschema
import pytest

from domains.kit import Call, load_domain
from domains.kit.data_files import data_text
from domains.retail.make_db import make_db
from support.domains import retail_cases as c


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return c.small_shop(tmp_path_factory.mktemp("shop"))


def history(state, order=c.PENDING):
    return [tuple(entry.values()) for entry in state.record("orders", order).payment_history]


def test_the_generator_reproduces_the_shipped_data():
    assert data_text(make_db()) == load_domain("retail").data_path.read_text(encoding="utf-8")


def test_the_shipped_data_fits_its_schema_and_hangs_together():
    domain = load_domain("retail")
    data = domain.start.data()
    jsonschema.validate(data, json.loads(domain.path_of("schema.json").read_text()))
    assert len(data["users"]) >= 200
    assert sorted(id for user in data["users"].values() for id in user.orders) == sorted(data["orders"])
    for order in data["orders"].values():
        assert order.payment_history[0].payment_method_id in data["users"][order.user_id].payment_methods
        assert order.payment_history[0].amount == round(sum(line.price for line in order["items"]), 2)
        assert all(line.item_id in data["products"][line.product_id].variants for line in order["items"])


def test_every_shipped_customer_is_found_both_ways_though_some_share_a_name():
    domain = load_domain("retail")
    users = domain.start.data()["users"]
    for id, user in users.items():
        by_name = Call("find_user_id_by_name_zip", {**user.name, "zip": user.address.zip})
        by_email = Call("find_user_id_by_email", {"email": user.email.upper()})
        assert domain.apply(domain.start, by_name).result == domain.apply(domain.start, by_email).result == id
    assert len({tuple(user.name.values()) for user in users.values()}) < len(users)


def test_each_changed_item_gets_its_own_price_in_any_order(shop):
    one = c.after(shop, c.modify([c.WHITE, c.SMALL_MUG], [c.BLACK, c.BIG_MUG]))
    other = c.after(shop, c.modify([c.SMALL_MUG, c.WHITE], [c.BIG_MUG, c.BLACK]))
    lines = [(line.price, line.options.color) for line in one.record("orders", c.PENDING)["items"]]
    assert lines == [(60.11, "black"), (7.35, "pink"), (60.1, "brass")]
    assert history(one)[-1] == ("payment", 17.16, c.VISA)
    assert shop.fingerprint(one) == shop.fingerprint(other)


def test_a_line_is_changed_only_once(shop):
    state = c.after(shop, c.modify([c.WHITE, c.BRASS], [c.BRASS, c.BLACK]))
    assert [line.item_id for line in state.record("orders", c.PENDING)["items"]] == [c.BRASS, c.SMALL_MUG, c.BLACK]


def test_a_difference_of_nothing_is_not_booked(shop):
    assert len(history(c.after(shop, c.modify([c.WHITE, c.BRASS], [c.BRASS, c.WHITE])))) == 1


def test_cancelling_after_a_payment_change_refunds_once(shop):
    state = c.after(shop, c.repay(c.GIFT, c.CHEAP), c.cancel(c.CHEAP))
    assert history(state, c.CHEAP)[2:] == [("refund", 10.2, c.PAYPAL), ("refund", 10.2, c.GIFT)]
    assert state.record("users", c.ANA).payment_methods[c.GIFT].balance == 20


@pytest.mark.parametrize("call", [c.modify([], []), c.exchange([], []), c.give_back([])])
def test_a_list_of_no_items_is_refused(shop, call):
    assert shop.apply(shop.start, call).failure.kind == "no_items"


@pytest.mark.parametrize("calls", [[c.cancel(c.BOBS)], [c.modify(), c.readdress()], [c.exchange(new=[c.WHITE])]])
def test_tools_leave_the_policy_to_the_agent(shop, calls):
    assert shop.fingerprint(c.after(shop, *calls)) != shop.fingerprint(shop.start)


@pytest.mark.parametrize(
    "call", [c.cancel(), c.readdress(), c.move(), c.repay(), c.modify(method=c.GIFT), c.exchange(), c.give_back()]
)
def test_what_a_write_leaves_fits_the_schema(shop, call):
    jsonschema.validate(c.after(shop, call).data(), json.loads(shop.path_of("schema.json").read_text()))
    assert shop.tools[call.tool].says.format(**call.arguments)
