"""The packages for verifiers and OpenEnv, each installed and run in the real framework, with a stand-in for the model.

`GOLDSMITH_TEST_VERIFIERS` and `GOLDSMITH_TEST_OPENENV` name Pythons that have the framework and Goldsmith's libraries.
"""

import json
import re
import shutil
import subprocess
import tomllib

import pytest

from basics.errors import InputError
from domains.kit import load_domain
from packs.exporting import export_pack
from packs.formats.rl.episodes import episodes_of
from support.domains.form_domains import gym
from support.packs.harnesses import agent_messages, environment_for, python_of, run
from support.packs.samples import CANCELLING, EXTRAS, NO_SIGNAL, REFUSAL, TRANSFER, UPGRADE, built, call
from support.paths import ROOT
from support.trials.scripted_server import ScriptedServer, calls
from validation.grading import RIGHT, scripted_agents

TASKS = [UPGRADE, EXTRAS, REFUSAL, NO_SIGNAL, TRANSFER]
REWARDS = {"golden": 1, "idle": 0, "wrong": 0}


@pytest.fixture(scope="module")
def pack():
    return built(TASKS).pack


def replies_of(agent, task, pack, phones):
    if agent == "idle":
        return []
    golden = agent_messages(scripted_agents(task, phones, pack.siblings("phones"))[RIGHT])
    if agent == "golden":
        return golden
    unasked = call("add_extras", line_id="L200", extras=["roaming"])
    return [calls((unasked["tool"], unasked["arguments"])), *golden]


def installed(framework, pack, folder):
    """Export and install the package. Return the framework's programs, and the variables to run them with."""
    python, uv = python_of(framework), shutil.which("uv") or pytest.skip("Installing the package needs uv")
    export_pack(pack, framework, trust=True).write(folder / "export")
    run(uv, "pip", "install", "--python", python, "--no-deps", "--target", folder / "site", folder / "export")
    return python.parent, environment_for(folder, folder / "site", ROOT)


@pytest.mark.parametrize("framework", ["verifiers", "openenv"])
def test_the_project_asks_no_index_for_goldsmith(framework, pack):
    project = tomllib.loads(export_pack(pack, framework, trust=True).files["pyproject.toml"].decode())["project"]
    assert (project["name"], project["version"]) == ("goldsmith-sample", pack.manifest.version)
    assert [need.partition(">=")[0] for need in project["dependencies"]] == [framework]


def test_an_unknown_task_or_split_is_refused_with_a_fix(pack, tmp_path):
    (tmp_path / "pack.zip").write_bytes(pack.content)
    episodes = episodes_of(tmp_path / "pack.zip")
    assert episodes.tasks("test").keys() == {f"phones/{task.id}" for task in TASKS}
    with pytest.raises(InputError, match="Use one of test"):
        episodes.tasks("train")
    with pytest.raises(InputError, match="Name one as in phones/"):
        episodes.environment("upgrade", None)


@pytest.mark.slow
@pytest.mark.parametrize(("framework", "floor"), [("verifiers", "0.4"), ("openenv", "0.10")])
def test_goldsmith_resolves_beside_the_framework(framework, floor):
    python, uv = python_of(framework), shutil.which("uv") or pytest.skip("Resolving needs uv")
    run(uv, "pip", "install", "--dry-run", "--python", python, "-r", ROOT / "pyproject.toml", f"{framework}>={floor}")


@pytest.fixture(scope="module")
def vf_eval(pack, tmp_path_factory):
    return vf_eval_on(pack, tmp_path_factory.mktemp("verifiers"))


def next_of(replies, request):
    so_far = sum(message["role"] == "assistant" for message in request["messages"])
    return next(iter(replies[so_far:]), "Is there anything else?")


def vf_eval_on(pack, folder):
    """Return a function that runs `vf-eval` on stand-ins, and returns the traces by task."""
    programs, variables = installed("verifiers", pack, folder)

    def traces(server, name, *options):
        client = ["--client.base-url", server.url, "--client.api-key-var", "OPENAI_API_KEY"]
        local = ["--env.agent.runtime.type", "subprocess", "--no-push", "--no-rich", "--run.name", name]
        command = [programs / "vf-eval", "goldsmith-sample", "-m", "agent", *client, *local, *options]
        run(*command, cwd=folder, env=variables)
        lines = (folder / "outputs" / name / "traces.jsonl").read_text().splitlines()
        found = [trace for line in lines for trace in json.loads(line)["traces"]]
        return {trace["task"]["data"]["id"]: trace for trace in found}

    return traces


