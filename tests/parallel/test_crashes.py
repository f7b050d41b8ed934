import json
import shutil

import pytest

from authoring.conformance.in_workers import check_domain_safely
from basics.errors import InputError
from domains.kit import load_domain
from domains.kit.loading import load_stored_domain
from packs.admission import admit
from packs.entries import Entry
from parallel import Crash, default_time_limit, run_one
from review_queue import OPERATOR, Workspace
from review_queue.background import worker
from review_queue.domains import catalog, impact
from review_queue.review import checks
from review_queue.tasks import importing, search
from support.parallel.traps import raise_unpicklable, return_unpicklable, wait_until
from support.review_queue.office import LAMPS, task
from validation.checking import check_task

WAYS = {
    "exit": "tried to end the program, in ring (tools.py, line",
    "quit": "died 3 times",
    "always": "died 3 times",
    "hold": "still running after 2 s, in ring (tools.py, line",
    "stuck": "still running after 2 s.",
}


@pytest.fixture
def shop(shop):
    shop.tasks = shop.tasks[:3]
    shop.save()
    return shop


@pytest.fixture
def workspace(shop):
    with Workspace(shop.folder / "workspace") as opened:
        catalog.adopt(opened, load_domain(shop.domain))
        importing.import_tasks(opened, OPERATOR, shop.tasks)
        yield opened


def verdicts(workspace):
    return {one.id: one.verdict for one in search.find(workspace, limit=None).items}


@pytest.mark.slow
@pytest.mark.parametrize("way", WAYS)
def test_code_that_does_not_finish_costs_only_its_own_task_and_is_not_kept(goldsmith, shop, way):
    trap = shop.trap("t1", way)
    ran = goldsmith(*shop.check("--time-limit", 2))
    first, crashed, last = map(json.loads, ran.stdout.splitlines())
    [finding] = crashed["findings"]
    assert (finding["code"], crashed["verdict"], ran.returncode) == ("check-crashed", "undecided", 2)
    assert WAYS[way] in finding["message"] and last["verdict"] == "invalid"
    assert "check-crashed" not in str(first)
    trap.unlink()
    assert "check-crashed" not in goldsmith(*shop.check()).stdout


@pytest.mark.slow
def test_a_loop_on_a_cluster_costs_only_its_own_task(goldsmith, shop, cluster):
    shop.trap("t1", "hold")
    ran = goldsmith(*shop.check("--time-limit", 2, "--scheduler", cluster))
    assert ["check-crashed" in line for line in ran.stdout.splitlines()] == [False, True, False]


def test_replay_goes_on_after_a_tool_that_exits(goldsmith, shop):
    shop.trap("t1", "exit")
    ran = goldsmith("replay", *shop.check()[1:])
    assert [json.loads(line)["task"] for line in ran.stdout.splitlines()] == ["t0", "t2"]
    assert ran.returncode == 2 and "task t1 did not finish" in ran.stderr


def test_the_domain_check_reports_a_tool_that_exits(shop):
    shop.trap("t1", "exit")
    report = check_domain_safely(load_domain(shop.domain), shop.tasks)
    assert [finding.code for finding in report.problems] == ["check-crashed"]


def test_a_pack_leaves_out_a_task_whose_replay_exits(shop):
    domain = load_domain(shop.domain)
    entry = Entry(task=shop.tasks[0], report=check_task(shop.tasks[0], domain))
    shop.trap("t0", "exit")
    kept, [left_out] = admit([entry], {"shop": domain})
    assert not kept and "check-crashed" in left_out.reason


def test_adopting_finishes_and_another_time_limit_checks_a_crashed_task_again(shop, workspace, monkeypatch):
    trap = shop.trap("t2", "exit")
    (shop.domain / "README.md").write_text("Another version.")
    impact.adopt(workspace, load_domain(shop.domain))
    trap.unlink()
    checks.retry_crashed(workspace)
    assert verdicts(workspace)["t2"] == "undecided" and not checks.waiting(workspace)
    monkeypatch.setenv("GOLDSMITH_TIME_LIMIT", "100")
    checks.retry_crashed(workspace)
    assert checks.run_waiting(workspace) == 1 and verdicts(workspace)["t2"] == "invalid"


@pytest.mark.slow
def test_a_looping_domain_holds_up_no_other_in_the_background(shop, workspace, monkeypatch):
    monkeypatch.setenv("GOLDSMITH_TIME_LIMIT", "600")
    shop.trap("t0", "hold")
    catalog.adopt(workspace, load_domain(LAMPS))
    with worker.in_background(workspace):
        wait_until(lambda: "t0" in shop.rung())
        importing.import_tasks(workspace, OPERATOR, [task("other")])
        wait_until(lambda: verdicts(workspace)["other"])
        assert verdicts(workspace)["t0"] is None


@pytest.mark.parametrize("work", [raise_unpicklable, return_unpicklable])
def test_what_can_t_be_unpickled_is_a_crash(work):
    assert isinstance(run_one(work, load_domain(LAMPS), None), Crash)


@pytest.mark.parametrize("setting", ["soon", "0", "nan", "inf"])
def test_a_time_limit_that_can_t_be_used_is_refused(monkeypatch, setting):
    monkeypatch.setenv("GOLDSMITH_TIME_LIMIT", setting)
    with pytest.raises(InputError, match="number of seconds"):
        default_time_limit()


def test_a_domain_that_exits_as_it_loads_is_an_error(shop):
    (shop.domain / "rules.py").write_text("raise SystemExit(0)")
    with pytest.raises(InputError, match=r"rules\.py, line 1"):
        load_domain(shop.domain)


def test_stray_files_change_no_version_but_that_of_a_copy_stored_with_them(tmp_path):
    folder = shutil.copytree(LAMPS, tmp_path / "lamps")
    for name in ("trials.jsonl", "Desktop.ini", "~$notes.xlsx", "tools.py~"):
        (folder / name).write_text("Stray.")
    (folder / "monday.jsonl").write_text('{"format":1,"trial":0,"revision":"a","ended":"stop"}\n')
    assert load_domain(folder).version == load_domain(LAMPS).version != load_stored_domain(folder).version
    (folder / "prices.jsonl").write_text('{"price": 1}\n')
    assert load_domain(folder).version != load_domain(LAMPS).version
