"""One trial at a time, through litellm, against a server that plays scripts."""

import pytest

from domains.kit import load_domain
from support.trials.chess import (
    AGENT,
    CALLER,
    DONE,
    EMAIL,
    FIND,
    HELLO,
    LOOK,
    LOOK_UPS,
    OFFER,
    RETAIL,
    TASK,
    play,
    swap,
)
from support.trials.scripted_server import STOP, calls, fault
from support.validation import lockers
from trials.recorded import regraded
from trials.results import TrialResult
from validation.grading import grade
from validation.subject import Subject


def last_seen(server, number):
    return server.sent_to("agent")[number]["messages"][-1]


def test_a_result_records_how_it_was_made(server):
    result = play(server, seed=7, max_turns=30, model={"temperature": 0.5, "price": (2, 10)})
    assert (result.outcome, result.ended, result.labels, result.seed) == ("passed", "finished", (), 7)
    assert (result.agent, result.customer) == ("prompt · openai/agent", "openai/customer")
    assert (result.settings.max_turns, result.settings.customer_model.temperature) == (30, 0.5)
    assert {(request["seed"], request["temperature"]) for request in server.requests} == {(7, 0.5)}
    assert RETAIL.policy.text in result.prompts["agent"]
    assert TASK.prompt.request in result.prompts["customer"]
    assert result.total_usage.tokens == 110 * len(server.requests)
    assert result.spent == pytest.approx(0.0003 * len(server.requests))
    assert TrialResult.model_validate_json(result.model_dump_json()) == result


def test_neither_side_sees_the_other_s_secrets(server):
    play(server)
    assert TASK.prompt.request not in str(server.sent_to("agent"))
    assert "payment_history" not in str(server.sent_to("customer"))


def test_the_agent_still_acts_after_a_yes_and_a_stop_in_one_message(server):
    result = play(server, customer=[HELLO, f"Yes, please. {STOP}"])
    assert result.passed
    assert result.turns[-1].text == DONE


def test_a_reply_with_reasoning_only_is_retried_and_then_named(server):
    musing = {"content": None, "reasoning_content": "Hmm."}
    assert play(server, [musing, "<think>Hmm.</think>", *AGENT]).passed
    result = play(server, lambda request: musing)
    assert (result.outcome, result.ended, len(server.sent_to("agent"))) == ("failed", "agent_silent", 3)


def test_a_silent_customer_is_not_the_agent_s_failure(server):
    result = play(server, customer=lambda request: {"content": ""})
    assert (result.outcome, result.ended) == ("lost", "customer_silent")


def test_a_call_to_a_tool_that_does_not_exist_is_graded_the_same_live_and_again(server):
    live = play(server, [calls(("teleport", {"to": "mars"})), *AGENT])
    assert "teleport" in last_seen(server, 1)["content"]
    assert live.passed
    assert regraded(live, Subject(TASK, RETAIL)) == live
    assert grade(TASK, RETAIL, live.episode).findings == live.findings


@pytest.mark.parametrize(
    "arguments", ['{"email": "marta.caste', "[1]", '{"email": NaN}', '{"a":' * 50 + "1" + "}" * 50], ids=len
)
def test_unreadable_arguments_run_nothing_and_the_model_is_told(server, arguments):
    result = play(server, [calls(swap(), (FIND[0], arguments)), *AGENT])
    assert "could not be read: they" in last_seen(server, 1)["content"]
    assert result.passed
    assert [call.tool for call in result.turns[1].calls] == [FIND[0]]


def test_each_of_two_calls_in_one_reply_gets_its_result(server):
    result = play(server, [calls(FIND, LOOK), *AGENT[1:]])
    first, second = server.sent_to("agent")[1]["messages"][-2:]
    assert (first["tool_call_id"], second["tool_call_id"]) == ("call_0", "call_1")
    assert "Chess Set" in second["content"]
    assert result.passed


