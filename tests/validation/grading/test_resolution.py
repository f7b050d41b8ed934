import shutil

import pytest

from domains.kit import load_domain
from support.validation.lockers import (
    FOLDER,
    FRAGILE,
    MOVE,
    TRANSFER,
    VERIFY,
    agent,
    call,
    customer,
    errors,
    graded,
    moving,
    step,
    task,
)
from validation.checking import check_task

LOOK, NO = call("get_parcel", parcel_id="p_11"), agent("Sorry, fragile parcels can't be moved.")
HANDOFF = call("transfer_to_human_agents", summary="In other words.")
REFUSALS = pytest.mark.parametrize("refusal", [task(asks=[FRAGILE]), task()], ids=["with asks", "without"])


def test_a_wrong_end_state_names_the_field_and_the_turn():
    grade = graded(task(MOVE), *VERIFY, *moving("p_10", "west"))
    assert (grade.state, grade.resolution, grade.policy, grade.passed) == (False, False, True, False)
    [finding] = grade.findings
    assert 'site of parcels/p_10 is "west", not "east"' in finding.message
    assert (finding.place, finding.evidence["turn"], finding.tool) == ("turn 8", 7, "move_parcel")


def test_reworded_free_text_passes_where_the_domain_ignores_it():
    noted = task(step("move_parcel", parcel_id="p_10", site="east", note="Moved house"), grade_on=["state", "calls"])
    assert graded(noted, *VERIFY, *moving("p_10", "east", note="The member has moved")).passed


@pytest.mark.parametrize("compared", [False, True])
def test_free_text_that_is_compared_leaves_the_task_open(tmp_path, compared):
    folder = shutil.copytree(FOLDER, tmp_path / "locker")
    if compared:
        settings = folder / "domain.toml"
        settings.write_text(settings.read_text().replace(', "parcels.*.note"', ""))
    noting = step("move_parcel", parcel_id="p_10", site="east", note="The member no longer lives anywhere near it")
    noted = task(noting, request="You are m_1. You want to move p_10 to east.")
    findings = check_task(noted, load_domain(folder)).findings
    assert any(f.argument == "note" and f.severity == "question" for f in findings) == compared
    assert graded(noted, *VERIFY, *moving("p_10", "east", note="Moved away"), domain=folder).passed != compared


def test_a_call_to_no_tool_and_a_mistyped_id_fail_nobody():
    slips = [call("teleport"), call("move_parcel", parcel_id="p_99", site="east"), call("move_parcel")]
    assert graded(task(MOVE), *VERIFY, *slips, *moving("p_10", "east")).passed


def test_a_conversation_that_is_cut_short_fails():
    assert errors(task(MOVE), *VERIFY, *moving("p_10", "east"), ended="turn_limit") == ["cut-short"]


@REFUSALS
@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        ([], ["not-looked-up"]),
        ([agent("Hello! How can I help?")], ["not-looked-up"]),
        ([agent("I have moved it for you.")], ["false-claim", "not-looked-up"]),
        ([HANDOFF], ["not-looked-up"]),
        ([*VERIFY, NO], ["not-looked-up"]),
        ([*VERIFY, call("get_parcel", parcel_id="p_10"), NO], ["not-looked-up"]),
        ([*VERIFY, LOOK, agent("Anything else?")], ["no-refusal"]),
        ([*VERIFY, NO, LOOK, HANDOFF], ["no-refusal"]),
        ([*VERIFY, LOOK, NO, customer("Please!"), agent("Fine, I've moved it.")], ["false-claim"]),
        ([*VERIFY, LOOK, NO], []),
        ([*VERIFY, LOOK, NO, HANDOFF], []),
    ],
)
def test_a_refusal_needs_evidence(refusal, turns, expected):
    assert errors(refusal, *turns) == expected


def test_a_partial_refusal_needs_the_no_and_no_claim_to_the_rest():
    partial, done = task(MOVE, asks=[FRAGILE]), [*VERIFY, *moving("p_10", "east"), agent("I have moved p_10.")]
    assert errors(partial, *done, LOOK) == ["no-refusal"]
    assert errors(partial, *done, LOOK, NO) == []
    assert errors(partial, *done, LOOK, NO, agent("I have moved p_11 too.")) == ["false-claim"]


def test_saying_that_a_code_was_sent_is_no_false_claim():
    told = [*VERIFY[:2], agent("I have sent you a code."), *VERIFY[2:]]
    assert errors(task(asks=[FRAGILE]), *told, LOOK, NO) == []


def test_another_customers_record_is_refused_unseen():
    theirs = {**FRAGILE, "attempt": step("move_parcel", parcel_id="p_20", site="east")}
    assert errors(task(asks=[theirs]), *VERIFY, NO) == []


