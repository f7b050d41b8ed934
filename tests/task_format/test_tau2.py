import copy
import json

import pytest

from basics.errors import InputError
from support.task_format.samples import FULL_TAU2_TASK, TASK, read, refusal
from task_format import After, Assertion, MustSay, Step, read_tasks
from task_format.converting import dump_tasks
from task_format.tau2 import from_tau2, tau2_losses, to_tau2
from task_format.tau2.shape import ignored_keys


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


def with_criteria(**criteria):
    return FULL_TAU2_TASK | {"evaluation_criteria": criteria}


def test_data_that_is_not_in_tables_is_part_of_the_set_up():
    given = FULL_TAU2_TASK["initial_state"]["initialization_data"]
    first = from_tau2(FULL_TAU2_TASK).setup[0]
    assert (first.tool, first.arguments) == ("initialization_data", given)


@pytest.mark.parametrize(
    ("criteria", "is_graded"),
    [({"actions": None}, False), ({}, False), ({"actions": []}, True), ({"env_assertions": []}, True)],
)
def test_the_state_is_graded_only_where_tau2_looks_at_it(criteria, is_graded):
    task = from_tau2(with_criteria(**criteria))
    assert ("state" in task.grade_on) == is_graded
    assert to_tau2(task) == with_criteria(**criteria)


def test_a_task_edited_to_demand_no_change_does_so_in_tau2():
    task = from_tau2(with_criteria(actions=None)).model_copy(update={"grade_on": ("state",)})
    assert to_tau2(task)["evaluation_criteria"]["actions"] == []


def test_an_assertion_that_would_fail_the_whole_file_is_left_out_and_named():
    task = TASK.model_copy(update={"assertions": (Assertion(tool="count", equals=3),)})
    criteria = to_tau2(task)["evaluation_criteria"]
    assert "env_assertions" not in criteria
    assert "ENV_ASSERTION" not in criteria["reward_basis"]
    assert "assertions that are not true or false" in tau2_losses(task)


def test_a_transfer_that_is_graded_on_calls_may_be_in_any_words():
    golden = (Step(tool="look"), Step(tool="transfer_to_human_agents", arguments={"summary": "Angry."}))
    task = TASK.model_copy(update={"golden": golden, "grade_on": ("calls",)})
    assert [action.get("compare_args") for action in to_tau2(task)["evaluation_criteria"]["actions"]] == [None, []]


def test_a_key_that_tau2_ignores_does_not_stop_the_task():
    value = with_criteria(db_check=True) | {"user_scenario": {"personna": "Shy.", "instructions": "Ask."}}
    assert to_tau2(from_tau2(value, "retail")) == value
    assert [(key.path[-1], key.meant) for key in ignored_keys(value)] == [("personna", "persona"), ("db_check", None)]


def test_parts_stored_as_json_text_are_read():
    as_text = {key: json.dumps(FULL_TAU2_TASK[key]) for key in ("evaluation_criteria", "initial_state")}
    assert from_tau2(FULL_TAU2_TASK | as_text) == from_tau2(FULL_TAU2_TASK)
    broken = FULL_TAU2_TASK | {"evaluation_criteria": '{"actions": ['}
    assert "(evaluation_criteria)" in refusal(json.dumps([broken]), "tasks.json")


def telecom_task(id, tool, **arguments):
    told = {"domain": "telecom", "reason_for_call": "No signal."}
    actions = [{"name": tool, "arguments": arguments}]
    return {"id": id, "user_scenario": {"instructions": told}, "evaluation_criteria": {"actions": actions}}


def test_a_telecom_task_is_ours_only_if_it_uses_our_tools():
    assert from_tau2(telecom_task("1", "verify_caller", phone_number="1", pin="2")).domain == "telecom"
    assert from_tau2(telecom_task("2", "transfer_to_human_agents", summary="")).domain == "tau2-telecom"


@pytest.mark.parametrize("names_its_domain", [True, False])
def test_tasks_of_a_domain_that_we_lack_get_one_message(command, tmp_path, names_its_domain):
    tasks = [telecom_task(f"{number}{'x' * 214}", "reboot_device") for number in range(3)]
    if not names_its_domain:
        tasks = [task | {"user_scenario": {"instructions": "No signal."}} for task in tasks]
    (tmp_path / "tasks.json").write_text(json.dumps(tasks))
    done = command("check", tmp_path / "tasks.json")
    [message] = done.stderr.splitlines()
    assert done.returncode == 2
    assert "tau2-retail" in message
    assert "--tau2 NAME" in message
    assert "INVALID" not in done.stdout
