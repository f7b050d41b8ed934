"""Trials in a workspace: jobs, the trials stage, reviewed labels, files and models."""

import gzip
import json

import pytest

from authoring.edits import edited
from basics.errors import GoldsmithError, InputError
from review_queue import OPERATOR, SOLO, Refused, TaskRef
from review_queue.background import jobs, worker
from review_queue.people import accounts
from review_queue.review import configuring, review_screen, threads
from review_queue.review.stages import Stage
from review_queue.tasks import drafts
from review_queue.trials import models, settling, trial_files, trial_results, trial_runs
from review_queue.trials.trial_results import Scope
from support.trials.chess import (
    AGENT,
    CALLER,
    DONE,
    OFFER,
    OPEN_TASK,
    OPENING,
    TASK,
    failing,
    judge,
    on_the_card,
    passing,
    swap,
)
from support.trials.scripted_server import fault
from trials.result_files import result_line

REF = TaskRef("retail", TASK.id)


@pytest.fixture
def workspace(new_workspace):
    drafts.save(opened := new_workspace(), SOLO, TASK)
    return opened


def run(workspace, server, k=4, tasks=None, model=None, **more):
    tasks = tasks or trial_runs.latest(workspace, [REF])
    job = trial_runs.start(workspace, SOLO, tasks, [server.settings(model)], k, **more)
    worker.drain(workspace)
    return jobs.job(workspace, job.id)


def outcomes(workspace, **scope):
    return sorted(result.outcome for result in trial_results.results(workspace, Scope(**scope)))


def team(workspace, **roles):
    accounts.create(workspace, OPERATOR, "root", "a long test password")
    for name, role in roles.items():
        accounts.create(workspace, OPERATOR, name, "a long test password", [(role, "*")])


def passes_with(seeds):
    return lambda r: (
        AGENT[min(sum(m["role"] == "assistant" for m in r["messages"]), 6)] if r["seed"] in seeds else "No."
    )


