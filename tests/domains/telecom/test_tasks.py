"""The starter tasks under data/telecom."""

import json
from collections import Counter

import pytest

from authoring.templates import read_expanded
from support.domains.telecom_accounts import DOMAIN
from support.paths import ROOT

FOLDER = ROOT / "data" / "telecom"


@pytest.fixture(scope="module")
def loaded():
    loaded = read_expanded(FOLDER)
    assert loaded.errors == []
    return loaded


@pytest.mark.slow
def test_all_250_are_valid_under_strict_checking(goldsmith, loaded):
    done = goldsmith("check", "--strict", "--json", FOLDER)
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [line for line in lines if line["verdict"] != "valid"] == []
    assert (done.returncode, done.stderr, len(lines)) == (0, "", 250)
    assert [line["task"] for line in lines] == [task.id for task in loaded.tasks]


def test_they_are_model_drafted_templates_that_test_every_rule(loaded):
    tasks = loaded.tasks
    assert len({entry.file for entry in loaded.entries}) >= 25
    assert all(task.metadata.family and task.provenance.drafted_by == "model" for task in tasks)
    assert {task.tests for task in tasks} >= {rule.clause for rule in DOMAIN.rules}
    pressures = Counter(task.pressure for task in tasks)
    assert len(pressures) == 4 and min(pressures.values()) >= 20


def test_the_tasks_of_a_template_differ_in_customer_persona_and_wording(loaded):
    for file in {entry.file for entry in loaded.entries}:
        tasks = [entry.task for entry in loaded.entries if entry.file == file]
        for part in (lambda t: t.customer, lambda t: t.prompt.persona, lambda t: t.prompt.instructions):
            assert len(set(map(part, tasks))) == len(tasks), file


def test_where_the_customer_changes_their_device_assertions_are_the_grade(loaded):
    hands_on = [
        task
        for task in loaded.tasks
        if any(step.actor == "customer" and DOMAIN.kind_of(step.tool) == "write" for step in task.golden)
    ]
    assert len(hands_on) >= 15
    assert all(task.assertions and "state" not in task.grade_on for task in hands_on)
