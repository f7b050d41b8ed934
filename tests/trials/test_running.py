import threading

import pytest

from basics.errors import InputError
from domains.kit import Turn
from goldsmith.cli.inputs.grade_inputs import Graders
from support.trials.chess import AGENT, CALLER, HELLO, OPEN_TASK, RETAIL, TASK
from support.trials.scripted_server import STOP, fault, scripts_of
from trials.budget import Budget
from trials.jobs import plan_trials
from trials.models import check_model
from trials.recorded import result_of
from trials.reports import report_of
from trials.running import PROVIDER_FAILURES, run_trial, run_trials

DOLLAR_A_CALL = {"price": (10_000, 0)}


def jobs(server, k=4, **settings):
    return plan_trials(TASK, RETAIL, server.settings(**settings), k)


def test_trials_run_at_once_each_on_fresh_state(server):
    together = threading.Barrier(4, timeout=120)

    def customer(request):
        if (turn := len(request["messages"]) // 2 - 1) == 0:
            together.wait()
        return CALLER[turn]

    server.play(agent=AGENT, customer=customer)
    assert sorted((r.trial, r.outcome) for r in run_trials(jobs(server))) == [(n, "passed") for n in range(4)]


def test_a_job_s_id_follows_what_can_change_its_result(server):
    first = jobs(server)[0].id
    assert jobs(server, model={"timeout": 5, "retries": 0})[0].id == first
    others = [jobs(server)[1], jobs(server, agent="gated")[0], jobs(server, model={"temperature": 1})[0]]
    others += plan_trials(OPEN_TASK, RETAIL, server.settings(), 1)
    assert len({first, *(job.id for job in others)}) == 5


def test_one_pass_and_three_crashes_are_never_a_bare_hundred_percent(server):
    server.play(agent=AGENT, customer=lambda r: fault(400) if r["seed"] else CALLER[len(r["messages"]) // 2 - 1])
    report = report_of(list(run_trials(jobs(server))))
    (run,) = report.runs
    assert (str(run.passed), run.trials, run.lost) == ("1 of 1 (100%)", 4, {"provider_error": 3})
    assert "3 of 4 trials were lost" in report.warnings[0]
    assert [estimate.k for estimate in run.pass_hat] == [1]
    assert report.tasks[0].difficulty.mark is None


def test_the_cap_stops_the_spending(server):
    server.play(agent=AGENT, customer=CALLER)
    budget = Budget(12)
    endings = [result.ended for result in run_trials(jobs(server, model=DOLLAR_A_CALL), 1, budget)]
    assert endings == ["finished", "spending_cap", "spending_cap", "spending_cap"]
    assert len(server.requests) == budget.spent == 12


def test_a_cap_that_cannot_be_counted_is_refused(server):
    with pytest.raises(InputError, match="cap can't be kept"):
        check_model(server.model("agent"), capped=True)
    server.play(agent=AGENT, customer=CALLER)
    assert "cap can't be kept" in run_trial(jobs(server)[0], Budget(5)).detail
    assert len(server.requests) == 1


def test_a_listed_model_is_priced_by_litellm(server):
    server.play(**{"gpt-4o": [HELLO], "customer": CALLER})
    settings = server.settings().model_copy(update={"agent_model": server.model("gpt-4o")})
    usage = run_trial(plan_trials(TASK, RETAIL, settings, 1)[0]).usage
    assert usage["agent"].cost > 0 and usage["customer"].cost is None


def test_a_provider_that_keeps_failing_is_not_tried_for_every_trial(server):
    server.play(customer=lambda request: fault(401))
    results = list(run_trials(jobs(server, 20), 1))
    assert len(server.requests) == PROVIDER_FAILURES
    assert len(results) == 20 and all(result.lost for result in results)


@pytest.mark.slow
def test_recorded_turns_played_live_get_the_grade_of_the_recording(server, shared):
    graders = Graders(shared / "tau2/airline/trials-gpt-4o.json.gz", None, None, None)
    outcomes = set()
    for recording in graders.recordings[::17]:
        subject = graders.of(recording).subject
        recorded = result_of(recording, subject)
        scripts = scripts_of(
            Turn(t.actor, t.text or STOP * (t.actor == "customer"), t.calls) for t in recording.episode.turns
        )
        server.play(**scripts)
        live = run_trial(plan_trials(subject.task, subject.domain, server.settings(patience=100), 1)[0])
        spoken = [turn for turn in recorded.turns if turn.text or turn.calls]
        assert list(live.turns[: len(spoken)]) == spoken
        assert (live.state, live.policy, live.passed) == (recorded.state, recorded.policy, recorded.passed)
        outcomes.add(live.outcome)
    assert outcomes == {"passed", "failed"}
