import json

import pytest
from typer.testing import CliRunner

from basics.errors import GoldsmithError
from goldsmith.cli import build_app
from review_queue import Workspace
from review_queue.people import accounts, sign_in
from review_queue.readings import stored_readings
from review_queue.review import checks
from review_queue.tasks import drafts, search, starter
from support.review_queue.office import LAMPS, agreeing, edited_lamps, ref, task
from task_format import write_task
from validation.readings.files import write_readings


@pytest.fixture
def run(workspace, monkeypatch):
    """Runs a command in this process. `.lines` is its output as JSON."""
    monkeypatch.setenv("GOLDSMITH_DATABASE_URL", workspace.url)
    app = build_app()

    def run(*arguments, status=0, input=None):
        result = CliRunner().invoke(app, [*map(str, arguments), "--workspace", str(workspace.folder)], input=input)
        if isinstance(result.exception, GoldsmithError):
            assert status == 2, result.exception
            return str(result.exception)
        assert result.exit_code == status, (result.output, result.exception)
        return [json.loads(line) for line in result.stdout.splitlines()] if "--json" in arguments else result.output

    return run


def test_tau2_tasks_import_on_their_own_data_and_never_twice(run, shared, workspace):
    for name, count in (("retail", 114), ("airline", 50)):
        assert f"{count} added" in run("import", shared / "tau2" / name / "tasks.json")
    assert "50 unchanged" in run("import", shared / "tau2/airline/tasks.json")
    lines = run("list", "--json")
    assert len({(line["domain"], line["task"]) for line in lines}) == len(lines) == 164
    assert {line["stage"] for line in lines} == {"draft"}
    assert len(run("list", "--domain", "tau2-airline", "--json")) == 50
    assert drafts.submit(workspace, "local user", ("tau2-retail", "105")).stage == "returned"


def test_importing_again_updates_but_never_overwrites_an_edit_unasked(run, office, tmp_path):
    def results(*more, status=0, **fields):
        write_task(task(**fields), tmp_path / "t.yaml")
        return [line["result"] for line in run("import", tmp_path / "t.yaml", "--json", *more, status=status)]

    assert results() + results() + results(colour="blue") == ["added", "unchanged", "updated"]
    edited = office.edit(task(colour="gold")).revision
    assert results(colour="blue") + results(status=2) == ["kept", "conflict"]
    assert run("list", "--json")[0]["revision"] == edited
    assert results("--overwrite", "--submit", "--author", "Lea") == ["updated"]
    [line] = run("list", "--stage", "in review", "--json")
    assert (line["task"], line["domain"], line["stage"], line["revision"]) == ("t", "lamps", "peer", task().revision)
    assert "You wrote" in office.screen("lea").why_not


def test_named_readings_are_imported_once_and_strays_are_noted(run, office, workspace, tmp_path):
    write_task(task(), tmp_path / "t.yaml")
    write_readings(tmp_path / "read.jsonl", [agreeing(task()), agreeing(task("stray"))])
    command = ("import", tmp_path / "t.yaml", "--readings", tmp_path / "read.jsonl")
    run(*command, "--dry-run")
    output = run(*command)
    assert "1 added" in output and "1 new reading came with them." in output
    assert "no task here matches 1 reading: stray." in output
    assert checks.summary_now(workspace, ref()).verdict == "valid"
    assert [(line["result"], line["readings"]) for line in run(*command, "--json")] == [("unchanged", 0)]


def test_a_bad_file_of_readings_is_named_and_its_good_lines_are_kept(run, office, workspace, tmp_path):
    write_task(task(), tmp_path / "t.yaml")
    file = tmp_path / "read.jsonl"
    command = ("import", tmp_path / "t.yaml", "--readings", file)
    assert "read.jsonl" in run(*command, status=2)
    assert checks.summary_now(workspace, ref()).verdict == "undecided"
    file.write_text(f'{{"task": "t"}}\n{json.dumps(agreeing(task()).to_json())}\n')
    assert "read.jsonl, line 1: This is not a reading" in run(*command, status=2)
    assert [reading.reader for reading in stored_readings.readings(workspace, ref())] == ["model:stand-in"]


