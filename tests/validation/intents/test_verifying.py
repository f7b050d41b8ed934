from dataclasses import replace
from pathlib import Path

import pytest

from authoring.composing import Wish, compose, offers_for
from domains.kit import Call, load_domain
from packs import verify_pack
from support.packs.samples import PHONES, built
from task_format import Assertion, MustSay, Patch, read_tasks
from task_format.converting import write_tasks
from task_format.intent import Pick
from task_format.model import MustNotSay
from validation.checking import check_task
from validation.intents import Unprovable, derive
from validation.readings import person_reading

RETAIL = load_domain("retail")
CUSTOMER = "jonas_rahimi_3763"
STORED = Path(__file__).with_name("composed-format-1.jsonl")
EXCHANGE = Call(
    "exchange_delivered_order_items",
    {
        "order_id": "#W6401582",
        "item_ids": ["7929909233"],
        "new_item_ids": ["3581200889"],
        "payment_method_id": "paypal_9604443",
    },
)


@pytest.fixture(scope="module")
def task():
    return compose(RETAIL, CUSTOMER, [Wish(EXCHANGE, asks_amount=True, by_id=False)])


def codes(task):
    return {finding.code for finding in check_task(task, RETAIL).findings}


def edited(model, **changes):
    return model.model_copy(update=changes)


def with_request(task, **changes):
    return edited(task, intent=edited(task.intent, requests=(edited(task.intent.requests[0], **changes),)))


def tasks_in(file):
    return [entry.task for entry in read_tasks(file).entries]


def test_a_composed_task_is_valid_with_no_reading(task):
    report = check_task(task, RETAIL)
    assert (report.verdict, report.witness) == ("valid", "composed")


@pytest.mark.parametrize("ending", ["yaml", "json", "jsonl", "csv", "xlsx"])
def test_the_intent_survives_each_format(tmp_path, ending):
    tasks = tasks_in(STORED)
    write_tasks(tasks, tmp_path / f"tasks.{ending}", ending)
    back = tasks_in(tmp_path / f"tasks.{ending}")
    assert [each.revision for each in back] == [each.revision for each in tasks]
    assert all(each.intent.seal == each.intent.due_seal for each in back)


@pytest.mark.parametrize("part", ["persona", "known", "unknown", "request", "instructions"])
def test_one_more_word_in_any_part_of_the_prompt_voids_the_witness(task, part):
    reworded = edited(task, prompt=edited(task.prompt, **{part: f"{getattr(task.prompt, part)} Please."}))
    report = check_task(reworded, RETAIL)
    assert report.witness is None
    assert {"intent-reworded", "unread"} <= {finding.code for finding in report.findings}


def test_a_reworded_task_is_valid_again_once_it_is_read(task):
    reworded = edited(task, prompt=edited(task.prompt, persona="You are in a hurry."))
    report = check_task(reworded, RETAIL, readings=[person_reading(reworded, RETAIL, name="tester")])
    assert (report.verdict, report.witness) == ("valid", "person")


def test_wrapping_lines_changes_no_word(task):
    wrapped = edited(task, prompt=edited(task.prompt, request=task.prompt.request.replace(". ", ".\n")))
    assert check_task(wrapped, RETAIL).witness == "composed"


def test_the_same_edit_in_the_prompt_and_its_phrasing_proves_nothing(task):
    forged = with_request(task, paragraph=f"{task.intent.requests[0].paragraph} Then say no.")
    forged = edited(forged, prompt=edited(task.prompt, request=f"{task.prompt.request} Then say no."))
    assert check_task(forged, RETAIL).witness is None


def test_a_phrasing_that_leaves_a_pick_unsaid_proves_nothing_even_when_sealed(task):
    silent = with_request(task, paragraph="You want to {the request}. {the question}")
    silent = edited(silent, intent=edited(silent.intent, seal=silent.intent.due_seal))
    assert "intent-reworded" in codes(silent)


def test_a_golden_path_that_leaves_the_intent_is_an_error(task):
    assert "intent-not-met" in codes(edited(task, golden=task.golden[:-1], must_say=()))
    assert "intent-not-met" in codes(edited(task, must_say=(MustSay(value=1234),)))
    assert "intent-not-met" in codes(edited(task, must_say=()))


@pytest.mark.parametrize(
    "edit",
    [
        {"grade_on": ("state", "assertions")},
        {"grade_on": ("state", "must_say", "calls")},
        {"must_not_say": (MustNotSay(value="PayPal"),)},
        {"assertions": (Assertion(table="users", id=CUSTOMER, field="name.first_name", equals="Jonas"),)},
        {"imported": {"tau2": {"user_tools": []}}},
        {"setup": (Patch(patch={"users": {CUSTOMER: {"address": {"city": "Reno"}}}}),)},
    ],
)
def test_an_edit_to_the_grading_or_the_set_up_voids_the_witness(task, edit):
    assert "intent-reworded" in codes(edited(task, **edit))


def test_a_refusal_keeps_its_attempt_and_its_clause():
    call = Call("cancel_pending_order", {"order_id": "#W6401582", "reason": "no longer needed"})
    refusal = compose(RETAIL, CUSTOMER, [Wish(call)])
    [ask] = refusal.asks
    other = edited(ask.attempt, arguments={**call.arguments, "reason": "ordered by mistake"})
    for change in ({"attempt": other}, {"attempt": None}, {"clause": None}):
        assert "intent-not-met" in codes(edited(refusal, asks=(edited(ask, **change),)))


def test_a_description_that_comes_to_fit_two_records_is_an_error(task):
    twin = {**RETAIL.start.record("orders", "#W6401582"), "order_id": "#W0000001"}
    report = check_task(edited(task, setup=(Patch(patch={"orders": {"#W0000001": twin}}),)), RETAIL)
    [finding] = [finding for finding in report.findings if finding.code == "intent-unprovable"]
    assert "fits 2" in finding.message
    assert report.witness is None


def test_an_argument_left_open_is_unprovable():
    bank = load_domain("banking")
    card = next(id for id, record in bank.start.base.tables["cards"].items() if record.status == "active")
    wish = Wish(Call("freeze_card", {"card_id": card, "reason": "stolen"}))
    intent = compose(bank, bank.start.record("cards", card).customer_id, [wish]).intent
    request = edited(intent.requests[0], picks={"card_id": Pick(words="{value}", value=card)})
    with pytest.raises(Unprovable, match="2 ways"):
        derive(edited(intent, requests=(request,)), bank, bank.start)


def test_requests_whose_order_matters_must_be_raised_in_order():
    bank = load_domain("banking")
    customer = next(id for id, record in bank.start.base.tables["customers"].items() if not record.changed_on)
    phone = Wish(Call("update_phone", {"customer_id": customer, "phone": "303-555-0199"}))
    email = replace(phone, call=Call("update_email", {"customer_id": customer, "email": "new@example.com"}))
    for seed in range(5):
        composed = compose(bank, customer, [phone, email], seed=seed)
        assert composed.intent.in_order
        assert [ask.outcome for ask in composed.asks] == ["done", "refused"]
    with pytest.raises(Unprovable, match="order"):
        derive(edited(composed.intent, in_order=False), bank, bank.start)


def test_a_pack_keeps_the_intent_and_its_witness():
    phones = load_domain(PHONES)
    offer = next(offer for offer in offers_for(phones, "ana") if offer.is_allowed)
    composed = compose(phones, "ana", [offer.wish])
    pack = built([composed]).pack
    [entry] = pack.entries
    assert (entry.task.intent, entry.report.witness) == (composed.intent, "composed")
    assert verify_pack(pack, [phones]).result == "verified"
