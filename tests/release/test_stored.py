"""What users stored opens whole in every later release, and what a later release stored is refused.

Nothing here depends on a built-in domain's policy, data or verdicts, which a release may change.
"""

import gzip
import json
import re
import shutil
import sqlite3
import zipfile
from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest

from authoring.templates import read_expanded
from domains.kit import load_domain
from packs import read_pack, verify_pack
from review_queue import Workspace
from review_queue.domains import catalog
from review_queue.packs import releases
from review_queue.people import sign_in
from review_queue.review import checks, threads
from review_queue.store import backups
from review_queue.tasks import drafts, history, search
from review_queue.trials.trial_results import Scope, results
from support.release.stored_workspaces import (
    AUTHOR,
    PASSWORD,
    REVIEWERS,
    holds,
    printed,
    rows_lost,
    rows_of,
    unpack_workspace,
)
from support.release.write_stored import STORED
from support.review_queue.office import ref
from task_format import read_tasks
from trials.result_files import read_results, result_line


@pytest.fixture(params=sorted(STORED.parent.glob("format-*")), ids=lambda folder: folder.name)
def expected(request, tmp_path, monkeypatch):
    """Also moves into a copy of the stored files."""
    monkeypatch.chdir(shutil.copytree(request.param, tmp_path / "stored"))
    unpack_workspace()
    return json.loads(Path("expected.json").read_text())


@pytest.mark.parametrize("name", ["tasks", "tasks.json", "tasks.jsonl", "tasks.csv", "steps.csv", "tasks.xlsx"])
def test_task_files_give_the_same_revisions(expected, name):
    assert {task.id: task.revision for task in read_tasks(name).tasks} == expected["revisions"]


def test_a_users_domain_and_template_work(expected):
    [task] = read_expanded(Path("paint.template.yaml")).tasks
    assert task.golden[-1].arguments == {"lamp_id": "L200", "colour": "red"}
    line = json.loads(printed("replay", "paint.template.yaml", "--json"))
    assert [step["ok"] for step in line["steps"]] == [True, True] and line["changes"]


def test_a_trial_is_read_whole_and_graded_again(expected):
    [result] = read_results(Path("trials.jsonl"), "trials.jsonl")
    assert holds(json.loads(result_line(result)), json.loads(Path("trials.jsonl").read_text()))
    assert json.loads(printed("grade", "trials.jsonl", "--tasks", "tasks/paint-red.yaml", "--json"))["passed"]


def test_a_pack_verifies_and_imports_with_the_code_that_it_carries(expected):
    pack = read_pack(Path("pack.zip"))
    assert [len(entry.sign_offs) for entry in pack.entries] == [2, 2]
    assert verify_pack(pack, trust=True).result == "verified"
    printed("pack", "import", "pack.zip", "--trust", "--workspace", "other")
    listed = map(json.loads, printed("list", "--workspace", "other", "--json").splitlines())
    assert {line["revision"] for line in listed} == {task.revision for task in pack.tasks}


def test_the_kit_has_what_the_code_in_packs_imports(expected):
    names = [name.split(":") for name in expected["kit_imports"]]
    assert names and [name for module, name in names if not hasattr(import_module(module), name)] == []


