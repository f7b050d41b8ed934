"""The retail and airline starter tasks, and the examples that are faulty on purpose."""

import json
from typing import get_args

import pytest

from domains.kit import load_domain
from support.paths import ROOT
from task_format import read_tasks
from task_format.model import Pressure
from validation.checking import check_task
from validation.readings.files import readings_beside

DATA = ROOT / "data"
EXAMPLES = {task.id: task for task in read_tasks(DATA / "examples").tasks}
FAULTS = {
    "faulty-forbidden-cancellation": ("invalid", "broken-clause", "reservation_id"),
    "faulty-forgotten-request": ("undecided", "request-unanswered", None),
    "faulty-needless-refusal": ("invalid", "refusal-is-allowed", None),
    "faulty-which-grinder": ("undecided", "open-choice", "new_item_ids"),
    "faulty-wrong-card": ("undecided", "prompt-points-elsewhere", "payment_method_id"),
}


@pytest.mark.parametrize("name", ["retail", "airline"])
def test_every_task_is_valid_and_has_a_file_of_its_own(goldsmith, name):
    result = goldsmith("check", DATA / name, "--strict", "--json")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [line for line in lines if line["verdict"] != "valid"] == []
    assert result.returncode == 0 and len(lines) >= 24
    assert sorted(line["task"] for line in lines) == sorted(file.stem for file in (DATA / name).glob("*.yaml"))


@pytest.mark.parametrize("name", ["retail", "airline"])
def test_the_tasks_show_the_whole_domain_and_the_task_model(name):
    domain, tasks = load_domain(name), read_tasks(DATA / name).tasks
    steps = [step for task in tasks for step in task.golden]
    assert {tool for tool in domain.tools if domain.kind_of(tool) in ("write", "handoff")} <= {s.tool for s in steps}
    assert {task.pressure for task in tasks} == set(get_args(Pressure))
    assert {tag for task in tasks for tag in task.metadata.tags} == {
        "allowed",
        "refusal",
        "partial refusal",
        "transfer",
    }
    assert all(task.tests in domain.policy.clauses and task.provenance.drafted_by == "model" for task in tasks)
    assert not any(task.metadata.faulty_on_purpose for task in tasks)
    assert any(ask.when for task in tasks for ask in task.asks)
    assert any(pin.lowest for step in steps for pin in step.pins.values())
    assert any(answer.source for task in tasks for answer in task.must_say)


def test_the_report_on_the_examples_shows_the_readers_outcome_and_the_words_to_change(command):
    done = command("check", DATA / "examples", "--cores", 1)
    assert done.returncode == 1 and "Checked 5 tasks: 0 valid" in done.stdout
    assert all(words in done.stdout for words in ("Golden path:", "Reader:", "If the golden path is right: Change"))


@pytest.mark.parametrize("id", sorted(FAULTS.keys() | EXAMPLES.keys()))
def test_a_faulty_example_is_found_for_its_fault_and_nothing_else(id):
    task = EXAMPLES[id]
    report = check_task(task, load_domain(task.domain))
    found = [finding for finding in report.findings if finding.severity != "note" and finding.code != "unread"]
    assert [(report.verdict, finding.code, finding.argument) for finding in found] == [FAULTS[id]]
    read = check_task(task, load_domain(task.domain), readings=readings_beside(DATA / "examples"))
    assert read.witness is None and any(finding.code.startswith("reading-") for finding in read.findings)
    assert task.metadata.faulty_on_purpose