@pytest.mark.slow
@pytest.mark.parametrize("agent", REWARDS)
def test_verifiers_rewards_only_the_golden_agent(agent, vf_eval, pack, phones):
    def answer(request):
        task = next(task for task in TASKS if task.prompt.request in request["messages"][1]["content"])
        return next_of(replies_of(agent, task, pack, phones), request)

    with ScriptedServer() as server:
        server.play(agent=answer)
        traces = vf_eval(server, agent)
    assert traces.keys() == {f"phones/{task.id}" for task in TASKS}
    for name, trace in traces.items():
        assert not trace["errors"] and trace["rewards"]["passed"]["score"] == REWARDS[agent], (name, trace["info"])
        assert trace["metrics"]["sure"] == trace["info"]["goldsmith"]["sure"]
        assert trace["metrics"]["sure"] or agent != "wrong"


@pytest.mark.slow
def test_in_verifiers_the_customers_model_stays_out_of_the_trace_and_its_failure_is_not_scored(vf_eval):
    def customer(request):
        if UPGRADE.prompt.request in request["messages"][0]["content"]:
            return ""
        return "Hello." if len(request["messages"]) == 2 else "###STOP###"

    with ScriptedServer() as server:
        server.play(agent=lambda request: "Is there anything else?", customer=customer)
        model = ["--env.taskset.customer-model", "openai/customer"]
        traces = vf_eval(server, "customer", *model, "--env.taskset.customer-api-base", server.url)
    lost = traces.pop("phones/upgrade")
    assert "could not open the conversation" in lost["errors"][0]["message"] and not lost["rewards"].get("passed")
    assert sum(len(trace["calls"]) for trace in traces.values()) == len(server.sent_to("agent")) == len(TASKS) - 1


def played_in_openenv(replies, programs, variables, tmp_path):
    command = [tmp_path / "site/bin/server", "--port", "0"]
    output = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, env=variables, **output) as server:
        try:
            url = next(found[0] for line in server.stderr if (found := re.search(r"http://127\.0\.0\.1:\d+", line)))
            run(programs / "openenv", "validate", "--url", url, cwd=tmp_path, env=variables)
            client = [programs / "python", "-P", ROOT / "support/packs/in_openenv.py", url]
            return json.loads(run(*client, input=json.dumps(replies), env=variables))
        finally:
            server.terminate()


@pytest.mark.slow
def test_openenv_validates_the_server_and_rewards_only_the_golden_agent(pack, phones, tmp_path):
    programs, variables = installed("openenv", pack, tmp_path)
    run(programs / "openenv", "validate", tmp_path / "export", "--level", "static", "--skip-build", env=variables)
    plays = [(agent, task) for agent in REWARDS for task in TASKS]
    replies = [(f"phones/{task.id}", replies_of(agent, task, pack, phones)) for agent, task in plays]
    ends = played_in_openenv(replies, programs, variables, tmp_path)
    for (agent, task), end in zip(plays, ends, strict=True):
        assert end["reward"] == REWARDS[agent], (agent, task.id, end["grade"])
        assert end["sure"] is end["grade"]["sure"] and (end["sure"] or agent != "wrong")


@pytest.mark.slow
def test_openenv_plays_a_domain_made_of_forms(gym_pack, tmp_path):
    golden = agent_messages(scripted_agents(CANCELLING, load_domain(gym(tmp_path)))[RIGHT])
    replies = [("gym/cancel", golden), ("gym/cancel", [])]
    ends = played_in_openenv(replies, *installed("openenv", gym_pack, tmp_path), tmp_path)
    assert [end["reward"] for end in ends] == [1, 0]


@pytest.mark.slow
def test_verifiers_plays_a_domain_made_of_forms(gym_pack, tmp_path):
    golden = agent_messages(scripted_agents(CANCELLING, load_domain(gym(tmp_path)))[RIGHT])
    with ScriptedServer() as server:
        server.play(agent=lambda request: next_of(golden, request))
        [trace] = vf_eval_on(gym_pack, tmp_path)(server, "golden").values()
    assert trace["rewards"]["passed"]["score"] == 1
