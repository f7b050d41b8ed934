import gzip
import json

import pytest

from basics.errors import InputError
from basics.text_files import read_json, read_toml
from domains.kit.policy import parse_policy
from support.task_format.samples import TASK, YAML, read, refusal
from task_format import parse_tasks, read_tasks
from task_format.converting import dump_tasks
from task_format.reading import stream_tasks

JSON = json.dumps(TASK.to_json(), ensure_ascii=False)
SAVINGS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "Windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old Mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: f"\n\n{text}\n\n".encode(),
    "pasted from a chat": lambda text: f"```text\n{text.rstrip()}\n```\n".encode(),
    "gzip": lambda text: gzip.compress(text.encode("utf-16")),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("format", ["yaml", "json", "jsonl", "csv"])
def test_however_a_file_was_saved(format, saving):
    text = dump_tasks([TASK], format).decode("utf-8-sig").replace("\r\n", "\n")
    assert read(SAVINGS[saving](text), f"TASKS.{format.upper()}") == [TASK]


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("line", ['title = "Café"', "title = “Café”", 'title\xa0=\xa0"Café"'])
def test_however_settings_were_saved(tmp_path, saving, line):
    (file := tmp_path / "domain.toml").write_bytes(SAVINGS[saving](f"{line}\n"))
    assert read_toml(file) == {"title": "Café"}


@pytest.mark.parametrize("lead", ["- [a.one]", "• **[a.one]**", "1. \\[a.one\\]", "[A.one]:", "*\xa0`[a.one]`"])
def test_a_clause_as_a_word_processor_leaves_it(lead):
    clauses = parse_policy(f"# Rules\n{lead} Be\xa0kind.\n- [Note] Not a clause.\n").clauses
    assert {id: clause.text for id, clause in clauses.items()} == {"a.one": "Be kind."}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (YAML.replace('"#W1"', "“#W1”").replace('"02134"', "‘02134’"), "curly.yaml"),
        (YAML.replace("\n  ", "\n\xa0\xa0"), "indent.yaml"),
        (YAML.replace("reason: ", "reason:\xa0"), "after-key.yaml"),
        (YAML.replace('"02134"', "02134"), "zero.yaml"),
        (JSON.replace('"#W1"', "“#W1”"), "curly.json"),
        (f'{{"tasks": [{JSON}]}}', "wrapped.json"),
        (f"[\n{JSON}\n]", "array.jsonl"),
        (JSON, "no-ending"),
    ],
)
def test_however_a_file_was_typed(text, name):
    assert read(text, name) == [TASK]


def test_yaml_coerces_nothing_and_the_tool_says_what_is_text():
    text = (
        YAML.replace('"02134"', "30114").replace("no longer needed", "no").replace("Müller, zip: ", "2024-05-24, zip: ")
    )
    [task] = read(text.replace("id: lamp", "id: 1.10"), "a.yaml")
    assert task.id == "1.10"
    assert task.golden[0].arguments == {"first_name": "Zoë", "last_name": "2024-05-24", "zip": "30114"}
    assert task.golden[1].arguments["reason"] == "no"


@pytest.mark.parametrize(
    ("text", "name", "parts"),
    [
        (YAML + "id: other\n", "a.yaml", ["line 15", "“id” is also on line 1."]),
        ('{"id": "a",\n"id": "b"}', "a.json", ["line 2, column 1", "also at line 1, column 2"]),
        (f"{YAML}---\n{YAML}", "a.yaml", ["line 16", "“lamp” is also in a.yaml, line 1."]),
        (YAML.replace("- tool", "- id: a\n    tool"), "a.yaml", ["line 10", "“a” is also at line 7"]),
        (YAML.replace("golden", "goldn"), "a.yaml", ["line 6", "Did you mean “golden”?"]),
        (YAML + "pressure: insistant\n", "a.yaml", ["line 15", "Did you mean “insistent”?"]),
        (YAML.replace('"#W1"', "#W1"), "a.yaml", ["line 11", "for a comment", "in quotes"]),
        (YAML.replace("  known", "\tknown"), "a.yaml", ["line 4", "not tabs"]),
        (YAML[: YAML.index("last_name")], "a.yaml", ["cut short"]),
        (JSON[:70], "a.json", ["line 1, column", "cut short"]),
        (JSON.replace("12.4", "NaN"), "a.json", ["line 1, column", "NaN is not a number"]),
        (YAML + "x: !!python/object/apply:os.getcwd []\n", "a.yaml", ["line 15", "as a tag"]),
        (gzip.compress(JSON.encode())[:-9], "a.json.gz", ["cut short"]),
        ("id: Zoë Müller\n".encode() + b"domain: caf\xe9", "a.yaml", ["line 2", "mixes UTF-8"]),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a.json", ["not text"]),
        ("", "a.yaml", ["empty"]),
        ("[]", "a.json", ["no tasks"]),
        ('{"users": {}}', "a.json", ["no tasks"]),
    ],
)
def test_a_fault_is_named_with_its_place(text, name, parts):
    message = refusal(text, name)
    assert all(part in message for part in parts), message


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (f"format: 2\n{YAML}new_key: 1\n", "a.yaml"),
        (f'format: "2"\n{YAML}', "a.yaml"),
        ('{"format": 2, "all": "different"}', "a.jsonl"),
        (f'{{"format": 2, "tasks": [{JSON}]}}', "a.json"),
        (
            dump_tasks([TASK], "csv")
            .replace(b'""format"":1', b'""format"":2,""golden"":7')
            .replace(b',""golden"":[', b',""was"":['),
            "a.csv",
        ),
    ],
)
def test_a_newer_format_is_refused(text, name):
    assert "format 2, newer than this Goldsmith reads (format 1). Upgrade" in refusal(text, name)


