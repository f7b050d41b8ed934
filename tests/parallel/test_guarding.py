"""A user's code that loops, exits or crashes, met outside the checks: it costs only the work that ran it."""

import json
import time

import pytest

from authoring.conformance import check_domain
from basics.errors import InputError
from domains.kit import Call, Case, Episode, Option, Turn, choices, load_domain
from domains.kit.guarding import Guarded
from domains.kit.tool_errors import ChoiceFailed, CodeStopped
from packs import build_pack, verify_pack
from packs.exporting import export_pack
from support.packs.samples import entries
from support.parallel.troubled import Troubled
from support.trials.scripted_server import calls
from task_format.episodes import episode_line
from trials.environment import Environment
from trials.mcp_server import START, Session
from trials.result_files import read_results
from validation.rehearsals import rehearse_task

TROUBLE = {"lamp_id": "L200", "colour": "red"}


@pytest.fixture
def troubled(tmp_path, monkeypatch):
    monkeypatch.setenv("GOLDSMITH_TIME_LIMIT", "1")
    monkeypatch.setattr("basics.time_limits.GRACE_SECONDS", 0.5)
    monkeypatch.chdir(tmp_path)
    return lambda where, way: Troubled(tmp_path, where, way)


@pytest.mark.parametrize(
    ("way", "said"),
    [("loop", "after 1 s, in _trouble"), ("exit", "SystemExit"), ("quit", "SystemExit"), ("crash", "wick")],
)
def test_a_module_that_does_not_load_ends_a_command_with_its_line(troubled, command, way, said):
    ran = command("check", *troubled("module", way).tasks)
    assert ran.returncode == 2 and said in ran.stderr and "line 9" in ran.stderr


def test_a_module_that_ran_out_of_time_is_not_waited_for_again_until_it_is_edited(troubled):
    case = troubled("module", "sleep")
    for _ in range(2):
        with pytest.raises(InputError, match="still running"):
            load_domain(case.domain)
        case.mended.touch()
    with (case.domain / "tools.py").open("a") as code:
        code.write("# Edited.\n")
    assert load_domain(case.domain).tools["paint"]


@pytest.mark.slow
def test_code_that_can_t_be_stopped_ends_a_command(troubled, goldsmith):
    ran = goldsmith("cases", troubled("rule", "swallow").domain, "paint.sealed")
    assert ran.returncode == 2 and "did not finish" in ran.stderr and "troubled_rule" in ran.stderr


@pytest.mark.slow
@pytest.mark.parametrize(("where", "way"), [("tool", "loop"), ("tool", "sleep"), ("tool", "quit"), ("rule", "exit")])
def test_a_run_of_trials_goes_on_and_pays_nothing_for_the_task(troubled, command, server, where, way):
    case = troubled(where, way)
    server.play(agent=["Hello."], customer=["Paint it."])
    models = ("--model", "openai/agent", "--customer-model", "openai/customer", "--api-base", server.url)
    ran = command("trial", *case.tasks, "-k", 1, *models)
    results = {result.task: result for result in read_results(case.file.with_name("trials.jsonl"), "")}
    assert ran.returncode == 1 and not results["good"].lost
    assert results["bad"].lost and "check-crashed" in results["bad"].detail
    assert "L200" not in json.dumps(server.requests)


@pytest.mark.slow
def test_a_trial_whose_agent_runs_into_the_code_is_lost_but_keeps_its_turns(troubled, command, server):
    case = troubled("rule", "exit")
    server.play(agent=[calls(("paint", TROUBLE))], customer=["Paint it."])
    models = ("--model", "openai/agent", "--customer-model", "openai/customer", "--api-base", server.url)
    [line] = command("trial", *case.tasks, "--task", "good", "-k", 1, *models, "--json").stdout.splitlines()
    assert json.loads(line)["ended"] == "crash" and len(json.loads(line)["turns"]) > 1


@pytest.mark.parametrize("where", ["tool", "rule"])
def test_grading_goes_on_with_the_other_conversations(troubled, command, tmp_path, where):
    case = troubled(where, "exit")
    lines = []
    for task in (case.bad, case.good):
        turns = (Turn("customer", "Paint it."), Turn("agent", calls=(task.golden[-1].call,)))
        lines.append(episode_line(Episode(task.id, turns), "lamps") + "\n")
    (tmp_path / "episodes.jsonl").write_text("".join(lines))
    ran = command("grade", "episodes.jsonl", "--tasks", *case.tasks, "--json")
    assert [json.loads(line)["task"] for line in ran.stdout.splitlines()] == ["good"]
    assert ran.returncode == 2 and "bad" in ran.stderr and "check-crashed" in ran.stderr


