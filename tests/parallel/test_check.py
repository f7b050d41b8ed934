import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import validation
from basics.errors import GoldsmithError, InputError
from domains.kit import load_domain
from parallel import choosing, run_each
from parallel import cluster as dask_workers
from parallel.kept_reports import VERSIONS_KEPT, KeptReports
from support.browser.workbench import free_port
from support.parallel.traps import TASKS, killed_after, wait_until
from validation.batch import Batch
from validation.checking import check_task
from validation.checking_many import check_all

ROOT = Path(validation.__file__).parent.parent


def reports(shop, domain=None, **how):
    with Batch() as batch:
        for task in shop.tasks:
            batch.add(task, domain or load_domain(shop.domain))
        return [report for _, report in check_all(batch, **how)]


def test_a_killed_worker_changes_neither_results_nor_their_order(goldsmith, shop, spread_out):
    alone = goldsmith(*shop.check("--cores", 1, "--no-cache"))
    lines = [json.loads(line) for line in alone.stdout.splitlines()]
    assert [line["task"] for line in lines] == [task.id for task in shop.tasks]
    assert len({line["verdict"] for line in lines}) > 1 and not (shop.folder / "cache").exists()
    trap = shop.trap("t9", "once")
    shared = goldsmith(*shop.check(*spread_out))
    assert (shared.stdout, shared.returncode) == (alone.stdout, 1) and not trap.exists()


@pytest.mark.thorough
def test_a_killed_client_loses_no_finished_report(goldsmith, shop, spread_out):
    trap = shop.trap(f"t{TASKS - 1}", "hold")
    with killed_after(*shop.check(*spread_out)):
        wait_until(lambda: sum(f.stat().st_size > 0 for f in shop.folder.glob("cache/checks/*/*")) == TASKS - 1)
        wait_until(lambda: f"t{TASKS - 1}" in shop.rung())
    trap.unlink()
    assert len(goldsmith(*shop.check()).stdout.splitlines()) == TASKS
    assert shop.rung() == {f"t{TASKS - 1}"}


def test_workers_need_none_of_the_client_s_files(shop, scheduler, monkeypatch):
    monkeypatch.setattr(choosing, "WORTH_FORKING", 0)
    monkeypatch.setattr(choosing, "WORTH_SPAWNING", 0)
    monkeypatch.setattr(sys, "platform", "other")
    data = shop.folder / "other.json"
    data.write_text((shop.folder / "lamps/db.json").read_text().replace("L100", "L101"))
    domain = load_domain(shop.domain, data)
    expected = reports(shop, domain, cores=1)
    assert expected != reports(shop, cores=1)
    shutil.rmtree(shop.domain)
    shutil.rmtree(shop.folder / "lamps")
    assert reports(shop, domain, scheduler=scheduler, cores=2) == expected


def test_only_what_changed_is_checked_again(shop):
    def again():
        shop.rung()
        return reports(shop, kept=KeptReports(shop.folder / "cache", "version"), cores=1), shop.rung()

    first, _ = again()
    assert again() == (first, set())
    shop.tasks[1] = shop.task("t1", colour="blue")
    assert again()[1] == {"t1"}
    shop.tasks[0] = shop.task("t0", colour="blue")
    assert again()[1] == {task.id for task in shop.tasks if "t0" in (task.id, task.after)}
    latest, _ = again()
    for file in shop.folder.glob("cache/checks/*/*"):
        file.write_bytes(file.read_bytes()[:-20])
    assert again() == (latest, {task.id for task in shop.tasks}) and again()[1] == set()
    with (shop.folder / "lamps/policy.md").open("a") as policy:
        policy.write("\n")
    assert len(again()[1]) == TASKS


def test_a_kept_report_is_the_report(shop):
    shop.tasks = shop.tasks[:3]
    kept, domain = KeptReports(shop.folder / "cache", "version"), load_domain(shop.domain)
    reports(shop, kept=kept)
    expected = [check_task(task, domain).model_dump(mode="json") for task in shop.tasks]
    assert [report.model_dump(mode="json") for report in reports(shop, kept=kept)] == expected


@pytest.mark.slow
def test_a_kept_report_survives_a_comment_but_no_change_of_goldsmith_s_code(shop):
    copy = shop.folder / "copy"
    for package in ("goldsmith", "validation", "task_format", "parallel", "domains", "basics"):
        shutil.copytree(ROOT / package, copy / package)
    shop.tasks = shop.tasks[:1]
    shop.save()

    def checked():
        command = [sys.executable, "-c", "from goldsmith.cli import main; main()", *shop.check()]
        assert subprocess.run(command, cwd=copy, capture_output=True).stdout
        return shop.rung()

    assert (checked(), checked()) == ({"t0"}, set())
    with (copy / "validation/checks/leaks.py").open("a") as code:
        code.write('"""A docstring."""  # A comment.\n')
    assert checked() == set()
    with (copy / "validation/checks/leaks.py").open("a") as code:
        code.write("ANOTHER_VERSION = True\n")
    assert checked() == {"t0"}


def test_a_cache_that_can_t_be_written_is_a_note(goldsmith, shop):
    (shop.folder / "cache").write_text("")
    ran = goldsmith(*shop.check())
    assert len(ran.stdout.splitlines()) == TASKS and "GOLDSMITH_CACHE" in ran.stderr and ran.returncode == 1


def test_versions_that_go_unused_are_removed(shop):
    kept = KeptReports(shop.folder / "cache", "version")
    for number in range(VERSIONS_KEPT + 5):
        (kept.folder / f"reports-{number}").mkdir(parents=True)
    os.utime(kept.folder / "reports-7", (0, 0))
    kept.keep(domain := load_domain(shop.domain), "key", b"report")
    kept.tidy()
    assert len(list(kept.folder.iterdir())) == VERSIONS_KEPT and not (kept.folder / "reports-7").exists()
    assert kept.get(domain, "key") == b"report"


@pytest.mark.slow
def test_a_cluster_with_other_code_is_refused(shop, cluster):
    with dask_workers.Cluster(cluster, os.getpid) as workers, pytest.raises(GoldsmithError, match="same release"):
        list(run_each(workers, getattr, [(load_domain(shop.domain), "name")]))


def test_a_scheduler_that_can_t_be_used_says_why(shop, monkeypatch):
    monkeypatch.setattr(dask_workers, "CONNECT_SECONDS", 0.3)
    address = f"tcp://127.0.0.1:{free_port()}"
    with pytest.raises(InputError, match="No Dask scheduler answers"):
        reports(shop, scheduler=address)
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match="uv sync --extra dask"):
        reports(shop, scheduler=address)