def test_one_bad_line_hides_no_other():
    loaded = parse_tasks(f"{JSON[:50]}\n{JSON}\n7\n{JSON.replace('lamp', 'kettle')}\n".encode(), "a.jsonl")
    assert [task.id for task in loaded.tasks] == ["lamp", "kettle"]
    assert [error.place.split(",")[0] for error in loaded.errors] == ["line 1", "line 3"]


@pytest.mark.parametrize(
    ("text", "name", "place"),
    [
        (f"id: a\nid: b\n---\n{YAML}", "a.yaml", "line 2"),
        (f"- {JSON}\n- id: a\n  customer: #W1\n", "a.yaml", "line 3"),
        (f'[{{"id": "a", "id": "b"}},\n{JSON}]', "a.json", "line 1, column 14"),
        (f'[{JSON},\n{{"id": NaN}}]', "a.json", "line 2, column 8"),
    ],
)
def test_a_part_that_would_be_misread_spoils_only_its_task(text, name, place):
    loaded = parse_tasks(text.encode(), name)
    assert (loaded.tasks, [error.place for error in loaded.errors]) == ([TASK], [place])


@pytest.mark.parametrize("text", [f"tasks: [{JSON}]\ntasks: [{JSON}]", "- &a {id: a, id: b, domain: c}\n- *a"])
def test_a_fault_that_reaches_other_tasks_spoils_the_file(text):
    loaded = parse_tasks(text.encode(), "a.yaml")
    assert (loaded.tasks, ["is also on line" in error.problem for error in loaded.errors]) == ([], [True])


def test_json_lines_are_read_only_as_far_as_they_are_asked_for(tmp_path):
    (file := tmp_path / "a.jsonl").write_text(f"{JSON}\n" * 2000, "utf-8")
    items = stream_tasks(file)
    assert next(items).task == TASK
    with file.open("a") as stream:
        stream.write("added since\n")
    assert list(items)[-1].place.startswith("line 2001")


def test_a_folder_gives_its_tasks_and_passes_over_other_files(tmp_path):
    assert "no tasks in this folder" in str(read_tasks(tmp_path).errors[0])
    (tmp_path / "deep").mkdir()
    files = {"deep/a.yaml": YAML, "db.json": "{", "notes.txt": "", "~$a.xlsx": "", "prices.csv": "a,b\n1,2\n"}
    for name, text in (files | {"splits.json": '{"test": ["1"]}', "z.json": JSON}).items():
        (tmp_path / name).write_text(text, "utf-8")
    loaded = read_tasks(tmp_path)
    assert loaded.tasks == [TASK]
    assert [(error.file, "a.yaml, line 1" in error.problem) for error in loaded.errors] == [
        (str(tmp_path / "z.json"), True)
    ]


def test_data_may_be_pasted_from_a_chat(tmp_path):
    (file := tmp_path / "db.json").write_text('```json\n{"users": {}}\n```\n')
    assert read_json(file) == {"users": {}}


def test_a_key_twice_in_settings_names_both_lines(tmp_path):
    (file := tmp_path / "domain.toml").write_text('name = "a"\n\nname = "b"\n')
    with pytest.raises(InputError, match=r"line 3: name is also on line 1"):
        read_toml(file)