def test_reading_and_templates_pass_over_the_task_and_say_so(troubled, command):
    case = troubled("rule", "exit")
    ran = command("read", *case.tasks, "--cases", "cases.jsonl")
    assert ran.returncode == 2 and "1 blind case" in ran.stdout and "Task bad is left out" in ran.stderr
    ran = command("template", "new", *case.tasks, "t.template.yaml", "--task", "good")
    assert ran.returncode == 1 and "check-crashed" in ran.stdout


def test_an_outside_agent_s_conversation_is_lost_and_the_next_can_start(troubled):
    case, kept = troubled("tool", "exit"), []
    session = Session(Environment(case.good, load_domain(case.domain)), kept.append)
    answer, has_failed = session.call("paint", TROUBLE)
    assert has_failed and "check-crashed" in answer and kept[0].lost
    assert "The customer says" in session.call(START, {})[0]


def test_a_pack_s_other_tasks_are_verified_and_nothing_is_exported(troubled, monkeypatch):
    case = troubled("tool", "exit")
    monkeypatch.delenv("GOLDSMITH_TIME_LIMIT")
    case.mended.touch()
    domain = load_domain(case.domain)
    pack = build_pack("p", entries([case.bad, case.good], domain), {"lamps": domain}).pack
    case.mended.unlink()
    verification = verify_pack(pack, [domain])
    [problem] = verification.problems
    assert (verification.result, verification.replayed) == ("failed", 2) and "Task bad" in problem
    with pytest.raises(CodeStopped):
        export_pack(pack, "tau2", [domain])


@pytest.mark.parametrize(("way", "error"), [("loop", CodeStopped), ("exit", CodeStopped), ("crash", ChoiceFailed)])
def test_a_choice_that_fails_names_its_line(troubled, way, error):
    domain = load_domain(troubled("choice", way).domain)
    with pytest.raises(error, match=r"tools\.py, line 9"):
        domain.options(domain.choices["paint"][-1], domain.start, Call("paint", TROUBLE), Case())


def test_the_editor_meets_a_choice_that_exits_in_a_worker_first(troubled, monkeypatch):
    case = troubled("choice", "exit")
    monkeypatch.delenv("GOLDSMITH_TIME_LIMIT")
    domain = load_domain(case.domain)
    assert rehearse_task(case.bad, domain, {}) and not rehearse_task(case.good, domain, {})


@pytest.mark.parametrize("way", ["loop", "exit", "crash"])
def test_a_record_whose_label_fails_has_a_plain_name(troubled, caplog, way):
    domain = load_domain(troubled("label", way).domain)
    assert domain.label(domain.start, "lamps", "L100") == "the lamp L100"
    assert domain.label(domain.start, "lamps", "L200") == "lamp L200" and "line 9" in caplog.text


def test_the_domain_check_reports_a_label_that_crashes(troubled):
    report = check_domain(load_domain(troubled("label", "crash").domain), calls=0)
    assert any("troubled_label crashed on L200" in finding.message for finding in report.problems)


def test_a_function_that_yields_without_end_is_stopped_before_it_fills_the_memory(monkeypatch):
    monkeypatch.setattr("domains.kit.guarding.MOST_ANSWERS", 100)

    @choices("paint", "colour")
    def endless():
        while True:
            yield Option("red", "red")

    with pytest.raises(CodeStopped, match="more than 100 answers"):
        endless.run({})


def test_a_function_that_has_overrun_gets_less_time(monkeypatch):
    monkeypatch.setenv("GOLDSMITH_TIME_LIMIT", "1")
    monkeypatch.setattr("domains.kit.guarding.SECONDS_AFTER_AN_OVERRUN", 0.5)
    slow = Guarded(time.sleep, "slow", None)
    for limit in ("1 s", "0.5 s"):
        with pytest.raises(CodeStopped, match=f"after {limit}"):
            slow(600)


def test_goldsmith_s_own_code_is_called_directly():
    assert all(tool.run is tool.function for tool in load_domain("retail").tools.values())
