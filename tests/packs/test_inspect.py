"""The export, run by Inspect itself on its mock model."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from packs.exporting import export_pack

inspect_ai = pytest.importorskip("inspect_ai")


@pytest.fixture(scope="module")
def folder(mixed_pack, tmp_path_factory):
    folder = tmp_path_factory.mktemp("inspect")
    export_pack(mixed_pack, "inspect", trust=True).write(folder)
    return folder


@pytest.fixture
def evaluate(folder, monkeypatch):
    monkeypatch.chdir(folder)

    def run(model="mockllm/model", sample_id=None, **arguments):
        options = {"sample_id": sample_id, "display": "none", "ctl_server": False, "log_realtime": False}
        [log] = inspect_ai.eval("task.py", model=model, task_args=arguments, **options)
        assert log.status == "success", log.error
        return log

    return run


def accuracy(log):
    return log.results.scores[0].metrics["accuracy"].value


def test_the_command_scores_the_golden_agent_100(folder, tmp_path):
    command = [Path(sys.executable).with_name("inspect"), "eval", "task.py", "--model", "mockllm/model"]
    options = ["-T", "agent=golden", "--log-dir", tmp_path, "--log-format", "json", "--display", "none"]
    run = subprocess.run([*command, *options], cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    results = json.loads(next(tmp_path.glob("*mixed*.json")).read_text())["results"]
    assert (results["completed_samples"], results["scores"][0]["metrics"]["accuracy"]["value"]) == (8, 1)


def test_the_silent_agent_scores_0(evaluate):
    log = evaluate(agent="silent")
    assert (accuracy(log), len(log.samples)) == (0, 8)


def test_every_wrong_agent_fails(evaluate):
    log = evaluate(agent="wrong")
    assert {sample.metadata["agent"] for sample in log.samples} >= {"skips confirmation", "recites every number"}
    assert [sample.id for sample in log.samples if sample.score.value != "I"] == []


def test_a_split_can_be_run_k_times(evaluate, mixed_pack):
    log = evaluate(agent="golden", split="test", k=2)
    assert len(log.samples) == 2 * list(mixed_pack.splits.values()).count("test")
    assert {score.reducer: score.metrics["accuracy"].value for score in log.results.scores} == {
        "mean": 1,
        "pass_k_2": 1,
    }


def test_a_model_plays_with_our_tools_and_never_sees_the_prompt(evaluate):
    from inspect_ai.model import ModelOutput, ModelUsage, get_model

    script = [
        ModelOutput.for_tool_call("mockllm", "find_user", {"email": "ben@example.com"}),
        ModelOutput.for_tool_call("mockllm", "get_line", {"line_id": "L200"}),
    ]

    def answer(messages, tools, *_):
        assert "turn_flight_mode_off" not in {tool.name for tool in tools} and tools
        assert "plus plan" not in messages[0].text
        output = (
            script.pop(0) if script else ModelOutput.from_content("mockllm", "Sorry, I can't: the line owes money.")
        )
        output.usage = ModelUsage()
        return output

    log = evaluate(get_model("mockllm/model", custom_outputs=answer), "phones/refusal", customer="scripted")
    assert accuracy(log) == 1
    assert any('"owes"' in message.text for message in log.samples[0].messages if message.role == "tool")
