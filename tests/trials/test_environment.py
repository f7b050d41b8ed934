import json
import sys
from pathlib import Path

import anyio
import pytest
from mcp import Client, StdioServerParameters

from basics.errors import GoldsmithError
from support.trials.chess import AGENT, BROWSE, CALLER, DONE, EMAIL, FIND, LOOK, OFFER, PROFILE, RETAIL, TASK, swap
from support.trials.scripted_server import fault
from task_format import write_task
from trials.environment import Environment
from trials.result_files import read_results


def run(environment, script):
    for message in script:
        if (step := environment.step(message)).done:
            return step
        assert step.reward == 0 and step.messages
    raise AssertionError("the conversation did not end")


def test_an_rl_loop_needs_no_model_and_starts_afresh_each_time():
    environment = Environment(TASK, RETAIL)
    for _ in range(2):
        policy, first = environment.reset()
        assert policy["role"] == "system" and EMAIL in first["content"]
        assert run(environment, AGENT).reward == 1
    environment.reset()
    last = run(environment, [AGENT[0], DONE])
    assert (last.reward, last.result.outcome) == (0, "failed")
    with pytest.raises(GoldsmithError, match="Call reset"):
        environment.step("Hello?")


def test_a_customer_s_failure_in_the_environment_is_marked_lost(server):
    environment = Environment(TASK, RETAIL, customer=server.model("customer"))
    server.play(customer=CALLER)
    environment.reset()
    assert run(environment, [*AGENT, "Goodbye."]).reward == 1
    server.play(customer=[CALLER[0], fault(401), fault(401)])
    environment.reset()
    assert run(environment, AGENT).result.lost
    with pytest.raises(GoldsmithError, match="could not open"):
        environment.reset()


def over_mcp(tmp_path, script, *flags):
    """The tools' names, the answers and the graded results, from the installed command and the SDK's client."""
    write_task(TASK, tmp_path / "task.yaml")
    command = str(Path(sys.executable).with_name("goldsmith"))
    parameters = StdioServerParameters(command=command, args=["mcp", "task.yaml", *flags], cwd=tmp_path)

    async def talk():
        async with Client(parameters) as client:
            names = [tool.name for tool in (await client.list_tools()).tools]
            made = [("say_to_customer", {"message": entry}) if isinstance(entry, str) else entry for entry in script]
            return names, [await client.call_tool(*entry) for entry in made]

    return *anyio.run(talk), read_results(tmp_path / "trials.jsonl", "trials.jsonl")


START, FINISH = ("start_conversation", {}), ("finish_conversation", {})
RIGHT = [FIND, PROFILE, LOOK, BROWSE, OFFER, swap(), DONE]


def test_an_outside_agent_is_graded_over_mcp(tmp_path):
    names, answers, results = over_mcp(tmp_path, [START, *RIGHT, LOOK, START, swap(), FINISH, START, FIND])
    assert {"say_to_customer", "get_order_details"} <= set(names)
    assert RETAIL.policy.text in answers[0].content[0].text
    assert json.loads(answers[3].content[0].text)["status"] == "delivered"
    assert "Passed" in answers[7].content[0].text and answers[8].is_error
    outcomes = [(result.trial, result.outcome, result.unverified_writes) for result in results]
    assert outcomes == [(0, "passed", 0), (1, "failed", 1), (2, "failed", 0)]


def test_the_gate_stands_before_an_outside_agent_too(tmp_path):
    script = [START, swap(), ("say_to_customer", {}), ("teleport", {}), *RIGHT]
    _, answers, (result,) = over_mcp(tmp_path, script, "--gated", "--name", "mine")
    assert all(answer.is_error for answer in answers[1:4]) and "locked" in answers[1].content[0].text
    assert (result.agent, result.outcome) == ("mine, gated", "passed")
