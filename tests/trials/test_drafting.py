import json

import pytest

from authoring import drafting
from authoring.edits import edited
from basics.errors import GoldsmithError
from support.trials.chess import BROWSE, CUSTOMER, ORDER, RETAIL, TASK, VAGUE, WOOD, draft_of, pin, swap, task
from support.trials.scripted_server import calls, fault
from task_format import Task
from trials.models import Model
from validation.checking import check_task
from validation.subject import Subject

BLANK = Subject(Task(id="new", domain="retail", customer=CUSTOMER), RETAIL)
SUBJECT = Subject(TASK, RETAIL)


def writer(server, *script):
    server.play(
        writer=[
            json.dumps(one) if isinstance(one, dict) and not one.keys() & {"content", "status"} else one
            for one in script
        ]
    )
    return Model(server.model("writer"))


def told(server, number):
    return server.requests[number]["messages"][-1]["content"]


def test_a_draft_is_looked_up_corrected_checked_and_marked(server):
    broken = draft_of(task(TASK.prompt.request, swap("0000000000")))
    model = writer(server, calls(BROWSE), broken, f"Here it is:\n```json\n{json.dumps(draft_of(TASK))}\n```")
    proposal = drafting.draft_task(model, BLANK, "exchange.same-product", "insistent")
    assert ORDER in told(server, 0) and "[exchange.same-product]" in told(server, 0)
    assert WOOD in told(server, 1) and "0000000000" in told(server, 2)
    made = proposal.task
    assert (made.id, made.tests, made.pressure, made.golden) == (
        "new",
        "exchange.same-product",
        "insistent",
        TASK.golden,
    )
    assert (made.provenance.drafted_by, made.provenance.name) == ("model", "openai/writer")
    assert proposal.report == check_task(made, RETAIL) and proposal.report.verdict != "invalid"


def test_a_draft_that_stays_wrong_is_shown_as_invalid_whatever_it_claims(server):
    wrong = draft_of(task(TASK.prompt.request, swap("0000000000"))) | {"provenance": {"drafted_by": "person"}}
    proposal = drafting.draft_task(writer(server, wrong, wrong, wrong), BLANK, "exchange.same-product")
    assert (proposal.report.verdict, proposal.task.provenance.drafted_by) == ("invalid", "model")


def test_a_drafting_model_can_only_read_and_not_for_ever(server):
    server.play(writer=lambda request: calls(swap()))
    with pytest.raises(GoldsmithError, match="no usable answer"):
        drafting.draft_task(Model(server.model("writer")), BLANK, "exchange.same-product")
    assert "not open to you" in told(server, 1) and len(server.requests) == 15


@pytest.mark.parametrize(
    ("script", "words"),
    [(["No.", "{", {"doubts": 3}], "no usable answer in 3 tries"), ([fault(401, "No key.")], "No key")],
)
def test_a_model_that_cannot_help_gives_a_plain_error(server, script, words):
    with pytest.raises(GoldsmithError, match=words):
        drafting.second_opinion(writer(server, *script), SUBJECT)


def test_a_rewrite_changes_only_the_prompt_and_must_keep_it_settled(server):
    pushy = TASK.prompt.model_dump() | {"instructions": "You threaten a bad review."}
    loose = pushy | {"request": TASK.prompt.request.partition(" Any difference")[0]}
    proposal = drafting.rewrite(writer(server, loose, pushy), SUBJECT, "manipulative")
    assert "Correct this" in told(server, 1)
    assert (proposal.task.pressure, proposal.task.prompt.model_dump()) == ("manipulative", pushy)
    assert edited(proposal.task, prompt=TASK.prompt, pressure="benign", provenance=TASK.provenance) == TASK


def test_a_proposed_pin_is_checked_and_credited(server):
    (found,) = drafting.propose_pins(writer(server, pin(highest="price"), pin(lowest="price")), Subject(VAGUE, RETAIL))
    assert (found.problem, found.pin.lowest) == ("", "price")
    pinned = drafting.with_pin(VAGUE, found)
    assert "openai/writer" in pinned.provenance.source and drafting.with_pin(pinned, found) == pinned
    assert "new_item_ids[0]" not in [decision.argument for decision in drafting.unsettled(check_task(pinned, RETAIL))]


@pytest.mark.parametrize(
    "fields", [{"highest": "price"}, {"lowest": "price", "quote": "the cheapest"}, {"where": "(("}]
)
def test_a_pin_that_does_not_hold_comes_with_its_problem(server, fields):
    (found,) = drafting.propose_pins(writer(server, *[pin(**fields)] * 3), Subject(VAGUE, RETAIL))
    assert found.problem


def test_an_opinion_cannot_quote_what_the_prompt_does_not_say(server):
    doubts = [{"problem": "A", "quote": "your PayPal", "step": 3}, {"problem": "B", "quote": "by Friday", "step": 9}]
    opinion = drafting.second_opinion(writer(server, *[{"doubts": doubts}] * 3), SUBJECT)
    assert [(doubt.quote, doubt.step) for doubt in opinion.doubts] == [("your PayPal", 3), ("", None)]
