"""The export, run by Inspect itself on its mock model."""

import json
import re
import subprocess
import sys
from pathlib import Path

import anyio
import pytest

from packs.exporting import export_pack
from support.trials import stand_ins
from support.trials.scripted_server import calls

inspect_ai = pytest.importorskip("inspect_ai")
TOO_LONG = {"code": "context_length_exceeded", "message": "The maximum context length is 8192 tokens."}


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


@pytest.mark.slow
def test_the_command_scores_the_golden_agent_100(folder, tmp_path):
    command = [Path(sys.executable).with_name("inspect"), "eval", "task.py", "--model", "mockllm/model"]
    options = ["-T", "agent=golden", "--log-dir", tmp_path, "--log-format", "json", "--display", "none"]
    run = subprocess.run([*command, *options], cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    results = json.loads(next(tmp_path.glob("*mixed*.json")).read_text())["results"]
    assert (results["completed_samples"], results["scores"][0]["metrics"]["accuracy"]["value"]) == (8, 1)


@pytest.mark.slow
def test_the_silent_agent_scores_0(evaluate):
    log = evaluate(agent="silent")
    assert (accuracy(log), len(log.samples)) == (0, 8)


@pytest.mark.slow
def test_a_domain_made_of_forms_is_played(gym_pack, tmp_path, monkeypatch):
    export_pack(gym_pack, "inspect").write(tmp_path)
    monkeypatch.chdir(tmp_path)
    quiet = {"display": "none", "ctl_server": False, "log_realtime": False}
    for agent, score in (("golden", 1), ("silent", 0)):
        [log] = inspect_ai.eval("task.py", "mockllm/model", task_args={"agent": agent}, **quiet)
        assert (log.results.completed_samples, accuracy(log)) == (1, score)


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


def refusal_sample(model, **options):
    """One task, played by a model of Inspect's against the scripted customer."""
    quiet = {"display": "none", "ctl_server": False, "log_realtime": False}
    arguments = {"customer": "scripted", "k": options.pop("k", 1)}
    [log] = inspect_ai.eval("task.py", model, task_args=arguments, sample_id="phones/refusal", **quiet, **options)
    return log


def through(stand_in, name):
    from inspect_ai.model import GenerateConfig, get_model

    pytest.importorskip({"google": "google.genai", "anthropic": "anthropic"}.get(name.split("/")[0], "openai"))
    config = GenerateConfig(max_retries=0, max_tokens=1000)
    more = {"streaming": False} if name.startswith("anthropic") else {}
    return get_model(name, base_url=stand_in.url, api_key="none", config=config, **more)


REFUSES = [
    calls(("find_user", {"email": "ben@example.com"})),
    calls(("get_line", {"line_id": "L200"})),
    "Sorry, I can't: the line owes money.",
]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("provider", "name"),
    [
        (stand_ins.DeepSeek, "deepseek/deepseek-reasoner"),
        (stand_ins.Gemini, "google/gemini-3-pro-preview"),
        (stand_ins.Claude, "anthropic/claude-sonnet-4-5"),
    ],
)
def test_a_model_gets_its_reasoning_back(evaluate, provider, name):
    with provider(REFUSES) as stand_in:
        log = refusal_sample(through(stand_in, name))
    assert log.samples[0].error is None
    assert accuracy(log) == 1 and "Privately" not in str(log.samples[0].store)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stand_in", "told"),
    [
        (lambda: stand_ins.OpenAiChat(["Sorry, I ca"], "length"), "cut off"),
        (lambda: stand_ins.OpenAiChat(["Sorry"], "content_filter"), "filtered"),
        (lambda: stand_ins.Refusing(["Sorry"]), "refused|filtered"),
        (lambda: stand_ins.OpenAiChat([stand_ins.Raw(400, {"error": TOO_LONG})]), "outgrew"),
    ],
)
def test_an_unfinished_reply_gets_no_score(evaluate, stand_in, told):
    with stand_in() as started:
        (sample,) = refusal_sample(through(started, "openai-api/local/model")).samples
    assert not sample.scores and re.search(told, sample.error.message)
    assert "assistant" not in [message.role for message in sample.messages]


@pytest.mark.slow
def test_one_lost_conversation_leaves_the_others_their_scores(evaluate):
    with stand_ins.OpenAiChat([stand_ins.Raw(400, {"error": TOO_LONG}), *REFUSES * 3]) as stand_in:
        log = refusal_sample(through(stand_in, "openai-api/local/model"), k=4, max_samples=1)
    assert (log.status, log.results.completed_samples, accuracy(log)) == ("success", 3, 1)


@pytest.mark.slow
def test_more_than_forty_conversations_run_at_once(evaluate):
    from inspect_ai.model import ModelOutput, ModelUsage, get_model

    together, arrived = 45, []

    async def answer(*_):
        arrived.append(True)
        with anyio.fail_after(120):
            while len(arrived) < together:
                await anyio.sleep(0.05)
        output = ModelOutput.from_content("mockllm", "Is there anything else?")
        output.usage = ModelUsage()
        return output

    model = get_model("mockllm/model", custom_outputs=answer)
    log = refusal_sample(model, k=together, max_connections=together, max_samples=together)
    assert log.results.completed_samples == together
