import pytest

from authoring import edits
from basics.errors import GoldsmithError
from basics.findings import Remedy
from support.authoring.examples import CANCEL, CHESS, FIND, LOOK, RUG, SWAP, exchange, task
from task_format import Ask, Pin, Task

CHEAPEST = Pin(quote="the cheapest one", lowest="price")
SAID = [{"value": 1, "from": "step3.exchange_price_difference"}]


def ids(edited):
    assert Task.model_validate(edited.to_json()) == edited
    return [step.id for step in edited.steps]


def test_steps_without_ids_keep_theirs_when_others_move():
    assert ids(edits.move_step(task(), "step3", -1)) == ["step1", "step3", "step2"]
    assert ids(edits.move_step(task(), "step1", -1)) == ["step1", "step2", "step3"]
    assert ids(edits.add_step(task(), FIND, at=0)) == ["step4", "step1", "step2", "step3"]
    shorter = edits.delete_step(task(must_say=SAID), "step1")
    assert ids(shorter) == ["step2", "step3"]
    assert shorter.must_say[0].source == "step3.exchange_price_difference"


def test_nothing_points_at_a_deleted_step():
    pinned = edits.add_pin(task(must_say=SAID), "step2", "order_id", Pin(quote="it", same_as="step3.order_id"))
    left = edits.delete_step(pinned, "step3")
    assert (left.must_say[0].value, left.must_say[0].source, left.steps[1].pins) == (1, None, {})


@pytest.mark.parametrize(
    ("now", "keys"),
    [
        (exchange((RUG, 0), (CHESS, 0)), ["new_item_ids[1]"]),
        (exchange((CHESS, 1), (RUG, 0)), ["new_item_ids[0]"]),
        (exchange((RUG, 0)), []),
        (CANCEL, []),
    ],
)
def test_a_pin_follows_its_list_item(now, keys):
    pinned = edits.add_pin(task(exchange((CHESS, 0), (RUG, 0))), "step1", "new_item_ids[0]", CHEAPEST)
    assert list(edits.edit_step(pinned, "step1", now).steps[0].pins) == keys


def test_calls_from_the_sandbox_keep_what_their_steps_had():
    pinned = edits.add_pin(task(must_say=SAID), "step3", "new_item_ids[0]", CHEAPEST)
    kept = edits.with_golden(pinned, [CANCEL, SWAP, LOOK, LOOK])
    assert ids(kept) == ["step4", "step3", "step2", "step5"]
    assert kept.steps[1].pins == {"new_item_ids[0]": CHEAPEST}
    assert kept.must_say == pinned.must_say


def test_a_refusal_names_its_words_its_attempt_and_its_clause():
    refused = edits.refuse(task(), "cancel the order", CANCEL, "cancel.pending-only")
    [ask] = refused.asks
    assert (ask.outcome, ask.attempt.call, ask.clause) == ("refused", CANCEL, refused.tests)
    with pytest.raises(GoldsmithError, match="not in the prompt"):
        edits.refuse(task(), "return the kettle", CANCEL, "cancel.pending-only")


def test_deleting_an_ask_frees_what_depended_on_it():
    edited = edits.refuse(task(), "Cancel the order", CANCEL, "cancel.pending-only")
    edited = edits.with_ask(edited, Ask(id="swap", quote="Exchange", when="refused('ask1')"), ["step3"])
    edited = edits.add_pin(edited, "step3", "order_id", edits.edited(CHEAPEST, when="refused('ask1')"))
    assert edited.steps[2].ask == "swap"
    left = edits.delete_ask(edited, "ask1")
    assert (left.asks[0].when, left.steps[2].pins["order_id"].when) == (None, None)
    assert edits.delete_ask(left, "swap").steps[2].ask is None


def test_a_pin_with_a_condition_goes_before_one_without():
    sometimes = edits.edited(CHEAPEST, when="done('a')")
    pinned = edits.add_pin(edits.add_pin(task(), "step3", "order_id", CHEAPEST), "step3", "order_id", sometimes)
    assert pinned.steps[2].pins["order_id"] == (sometimes, CHEAPEST)


def test_a_remedy_applies_all_its_parts_once():
    data = {
        "text": "Take the cheapest.",
        "step": "step3",
        "argument": "new_item_ids[0]",
        "pin": {"quote": "Take the cheapest", "lowest": "price"},
        "ask": {"id": "swap", "quote": "Exchange the chess set"},
        "steps": ["step3"],
        "fact": {"name": "hurry", "value": True},
    }
    mended = edits.apply_remedy(task(), Remedy("sentence", "Add it", data))
    assert mended.prompt.request.endswith("binoculars. Take the cheapest.")
    assert (mended.steps[2].ask, mended.steps[2].pins["new_item_ids[0]"].lowest) == ("swap", "price")
    assert mended.facts[0].value is True
    assert edits.apply_remedy(mended, Remedy("sentence", "Add it", data)) == mended