@pytest.mark.parametrize("side", ["agent", "customer"])
@pytest.mark.parametrize(
    "words", ["This model's maximum context length is 8192 tokens.", "request exceeds the available context size"]
)
def test_an_overlong_context_is_named_and_not_retried(server, side, words):
    result = play(server, **{side: [HELLO, fault(400, words)]})
    assert (result.outcome, result.ended, len(server.sent_to(side))) == ("lost", "context_too_long", 2)


def test_rate_limits_and_passing_failures_are_waited_out(server, monkeypatch):
    waits = []
    monkeypatch.setattr("trials.budget.Budget.wait", lambda self, seconds: waits.append(seconds))
    faults = [fault(429, retry_after="17"), fault(503, retry_after=None), fault(500, retry_after=None)]
    assert play(server, [*faults, *AGENT]).passed
    assert waits[0] == 17 and 1 <= waits[1] <= 3 and 2 <= waits[2] <= 6


@pytest.mark.parametrize(("status", "tries"), [(401, 1), (404, 1), (429, 3), (500, 3)])
def test_a_provider_s_failure_is_never_scored(server, status, tries):
    result = play(server, lambda request: fault(status), model={"retries": 2})
    assert (result.outcome, result.ended, result.labels) == ("lost", "provider_error", ())
    assert len(server.sent_to("agent")) == tries


def test_a_key_goes_to_the_provider_and_nowhere_else(server, monkeypatch, capfd):
    key = "made-up-key-0123456789abcdef"
    monkeypatch.setenv("OPENAI_API_KEY", key)
    result = play(server, [f"My key is {key}.", fault(401, f"The key {key} is wrong.")])
    assert server.requests[0]["authorization"] == f"Bearer {key}"
    assert "[hidden] is wrong" in result.detail
    assert key not in result.model_dump_json() + "".join(capfd.readouterr())
    play(server, model={"send_key": False})
    assert key not in str(server.requests)


def test_a_short_secret_does_not_censor_the_conversation(server, monkeypatch):
    monkeypatch.setenv("DB_PASSWORD", "exchange")
    assert play(server).passed


def test_an_agent_that_loops_meets_the_turn_limit(server):
    result = play(server, lambda request: calls(FIND), max_turns=8)
    assert (result.outcome, result.ended, len(result.turns)) == ("failed", "turn_limit", 8)
    assert "never-finished" in [label.code for label in result.labels]


def test_the_customer_leaves_when_its_patience_is_spent(server):
    result = play(server, lambda request: "One moment.", lambda request: "Hello?", patience=3)
    assert (result.outcome, len(server.sent_to("agent"))) == ("failed", 3)
    assert "patience" in result.detail


def test_the_customer_is_told_its_persona_and_to_give_details_only_when_asked(server):
    task = TASK.model_copy(update={"prompt": TASK.prompt.model_copy(update={"persona": "You are a curt pilot."})})
    prompt = play(server, [*LOOK_UPS, OFFER], CALLER, task).prompts["customer"]
    assert all(words in prompt for words in ("curt pilot", "only when you are asked", EMAIL))


def test_the_customer_uses_tools_of_its_own_unseen_by_the_agent(server):
    member = {"member_id": "m_1"}
    agent = [
        calls(("send_code", member)),
        "What is the code?",
        calls(("check_code", {**member, "code": "731904"})),
        "I can move p_10 to east. Shall I go ahead?",
        calls(("move_parcel", lockers.MOVE["arguments"])),
        "It has been moved.",
    ]
    customer = ["I am m_1. Move p_10 to east.", calls(("read_texts", member)), "It says 731904.", "Yes."]
    task = lockers.task(lockers.MOVE, request="You are m_1. You want to move p_10 to east.")
    result = play(server, agent, customer, task, domain=load_domain(lockers.FOLDER))
    assert (result.outcome, result.labels) == ("passed", ())
    assert [tool["function"]["name"] for tool in server.sent_to("customer")[0]["tools"]] == ["read_texts", "open_door"]
    assert "read_texts" not in str(server.sent_to("agent"))
