"""tau2-retail against what τ²-bench itself did."""

import json

import jsonschema
import pytest

from basics.values import canonical
from domains.kit import Call, changed_records, load_domain


@pytest.fixture(scope="module")
def folder(shared):
    return shared / "tau2" / "retail"


@pytest.fixture(scope="module")
def domain(folder):
    return load_domain("tau2-retail", folder / "db.json")


def lines(file):
    return [json.loads(line) for line in file.read_text().splitlines()]


def run(domain, calls):
    state, outcomes = domain.start, []
    for call in calls:
        outcomes.append(domain.apply(state, Call(call["name"], call["arguments"])))
        state = outcomes[-1].after
    return outcomes, changed_records(state)


def test_every_recorded_call_has_the_same_result_error_and_changes(domain, folder):
    recorded = lines(folder / "calls.jsonl")
    assert len(recorded) == 640
    for line in recorded:
        outcomes, changes = run(domain, line["calls"])
        ours = [canonical(outcome.result) if outcome.ok else outcome.failure.kind for outcome in outcomes]
        assert ours == [call["result"] if call["ok"] else call["error"] for call in line["calls"]]
        assert changes == line["changes"]


def test_every_golden_path_ends_as_recorded(domain, folder):
    tasks = {task["id"]: task for task in json.loads((folder / "tasks.json").read_text())}
    expected = lines(folder / "expected.jsonl")
    assert len(expected) == len(tasks) == 114
    for line in expected:
        outcomes, changes = run(domain, tasks[line["task"]]["evaluation_criteria"]["actions"])
        assert [{"name": outcome.call.tool, "ok": outcome.ok} for outcome in outcomes] == line["steps"]
        assert changes == line["changes"]


def test_the_public_data_fits_the_schema(domain):
    jsonschema.validate(domain.start.data(), json.loads(domain.path_of("schema.json").read_text()))


def test_an_agent_is_shown_the_same_tools_as_in_retail(domain):
    def shown(domain):
        return {name: (tool.description, tool.schema, tool.says) for name, tool in domain.tools.items()}

    assert shown(domain) == shown(load_domain("retail"))
