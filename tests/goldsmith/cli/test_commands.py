"""`replay`, `check`, `convert` and `schema`, run as a script runs them."""

import json
from xml.etree import ElementTree

import pytest

from support.paths import ROOT
from task_format import read_tasks

VALID = ROOT / "data/banking/closing-overdrawn.yaml"
INVALID = "id: wrong\ndomain: banking\nprompt: {request: Close it.}\ngolden:\n- tool: shut_account\n"


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize("domain", ["retail", "airline"])
def test_replay_gives_what_tau2_gives(goldsmith, shared, domain):
    done = goldsmith("replay", shared / "tau2" / domain / "tasks.json", "--json")
    expected = lines((shared / "tau2" / domain / "expected.jsonl").read_text("utf-8"))
    assert (done.returncode, done.stderr) == (0, "")
    assert lines(done.stdout) == [
        {**line, "steps": [{"name": step["name"], "ok": step["ok"]} for step in line["steps"]]} for line in expected
    ]


@pytest.mark.parametrize(
    ("domain", "id", "words"),
    [("retail", "105", ["INVALID  105", "error at step 1", "Fix:"]), ("airline", "39", ["step 11", "Policy [cancel."])],
)
def test_the_report_on_a_faulty_public_task(command, shared, tmp_path, domain, id, words):
    tasks = json.loads((shared / "tau2" / domain / "tasks.json").read_text("utf-8"))
    (file := tmp_path / "tasks.json").write_text(json.dumps([task for task in tasks if task["id"] == id]))
    assert "--db" in command("check", file).stderr
    done = command("check", file, "--db", shared / "tau2" / domain / "db.json", "--strict")
    assert done.returncode == 1
    assert all(word in done.stdout for word in words), done.stdout


def test_a_valid_task_passes_even_when_strict(command):
    done = command("check", VALID, "--strict")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Checked 1 task: 1 valid, 0 undecided, 0 invalid." in done.stdout


def test_an_undecided_task_fails_only_when_strict(command, tmp_path):
    [task] = read_tasks(VALID).tasks
    asks_nothing = task.to_json() | {"asks": [], "tests": None, "prompt": {"known": task.prompt.known}}
    (file := tmp_path / "a.json").write_text(json.dumps(asks_nothing))
    done = command("check", file, "--json", "--junit", tmp_path / "report.xml")
    assert (done.returncode, lines(done.stdout)[0]["verdict"]) == (0, "undecided")
    assert ElementTree.parse(tmp_path / "report.xml").find(".//testcase/skipped") is not None
    assert command("check", file, "--strict").returncode == 1


def test_broken_files_hide_no_other_result(goldsmith, tmp_path):
    files = {"a.yaml": VALID.read_text("utf-8"), "b.yaml": INVALID, "c.json": '[{"id": "cut', "d.yaml": "Dear team,\n"}
    for name, text in (files | {"e.yaml": INVALID.replace("banking", "bankng")}).items():
        (tmp_path / name).write_text(text, "utf-8")
    done = goldsmith("check", ".", "--json", "--junit", "out/report.xml", cwd=tmp_path)
    valid, invalid = lines(done.stdout)
    assert (done.returncode, valid["verdict"], invalid["verdict"]) == (2, "undecided", "invalid")
    assert (invalid["task"], invalid["domain"]) == ("wrong", "banking")
    assert invalid["findings"][0].keys() >= {"code", "severity", "tool", "argument", "clause", "message"}
    cut, letter, domain = done.stderr.splitlines()
    assert cut.startswith("c.json, line 1, column 9: ")
    assert letter.startswith("d.yaml: There are no tasks")
    assert domain == "e.yaml, line 1: There is no domain bankng. Did you mean banking?"
    suite = ElementTree.parse(tmp_path / "out/report.xml").find("testsuite")
    assert [suite.get(count) for count in ("tests", "failures", "errors", "skipped")] == ["5", "1", "3", "0"]
    assert "shut_account" in suite.find("testcase[@name='wrong']/failure").text


def test_the_report_ends_with_where_to_start_and_prints_no_control_character(command, tmp_path):
    (file := tmp_path / "a.yaml").write_text(INVALID + "---\n" + INVALID.replace("wrong", '"red\\e[31m"'))
    done = command("check", file)
    assert done.returncode == 1
    assert "2 tasks: wrong, red\\u001b[31m" in done.stdout.partition("Where to start")[2]
    assert "\x1b" not in done.stdout


@pytest.mark.parametrize("name", ["check", "replay"])
def test_an_empty_folder_is_an_error(command, tmp_path, name):
    done = command(name, tmp_path, "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert f"{tmp_path}: There are no tasks in this folder." in done.stderr


def test_a_domain_of_ones_own_and_a_mapped_sheet(command, tmp_path):
    (file := tmp_path / "a.csv").write_text("Case,Story,Steps\none,Hello,no_such_tool()\n")
    done = command("replay", file, "--domain", ROOT / "support/validation/library", "--map", "Story=request")
    assert done.returncode == 0
    assert "1. FAILED no_such_tool()" in done.stdout


def test_convert_writes_all_or_nothing_and_replaces_only_when_told(command, tmp_path):
    (source := tmp_path / "in.yaml").write_text(f"{INVALID}---\nid: [\n")
    out = tmp_path / "out.jsonl"
    assert command("convert", source, out).returncode == 2
    assert list(tmp_path.iterdir()) == [source]
    out.write_text("mine")
    assert "--force" in command("convert", VALID, out).stderr
    assert out.read_text() == "mine"
    assert command("convert", VALID, out, "--force").returncode == 0
    assert read_tasks(out).tasks == read_tasks(VALID).tasks


def test_convert_says_what_tau2_has_no_place_for(command, tmp_path):
    done = command("convert", VALID, tmp_path / "tasks.json", "--to", "tau2")
    assert "τ² has no place for asks: left out of 1 task." in done.stdout


def test_schema_prints_the_published_schema(goldsmith):
    assert goldsmith("schema").stdout == (ROOT / "docs/task.schema.json").read_text("utf-8")


@pytest.fixture
def retail(shared, command, tmp_path):
    """Checks these of τ²'s retail tasks, after an edit to the file's text."""
    folder = shared / "tau2" / "retail"
    tasks = {task["id"]: task for task in json.loads((folder / "tasks.json").read_text("utf-8"))}

    def check(*ids, edit=lambda text: text):
        (file := tmp_path / "tasks.json").write_text(edit(json.dumps([tasks[id] for id in ids])))
        return command("check", file, "--domain", "tau2-retail", "--db", folder / "db.json")

    return check


def test_misspelt_criteria_are_an_error_at_their_place(retail):
    done = retail("0", edit=lambda text: text.replace("evaluation_criteria", "evaluation_critera"))
    assert done.returncode == 2 and "tasks.json" in done.stderr and "evaluation_critera" in done.stderr


def test_one_id_twice_fails_and_names_both_files(command, tmp_path):
    for name in ("a.yaml", "b.yaml"):
        (tmp_path / name).write_bytes(VALID.read_bytes())
    done = command("check", tmp_path)
    assert done.returncode == 2 and "Give each task its own id." in done.stderr
    assert "a.yaml, line 1" in done.stderr and "b.yaml, line 1" in done.stderr


def test_a_fault_of_the_domain_is_told_once_with_its_tasks(retail):
    said = " ".join(retail("36", "100").stdout.split())
    assert said.count("Listing the same new_item_ids of modify_pending_order_items in another order") == 1
    assert "2 tasks: 36, 100" in said.partition("Listing the same")[2].partition("Where to start")[0]