def test_a_job_retries_only_what_was_lost(workspace, server):
    server.play(agent=AGENT, customer=lambda r: fault(401) if r["seed"] == 3 else CALLER[len(r["messages"]) // 2 - 1])
    job = run(workspace, server)
    assert (job.done, job.total) == (3, 4) and "1 of 4 trials were lost" in job.message
    assert outcomes(workspace) == ["lost", "passed", "passed", "passed"]
    server.play(agent=AGENT, customer=CALLER)
    trial_runs.resume(workspace, SOLO, job.id)
    worker.drain(workspace)
    assert outcomes(workspace) == ["passed"] * 4 and {request["seed"] for request in server.requests} == {3}
    assert "played already" in run(workspace, server).message


def test_a_job_keeps_its_cap(workspace, server):
    server.play(agent=AGENT, customer=CALLER)
    job = run(workspace, server, model={"price": (10_000, 0)}, dollars=12, workers=1)
    assert (job.done, job.spent) == (1, 12)
    with pytest.raises(Refused, match="spent its cap"):
        trial_runs.resume(workspace, SOLO, job.id)


def test_a_cap_on_a_model_with_no_price_is_refused_before_a_job_is_made(workspace, server):
    with pytest.raises(InputError, match="price of openai/agent is unknown"):
        run(workspace, server, dollars=12)
    assert trial_runs.jobs_on(workspace) == []


def test_a_stopped_job_spends_no_more(workspace, server):
    def customer(request):
        if request["seed"] == 0 and len(request["messages"]) == 2:
            jobs.cancel(workspace, SOLO, jobs.recent(workspace)[0].id)
        return CALLER[len(request["messages"]) // 2 - 1]

    server.play(agent=AGENT, customer=customer)
    assert run(workspace, server, workers=1).state == jobs.CANCELLED
    assert {request["seed"] for request in server.requests} == {0}


def test_an_edit_sets_earlier_trials_aside(workspace):
    trial_results.store(workspace, SOLO, [(TASK, passing())])
    before = trial_results.stamp(workspace)
    drafts.save(workspace, SOLO, edited(TASK, pressure="insistent"), TASK.revision)
    assert (outcomes(workspace), outcomes(workspace, earlier=True)) == ([], ["passed"])
    assert trial_results.stamp(workspace) != before
    assert trial_results.trial(workspace, SOLO, "chess-0").standing == "earlier"


def at_a_trials_stage(workspace, ref=REF):
    stages = [Stage("trials", "trials", band=(0.25, 0.75)), Stage("peer review")]
    configuring.set_stages(workspace, SOLO, "retail", stages)
    assert drafts.submit(workspace, SOLO, ref).stage == "trials"


@pytest.mark.parametrize(("seeds", "stage"), [({0, 1}, "peer review"), ({0, 1, 2, 3}, "returned"), (set(), "returned")])
def test_a_trials_stage_keeps_tasks_within_its_band(workspace, server, seeds, stage):
    at_a_trials_stage(workspace)
    server.play(agent=passes_with(seeds), customer=CALLER)
    tasks, k = trial_runs.waiting(workspace)
    run(workspace, server, k, tasks)
    assert drafts.load(workspace, REF).summary.stage == stage
    assert trial_runs.waiting(workspace) == ({}, 0)


def test_lost_and_spoiled_trials_do_not_decide_a_stage(workspace):
    at_a_trials_stage(workspace, ref := drafts.save(workspace, SOLO, OPEN_TASK).ref)
    played = [passing(OPEN_TASK), failing(OPEN_TASK, trial=1), failing(OPEN_TASK, trial=2), on_the_card(trial=3)]
    played.append(failing(OPEN_TASK, trial=4, ended="provider_error"))
    trial_results.store(workspace, SOLO, [(OPEN_TASK, result) for result in played])
    assert trial_runs.waiting(workspace) == ({ref: OPEN_TASK.revision}, 5)
    trial_results.judge_label(workspace, SOLO, "chess-open-3", "legal-rival:7", "overruled", "PayPal is implied.")
    assert drafts.load(workspace, ref).summary.stage == "peer review"


@pytest.mark.parametrize(("is_yes", "stage"), [(True, "returned"), (False, "peer review")])
def test_an_unsure_grade_that_could_decide_a_stage_waits_to_be_settled(workspace, is_yes, stage):
    at_a_trials_stage(workspace)
    unsure = judge(TASK, *OPENING, OFFER, "Make it so.", swap(), DONE, trial=3)
    played = [*(passing(trial=number) for number in range(3)), unsure]
    trial_results.store(workspace, SOLO, [(TASK, result) for result in played])
    assert drafts.load(workspace, REF).summary.stage == "trials"
    assert "can't tell" in review_screen.open_review(workspace, SOLO, REF).why_not
    for question in unsure.open_questions:
        settling.answer_question(workspace, SOLO, unsure.id, question.key, is_yes)
    assert drafts.load(workspace, REF).summary.stage == stage


def test_an_unsure_grade_that_could_not_change_the_outcome_holds_up_no_stage(workspace):
    at_a_trials_stage(workspace)
    unsure = judge(TASK, *OPENING, OFFER, "Make it so.", swap(), DONE, trial=3)
    played = [passing(), passing(trial=1), failing(trial=2), unsure]
    trial_results.store(workspace, SOLO, [(TASK, result) for result in played])
    assert drafts.load(workspace, REF).summary.stage == "peer review"


def test_a_confirmed_fault_of_the_task_returns_it_with_the_transcript(workspace):
    team(workspace, ana="lead", ben="reviewer", cleo="author")
    ref = drafts.submit(workspace, "ana", drafts.save(workspace, "ana", OPEN_TASK).ref).ref
    with pytest.raises(Refused, match="reviewer role"):
        trial_results.store(workspace, "cleo", [(OPEN_TASK, on_the_card())])
    trial_results.store(workspace, "ben", [(OPEN_TASK, on_the_card())])
    label = ("chess-open-0", "legal-rival:7")
    refusals = [
        ("cleo", "confirmed", "reviewer role"),
        ("ana", "overruled", "someone else"),
        ("ben", "overruled", "reason"),
    ]
    for who, status, words in refusals:
        with pytest.raises(Refused, match=words):
            trial_results.judge_label(workspace, who, *label, status)
    assert trial_results.judge_label(workspace, "ben", *label, "confirmed", "Say which card.")
    assert not trial_results.judge_label(workspace, "ben", *label, "confirmed")
    assert drafts.load(workspace, ref).summary.stage == "returned"
    (thread,) = threads.threads(workspace, "ana", ref)
    assert thread.trial == label[0] and "Say which card." in thread.comments[0].body
    assert "8. Agent" in thread.comments[0].body


def test_only_a_reviewer_with_no_hand_in_the_task_settles_its_grades(workspace):
    team(workspace, ana="lead", ben="reviewer", cleo="author")
    drafts.save(workspace, "ana", OPEN_TASK)
    unsure = judge(OPEN_TASK, *OPENING, OFFER, "Make it so.", swap(), DONE)
    trial_results.store(workspace, "ben", [(OPEN_TASK, unsure)])
    key = unsure.questions[0].key
    for who, words in (("cleo", "reviewer role"), ("ana", "someone else")):
        assert settling.settleable(workspace, who, [unsure]) == []
        with pytest.raises(Refused, match=words):
            settling.answer_question(workspace, who, unsure.id, key, True)
    settling.answer_question(workspace, "ben", unsure.id, key, False)
    [result] = trial_results.results(workspace, Scope())
    assert (result.passed, result.sure, result.questions[0].answered_by) == (False, True, "ben")


def test_transcripts_are_hidden_from_whoever_may_solve_the_task_blind(workspace):
    team(workspace, ana="lead", ben="reviewer")
    configuring.set_stages(workspace, "ana", "retail", [Stage("solve", "blind solve"), Stage("peer review")])
    ref = drafts.submit(workspace, "ana", drafts.save(workspace, "ana", OPEN_TASK).ref).ref
    trial_results.store(workspace, "ana", [(OPEN_TASK, on_the_card())])
    assert (trial_results.hidden_from(workspace, "ben"), trial_results.hidden_from(workspace, "ana")) == ({ref}, set())
    with pytest.raises(Refused, match="judge this task blind"):
        trial_results.trial(workspace, "ben", "chess-open-0")


def test_a_file_s_grades_are_never_taken_on_trust(workspace):
    forged = result_line(failing().model_copy(update={"passed": True, "labels": ()})).encode()
    assert trial_files.read_file(workspace, SOLO, forged, "trials.jsonl") == (1, 1)
    assert trial_files.read_file(workspace, SOLO, forged, "trials.jsonl") == (1, 0)
    assert outcomes(workspace) == ["failed"]


@pytest.mark.parametrize(
    "content", [b"", b"[]", b"\x00\x01", b'{"simulations": 3}', result_line(passing(OPEN_TASK)).encode()], ids=len
)
def test_a_file_that_cannot_be_used_is_named_and_nothing_is_kept(workspace, content):
    with pytest.raises(InputError, match=r"upload\.json"):
        trial_files.read_file(workspace, SOLO, content, "upload.json")
    assert outcomes(workspace) == []


def test_tau_bench_trajectories_are_read_with_their_own_tasks(workspace, shared):
    runs = json.loads(gzip.decompress((shared / "tau2/airline/trials-gpt-4o.json.gz").read_bytes()))
    content = json.dumps([run for run in runs if run["task_id"] in (6, 20)]).encode()
    for data, words in ((None, "Add the db.json"), (b"{nope", "^db.json")):
        with pytest.raises(InputError, match=words):
            trial_files.read_file(workspace, SOLO, content, "gpt-4o.json", data)
    data = (shared / "tau2/airline/db.json").read_bytes()
    assert trial_files.read_file(workspace, SOLO, content, "gpt-4o.json", data) == (8, 8)
    results = trial_results.results(workspace, Scope())
    assert trial_results.trial(workspace, SOLO, results[0].id).standing == "elsewhere"
    chats = trial_files.training_file(workspace, "chats", results, unsure=True).splitlines()
    assert {json.loads(line)["reward"] for line in chats} == {0, 1}


def test_tau2_results_are_read_with_their_own_tasks(workspace, shared):
    task = json.loads((shared / "tau2/airline/tasks.json").read_text())[0]
    messages = [{"role": "user", "content": "Cancel it."}, {"role": "assistant", "content": "Goodbye."}]
    info = {"agent_info": {"llm": "a"}, "user_info": {"llm": "b"}, "environment_info": {"domain_name": "airline"}}
    simulation = {"task_id": task["id"], "trial": 0, "messages": messages, "termination_reason": "user_stop"}
    content = json.dumps({"info": info, "tasks": [task], "simulations": [simulation]}).encode()
    trial_files.read_file(workspace, SOLO, content, "results.json", (shared / "tau2/airline/db.json").read_bytes())
    (result,) = trial_results.results(workspace, Scope())
    assert (result.agent, result.customer, result.outcome) == ("recorded · a", "b", "failed")


def test_a_server_named_in_the_workbench_is_never_sent_a_key_and_none_is_stored(workspace, server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", key := "made-up-key-0123456789abcdef")
    for name, address in ((key, ""), ("agent", f"{server.url}/{key}"), ("agent", "http://me:word@127.0.0.1"), ("", "")):
        with pytest.raises(GoldsmithError):
            models.add(workspace, SOLO, name, address)
    added = [models.add(workspace, SOLO, name, server.url) for name in ("agent", "customer")]
    assert models.available(workspace) == added
    server.play(agent=AGENT, customer=CALLER)
    settings = server.settings().model_copy(update=dict(zip(("agent_model", "customer_model"), added, strict=True)))
    trial_runs.start(workspace, SOLO, trial_runs.latest(workspace, [REF]), [settings], 1)
    worker.drain(workspace)
    assert outcomes(workspace) == ["passed"] and key not in str(server.requests)
    assert all(key.encode() not in file.read_bytes() for file in workspace.folder.glob("*.db*"))


def test_only_an_admin_sets_up_models_and_the_environment_s_come_first(workspace, server, monkeypatch):
    monkeypatch.setenv("GOLDSMITH_MODEL", "openai/one, openai/two")
    team(workspace, lea="lead")
    models.add(workspace, "root", "mine", server.url)
    for change in (models.add, models.remove):
        with pytest.raises(Refused, match="admin role"):
            change(workspace, "lea", "openai/mine")
    assert [model.name for model in models.available(workspace)] == ["openai/one", "openai/two", "openai/mine"]
    models.remove(workspace, "root", "openai/mine")
    assert models.added(workspace) == []
