"""τ-bench's own files: tasks as Python, and a file of data for each table."""

import json

import pytest

from domains.kit import load_domain
from support.task_format.samples import read, refusal
from task_format import parse_tasks

CALLS = """from tau_bench.types import Action, Task

TASKS: list[Task] = [
    Task(
        annotator="0",
        user_id="ana",
        instruction="Pay " "less.",
        actions=[Action(name="pay", kwargs={"amount": -2.5, "ids": ("a",)})],
        outputs=[],
    ),
]
"""
DICTS = """tasks = [
    {"annotator": "0", "user_id": "ana", "instruction": "Pay less.",
     "actions": [{"name": "pay", "arguments": {"amount": -2.5, "ids": ["a"]}}]},
]
"""


def test_both_shapes_give_the_same_task():
    [task] = read(CALLS, "tasks_test.py", domain="retail")
    assert (task.id, task.customer, task.prompt.request) == ("0", "ana", "Pay less.")
    assert task.golden[0].arguments == {"amount": -2.5, "ids": ["a"]}
    assert read(DICTS, "tasks.py", domain="retail") == [task]


def test_code_is_never_run_and_spoils_only_its_own_task(tmp_path):
    mark = tmp_path / "ran"
    code = f"open({str(mark)!r}, 'w')"
    text = f"{code}\nTASKS = [\nTask(instruction={code}),\nTask(instruction='Look.', actions=[]),\n]"
    loaded = parse_tasks(text.encode(), "tasks.py", "retail")
    assert [task.id for task in loaded.tasks] == ["1"]
    assert [error.place for error in loaded.errors] == ["line 3"]
    assert not mark.exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("TASKS = [Task(", "line 1: This is not Python"),
        ("TASKS = load()", "There is no list of tasks"),
        (f"{DICTS}tasks.pop()", "line 5: This code may change the list"),
        (DICTS + DICTS, "line 5: This is a second list"),
        ("TASKS = [*OTHERS, Task()]", "an unknown number of tasks"),
        ("TASKS = " + "[" * 5000, "tasks.py"),
    ],
    ids=["broken", "computed", "changed", "two", "starred", "deep"],
)
def test_what_cannot_be_read_without_running_it_is_refused(text, message):
    assert message in refusal(text, "tasks.py")


def test_data_in_a_file_a_table_and_with_ids_only_as_keys_is_read(command, tmp_path):
    tables = json.loads(load_domain("airline").files["db.json"])
    user, record = next(iter(tables["users"].items()))
    for other in tables["users"].values():
        del other["user_id"]
    folder = tmp_path / "airline"
    (folder / "data").mkdir(parents=True)
    for name, records in tables.items():
        (folder / "data" / f"{name}.json").write_text(json.dumps(records))
    look = f"Action(name='get_user_details', kwargs={{'user_id': {user!r}}})"
    instruction = f"Your user id is {user}. Ask what your membership is."
    (folder / "tasks_test.py").write_text(
        f"T = [Task(user_id={user!r}, instruction={instruction!r}, actions=[{look}])]"
    )

    done = command("check", folder / "tasks_test.py")
    assert "0 invalid" in done.stdout
    assert not done.stderr
    (tmp_path / "db.json").write_text(json.dumps(tables))
    assert load_domain("tau2-airline", tmp_path / "db.json").start.record("users", user) == {"user_id": user, **record}
