import pytest

from basics.errors import InputError
from domains.kit import load_domain
from support.trials.chess import (  # fmt: skip
    AGENT,
    CHESS,
    DONE,
    FIND,
    HELLO,
    LOOK,
    LOOK_UPS,
    OFFER,
    PAYPAL,
    REFUSAL,
    RETAIL,
    TASK,
    give_back,
    play,
    swap,
)
from support.trials.scripted_server import calls
from support.validation import lockers
from trials.jobs import plan_trials
from trials.plugins import load_agent
from trials.running import run_trial


def prompts(server):
    """All that the agent's model was shown, in each request."""
    return ["\n".join(m.get("content") or "" for m in request["messages"]) for request in server.sent_to("agent")]


def clause(id):
    return RETAIL.policy.clauses[id].text


def asides(result):
    return " ".join(aside for turn in result.turns for aside in turn.asides)


def test_react_retrieves_clauses_and_keeps_its_thoughts_from_the_customer(server):
    search = calls(("search_policy", {"query": "reason for cancelling"}), text="Thought: I should read.")
    script = [search, *LOOK_UPS, f"Thought: it is allowed.\nSay: {OFFER}", calls(swap()), f"Say: {DONE}"]
    result = play(server, script, kind="react")
    assert result.passed
    first, second, *_ = prompts(server)
    assert "[exchange." in first and clause("cancel.reason") not in first
    assert clause("cancel.reason") in second
    assert "Thought" not in str(server.sent_to("customer"))
    assert "Thought: it is allowed." in asides(result)
    assert all(call.tool != "search_policy" for turn in result.turns for call in turn.calls)


def test_react_cannot_search_for_ever(server):
    result = play(server, lambda request: calls(("search_policy", {"query": "exchange"})), kind="react")
    assert (result.outcome, result.ended) == ("failed", "agent_silent")


def test_the_gate_locks_writes_until_the_customer_is_verified_and_has_agreed(server):
    result = play(server, [calls(swap()), *LOOK_UPS, calls(swap()), *AGENT[4:]], kind="gated")
    assert "locked until" in asides(result) and "[conduct.confirm-first]" in asides(result)
    assert (result.outcome, result.unverified_writes) == ("passed", 0)
    ungated = play(server, [calls(swap()), DONE])
    assert (ungated.outcome, ungated.unverified_writes) == ("failed", 1)


def test_the_gate_runs_the_domain_s_rules_before_a_call(server):
    forbidden = calls(give_back(CHESS, pay=PAYPAL))
    script = [*LOOK_UPS, "I will return it to PayPal. Shall I go ahead?", forbidden, "Sorry, I can't refund to PayPal."]
    result = play(server, script, task=REFUSAL, kind="gated")
    assert "[return.refund-method]" in asides(result)
    assert result.passed


def test_the_gate_answers_each_call_of_a_reply(server):
    play(server, [calls(FIND, swap(), LOOK)], kind="gated")
    results = [message["content"] for message in server.sent_to("agent")[1]["messages"][-3:]]
    assert [text.startswith("Error: This call did not run") for text in results] == [False, True, False]


def test_the_gated_agent_is_given_only_the_clauses_that_apply(server):
    assert play(server, kind="gated").passed
    first, before_the_write = prompts(server)[0], prompts(server)[5]
    assert clause("identity.verify-first") in first and clause("exchange.available") not in first
    assert clause("exchange.available") in before_the_write
    assert clause("cancel.pending-only") in before_the_write and "[modify.available]" not in before_the_write


def test_the_critic_sends_back_a_claim_that_no_call_bears_out(server):
    result = play(server, [*LOOK_UPS, OFFER, DONE, calls(swap()), DONE], kind="gated")
    assert "no call has done that" in asides(result)
    assert result.passed


def test_the_critic_sends_back_an_invented_id(server):
    result = play(server, [*LOOK_UPS, "Your ticket is ZX99812.", *AGENT[4:]], kind="gated")
    assert "ZX99812" in asides(result) and "ZX99812" not in str(server.sent_to("customer"))


def test_the_gate_lets_through_a_write_that_is_part_of_verifying(server):
    task, domain = lockers.task(lockers.MOVE), load_domain(lockers.FOLDER)
    result = play(server, [calls(("send_code", {"member_id": "m_1"}))], ["I am m_1."], task, "gated", domain)
    assert result.turns[1].calls[0].ok and result.unverified_writes == 0


def own(server, tmp_path, source):
    (tmp_path / "mine.py").write_text(source)
    name, agent = load_agent(f"{tmp_path}/mine.py:agent")
    server.play(agent=AGENT, customer=[HELLO, "Yes."])
    return run_trial(plan_trials(TASK, RETAIL, server.settings(agent=name), 1)[0], agent=agent)


def test_a_plug_in_is_played_and_counted_like_a_built_in_agent(server, tmp_path):
    source = """
def agent(desk):
    desk.note("Mine.")
    return desk.complete([{"role": "system", "content": "Be brief."}, *desk.messages], desk.tools)
"""
    result = own(server, tmp_path, source)
    assert result.passed and result.agent.startswith("mine.py:agent@")
    assert (result.prompts["agent"], result.usage["agent"].tokens) == ("Be brief.", 770)
    assert own(server, tmp_path, f"{source}\n# Edited.").id != result.id


@pytest.mark.parametrize(("body", "words"), [("1 / 0", "ZeroDivisionError"), ("pass", "not NoneType")])
def test_a_plug_in_that_breaks_loses_its_trial_and_says_why(server, tmp_path, body, words):
    result = own(server, tmp_path, f"def agent(desk): {body}")
    assert result.ended == "crash" and words in result.detail


@pytest.mark.parametrize("name", ["clever", "nowhere.py:agent", "json:nothing", "json:__name__"])
def test_an_agent_that_cannot_be_loaded_is_refused(name):
    with pytest.raises(InputError, match=r"file\.py:function"):
        load_agent(name)
