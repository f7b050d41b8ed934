"""Commands say what they would do, what they pass over, and what they won't overwrite."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from basics.errors import InputError
from goldsmith.cli import build_app
from review_queue import Workspace
from review_queue.packs import releases
from review_queue.store import backups
from review_queue.tasks import undoing
from review_queue.tasks.importing import import_tasks
from support.review_queue.office import LAMPS, Office, task
from support.trials.chess import DONE, OFFER, OPENING, TASK, failing, judge, passing, swap
from task_format.converting import dump_tasks
from trials.result_files import result_line


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GOLDSMITH_WORKSPACE", str(tmp_path / "workspace"))
    (tmp_path / "new.jsonl").write_bytes(dump_tasks([task(metadata={"title": "New"})], "jsonl", "task"))
    return lambda *arguments: CliRunner().invoke(build_app(), list(map(str, arguments)), catch_exceptions=False)


def everything_in(folder):
    with closing(sqlite3.connect(folder / "goldsmith.db")) as connection:
        return list(connection.iterdump()), sorted(file.name for file in folder.glob("*.backup"))


@pytest.mark.slow
def test_a_dry_run_says_what_the_command_would_do_and_changes_nothing(run, tmp_path):
    with Workspace() as workspace:
        office = Office(workspace)
        backups.back_up(workspace, tmp_path / "empty.backup")
        office.approved()
        (tmp_path / "p.zip").write_bytes(releases.preview(workspace, "theirs").pack.content)
        import_tasks(workspace, "ana", [task("mistake")])
        [mistake] = undoing.imports(workspace, "ana")
    before = everything_in(workspace.folder)
    for arguments, said in {
        ("import", "new.jsonl", "--overwrite"): "t: It loses its approval",
        ("undo-import", mistake.id): "archived  lamps/mistake",
        ("restore", "empty.backup"): "It held 2 tasks",
        ("pack", "build", "ours"): "ours 1.0.0 holds 1 task",
        ("pack", "import", "p.zip"): "Imported theirs 1.0.0",
        ("pack", "fault", "lamps/t", "It is unclear."): "stays out of new versions",
        ("account", "add", "zoe", "--role", "author"): "zoe: author",
        ("account", "roles", "ana", "reviewer"): "ana: reviewer",
        ("account", "password", "ana"): "signed out everywhere",
        ("account", "disable", "ana"): "ana (disabled)",
    }.items():
        result = run(*arguments, "--dry-run")
        assert result.exit_code == 0 and said in result.stdout, result.output
        assert "nothing was changed" in result.stderr or "Nothing was stored" in result.stdout
        assert everything_in(workspace.folder) == before, arguments
    assert run("undo-import", mistake.id).exit_code == 0 and everything_in(workspace.folder) != before
    assert run("undo-import", mistake.id).exit_code == 1


def test_a_dry_run_makes_no_workspace(run, tmp_path):
    result = run("import", "new.jsonl", "--domain", LAMPS, "--dry-run")
    assert f"1 task for {tmp_path / 'workspace'}: 1 added." in result.stdout
    assert not (tmp_path / "workspace").exists()


def test_a_dry_run_leaves_a_domain_and_its_adoption_alone(run, tmp_path):
    folder = shutil.copytree(LAMPS, tmp_path / "lamps")
    data = (folder / "db.json").read_text()
    (tmp_path / "db.json").write_text(data.replace("L300", "L400"))
    (tmp_path / "lamp.csv").write_text("id,colour\nL1,red\n")
    said = run("domain", "data", folder, "db.json", "lamp.csv", "--dry-run").stdout
    assert "lamps: 3 records, in place of 3." in said and "lamp: 1 record, as a new table." in said
    assert "nothing was changed" in said
    assert (folder / "db.json").read_text() == data
    assert "nothing was changed" in run("adopt", folder, "--dry-run").stderr
    assert not (tmp_path / "workspace").exists()
    adopted = run("adopt", folder)
    assert "Adopted lamps" in adopted.stdout and "there was no workspace" in adopted.stderr


@pytest.fixture
def results(tmp_path):
    unsure = judge(TASK, *OPENING, OFFER, "Make it so.", swap(), DONE, trial=1)
    (tmp_path / "trials.jsonl").write_text(f"{result_line(passing())}\n{result_line(unsure)}\n")
    (tmp_path / "chess.jsonl").write_bytes(dump_tasks([TASK], "jsonl"))
    return ("trials.jsonl", "--tasks", "chess.jsonl")


def test_a_dry_run_writes_no_file_and_calls_no_model(run, tmp_path, server, results):
    shutil.copytree(LAMPS, tmp_path / "lamps")
    Workspace().close()
    model = ("openai/agent", "--api-base", server.url)

    def files():
        found = [file for file in tmp_path.rglob("*") if "workspace" not in file.parts]
        return {file: file.is_file() and file.read_bytes() for file in found}

    before = files()
    for arguments, said in {
        ("convert", "new.jsonl", "chess.jsonl", "--force"): "It would replace chess.jsonl.",
        ("convert", "new.jsonl", "folder"): "Wrote 1 task",
        ("template", "new", "new.jsonl", "t.template.yaml", "--count", 1): "stands for 1 task",
        ("domain", "confirm", "lamps", "paint.sealed"): "Confirmed: paint.sealed.",
        ("training-data", "trials.jsonl", "--out", "chats.jsonl"): "Wrote 1 line",
        ("backup", "monday.backup"): "It would back up",
        ("read", "new.jsonl", "--cases", "cases.jsonl"): "Wrote 1 blind case",
        ("read", "new.jsonl", "--model", *model): "would read 1 task",
        ("grade", *results, "--reader", *model): "would read 1 conversation",
        ("trial", "new.jsonl", "--out", "more.jsonl", "--model", *model): "would play 4 trials of 1 task",
    }.items():
        result = run(*arguments, "--dry-run")
        assert result.exit_code == 0 and said in result.output and "nothing was changed" in result.output, arguments
        assert files() == before and not server.requests, arguments
    with pytest.raises(InputError, match="can't be written"):
        run("convert", "new.jsonl", "chess.jsonl/tasks.csv", "--dry-run")


def test_answers_and_readings_that_match_nothing_are_named(run, tmp_path, results):
    (tmp_path / "answers.jsonl").write_text('{"conversation":"other","question":"q","answer":true,"reader":"r"}\n')
    for name in ("grade", "trial-report"):
        assert "no question here matches 1 answer" in run(name, *results, "--answers", "answers.jsonl").stderr
        with pytest.raises(InputError, match="no such file of answers"):
            run(name, *results, "--answers", "answer.jsonl")
    (tmp_path / "readings.jsonl").write_text('{"task": "other", "reader": "model:m", "writes": []}\n')
    assert run("read", "chess.jsonl", "--readings", "readings.jsonl").exit_code == 2


def test_a_slip_in_building_a_pack_releases_nothing(run, tmp_path):
    (tmp_path / "taken.zip").write_text("Someone's file.")
    slips = {
        ("--out", "new.jsonl"): "another file",
        ("--out", "taken.zip"): "another file",
        ("--out", "new.jsonl/p.zip"): "can't be written",
        ("--tag", "typo"): "has the tag typo",
    }
    with Workspace() as workspace:
        Office(workspace).approved()
        for slip, said in slips.items():
            with pytest.raises(InputError, match=said):
                run("pack", "build", "p", *slip)
        assert not releases.releases(workspace)
    assert [run("pack", "build", "p", "--out", "p.zip").exit_code for _ in range(2)] == [0, 0]


def test_a_mistyped_workspace_is_pointed_out(run, tmp_path):
    assert "there was no workspace" in run("list", "--json", "--workspace", "typo").stderr
    with pytest.raises(InputError, match="workspace"):
        run("account", "disable", "ana", "--workspace", "another typo")
    assert not (tmp_path / "another typo").exists()


def test_an_option_that_has_no_effect_is_named(run, results):
    assert "--max-cost has no effect" in run("read", "chess.jsonl", "--cases", "cases.jsonl", "--max-cost", 1).stderr
    assert "--tasks has no effect" in run("trial-report", *results).stderr
    assert "--to has no effect without OUT" in run("convert", "new.jsonl", "--to", "csv").stderr
    assert "--rows has no effect" in run("convert", "new.jsonl", "out.yaml", "--rows", "step").stderr
    assert "--limit has no effect without a clause" in run("cases", LAMPS, "--limit", 3).stderr
    assert not run("cases", LAMPS).stderr


def test_generate_looks_at_its_flags_before_it_starts(run, monkeypatch):
    monkeypatch.setattr("authoring.generating.generate", lambda *_, **__: pytest.fail("It started."))
    for out in ("new.jsonl/tasks.jsonl", "new.jsonl/folder"):
        with pytest.raises(InputError, match="can't be written"):
            run("generate", LAMPS, "--out", out)
    with pytest.raises(InputError, match="read as a template"):
        run("generate", LAMPS, "--out", "tasks.template.yaml")


def test_a_command_that_changes_a_folder_does_not_offer_the_built_in_domains(run):
    with pytest.raises(InputError, match="no domain in the folder retail") as raised:
        run("domain", "confirm", "retail")
    assert "airline" not in str(raised.value)


def test_convert_says_where_the_readings_stay(run, tmp_path):
    assert "readings" not in run("convert", "new.jsonl", "first").stdout
    (tmp_path / "goldsmith-readings.jsonl").write_text('{"task": "t", "reader": "model:m", "writes": []}\n')
    assert "readings stay in goldsmith-readings.jsonl" in run("convert", "new.jsonl", "second").stdout
    assert "readings" not in run("convert", "new.jsonl", "beside.yaml").stdout


@pytest.mark.skipif(os.name != "posix", reason="it makes a named pipe")
def test_a_pipe_is_not_replaced_by_a_file(run, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for more in ((), ("--dry-run",)):
        with pytest.raises(InputError, match="device or a pipe"):
            run("read", "new.jsonl", "--domain", LAMPS, "--cases", "pipe", *more)
    assert (tmp_path / "pipe").is_fifo()


def test_training_data_replaces_only_training_data(run, tmp_path):
    results = f"{result_line(passing())}\n{result_line(failing(trial=1))}\n"
    for name in ("trials.jsonl", "paid.jsonl"):
        (tmp_path / name).write_text(results)
    for _ in range(2):
        assert run("training-data", "trials.jsonl", "--out", "chats.jsonl", "--include-unsure").exit_code == 0
    assert (tmp_path / "chats.jsonl").read_text()
    for name in ("paid.jsonl", "new.jsonl"):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(InputError, match="something other than training data"):
            run("training-data", "trials.jsonl", "--out", name)
        assert (tmp_path / name).read_bytes() == before


def test_a_junit_report_replaces_only_a_junit_report(run, tmp_path):
    check = ("check", "new.jsonl", "--domain", LAMPS, "--cores", 1, "--no-cache", "--junit")
    assert [run(*check, "report.xml").exit_code for _ in range(2)] == [0, 0]
    before = (tmp_path / "new.jsonl").read_bytes()
    assert run(*check, "new.jsonl").exit_code == 2
    assert (tmp_path / "new.jsonl").read_bytes() == before
