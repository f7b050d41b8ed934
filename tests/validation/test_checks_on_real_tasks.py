"""The checks that need no search, on τ²-bench's tasks and their model-labelled faults."""

import json

import pytest

from domains.kit import load_domain
from support.validation.check_cases import findings_of
from task_format import read_tasks


@pytest.fixture(scope="module")
def labelled(shared):
    """Each label with the findings of its task."""
    labels = [json.loads(line) for line in (shared / "defects" / "labels.jsonl").read_text().splitlines()]
    found = {}
    for file, name in {(label["file"], label["domain"]) for label in labels}:
        domain = load_domain(f"tau2-{name}", shared / "tau2" / name / "db.json")
        for entry in read_tasks(shared / "defects" / file, domain.name).entries:
            found[file, entry.task.id] = findings_of(entry.task, domain)
    return [(label, found[label["file"], label["task"]]) for label in labels]


def test_clean_tasks_get_no_error_no_question_and_few_confirmations(labelled):
    clean = [found for label, found in labelled if label["kind"] == "clean"]
    severities = [finding.severity for found in clean for finding in found]
    assert len(clean) == 50
    assert set(severities) <= {"note", "confirm"}
    assert severities.count("confirm") <= 10


def test_faults_that_need_no_search_are_caught_at_their_tool(labelled):
    faults = [
        (label, found)
        for label, found in labelled
        if label["kind"] in ("replay_error", "policy", "golden_mismatch", "prompt_mismatch") and label["offline"]
    ]
    assert len(faults) == 14
    for label, found in faults:
        caught = [f for f in found if f.severity in ("error", "question") and label["tool"] in (None, f.tool)]
        assert any(finding.clause or label["kind"] != "policy" for finding in caught), label


@pytest.mark.parametrize(
    ("domain", "task", "code", "words"),
    [("retail", "105", "failed-write", "gift card"), ("airline", "39", "clause-in-doubt", "MSJ4OA")],
)
def test_the_finding_says_what_is_wrong(labelled, domain, task, code, words):
    [[finding]] = [found for label, found in labelled if (label["domain"], label["task"]) == (domain, task)]
    assert finding.code == code and words in finding.message and finding.clause
