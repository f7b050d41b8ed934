"""Must-not-says in every format, and the limits on ids."""

import pytest

from basics.errors import InputError
from task_format import MustNotSay, check_new_id, parse_tasks, task_from_json
from task_format.converting import dump_tasks

PLAIN = {"id": "t", "domain": "retail", "prompt": {"request": "Hi"}}


def test_a_bare_value_is_read_as_it_was_typed():
    text = b"id: t\ndomain: retail\nmust_not_say:\n- Elm Street\n- 02134\n- {value: 7, quote: how many}\n"
    [task] = parse_tasks(text, "t.yaml").tasks
    assert task.must_not_say == (
        MustNotSay(value="Elm Street"),
        MustNotSay(value="02134"),
        MustNotSay(value=7, quote="how many"),
    )


def test_an_empty_list_changes_no_revision():
    assert task_from_json(PLAIN | {"must_not_say": []}).to_json() == {"format": 1, **PLAIN}


@pytest.mark.parametrize("format", ["yaml", "json", "jsonl", "csv", "xlsx"])
def test_must_not_says_survive_every_format(format):
    task = task_from_json(PLAIN | {"must_not_say": ["a; b", {"value": 7.5, "quote": "Hi"}]})
    assert parse_tasks(dump_tasks([task], format), f"t.{format}").tasks == [task]
    task = task_from_json(PLAIN | {"must_not_say": ["1E+3"], "must_say": [{"value": "12,50"}]})
    assert parse_tasks(dump_tasks([task], format), f"t.{format}").tasks == [task]


def test_an_id_may_have_255_characters():
    assert len(task_from_json(PLAIN | {"id": "x" * 255}).id) == 255
    with pytest.raises(InputError, match="255"):
        task_from_json(PLAIN | {"id": "x" * 256})


def test_a_line_break_is_refused_only_in_a_new_id():
    assert task_from_json(PLAIN | {"id": "a\nb"}).id == "a\nb"
    with pytest.raises(InputError, match="line break"):
        check_new_id("a\nb")
