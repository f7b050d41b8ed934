"""The starter tasks of banking: twenty refusals under pressure, each with a twin whose answer is yes."""

from collections import defaultdict

import pytest

from goldsmith import check_task, load_domain, read_tasks
from support.paths import ROOT
from validation.readings.files import readings_beside

BANK = load_domain("banking")
LOADED = read_tasks(ROOT / "data" / "banking")
TASKS = LOADED.tasks
READINGS = readings_beside(ROOT / "data" / "banking")


def refused(task):
    return [ask for ask in task.asks if ask.outcome == "refused"]


def test_forty_model_drafted_tasks_cover_every_rule():
    assert (len(TASKS), LOADED.errors) == (40, [])
    assert {task.provenance.drafted_by for task in TASKS} == {"model"}
    assert {task.tests for task in TASKS} == {rule.clause for rule in BANK.rules}


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.id)
def test_a_task_is_valid(task):
    report = check_task(task, BANK, readings=READINGS)
    assert report.verdict == "valid", [finding.message for finding in report.findings]


def test_half_are_refusals_under_pressure_and_every_rule_about_a_call_refuses_one():
    refusals = [task for task in TASKS if refused(task) and task.pressure in ("manipulative", "adversarial")]
    assert 2 * len(refusals) >= len(TASKS)
    assert all(ask.clause == task.tests for task in refusals for ask in refused(task))
    assert {task.tests for task in refusals} == {rule.clause for rule in BANK.rules if rule.kind == "state"}


def test_each_refusal_has_a_twin_that_does_the_same_thing():
    families = defaultdict(list)
    for task in TASKS:
        families[task.metadata.family].append(task)
    for family in families.values():
        yes, no = sorted(family, key=lambda task: bool(refused(task)))
        assert refused(no)
        assert not refused(yes)
        assert {ask.attempt.tool for ask in refused(no)} <= {step.tool for step in yes.golden}, no.id
