import json
import random
from itertools import combinations
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.trials.chess import OPEN_TASK, REFUSAL, RETAIL, failing, on_the_card, passing
from trials.metrics import Tally, pass_at_k, pass_hat_k
from trials.reports import report_of
from trials.results import TrialResult
from trials.training import training_lines

LOST = TrialResult(id="lost", task="chess", domain="retail", agent="scripted", customer="scripted", ended="crash")


@given(st.lists(st.lists(st.booleans(), min_size=3, max_size=6), min_size=1, max_size=5), st.integers(1, 3))
def test_the_estimators_are_means_over_every_choice_of_k_trials(tasks, k):
    tallies = [Tally(len(trials), sum(trials)) for trials in tasks]
    for estimator, test in ((pass_hat_k, all), (pass_at_k, any)):
        estimate = estimator(tallies, k)
        assert estimate.value == pytest.approx(fmean(fmean(map(test, combinations(t, k))) for t in tasks))
        assert 0 <= estimate.low <= estimate.value <= estimate.high <= 1 and estimate.low < estimate.high


@pytest.mark.parametrize(("k", "truth"), [(1, 1 / 2), (4, 1 / 5)])
def test_the_intervals_hold_the_truth_about_19_times_in_20(k, truth):
    """Each task's chance of a pass is uniform, so pass^k is 1 / (k + 1)."""
    chance = random.Random(0)
    held = 0
    for _ in range(400):
        rates = [chance.random() for _ in range(30)]
        estimate = pass_hat_k([Tally(4, sum(chance.random() < rate for _ in range(4))) for rate in rates], k)
        held += estimate.low <= truth <= estimate.high
    assert 0.92 <= held / 400 <= 0.99


def test_tasks_are_marked_over_every_agent():
    results = [passing(agent="a"), passing(agent="b"), failing(REFUSAL, agent="a"), failing(REFUSAL, agent="b")]
    results += [passing(OPEN_TASK, agent="a"), failing(OPEN_TASK, agent="b")]
    report = report_of(results)
    assert [task.difficulty.mark for task in report.tasks] == ["saturated", "suspect", None]
    assert [(run.name, str(run.passed)) for run in report.runs] == [("a", "2 of 3 (67%)"), ("b", "1 of 3 (33%)")]
    assert str(report.runs[0].by_pressure["insistent"]) == "0 of 1 (0%)"
    assert str(report.runs[0].by_clause["exchange.same-product"]) == "1 of 1 (100%)"
    assert report.warnings == ()


def test_runs_with_different_customers_get_a_warning():
    (warning,) = report_of([passing(agent="a", customer="x"), passing(agent="b", customer="y")]).warnings
    assert "different simulated customers (x, y)" in warning


def test_a_run_with_nothing_scored_has_no_figures():
    (run,) = report_of([LOST]).runs
    assert (str(run.passed), run.pass_hat, run.tokens) == ("none scored", (), None)


def rows(kind, results):
    return [json.loads(line) for line in training_lines(kind, results, lambda name: RETAIL)]


def test_chats_carry_rewards_and_leave_out_what_is_lost_or_spoiled():
    good, bad = rows("chats", [passing(), failing(trial=1), on_the_card(), LOST])
    assert (good["reward"], bad["reward"], good["labels"]) == (1, 0, [])
    assert [message["role"] for message in good["messages"][:4]] == ["system", "user", "assistant", "tool"]
    assert good["messages"][2]["tool_calls"][0]["id"] == good["messages"][3]["tool_call_id"]
    assert "get_order_details" in [tool["function"]["name"] for tool in good["tools"]]


def test_pairs_set_a_pass_beside_a_failure_of_the_same_task():
    pairs = rows("pairs", [passing(), failing(trial=1), failing(trial=2), failing(REFUSAL), passing(OPEN_TASK)])
    assert [(pair["chosen_id"], pair["rejected_id"]) for pair in pairs] == [("chess-0", f"chess-{n}") for n in (1, 2)]


def test_hard_tasks_are_those_that_agents_fail_by_their_own_fault():
    results = [failing(trial=n) for n in range(3)] + [passing(trial=3)] + [on_the_card(trial=n) for n in range(4)]
    (hard,) = rows("hard-tasks", results)
    assert (hard["task"], hard["trials"], hard["passes"], hard["labels"]["claimed-without-write"]) == ("chess", 4, 1, 3)


def test_a_run_whose_customer_was_not_recorded_says_so_in_plain_words():
    recorded = LOST.model_copy(update={"id": "recorded", "customer": "not recorded"})
    names = [run.name for run in report_of([LOST, recorded]).runs]
    assert sorted(names) == ["scripted, with an unnamed customer", "scripted, with scripted"]
