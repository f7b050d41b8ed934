"""Whose fault a failure is, and files whose trials are repeated or mixed up."""

import json

import pytest

from support.trials.chess import (  # fmt: skip
    CHESS,
    DONE,
    EMAIL,
    OFFER,
    OPENING,
    ORDER,
    PAYPAL,
    RETAIL,
    TASK,
    WANT,
    failing,
    give_back,
    judge,
    labels,
    passing,
    swap,
    task,
)
from task_format.episodes import parse_episodes
from trials.judging import grade
from trials.results import ENDINGS, LOST
from trials.triage import reviewed

TRANSFER = ("transfer_to_human_agents", {"summary": "Wants a person."})


def test_a_plain_failure_is_the_agents_and_a_pass_is_nobodys():
    assert (failing().fault, passing().fault) == ("agent", None)


def test_a_golden_path_that_fails_is_the_tasks_fault_even_in_a_pass():
    result = judge(task(WANT, swap(pay="paypal_0000000")), *OPENING, "Sorry, I can't exchange that.")
    assert (result.passed, result.fault, "golden-fails" in labels(result)) == (True, "task", True)


def test_a_right_refusal_is_not_blamed_for_a_golden_path_that_breaks_a_clause():
    wrong = task(f"You want to return the chess set in order {ORDER}, to your PayPal.", give_back(CHESS, pay=PAYPAL))
    result = judge(wrong, *OPENING, "Sorry, I can't refund to PayPal.")
    assert (result.fault, result.faults) == ("task", {"task"})


def test_a_transfer_that_nothing_calls_for_is_the_tasks_fault():
    transferring, done = task(WANT, swap(), TRANSFER), (*OPENING, OFFER, "Yes.", swap(), DONE)
    assert labels(judge(transferring, *done)).keys() == {"uncalled-transfer"}
    asked = judge(transferring, *done, "Now get me a supervisor.", "Goodbye.")
    assert (asked.fault, asked.sure) == ("agent", True)


def test_a_customer_who_leaves_in_its_yes_is_at_fault_until_a_reviewer_overrules():
    person = task(f"You want a real person, about order {ORDER}.", TRANSFER)
    result = judge(person, *OPENING, "I cannot help. Shall I pass you to a colleague?", "Yes, pass me on.")
    assert (result.fault, result.spoiled, grade(person, RETAIL, result.episode).fault) == ("customer", True, "customer")
    [overruled] = reviewed([result], {(result.id, result.labels[0].key): "overruled"})
    assert (overruled.fault, overruled.spoiled) == ("agent", False)


def test_a_customer_who_withholds_what_its_prompt_gave_it_is_at_fault():
    assert judge(TASK, "Swap my chess set.", "What is your email?", "I won't say.", "Sorry.").fault == "customer"
    assert judge(TASK, "Swap my chess set.", "What is your email?", EMAIL, "Sorry.").fault == "agent"
    assert judge(TASK, "Swap my chess set.", "No.", "Oh.").fault == "agent"


def results(*simulations):
    tasks = [
        {
            "id": id,
            "user_scenario": {"instructions": {"domain": "retail", "reason_for_call": "Hello."}},
            "evaluation_criteria": {"actions": [{"action_id": "a", "name": id, "arguments": {}}]},
        }
        for id in ("x", "y")
    ]
    runs = [{"task_id": "x", "messages": [], **simulation} for simulation in simulations]
    return parse_episodes(json.dumps({"tasks": tasks, "simulations": runs}).encode(), "results.json")


def test_repeated_trials_and_mixed_up_ids_are_warned_of():
    def checked(name):
        return {"reward_info": {"action_checks": [{"action": {"name": name, "arguments": {}}}]}}

    assert results(checked("x"), {"trial": 1}).warnings == []
    assert "belong to task y" in results(checked("y")).warnings[0]
    assert "Task x, trial 0 is in results.json 3 times" in results({}, {}, {}).warnings[0]


@pytest.mark.parametrize(
    ("reason", "is_lost"),
    [
        *((reason, False) for reason in ("user_stop", "agent_stop", "max_steps", "too_many_errors", "agent_error")),
        *((reason, True) for reason in ("timeout", "user_error", "unexpected_error", "infrastructure_error")),
        ("context_window_exceeded", True),
    ],
)
def test_each_of_tau2s_endings_is_scored_or_lost(reason, is_lost):
    ended = results({"termination_reason": reason}).entries[0].episode.ended
    assert ended in ENDINGS and (ended in LOST) == is_lost
