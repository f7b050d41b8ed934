"""τ²-bench's own domains, wrapped, against what τ²-bench itself makes of their tasks."""

import pytest

from authoring.wrapping import wrap_domain
from domains.tau2_bridge import wrapping_of
from support.tau2_bridge.pythons import played_in_tau2, real_python
from task_format import Patch, read_tasks
from task_format.tau2 import to_tau2
from validation.replay import replay

pytestmark = pytest.mark.slow


def assert_agrees(task, domain, theirs):
    ours = replay(task, domain)
    databases = wrapping_of(domain).databases(ours.end)
    assert {side: databases[side] for side in theirs["databases"]} == theirs["databases"], task.id
    assert [number for number, outcome in enumerate(ours.outcomes, 1) if not outcome.ok] == theirs["failed"], task.id


@pytest.mark.parametrize(("name", "at_least"), [("mock", 10), ("telecom", 20), ("banking_knowledge", 97)])
def test_every_end_state_agrees_with_tau2s(name, at_least, tmp_path):
    domain = wrap_domain(tmp_path / name, name, real_python()).domain
    tasks = read_tasks(tmp_path / name / "tasks").tasks
    theirs = played_in_tau2(name, tmp_path)
    assert sorted(task.id for task in tasks) == sorted(theirs)
    assert len(tasks) >= at_least
    for task in tasks:
        assert_agrees(task, domain, theirs[task.id])


@pytest.mark.parametrize(
    ("name", "patch"),
    [
        ("telecom", {"lines": {"L1002": {"data_used_gb": 1.5}}, "customer_data": {"device": {"battery_level": 5}}}),
        ("banking_knowledge", {"users": {"new": {"name": "Ida Marsh", "user_id": "new"}}}),
    ],
)
def test_a_task_patched_here_ends_alike_in_tau2(name, patch, tmp_path):
    wrapped = wrap_domain(tmp_path / name, name, real_python())
    task = wrapped.tasks[0].model_copy(update={"setup": (Patch(patch=patch), *wrapped.tasks[0].setup)})
    theirs = played_in_tau2(name, tmp_path, [to_tau2(task, wrapped.domain)])[task.id]
    assert_agrees(task, wrapped.domain, theirs)
    assert theirs["reward"] == 1
