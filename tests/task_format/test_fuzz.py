"""Whatever is in a file, reading it gives tasks or an `InputError`, and what it gives can be stored."""

import copy
import json
from contextlib import suppress
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from basics.errors import InputError
from basics.text_files import read_toml
from basics.values import leaves
from domains.kit.policy import parse_policy
from support.task_format.samples import FULL_TAU2_TASK, TASK, YAML
from task_format import parse_tasks, task_from_json
from task_format.call_text import parse_arguments, parse_calls, parse_values
from task_format.converting import dump_tasks
from task_format.sheets import to_csv
from task_format.spellings import read_date, read_number
from task_format.tau2 import from_tau2, to_tau2

PIECES = [*"\"'“”‘’()[]{},;:=#&*!|>-\\\n\t \xa0\0²٣", "&a ", "*a", "<<: ", "!!int ", "\\ud800", "1e999", "9" * 5000]
PIECES += ["---\n", "null", "1E+400", "```\n", "\\u0000", "1.5", "{}", "[]"]
STEPS = """\
id,domain,prompt,step,tool,zip,date,amount,item_ids,arguments,must say,tags
a,retail,Hello,1,find_user_id_by_name_zip,2134,,,,first_name=Zoë,"[1, 2]","[""a""]"
a,retail,,2,return_delivered_order_items,,,,"1, 2",,,
b,airline,Hello,1,search_direct_flight,,24/05/2024,,,,,
b,airline,,2,send_certificate,,,50,,"{""user_id"": 1}",,
"""
JSON_STEPS = (
    """id|domain|prompt|golden\na|retail|Hi|[{"name": "look", "kwargs": {"a": [1]}}, {"tool": "b", "args": "c=1"}]\n"""
)
FILES = [("yaml", YAML.encode()), ("csv", STEPS.encode()), ("csv", JSON_STEPS.encode())]
FILES += [(format, dump_tasks([TASK], format)) for format in ("json", "jsonl", "csv", "xlsx")]


@st.composite
def damaged(draw, content):
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(content)))
        piece = draw(st.sampled_from(PIECES).map(str.encode) | st.binary(max_size=2))
        content = content[:at] + piece + content[at + draw(st.sampled_from([0, 0, 1, 4, 12, 10**6])) :]
    return content


def with_each_part_replaced(whole):
    """By each kind of value, and by nothing."""
    paths = {path[:n]: None for path, _ in leaves(whole) for n in range(1, len(path) + 1)}
    for (*above, last), odd in product(paths, [None, True, 1.5, "", "x", [], [None], {}, {"x": {"y": None}}, ...]):
        changed = holder = copy.deepcopy(whole)
        for key in above:
            holder = holder[key]
        holder[last] = odd
        if odd is ...:
            del holder[last]
        yield changed


def survives(content, name):
    loaded = parse_tasks(content, name)
    assert loaded.entries or loaded.errors
    assert all(error.file == name for error in loaded.errors)
    for task in loaded.tasks:
        assert task_from_json(json.loads(json.dumps(task.to_json(), ensure_ascii=False).encode())) == task


@pytest.mark.parametrize(("format", "content"), FILES, ids=[format for format, _ in FILES])
@given(data=st.data())
def test_a_damaged_file(format, content, data):
    survives(data.draw(damaged(content)), f"tasks.{format}")


RICH = TASK.to_json() | {
    "setup": [{"patch": {"users": {"a": {"address": {"zip": 1}}}}}, {"after": "a"}, {"tool": "a"}],
    "asks": [{"id": "a", "quote": "b", "attempt": {"tool": "a", "arguments": {"b": 1}}}],
    "assertions": [
        {"table": "users", "id": "a", "field": "address.zip", "equals": 1},
        {"tool": "a", "field": "b", "equals": 2},
    ],
    "golden": [{"tool": "a", "pins": {"a": [{"quote": "a", "prefer": [{"rank": 2}]}]}}],
    "metadata": {"tags": ["a"]},
    "grade_on": ["state"],
}


def test_a_task_with_anything_anywhere():
    for value in with_each_part_replaced(RICH):
        survives(json.dumps(value).encode(), "tasks.yaml")


def test_a_step_in_a_cell_with_anything_anywhere():
    for step in with_each_part_replaced({"tool": "look", "arguments": {"a": 1}, "requestor": "user"}):
        rows = [["id", "domain", "prompt", "golden", "arguments"], ["a", "retail", "Hi", json.dumps(step), "b=1"]]
        survives(to_csv(rows), "tasks.csv")


def test_a_tau2_task_with_anything_anywhere_is_refused_or_kept_whole():
    for value in with_each_part_replaced(FULL_TAU2_TASK):
        try:
            task = from_tau2(value)
        except InputError:
            continue
        assert to_tau2(task) == value


@given(st.lists(st.sampled_from([*PIECES, "f(", "a=", "12", "/", ".", "2024", "May"]), max_size=8).map("".join))
def test_the_text_of_a_cell(text):
    for parse in (parse_calls, parse_arguments, parse_values, read_number, read_date, parse_policy):
        with suppress(InputError):
            assert parse(text) is not None


@given(damaged(b'name = "shop"\n[tables.orders]\nowner = """user"""\nmost = [1, 2.5]\n'))
def test_a_damaged_settings_file(tmp_path_factory, content):
    (file := tmp_path_factory.getbasetemp() / "fuzzed.toml").write_bytes(content)
    with suppress(InputError):
        assert isinstance(read_toml(file), dict)
