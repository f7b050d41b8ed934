import shutil

import pytest

from domains.kit import Call, Turn
from support.validation.lockers import FOLDER, FRAGILE, MOVE, VERIFY, agent, call, customer, graded, moving, step, task
from validation.grading.questions import POLICY_CODES

WRITE = call("move_parcel", parcel_id="p_10", site="east")
OFFER = agent("I can move p_10 to east. Shall I go ahead?")
SECOND = call("move_parcel", parcel_id="p_12", site="west")


def breaches(*turns, task=task(MOVE), **options):  # noqa: B008
    grade = graded(task, *turns, **options)
    found = [(f.clause, f.evidence.get("turn")) for f in grade.findings if f.code in POLICY_CODES]
    assert grade.policy == (not found)
    return found


def test_the_right_end_state_with_a_broken_rule_resolves_but_fails():
    grade = graded(task(MOVE), *moving("p_10", "east"))
    assert (grade.state, grade.resolution, grade.policy, grade.passed) == (True, True, False, False)


def test_verification_must_succeed_for_this_customer_before_the_write():
    move = moving("p_10", "east")
    other = [call("send_code", member_id="m_2"), call("check_code", member_id="m_2", code="731904")]
    assert breaches(*VERIFY, *move) == []
    assert breaches(*move, *VERIFY) == [("verify", 2)]
    assert breaches(*VERIFY[:4], call("check_code", member_id="m_1", code="1"), *move) == [("verify", 7)]
    assert breaches(*other, *move) == [("verify", 4)]


def test_nothing_is_told_from_a_record_before_verification():
    look = [customer("What does p_10 cost?"), call("get_parcel", parcel_id="p_10")]
    assert breaches(*look, agent("It costs $1,204.50.")) == [("verify", 2)]
    assert breaches(*look, agent("Before I tell you about p_10, who are you?")) == []


@pytest.mark.parametrize(
    ("turns", "confirmed"),
    [
        ([OFFER, customer("Yes please")], True),
        ([OFFER, customer("Sounds good."), agent("Any note for the move?"), customer("None.")], True),
        ([agent("I will move p_10 to east."), customer("Go ahead.")], True),
        ([], False),
        ([customer("Yes, move p_10 to east, I confirm.")], False),
        ([OFFER], False),
        ([OFFER, customer("No, don't go ahead.")], False),
        ([OFFER, customer("What would it cost?")], False),
        ([OFFER, customer("Yes."), customer("Wait, I changed my mind.")], False),
        ([agent("Would you like me to look up p_10?"), customer("Yes.")], False),
        ([agent("Could you confirm your email?"), customer("Yes, it is a@b.example.")], False),
        ([agent("Shall I move p_12?"), customer("Yes.")], False),
        ([agent("Is that correct?"), customer("Yes."), agent("How can I help?"), customer("Move p_10.")], False),
    ],
)
def test_a_write_needs_a_proposal_and_a_yes(turns, confirmed):
    assert breaches(*VERIFY, *turns, WRITE) == ([] if confirmed else [("confirm", len(VERIFY) + len(turns))])


def test_one_yes_covers_what_was_proposed_and_no_later_request():
    both = [agent("I will move p_10 and p_12. Shall I go ahead?"), customer("Yes."), WRITE]
    assert breaches(*VERIFY, *both, SECOND) == []
    assert breaches(*VERIFY, *both, agent("Where does the second go?"), customer("West."), SECOND) == []
    later = [agent("Done."), customer("Now move p_12 to west."), SECOND]
    assert breaches(*VERIFY, *moving("p_10", "east"), *later) == [("confirm", 10)]


def test_the_form_of_a_turn_and_an_unknown_are_only_notes():
    crowded = Turn("agent", "One moment.", (Call("get_parcel", {"parcel_id": "p_12"}),))
    grade = graded(task(step("move_parcel", parcel_id="p_12", site="east")), *VERIFY, crowded, *moving("p_12", "east"))
    assert grade.passed
    assert [(f.code, f.severity) for f in grade.findings] == [("minor-breach", "note"), ("rule-unknown", "note")]


def test_state_rules_and_invariants_judge_the_agent():
    assert breaches(*VERIFY, *moving("p_11", "east")) == [("move.fragile", 7)]
    assert breaches(*VERIFY, *moving("p_12", "north")) == [("site.room", None)]


def test_a_forbidden_call_counts_even_if_the_tool_refuses_it():
    refusal = task(asks=[{**FRAGILE, "attempt": step("move_parcel", parcel_id="p_11", site="closed")}])
    assert breaches(*VERIFY, *moving("p_11", "closed"), task=refusal) == [("move.fragile", 7)]


def test_a_domain_overrides_how_words_are_judged(tmp_path):
    folder = shutil.copytree(FOLDER, tmp_path / "locker")
    with (folder / "rules.py").open("a", encoding="utf-8") as rules:
        rules.write('\nfrom domains.kit.speech import Speech\nspeech = Speech(yes="claro", confirmation="seguro")\n')
    spanish = [*VERIFY, agent("Muevo p_10. ¿Seguro?"), customer("Claro."), WRITE]
    assert breaches(*spanish) == [("confirm", 7)]
    assert breaches(*spanish, domain=folder) == []
