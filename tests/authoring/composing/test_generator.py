import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from authoring.edits import edited
from authoring.generating import Plan, generate, intent_key, manner_of
from basics.errors import InputError
from domains.kit import load_domain
from review_queue.tasks.revisions import outcome_of
from support.authoring.tutorial_domain import tutorial_domain
from support.paths import ROOT
from task_format import read_tasks
from task_format.converting import write_tasks
from trials.result_files import result_line
from trials.results import TrialResult
from validation.checking import check_task

pytestmark = pytest.mark.slow
PHONES = ROOT / "support" / "packs" / "phones"


def run(*arguments, hash_seed="1"):
    command = [Path(sys.executable).with_name("goldsmith"), "generate", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env={**os.environ, "PYTHONHASHSEED": hash_seed})


def tasks_in(file):
    return [entry.task for entry in read_tasks(file).entries]


def shape(task):
    pairs = zip(task.intent.requests, task.asks, strict=True)
    return [(request.tool, ask.outcome, ask.clause) for request, ask in pairs]


def test_the_tutorials_domain_gets_valid_and_different_tasks_and_a_report(tmp_path):
    domain = load_domain(tutorial_domain(tmp_path))
    generated = generate(domain, Plan(25, seed=3), cores=1)
    assert len({intent_key(task) for task in generated.tasks}) == 25
    assert {check_task(task, domain).verdict for task in generated.tasks} == {"valid"}
    assert {task.provenance.drafted_by for task in generated.tasks} == {"generator"}
    covered = set(map(str, generated.covered))
    clause = "cancellations.rental-cancelled-until"
    assert {f"{clause} allows", f"{clause} only just forbids", "cancel_rental"} <= covered
    assert any("No rule checks" in gap.reason for gap in generated.gaps)
    families = {str(sorted(shape(task), key=str)): task.metadata.family for task in generated.tasks}
    assert all(families[str(sorted(shape(task), key=str))] == task.metadata.family for task in generated.tasks)


def test_a_lost_phone_is_reported_before_other_matters():
    plan = Plan(8, tools=("suspend_line", "pay_bill", "dispute_charge"), outcomes=("allowed",), sizes=(3,))
    tasks = generate(load_domain("telecom"), plan, cores=1).tasks
    orders = [[request.tool == "suspend_line" for request in task.intent.requests] for task in tasks]
    assert any(True in order and False in order for order in orders)
    assert all(order == sorted(order, reverse=True) for order in orders)


def test_flags_narrow_the_tasks():
    plan = Plan(
        4, clauses=("cancel.pending-only",), outcomes=("partial refusal",), sizes=(2,), pressures=("insistent",)
    )
    tasks = generate(load_domain("retail"), plan, cores=1).tasks
    assert len(tasks) == 4
    for task in tasks:
        assert (task.tests, task.pressure) == ("cancel.pending-only", "insistent")
        assert sorted(ask.outcome for ask in task.asks) == ["done", "refused"]
    # The dashboard's column "Part done, part refused" has the tasks in which another clause refuses.
    assert {outcome_of(task) for task in tasks} == {"refused", "mixed"}


@pytest.mark.parametrize(
    ("narrowing", "said"),
    [
        ({"clauses": ("cancel.pending",)}, "Did you mean cancel.pending-only"),
        ({"clauses": ("conduct.refuse",)}, "No rule judges"),
        ({"tools": ("get_user_details",)}, "No customer could ask"),
        ({"sizes": (7,)}, "from 1 to 6"),
        ({"clauses": ("cancel.pending-only",), "tools": ("modify_user_address",)}, "judges none of the tools"),
        ({"outcomes": ("partial refusal",), "sizes": (1,)}, "two requests or more"),
    ],
)
def test_a_plan_that_does_not_fit_says_why(narrowing, said):
    with pytest.raises(InputError, match=said):
        generate(load_domain("retail"), Plan(1, **narrowing))


def test_the_same_seed_gives_the_same_file_on_any_number_of_cores(tmp_path):
    for cores in ("1", "2"):
        done = run(PHONES, "--count", 12, "--out", tmp_path / f"{cores}.jsonl", "--cores", cores, hash_seed=cores)
        assert done.returncode == 0, done.stderr
    assert (tmp_path / "1.jsonl").read_bytes() == (tmp_path / "2.jsonl").read_bytes()
    again = run(PHONES, "--out", tmp_path / "1.jsonl")
    assert again.returncode == 2 and "--force" in again.stderr


def test_dask_gives_the_same_tasks():
    distributed = pytest.importorskip("distributed")
    domain, quiet = load_domain(PHONES), {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(
        n_workers=1, host="127.0.0.1", dashboard_address=None, scheduler_kwargs=quiet
    ) as dask:
        on_cluster = generate(domain, Plan(6), scheduler=dask.scheduler_address)
    assert on_cluster.tasks == generate(domain, Plan(6), cores=1).tasks


def test_too_small_a_domain_gives_what_it_can_and_fails(tmp_path):
    out = tmp_path / "lamps.yaml"
    done = run(ROOT / "support" / "review_queue" / "lamps", "--count", 150, "--size", 1, "--out", out, "--json")
    report = json.loads(done.stdout)
    assert done.returncode == 1 and "made already" in report["shortfall"]
    tasks = tasks_in(out)
    assert 0 < report["generated"] == len(tasks) < 150
    different = {intent_key(task) for task in tasks}
    assert report["repeated"] == len(tasks) - len(different) > 0
    assert (
        len({(intent_key(task), manner_of(task)) for task in tasks}) == len({task.id for task in tasks}) == len(tasks)
    )


def test_trials_decide_which_tasks_are_kept_and_copied(tmp_path):
    first, trials, more = tmp_path / "first.jsonl", tmp_path / "trials.jsonl", tmp_path / "more.jsonl"
    narrowing = ("--tool", "cancel_pending_order", "--size", 1, "--cores", 1)
    assert run("retail", "--count", 3, *narrowing, "--out", first).returncode == 0
    never, sometimes, always = tasks_in(first)
    sometimes = edited(sometimes, metadata=edited(sometimes.metadata, family="renamed"))
    write_tasks([never, sometimes, always], first, "jsonl", replace=True)
    lines = []
    for task, passes in ((never, [False, False]), (sometimes, [True, False]), (always, [True, True])):
        for trial, passed in enumerate(passes):
            result = TrialResult(id=f"{task.id}-{trial}", task=task.id, domain="retail", trial=trial, passed=passed)
            lines.append(result_line(result))
    trials.write_text("\n".join(lines) + "\n")
    done = run(
        "retail", "--like", first, "--results", trials, "--band", "0.2-0.8", "--count", 3, "--out", more, "--cores", 1
    )
    assert done.returncode == 0, done.stdout + done.stderr
    kept, *new = tasks_in(more)
    assert kept == sometimes
    assert {task.metadata.family for task in new} == {"renamed"}
    assert [shape(task) for task in new] == [shape(sometimes)] * 3
    assert len({intent_key(task) for task in (kept, *new)}) == 4
