"""A finding's key tells it from every other in its report, and doesn't depend on its wording."""

import json
from dataclasses import replace

import pytest

from authoring.mutator import KINDS, mutate, stripped
from authoring.templates import read_expanded
from basics.finding_codes import CODES
from basics.finding_history import counterparts
from basics.findings import Finding, Location, told_apart
from domains.kit import load_domain
from support.paths import ROOT
from task_format.tau2 import from_tau2
from validation.checking import check_task
from validation.reports import Report


def as_first_stored(report):
    stored = report.model_dump(mode="json")
    for finding in stored["findings"]:
        del finding["location"], finding["from_words"]
    return Report.model_validate(stored)


def assert_sound_keys(report):
    keys = [finding.key for finding in report.findings]
    assert len(set(keys)) == len(keys)
    for finding in report.findings:
        # Only a domain's rule, which gives nothing but words, may need its objections numbered.
        assert finding.location.rule or not finding.location.repeat, f"Give {finding.code} a fuller location."
    assert [finding.key for finding in Report.model_validate_json(report.model_dump_json()).findings] == keys
    for finding in report.findings:
        assert finding.severity in CODES[finding.code].severities
    old = as_first_stored(report).findings
    reworded = [replace(finding, message="Other words.", severity="question") for finding in report.findings]
    assert [finding.key for finding in reworded] == keys
    pairs = counterparts(old, reworded)
    assert [pair for pair in zip(old, reworded, strict=True) if pair not in pairs] == []


@pytest.mark.slow
@pytest.mark.thorough
def test_the_starter_tasks_and_their_mutants():
    tasks = read_expanded(ROOT / "data").tasks
    assert tasks
    for number, task in enumerate(tasks):
        domain = load_domain(task.domain)
        siblings = {other.id: other for other in tasks if other.domain == task.domain}
        assert_sound_keys(check_task(task, domain, siblings))
        if task.metadata.faulty_on_purpose:
            continue
        if mutant := mutate(task, domain, list(KINDS)[number % len(KINDS)], 0, siblings):
            assert_sound_keys(check_task(stripped(mutant.task), domain))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["retail", "airline"])
def test_the_public_tasks(shared, name):
    folder = shared / "tau2" / name
    domain = load_domain(f"tau2-{name}", folder / "db.json")
    for task in json.loads((folder / "tasks.json").read_text()):
        assert_sound_keys(check_task(from_tau2(task, domain.name), domain))


def wrong_amount(amount):
    return Finding("wrong-amount", "question", "Other words.", location=Location("prompt", values=(amount,)))


def test_an_old_finding_is_not_taken_for_one_about_another_value():
    old = Finding("wrong-amount", "question", "It states the amount 150.25.", location=None)
    assert counterparts([old], [wrong_amount("50.25"), wrong_amount("150")]) == []
    assert counterparts([old], [wrong_amount("7"), wrong_amount("150.25")]) == [(old, wrong_amount("150.25"))]


def test_an_old_finding_that_fits_two_new_ones_covers_neither():
    old = Finding("broken-clause", "error", "It breaks the policy.", step="step1", location=None)
    new = [replace(old, message="Other words.", location=Location("step", rule=rule)) for rule in ("one", "other")]
    assert counterparts([old], new) == []


def test_a_finding_is_followed_to_the_code_that_replaces_its_own():
    old = Finding("contradicted", "error", "It points elsewhere.", step="step1", location=None)
    new = Finding("prompt-points-elsewhere", "question", "Other words.", step="step1")
    assert counterparts([old], [new]) == [(old, new)]
    assert counterparts([old], [replace(new, code="open-choice")]) == []


def test_findings_that_are_alike_in_everything_get_keys_of_their_own():
    assert len({finding.key for finding in told_apart([wrong_amount("7")] * 3)}) == 3
