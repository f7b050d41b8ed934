import pytest

from authoring import edits
from authoring.forms import Form, shape_of
from authoring.must_say import following_results, must_say, sayables, source_words, terms_of, typed_value
from authoring.pins import pin_words, pinnables
from authoring.sandbox import Sandbox
from authoring.start_and_end import (
    asserted_field,
    assertion_words,
    copy_patch,
    field_assertion,
    field_patch,
    patched_field,
    setup_words,
)
from authoring.wording import call_words
from basics.errors import GoldsmithError
from domains.kit import Call, Case, changed_records, diff, load_domain
from support.authoring.examples import (
    CANCEL,
    CHESS,
    CUSTOMER,
    EMAIL,
    FIND,
    ORDER,
    RETAIL,
    RUG,
    SWAP,
    exchange,
    others,
    subject,
    task,
)
from task_format import Criterion, Pin
from validation.expressions import evaluate, holds

SAME_AGAIN = Call(SWAP.tool, {**SWAP.arguments, "new_item_ids": [CHESS.item_id]})


def test_a_forbidden_call_is_stopped_by_its_clause_and_not_kept():
    sandbox = Sandbox.of(subject()).after([FIND, SAME_AGAIN, Call("get_order_details", {"order_id": "#W0"}), SWAP])
    assert [ruling.clause for ruling in sandbox.tried[1].broken] == ["exchange.different-option"]
    assert sandbox.tried[1].changes == []
    assert sandbox.kept == [FIND, SWAP]
    assert changed_records(sandbox.state) == subject().replay.changes


def test_a_blind_solve_stops_nothing():
    assert Sandbox.of(subject(), enforce=False).after([SAME_AGAIN]).tried[0].changes


def test_a_call_in_words_names_its_ids():
    words = Sandbox.of(subject()).attempt(SWAP).words
    assert "Chess Set" in words and "PayPal" in words and f"{others(CHESS)[0].price:.2f}" in words
    assert "paypal_2944180" not in words


def test_a_label_does_not_repeat_the_preposition_before_it_but_typed_text_stays_whole():
    bank = load_domain("banking")
    card, customer = (next(iter(bank.start.base.tables[table])) for table in ("cards", "customers"))
    replacing = Call("replace_card", {"card_id": card, "delivery": "mail"})
    assert call_words(bank, bank.start, replacing, Case()).endswith(", by mail")
    changing = Call("update_phone", {"customer_id": customer, "phone": "to follow"})
    assert call_words(bank, bank.start, changing, Case()).endswith(" to to follow")


def test_an_empty_value_leaves_no_space_before_a_comma():
    address = {"address1": "1 Elm Road", "address2": "", "city": "Omaha", "state": "NE", "zip": "68198"}
    moving = Call("modify_user_address", {"user_id": CUSTOMER, "country": "USA", **address})
    assert "1 Elm Road, Omaha" in call_words(RETAIL, RETAIL.start, moving, Case())


@pytest.mark.parametrize(
    "call",
    [
        Call("no_such", {"a": [{"b": 1}]}),
        Call(SWAP.tool, {"item_ids": 3}),
        Call(SWAP.tool, SWAP.arguments | {"order_id": "?"}),
    ],
)
def test_a_wrong_call_still_has_words(call):
    assert Sandbox.of(subject()).attempt(call).words


def test_a_form_offers_what_the_earlier_answers_allow():
    form = Form(RETAIL, RETAIL.start, subject().case, RETAIL.tools[SWAP.tool])
    items = next(choice for choice in form.choices if choice.arguments == ("item_ids",))
    assert form.waits_for(items, {}) == ["order"]
    assert CHESS.item_id in [option.value for option in form.options(items, {"order_id": ORDER})]
    assert not form.missing(SWAP.arguments)
    assert Form(RETAIL, RETAIL.start, subject().case, RETAIL.tools[FIND.tool]).suggested() == {"email": EMAIL}


def test_a_schema_becomes_nested_fields():
    leg = {"properties": {"n": {"type": "integer"}, "note": {"anyOf": [{"type": "string"}, {"type": "null"}]}}}
    [entry] = shape_of("legs", {"type": "array", "items": {**leg, "required": ["n"]}}).parts
    assert [(p.name, p.kind, p.optional) for p in entry.parts] == [("n", "whole", False), ("note", "text", True)]