def test_one_bad_file_does_not_keep_the_others_out(run, tmp_path):
    (folder := tmp_path / "tasks").mkdir()
    write_task(task(), folder / "good.yaml")
    (folder / "cut.json").write_text('{"id": "cut", "prompt": ')
    output = run("import", folder, "--domain", LAMPS, status=2)
    assert "1 added" in output and "cut.json, line 1" in output
    assert "no stage" in run("list", "--stage", "aproved", status=2)
    assert "no domain" in run("list", "--domain", "lumps", status=2)


def test_the_impact_of_a_change_before_and_after_adopting_it(run, office, tmp_path):
    office.approved(task("moved"))
    office.approved(task("kept", lamp="L200"))
    changed = edited_lamps(tmp_path, "db.json", '"coats": 0', '"coats": 5').folder
    [before] = run("impact", changed, "--json")
    assert (before["task"], before["reasons"], before["reopens"]) == ("moved", ["The end state changed."], True)
    assert "No domain has changed" in run("impact")
    assert "To be reviewed again: 1. Keeping their reviews: 1." in run("adopt", changed)
    assert run("impact", "--json") == [before]
    assert "already has" in run("adopt", changed)


def test_accounts(run, workspace):
    first = run("account", "add", "Ana", input="a long password\n")
    assert first == "ana: admin\nThis is the first account, so from now on everyone signs in.\n"
    run("account", "add", "ben", "--role", "reviewer:retail", "--no-password", "--email", "ben@example.com")
    assert run("account", "roles", "Ben", "author", "lead:airline") == "ben: author, lead:airline\n"
    assert "no domain retial" in run("account", "roles", "ben", "author:retial", status=2)
    assert "no role boss" in run("account", "roles", "ben", "boss", status=2)
    assert "no account cy" in run("account", "disable", "cy", status=2)
    run("account", "password", "ben", input="another password\r\n")
    token = sign_in.with_password(workspace, "ben", "another password")
    run("account", "disable", "ben")
    assert not sign_in.signed_in(workspace, token) and run("account", "list", "--json")[1]["disabled"]
    run("account", "enable", "ben")
    assert accounts.person(workspace, "ben").can("reviewer", "airline")


def test_backup_restore_and_worker(run, office, workspace, tmp_path):
    drafts.save(workspace, "ana", task())
    assert "Backed up 1 task" in run("backup", tmp_path / "b")
    office.submit(task("later"))
    assert "before-restore" in run("restore", tmp_path / "b")
    assert "Checked 1 task" in run("worker", "--once")
    assert [(line["task"], line["verdict"]) for line in run("list", "--json")] == [("t", "undecided")]


def test_a_damaged_workspace_gets_a_message(goldsmith, tmp_path):
    (tmp_path / "goldsmith.db").write_text("This is no database. " * 10)
    done = goldsmith("list", "--workspace", tmp_path)
    assert done.returncode == 2 and "goldsmith restore" in done.stderr and "Traceback" not in done.stderr


def test_starter_tasks_enter_unreviewed_and_leave_their_checks_to_the_worker(command, tmp_path):
    imported = command("import", "--starter", "--workspace", tmp_path)
    assert (imported.returncode, imported.stderr) == (0, "")
    with Workspace(tmp_path) as opened:
        assert starter.add_starter_tasks(opened) == 0  # A new workspace gets the same tasks.
        tasks = search.find(opened, limit=None).items
        assert {(one.stage, one.drafted_by) for one in tasks} == {("draft", "model")}
        assert checks.waiting(opened) == len(tasks) and f"{len(tasks)} added" in imported.stdout
    folders = {file.parent.name for file in starter.STARTER_FOLDER.glob("*/*.yaml")} - {"examples"}
    assert {one.domain for one in tasks} == folders


def test_import_takes_a_path_or_the_starter_tasks_and_not_both(command, tmp_path):
    for arguments in ((), (tmp_path, "--starter")):
        refused = command("import", *arguments, "--workspace", tmp_path / "new")
        assert refused.returncode == 2 and "Name either" in refused.stderr
    assert not (tmp_path / "new").exists()
