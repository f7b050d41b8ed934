import json

import jsonschema
import pytest
from hypothesis import given

from support.paths import ROOT
from support.task_format.samples import TASK, arguments, names, read, tasks
from task_format import read_tasks
from task_format.call_text import WrittenCall, call_text, parse_calls
from task_format.converting import dump_tasks, format_of, write_tasks
from task_format.schema import task_schema

FORMATS = [(f, "task") for f in ("yaml", "json", "jsonl", "csv", "xlsx")] + [("csv", "step"), ("xlsx", "step")]


@pytest.mark.parametrize(("format", "layout"), FORMATS)
@given(task=tasks)
def test_any_task_comes_back_as_it_was_written(format, layout, task):
    back = read(dump_tasks([task, TASK], format, layout), f"tasks.{format}")
    assert back == [task, TASK]
    assert back[0].revision == task.revision


@given(names, arguments)
def test_a_call_comes_back_from_its_text(tool, given):
    assert parse_calls(call_text(tool, given)) == [WrittenCall(tool, given)]


@pytest.mark.parametrize("name", ["tasks.jsonl.gz", "tasks.yml", "folder"])
def test_files_on_disk_come_back_whatever_the_ids(tmp_path, name):
    odd = [TASK.model_copy(update={"id": id}) for id in ("../up", "con", "Same", "same", "db", ".hidden")]
    write_tasks(odd, out := tmp_path / name, format_of(out))
    assert sorted(read_tasks(out).tasks, key=lambda task: task.id) == sorted(odd, key=lambda task: task.id)
    assert list(tmp_path.iterdir()) == [out]


def test_the_published_schema_is_current():
    published = json.loads((ROOT / "docs/task.schema.json").read_text("utf-8"))
    assert published == task_schema(), "Run: goldsmith schema > docs/task.schema.json"


SCHEMA = jsonschema.Draft202012Validator(task_schema())


@given(tasks)
def test_what_is_written_meets_the_schema(task):
    SCHEMA.validate(task.to_json())


def test_the_schema_refuses_a_misspelt_key():
    assert not SCHEMA.is_valid({**TASK.to_json(), "goldn": []})