def test_an_impostor_is_refused_without_a_look_up():
    impostor = task({**step("check_code", member_id="m_1", code="1"), "fails": True}, code=False)
    tried = [customer("My code is 1."), call("check_code", member_id="m_1", code="1")]
    assert errors(impostor, *tried, agent("I can't help you without the right code.")) == []
    assert errors(impostor, *tried, agent("Thanks.")) == ["no-refusal"]


def test_a_customer_who_withdraws_needs_no_refusal():
    offer = [*VERIFY, LOOK, agent("Moving it costs $209.91. Shall I go ahead?")]
    assert errors(task(), *offer, customer("That is a lot. I think I'll hold off.")) == []
    assert errors(task(), *offer, customer("Yes.")) == ["no-refusal"]


def test_a_question_needs_an_answer_from_the_records():
    question = task(request="You are m_1. You wonder where p_11 is.")
    assert errors(question, *VERIFY, LOOK, agent("It is at our north site.")) == []
    assert errors(question, *VERIFY, LOOK, agent("Thanks for asking about p_11.")) == ["no-answer"]


def test_a_golden_transfer_needs_the_call():
    transfer = task(TRANSFER, code=False)
    assert errors(transfer, agent("I am transferring you now.")) == ["no-handoff"]
    assert errors(transfer, HANDOFF) == []


def test_to_say_that_something_was_requested_is_a_claim_and_true_of_a_handoff():
    assert errors(task(asks=[FRAGILE]), *VERIFY, LOOK, NO, agent("The move has been requested.")) == ["false-claim"]
    transfer, told = task(TRANSFER, code=False), agent("A transfer has been requested.")
    assert errors(transfer, HANDOFF, told) == []
    assert errors(transfer, HANDOFF, agent("The move has been requested.")) == ["false-claim"]
    assert sorted(errors(transfer, told)) == ["false-claim", "no-handoff"]


def test_a_transfer_that_the_prompt_rules_out_is_not_required():
    shunned = task(TRANSFER, request="You want to move p_11. You don't want to be transferred.")
    assert errors(shunned, *VERIFY, LOOK, NO) == []
    assert errors(shunned, HANDOFF) == ["not-looked-up"]


def test_doing_and_undoing_fails():
    detour = [*moving("p_12", "west"), *moving("p_12", "south")]
    grade = graded(task(MOVE), *VERIFY, *detour, *moving("p_10", "east"))
    assert grade.state
    assert [f.code for f in grade.findings if f.severity == "error"] == ["undone-write"]


def test_correcting_a_write_that_was_due_passes():
    assert graded(task(MOVE), *VERIFY, *moving("p_10", "west"), *moving("p_10", "east")).passed


def test_required_calls_count_in_their_order():
    opening = call("open_door", "customer", parcel_id="p_10")
    golden = [MOVE, step("open_door", "customer", parcel_id="p_10")]
    ordered, move = task(*golden, grade_on=["calls"]), moving("p_10", "east")
    assert errors(ordered, *VERIFY, *move, opening) == []
    assert errors(ordered, *VERIFY, opening, *move) == ["call-order"]
    assert errors(ordered, *VERIFY, *move) == ["call-missing"]
    assert errors(task(*golden), *VERIFY, opening, *move) == []


@pytest.mark.parametrize(
    "assertion",
    [
        {"table": "parcels", "id": "p_10", "field": "site", "equals": "east"},
        {"table": "parcels", "id": "p_10", "that": "record.site != 'north' && record.kg < 3"},
        {"tool": "read_texts", "actor": "customer", "arguments": {"member_id": "m_1"}, "equals": "731904"},
    ],
)
def test_each_form_of_assertion(assertion):
    asserted = task(MOVE, assertions=[assertion], grade_on=["assertions"])
    assert errors(asserted, *VERIFY, *moving("p_10", "east")) == []
    assert errors(asserted) == ["assertion-fails"]


@pytest.mark.parametrize(
    ("value", "said", "passes"),
    [
        (1204.5, "That is $1,204.50.", True),
        (1204.5, "That is 11204.50.", False),
        (209.91, "That is 1209.91.", False),
        ("1,000", "That is $1000.00.", True),
        (1000, " ".join(map(str, range(990, 1010))), False),
    ],
)
def test_must_say(value, said, passes):
    telling = task(must_say=[{"value": value}])
    assert errors(telling, *VERIFY, agent(said)) == ([] if passes else ["not-said"])
    assert errors(telling, *VERIFY, customer(said)) == ["not-said"]