@pytest.mark.parametrize("source", ["workspace", "backup"])
def test_a_workspace_opens_whole(expected, source):
    before = rows_of("workspace/goldsmith.db")
    assert {table: len(rows) for table, rows in before.items()} == expected["rows"]
    with Workspace(source) as workspace:
        if source == "backup":
            backups.restore(workspace, Path("workspace.backup"))
        assert rows_lost(before, rows_of(f"{source}/goldsmith.db")) == []
        assert sorted(catalog.refresh(workspace)) == ["lamps", "retail"]
        checks.run_waiting(workspace)

        assert sign_in.signed_in(workspace, sign_in.with_password(workspace, AUTHOR, PASSWORD)).name == AUTHOR
        tasks = search.find(workspace, search.Filter(), limit=None).items
        assert len(tasks) == len(before["tasks"])
        assert all(drafts.load(workspace, task.ref).task.revision == task.revision for task in tasks)
        assert {t.id: t.stage for t in tasks if t.domain == "lamps"} == {
            "paint-red": "approved",
            "sent-back": "returned",
        }
        approved = [task for task in tasks if task.stage == "approved"]
        assert len(approved) == sum(row["stage"] == "approved" for row in before["tasks"])
        # The first release's reviewers saw the golden path from the start.
        was_blind = bool(before.get("line_ups"))
        assert {(task.witness, task.witness_is_blind, task.fresh) for task in approved} == {("person", was_blind, True)}
        saves = history.revisions(workspace, ref("paint-red"), every_save=True)
        revisions = [history.revision(workspace, ref("paint-red"), save.revision) for save in saves]
        assert [task.golden[-1].arguments["colour"] for task in revisions] == ["red", "blue"]
        assert {event.who for event in history.timeline(workspace, ref("paint-red"))} >= {AUTHOR, *REVIEWERS}
        assert len(threads.threads(workspace, AUTHOR, ref("sent-back"))[0].comments) == 2
        assert [result.passed for result in results(workspace, Scope(domain="lamps"))] == [True]
        assert releases.pack(workspace, "fixture").content == Path("pack.zip").read_bytes()
        assert catalog.domain(workspace, "lamps").version == load_domain("lamps").version


def test_nothing_stored_names_a_folder_of_the_machine_that_wrote_it(expected):
    for file in (file for file in Path().rglob("*") if file.is_file()):
        content = file.read_bytes()
        if file.suffix == ".gz":
            content = gzip.decompress(content)
        if file.suffix == ".xlsx":
            with zipfile.ZipFile(file) as book:
                content = b"".join(map(book.read, book.namelist()))
        assert not re.search(rb"(?<![\w.])/(tmp|home|root|work|Users|var)/", content), file


def _newer_text(name, old, new):
    text = Path(name).read_text("utf-8")
    assert re.search(old, text)
    Path(name).write_text(re.sub(old, new, text), "utf-8")


def _newer_database(name):
    with closing(sqlite3.connect(name)) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")


def _newer_pack(name):
    files = read_pack(Path(name)).files
    manifest = json.dumps({**json.loads(files["manifest.json"]), "format": 99, "new": 1}).encode()
    with zipfile.ZipFile(name, "w") as archive:
        for file, content in {**files, "manifest.json": manifest}.items():
            archive.writestr(file, content)


_YAML, _JSON = (r"format: \d+", "format: 99\nnew: 1"), (r'"format": ?\d+', '"format":99,"new":1')


@pytest.mark.parametrize(
    ("arguments", "name", "make_newer", "how"),
    [
        ("check tasks/paint-red.yaml", "tasks/paint-red.yaml", _newer_text, _YAML),
        ("check tasks.jsonl", "tasks.jsonl", _newer_text, _JSON),
        ("check paint.template.yaml", "paint.template.yaml", _newer_text, _YAML),
        ("domain check lamps", "lamps/domain.toml", _newer_text, (r"\A", "format = 99\nnew = 1\n")),
        ("trial-report trials.jsonl", "trials.jsonl", _newer_text, _JSON),
        ("grade trials.jsonl --tasks tasks/paint-red.yaml", "trials.jsonl", _newer_text, _JSON),
        ("pack verify pack.zip", "pack.zip", _newer_pack, ()),
        ("list --workspace workspace", "workspace/goldsmith.db", _newer_database, ()),
        ("restore workspace.backup --workspace other", "workspace.backup", _newer_database, ()),
    ],
    ids=lambda value: value if isinstance(value, str) and " " in value else "",
)
def test_a_newer_format_is_refused_and_left_alone(expected, command, arguments, name, make_newer, how):
    make_newer(name, *how)
    content = Path(name).read_bytes()
    done = command(*arguments.split())
    assert done.returncode == 2 and "Upgrade Goldsmith" in done.stderr and Path(name).name in done.stderr
    assert Path(name).read_bytes() == content
