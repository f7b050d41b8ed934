import json
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from typer.testing import CliRunner

from basics.errors import InputError
from goldsmith.cli import build_app
from support.trials.chess import AGENT, CALLER, TASK, failing, passing
from support.trials.scripted_server import fault
from task_format import write_task
from trials.result_files import Journal, read_results, result_line


@pytest.fixture
def trial(server, tmp_path, monkeypatch):
    """The arguments that play a task against the scripted server."""
    monkeypatch.chdir(tmp_path)
    write_task(TASK, tmp_path / "task.yaml")
    server.play(agent=AGENT, customer=CALLER)
    models = ["--model", "openai/agent", "--customer-model", "openai/customer", "--api-base", server.url]
    return ["trial", "task.yaml", *models]


def invoke(*arguments):
    return CliRunner().invoke(build_app(), list(map(str, arguments)), catch_exceptions=False)


def test_a_run_is_reported_read_and_exported(trial):
    ran = invoke(*trial)
    assert ran.exit_code == 0 and "[4/4]" in ran.stderr
    assert "4 of 4 (100%)" in ran.stdout and "Saturated (every trial passed): chess" in ran.stdout
    assert json.loads(invoke("trial-report", "trials.jsonl", "--json").stdout)["runs"][0]["pass_hat"][3]["value"] == 1
    assert "8. Agent" in invoke("trial-report", "trials.jsonl", "--task", "chess").stdout
    assert "Wrote 4 lines" in invoke("training-data", "trials.jsonl", "--out", "chats.jsonl").stdout
    graded = invoke("grade", "trials.jsonl", "--tasks", "task.yaml", "--json").stdout.splitlines()
    assert [json.loads(line)["passed"] for line in graded] == [True] * 4


def test_agents_are_compared_in_one_run(server, trial):
    server.play(agent=lambda request: "Goodbye.", customer=lambda request: f"{CALLER[0]} ###STOP###")
    Path("mine.py").write_text("def agent(desk): return 'No.'")
    lines = invoke(*trial, "-k", "1", "--json", "--agent", "react", "--agent", "mine.py:agent").stdout.splitlines()
    assert [json.loads(line)["agent"][:5] for line in lines] == ["react", "mine."]


@pytest.mark.slow
def test_a_killed_run_resumes_where_it_was(server, trial):
    reached, killed = threading.Event(), threading.Event()

    def customer(request):
        if request["seed"] == 2:
            reached.set()
            killed.wait()
        return CALLER[len(request["messages"]) // 2 - 1]

    server.play(agent=AGENT, customer=customer)
    with subprocess.Popen([Path(sys.executable).with_name("goldsmith"), *trial, "--workers", "1"]) as process:
        try:
            while not reached.wait(0.1):
                assert process.poll() is None
        finally:
            process.kill()
            process.wait()
            killed.set()
    with open("trials.jsonl", "a") as file:
        file.write(result_line(passing())[:300])
    server.play(agent=AGENT, customer=CALLER)
    resumed = invoke(*trial)
    assert "2 of 4 trials are already" in resumed.stderr and "4 of 4 (100%)" in resumed.stdout
    assert {request["seed"] for request in server.requests} == {2, 3}
    assert len(Path("trials.jsonl").read_text().splitlines()) == 4


def test_lost_trials_exit_with_1_and_are_tried_again(server, trial):
    server.play(customer=lambda request: fault(401, "Bad key."))
    lost = invoke(*trial)
    assert lost.exit_code == 1 and "Bad key." in lost.stderr and "4 because the provider failed" in lost.stdout
    server.play(agent=AGENT, customer=CALLER)
    assert invoke(*trial).exit_code == 0
    assert [result.outcome for result in read_results(Path("trials.jsonl"), "")] == ["passed"] * 4


def test_the_cap_counts_what_an_earlier_attempt_spent(server, trial):
    capped = [*trial, "--workers", "1", "--price", "10000,0", "--max-cost", "15"]
    assert invoke(*capped).exit_code == invoke(*capped).exit_code == 1
    assert len(server.requests) == 15


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ([], "No model is set up"),
        (["--model", "smol"], "openai/smol"),
        (["--model", "openai/smol", "--price", "cheap"], "not a price"),
        (["--model", "openai/smol", "--max-cost", "1"], "price of openai/smol is unknown"),
        (["--model", "openai/smol", "--api-base", "127.0.0.1:8080"], "not a web address"),
        (["--model", "openai/smol", "--api-base", "http://me:secret@127.0.0.1/v1"], "can't hold a password"),
        (["--model", "openai/smol", "--out", "task.yaml"], "task.yaml"),
    ],
)
def test_what_cannot_work_is_refused_before_anything_is_spent(server, trial, monkeypatch, flags, words):
    monkeypatch.setenv("GOLDSMITH_API_BASE", server.url)
    before = Path("task.yaml").read_bytes()
    with pytest.raises(InputError, match=words):
        invoke("trial", "task.yaml", *flags)
    assert server.requests == [] and Path("task.yaml").read_bytes() == before


def test_a_task_that_is_not_there_is_named(server, trial):
    refused = invoke(*trial, "--task", "chess", "--task", "nope")
    assert (refused.exit_code, server.requests) == (2, []) and "no task nope" in refused.stderr


@pytest.mark.parametrize("save", [lambda t: t.encode("utf-8-sig"), lambda t: t.replace("\n", "\r\n\r\n").encode()])
def test_a_results_file_saved_by_an_editor_reads_and_grows_like_a_clean_one(tmp_path, save):
    (file := tmp_path / "trials.jsonl").write_bytes(save(f"{result_line(passing())}\n"))
    Journal(file).add(failing(trial=1))
    assert [result.outcome for result in read_results(file, "")] == ["passed", "failed"]


def test_a_damaged_or_newer_line_is_named(tmp_path):
    line = result_line(passing())
    for bad, words in (
        (line.replace('"format":1', '"format":2'), "newer format"),
        ('{"id":3}', "not a trial's result"),
    ):
        with pytest.raises(InputError, match=f"line 2.*{words}"):
            read_results(f"{line}\n{bad}\n".encode(), "trials.jsonl")


@pytest.mark.slow
def test_the_recorded_rewards_give_the_published_pass_hat_k(shared):
    report = json.loads(invoke("trial-report", shared / "tau2/airline/trials-gpt-4o.json.gz", "--json").stdout)
    (run,) = report["runs"]
    assert [one["value"] for one in run["recorded_pass_hat"]] == pytest.approx([0.42, 41 / 150, 0.22, 0.2])
    assert {label["fault"] for label in run["labels"]} == {"agent", "customer", "task", "false_pass"}