def test_a_pin_is_built_from_the_facts_of_the_options():
    new = next(p for p in pinnables(subject(), subject().steps[2]) if p.key == "new_item_ids[0]")
    assert "price" in new.rankable and "material" in new.keepable
    assert new.facts["price"][0] == others(CHESS)[0].price
    pin = Pin(quote="it", same_as="size", lowest="price", rank=2, prefer=(Criterion(where="material == 'wood'"),))
    assert pin_words(pin, task()) == (
        "“it” means: the same size as before, the second lowest price; if possible material is wood."
    )


def test_every_value_to_say_has_a_source_that_yields_it():
    results = {played.step.id: played.outcome.result for played in subject().steps}
    assert all(evaluate(value.source, results) == value.value for value in sayables(subject()))
    prices = [
        value for value in sayables(subject()) if value.source.startswith("step2.items") and "price" in value.label
    ]
    said = must_say(prices[1:], prices[:1])
    assert said.value == pytest.approx(evaluate(said.source, results)) == 117.26
    working = f"{RUG.price} (step 2 › items › 2 › price) − {CHESS.price} (step 2 › items › 1 › price)"
    assert source_words(said.source, subject()) == working
    with pytest.raises(GoldsmithError, match="Only numbers"):
        must_say(sayables(subject()))


def test_a_value_to_say_follows_its_step():
    picked = next(value for value in sayables(subject()) if "difference" in value.label)
    before = edits.with_entry(task(), "must_say", must_say([picked]))
    after = edits.edit_step(before, "step3", exchange((CHESS, 1)))
    [said] = following_results(subject(before), subject(after)).must_say
    assert abs(said.value) == pytest.approx(abs(others(CHESS)[1].price - CHESS.price))


@pytest.mark.parametrize(("text", "value"), [("$1,204.50", 1204.5), ("$30", 30), ("02139", "02139"), ("a, b", "a, b")])
def test_typed_amounts_become_numbers(text, value):
    assert typed_value(text) == value


@pytest.mark.parametrize("path", [("status",), ("address", "zip"), ("items", 1, "options", "size")])
def test_a_patch_changes_one_field(path):
    patch = field_patch(RETAIL.start, "orders", ORDER, path, "x")
    start = subject(task(CANCEL, setup=[patch])).replay.start
    assert [(change.path, change.after) for change in diff(RETAIL.start, start)] == [(path, "x")]
    assert setup_words(patch, RETAIL, RETAIL.start, subject().case).count(" is ") == 1


def test_a_copied_record_belongs_to_the_same_customer():
    start = subject(task(setup=[copy_patch(RETAIL.start, "orders", ORDER, "#W1")])).replay.start
    assert RETAIL.records_of(start, CUSTOMER, "orders")["#W1"].order_id == "#W1"
    with pytest.raises(GoldsmithError):
        copy_patch(RETAIL.start, "orders", ORDER, ORDER)


def test_an_assertion_can_compare():
    assertion = field_assertion("orders", ORDER, ("items", 0, "price"), "is less than", 70)
    assert holds(assertion.that, {"record": RETAIL.start.record("orders", ORDER)})
    words = assertion_words(assertion, RETAIL, RETAIL.start, subject().case)
    assert words.endswith("items › 1 › price is less than 70")


def test_entries_go_back_into_the_forms_that_made_them():
    values, start = sayables(subject()), RETAIL.start
    numbers = [value for value in values if not isinstance(value.value, str)]
    assert terms_of(must_say(numbers[:2], numbers[2:3]), values) == (numbers[:2], numbers[2:3])
    record, path = ("orders", ORDER), ("items", 1, "price")
    assert patched_field(field_patch(start, *record, path, 5), start) == (record, path, "is", 5)
    assert patched_field(copy_patch(start, *record, "#W1"), start) is None
    for how in ("is", "is at most"):
        assert asserted_field(field_assertion(*record, path, how, 5), start) == (record, path, how, 5)
