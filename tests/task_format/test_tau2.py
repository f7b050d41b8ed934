import copy
import json

import pytest

from basics.errors import InputError
from support.task_format.samples import FULL_TAU2_TASK, TASK, read, refusal
from task_format import After, MustSay, read_tasks
from task_format.converting import dump_tasks
from task_format.tau2 import from_tau2, tau2_losses, to_tau2


def test_every_part_is_mapped_or_kept():
    task = from_tau2(FULL_TAU2_TASK)
    assert (task.domain, task.prompt.request, task.must_say[0].value) == ("tau2-retail", "Return it.", "1,000")
    assert [(step.tool, step.actor) for step in task.golden] == [("look", "agent"), ("switch_on", "customer")]
    assert len(task.setup) == 3
    assert to_tau2(task) == FULL_TAU2_TASK


@pytest.mark.parametrize(("domain", "number"), [("retail", 114), ("airline", 50)])
@pytest.mark.parametrize(("format", "layout"), [("yaml", "task"), ("csv", "step"), ("xlsx", "task")])
def test_the_public_tasks_lose_nothing_on_the_way_through_our_formats(shared, domain, number, format, layout):
    file = shared / "tau2" / domain / "tasks.json"
    loaded = read_tasks(file)
    assert (len(loaded.entries), loaded.entries[0].data_file) == (number, file.with_name("db.json"))
    ours = read(dump_tasks(loaded.tasks, format, layout), f"tasks.{format}")
    assert json.loads(dump_tasks(ours, "tau2")) == json.loads(file.read_text("utf-8"))


def test_an_edit_is_exported_with_the_rest_intact():
    task = from_tau2(FULL_TAU2_TASK)
    edited = to_tau2(task.model_copy(update={"golden": task.golden[1:], "must_say": (MustSay(value=12.5),)}))
    criteria = edited["evaluation_criteria"]
    assert criteria["actions"] == FULL_TAU2_TASK["evaluation_criteria"]["actions"][1:]
    assert (criteria["communicate_info"], criteria["reward_basis"]) == (["12.5"], ["DB", "NL_ASSERTION", "COMMUNICATE"])
    assert edited["ticket"] == FULL_TAU2_TASK["ticket"]


@pytest.mark.parametrize("spelling", ["evaluation_critera", "evaluationCriteria", "Evaluation_Criteria", "grading"])
def test_misspelt_criteria_never_make_a_task_that_anyone_passes(spelling):
    value = copy.deepcopy(FULL_TAU2_TASK)
    value[spelling] = value.pop("evaluation_criteria")
    message = refusal(json.dumps([FULL_TAU2_TASK | {"id": "1"}, value]), "tasks.json")
    assert "entry 2" in message
    assert "“evaluation_criteria”" in message


def test_misspelt_actions_are_refused():
    value = FULL_TAU2_TASK | {"evaluation_criteria": {"action": FULL_TAU2_TASK["evaluation_criteria"]["actions"]}}
    assert "Did you mean “actions”?" in refusal(json.dumps([value]), "tasks.json")


def test_what_tau2_cannot_hold_is_named_or_refused():
    assert "the customer's id" in tau2_losses(TASK.model_copy(update={"customer": "ana"}))
    with pytest.raises(InputError, match="starts after another"):
        to_tau2(TASK.model_copy(update={"setup": (After(after="first"),)}))


def test_a_tau_bench_task_is_known_by_its_position():
    value = {"user_id": "ana", "instruction": "Look.", "actions": [{"name": "look", "kwargs": {}}], "outputs": ["3"]}
    first, second = read(json.dumps([value, value]), "tasks.json", domain="retail")
    assert (first.id, second.id, second.customer, second.golden[0].tool) == ("0", "1", "ana", "look")
