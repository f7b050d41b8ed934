import multiprocessing
import os
import threading

import pytest
from distributed import Client
from sqlmodel import select

from domains.kit import load_domain
from parallel import choosing, workers_for
from review_queue import OPERATOR, Workspace
from review_queue.domains import catalog
from review_queue.review import checks
from review_queue.tables import CheckRow
from review_queue.tasks import importing, search
from support.parallel.traps import TASKS, killed_after, wait_until
from support.trials.chess import AGENT, CALLER, RETAIL, TASK
from task_format import write_task
from trials import running
from trials.budget import Budget
from trials.jobs import plan_trials
from trials.result_files import read_results
from validation.checking import check_task


@pytest.fixture
def workspace(shop):
    with Workspace(shop.folder / "workspace") as opened:
        catalog.adopt(opened, load_domain(shop.domain))
        importing.import_tasks(opened, OPERATOR, shop.tasks)
        yield opened


def test_a_workspace_s_checks_outlive_a_worker(shop, workspace, scheduler, monkeypatch):
    monkeypatch.setattr(choosing, "WORTH_SPAWNING", 0)
    siblings, domain = {task.id: task for task in shop.tasks}, load_domain(shop.domain)
    expected = {task.id: check_task(task, domain, siblings).verdict for task in shop.tasks}
    trap = shop.trap("t9", "once")
    with workers_for(TASKS, scheduler, 2) as workers:
        assert checks.run_waiting(workspace, workers) == TASKS
    assert {task.id: task.verdict for task in search.find(workspace, limit=None).items} == expected
    assert not trap.exists()


@pytest.mark.slow
def test_a_killed_workspace_worker_loses_no_finished_check(goldsmith, shop, workspace, scheduler):
    command = ["worker", "--once", "--workspace", workspace.folder, *(["--scheduler", scheduler] if scheduler else [])]
    trap, finished = shop.trap(f"t{TASKS - 1}", "hold"), TASKS - checks.BATCH

    def stored():
        with workspace.read() as tx:
            return {check.report["task"] for check in tx.exec(select(CheckRow))}

    with killed_after(*command):
        wait_until(lambda: len(stored()) == finished and f"t{TASKS - 1}" in shop.rung())
    # Several workers finish in any order, so which tasks are left varies.
    left = {task.id for task in shop.tasks} - stored()
    assert len(left) == checks.BATCH
    trap.unlink()
    shop.rung()
    assert goldsmith(*command).returncode == 0 and not checks.waiting(workspace)
    assert shop.rung() - {"t0"} == left - {"t0"}


def agent(request):
    return [*AGENT, "Goodbye."][sum(message["role"] == "assistant" for message in request["messages"][2:])]


def caller(request):
    return CALLER[len(request["messages"]) // 2 - 1]


@pytest.mark.slow
@pytest.mark.thorough
def test_trials_in_other_processes_outlive_one_and_give_the_same_results(server, scheduler, monkeypatch):
    jobs, victims = plan_trials(TASK, RETAIL, server.settings(), 4), []

    def customer(request):
        if request["seed"] == 2 and victims:
            for victim in victims.pop()():
                os.kill(victim, 9)
        return caller(request)

    def played(**how):
        server.play(agent=agent, customer=customer)
        return sorted((r.id, r.outcome, r.turns) for r in running.run_trials(jobs, 2, **how))

    def workers():
        if not scheduler:
            return [child.pid for child in multiprocessing.active_children() if child not in before]
        with Client(scheduler, set_as_default=False) as client:
            return list(client.run(os.getpid).values())

    expected, before = played(), multiprocessing.active_children()
    assert [outcome for _, outcome, _ in expected] == ["passed"] * 4
    monkeypatch.setattr(running, "WORTH_PROCESSES", 0)
    monkeypatch.setattr(running, "cores", lambda: 2)
    victims.append(workers)
    assert played(scheduler=scheduler) == expected and not victims


def test_trials_on_a_cluster_share_a_cap(server, cluster):
    server.play(agent=AGENT, customer=CALLER)
    budget, jobs = Budget(12), plan_trials(TASK, RETAIL, server.settings({"price": (10_000, 0)}), 3)
    results = running.run_trials(jobs, 1, budget, scheduler=cluster)
    assert [result.outcome for result in results] == ["passed", "lost", "lost"] and budget.spent == 12


@pytest.mark.slow
@pytest.mark.thorough
def test_a_killed_client_of_a_cluster_loses_no_finished_trial(goldsmith, server, cluster, tmp_path):
    reached, release, out = threading.Event(), threading.Event(), tmp_path / "trials.jsonl"

    def customer(request):
        if request["seed"] == 2:
            reached.set()
            release.wait(240)
        return caller(request)

    write_task(TASK, tmp_path / "task.yaml")
    server.play(agent=agent, customer=customer)
    models = ["--model", "openai/agent", "--customer-model", "openai/customer", "--api-base", server.url]
    command = ["trial", tmp_path / "task.yaml", *models, "--out", out, "--workers", 1, "--scheduler", cluster]
    with killed_after(*command):
        assert reached.wait(240)
    release.set()
    server.play(agent=agent, customer=caller)
    assert goldsmith(*command).returncode == 0
    assert {request["seed"] for request in server.requests} == {2, 3}
    assert [result.outcome for result in read_results(out, "")] == ["passed"] * 4
