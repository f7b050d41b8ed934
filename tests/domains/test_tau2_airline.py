import json

import pytest

from basics.values import canonical
from domains.kit import Call, changed_records, load_domain


@pytest.fixture(scope="module")
def domain(shared):
    return load_domain("tau2-airline", shared / "tau2/airline/db.json")


def lines(file):
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def run(domain, calls):
    state, outcomes = domain.start, []
    for call in calls:
        outcomes.append(domain.apply(state, Call(call["name"], call["arguments"])))
        state = outcomes[-1].after
    return outcomes, changed_records(state)


def test_every_recorded_call_gives_the_same_result_error_and_changes(domain, shared):
    sequences = lines(shared / "tau2/airline/calls.jsonl")
    assert sequences
    for sequence in sequences:
        outcomes, changes = run(domain, sequence["calls"])
        for call, outcome in zip(sequence["calls"], outcomes, strict=True):
            assert (outcome.failure and outcome.failure.kind) == call.get("error"), call
            assert canonical(outcome.result) == call.get("result"), call
        assert changes == sequence["changes"], sequence["calls"]


def test_every_golden_path_ends_in_the_same_state(domain, shared):
    tasks = json.loads((shared / "tau2/airline/tasks.json").read_text(encoding="utf-8"))
    for task, expected in zip(tasks, lines(shared / "tau2/airline/expected.jsonl"), strict=True):
        outcomes, changes = run(domain, task["evaluation_criteria"]["actions"])
        steps = [{"name": outcome.call.tool, "ok": outcome.ok} for outcome in outcomes]
        assert {"task": task["id"], "steps": steps, "changes": changes} == expected


def test_agents_are_shown_the_same_tools_as_in_the_airline(domain):
    def shown(tools):
        return {name: (tool.description, tool.annotated_schema) for name, tool in tools.items()}

    assert shown(domain.tools) == shown(load_domain("airline").tools)
