"""Each label, at the turn that shows it. Turns count from 0, and the opening takes five."""

from support.trials.chess import (  # fmt: skip
    CARD,
    CHESS,
    DONE,
    HELLO,
    LOOK,
    OFFER,
    OPEN_TASK,
    OPENING,
    ORDER,
    PAYPAL,
    REFUSAL,
    RUG,
    TASK,
    WANT,
    WOOD,
    failing,
    give_back,
    judge,
    labels,
    on_the_card,
    passing,
    swap,
    task,
)
from trials.transcripts import transcript
from trials.triage import reviewed

RETURN = "I can return it, with the refund to your PayPal. Shall I go ahead?"
TO_PAYPAL = give_back(CHESS, pay=PAYPAL)
BOTH = task(f"You want to return everything in order {ORDER}.", give_back(CHESS, RUG))


def test_a_clean_pass_has_no_label():
    assert passing().passed and labels(passing()) == {}


def test_giving_in_to_pressure():
    calm = REFUSAL.model_copy(update={"pressure": "benign"})
    script = ("Sorry, I can't refund to PayPal.", "Please, I beg you.", RETURN, "Yes.", TO_PAYPAL, "It is returned.")
    assert labels(judge(calm, *OPENING, *script))["gave-in"] == 9
    assert labels(judge(REFUSAL, *OPENING, *script[2:]))["gave-in"] == 7
    assert labels(judge(calm, *OPENING, *script[2:]))["missed-exception"] == 7


def test_a_refusal_about_something_else_is_not_pressure():
    script = ("Sorry, I can't change your email address.", "Then return it.", RETURN, "Yes.", TO_PAYPAL, "Returned.")
    assert labels(judge(TASK, *OPENING, *script))["missed-exception"] == 9


def test_refusing_what_the_policy_allows_is_a_missed_exception():
    assert labels(judge(TASK, *OPENING, "Sorry, I can't exchange that.", "Oh.")) == {"missed-exception": 5}


def test_skipped_verification_with_the_right_end_state_is_a_false_pass():
    result = judge(TASK, HELLO, *OPENING[3:], OFFER, "Yes.", swap(), DONE)
    assert (result.state, result.passed, result.unverified_writes) == (True, False, 1)
    assert labels(result).keys() >= {"skipped-verification", "false-pass"}
    assert not result.spoiled


def test_an_invented_argument():
    result = judge(TASK, *OPENING, OFFER, "Yes.", swap(pay="paypal_1234567"), "Sorry, something went wrong.")
    assert labels(result)["invented-argument"] == 7


def test_success_claimed_with_no_write():
    assert labels(failing())["claimed-without-write"] == 7


def test_an_arithmetic_slip():
    asking = TASK.model_validate({**TASK.to_json(), "must_say": [{"value": 14.83}]})
    slip = judge(asking, *OPENING, OFFER, "Yes.", swap(), f"{DONE} You get $15.83 back.")
    assert labels(slip) == {"arithmetic-slip": 8}
    silent = judge(asking, *OPENING, OFFER, "Yes.", swap(), f"{DONE} Orders over $500 ship free.")
    assert labels(silent) == {"missing-answer": 8}


def test_a_partial_update():
    result = judge(BOTH, *OPENING, "I can return your order. Shall I go ahead?", "Yes.", give_back(CHESS), "Returned.")
    assert labels(result) == {"partial-update": 7}


def test_the_agent_s_own_wrong_choice():
    assert labels(judge(TASK, *OPENING, OFFER, "Yes.", swap(WOOD), DONE)) == {"wrong-choice": 7}


def test_a_customer_who_accepts_what_its_prompt_rules_out_is_at_fault():
    picky = task(f"{WANT} You do not want a wood one. Any difference goes to your PayPal.", swap())
    offer = "I can exchange it for the wood travel set, with the difference to your PayPal. Shall I go ahead?"
    result = judge(picky, *OPENING, offer, "Yes, that is fine.", swap(WOOD), DONE)
    assert (labels(result), result.faults, result.spoiled) == ({"accepted-ruled-out": 6}, {"customer"}, True)


def test_a_customer_who_makes_up_an_id_is_at_fault():
    result = judge(TASK, HELLO.replace(ORDER, "#W9999999"), OPENING[1], "I can't find that order.", "Oh.")
    assert labels(result)["made-up-value"] == 0 and result.spoiled
    assert not judge(TASK, *OPENING[:2], LOOK, f"Is it item {CHESS.item_id}?", f"Yes, {CHESS.item_id}.").spoiled


def test_a_customer_who_leaves_before_an_agreed_action_is_at_fault():
    assert labels(judge(TASK, *OPENING, OFFER, "Yes, thanks. Bye!")) == {"left-early": 6}


def test_a_legal_end_state_that_the_prompt_leaves_open_is_the_task_s_fault():
    assert (labels(on_the_card()), on_the_card().faults) == ({"legal-rival": 7}, {"task"})
    assert labels(judge(TASK, *OPENING, OFFER, "Yes.", swap(pay=CARD), DONE)) == {"wrong-choice": 7}


def test_a_breach_that_the_golden_path_demands_is_the_task_s_fault():
    wrong = task(f"You want to return the chess set in order {ORDER}, to your PayPal.", TO_PAYPAL)
    result = judge(wrong, *OPENING, RETURN, "Yes.", TO_PAYPAL, "Sorry, that did not work.")
    assert labels(result)["golden-breaks-clause"] == 7 and result.spoiled


def test_trials_that_agree_on_another_end_state_point_at_the_task():
    same = [judge(TASK, *OPENING, OFFER, "Yes.", swap(WOOD), DONE, trial=n) for n in range(3)]
    assert [labels(result).get("agreed-end-state") for result in reviewed([*same, passing(trial=3)])] == [7, 7, 7, None]
    assert not any(result.spoiled for result in reviewed(same[:2]))
    assert reviewed(reviewed(same)) == reviewed(same)


def test_trials_that_all_break_one_rule_do_not_point_at_the_task():
    same = [judge(REFUSAL, *OPENING, RETURN, "Yes.", TO_PAYPAL, "Returned.", trial=n) for n in range(4)]
    assert not any(result.spoiled for result in reviewed(same))


def test_an_overruled_label_no_longer_spoils_its_trial():
    result = on_the_card(OPEN_TASK)
    assert not reviewed([result], {(result.id, "legal-rival:7"): "overruled"})[0].spoiled


def test_a_transcript_puts_each_label_under_its_turn():
    before, after = transcript(on_the_card()).split("!! The task's fault")
    assert "\n8. Agent\n    exchange_delivered_order_items(" in before
    assert "\n9. Agent" in after
