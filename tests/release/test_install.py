"""An installed Goldsmith, used from a folder whose own packages have the names of Goldsmith's.

GOLDSMITH_TEST_PYTHON names the Python of the install to try. By default it is the one that runs the tests.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from authoring.starter_tasks import STARTER_FOLDER
from goldsmith.pages.parts.manual import manual
from goldsmith.shared_names import LAYERS
from support.browser.workbench import PATIENCE, Visitor, serving
from support.paths import ROOT
from support.release.write_stored import STORED

PYTHON = Path(os.environ.get("GOLDSMITH_TEST_PYTHON", sys.executable))
THEIRS = {
    "domains/__init__.py": "OWNER = 'user'",
    "domains/retail/__init__.py": "",
    "domains/retail/tools.py": "raise SystemExit('Goldsmith ran a file of the user.')",
    "domains/mine.py": "OWNER = 'user'",
    "data/__init__.py": "OWNER = 'user'",
    "packs/notes.py": "OWNER = 'user'",
    "trials/__init__.py": "OWNER = 'user'",
    "validation.py": "OWNER = 'user'",
}
OURS_USED = """
from goldsmith import *
[task] = read_tasks("tasks/cancel-one-of-two.yaml").tasks
assert [f.code for f in check_task(task, load_domain("retail")).findings if f.severity != "note"] == ["unread"]
"""
THEIRS_USED = """
import data, domains.mine, trials
from validation import OWNER
assert {data.OWNER, domains.OWNER, domains.mine.OWNER, trials.OWNER, OWNER} == {"user"}
"""


@pytest.fixture
def project(tmp_path):
    for name, text in THEIRS.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "tasks").mkdir()
    shutil.copy(STARTER_FOLDER / "retail" / "cancel-one-of-two.yaml", tmp_path / "tasks")
    shutil.copy(STARTER_FOLDER / "retail" / "goldsmith-readings.jsonl", tmp_path / "tasks")
    return tmp_path


def run(project, *command):
    """With the folder first on Python's path, as it is for a script of theirs."""
    program = [PYTHON.with_name("goldsmith") if command[0] == "goldsmith" else PYTHON, *command[1:]]
    environment = {**os.environ, "PYTHONPATH": str(project)}
    done = subprocess.run(program, cwd=project, env=environment, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(
    "script",
    [OURS_USED + THEIRS_USED + "import packs.notes", THEIRS_USED + "import domains.retail" + OURS_USED],
    ids=["ours", "theirs"],
)
def test_a_program_uses_its_own_packages_and_ours_whichever_it_imports_first(project, script):
    run(project, "python", "-c", script)


def test_every_layer_shares_its_name():
    packages = {file.parent.name for file in ROOT.glob("*/__init__.py")}
    assert packages - {"goldsmith", "tests", "benchmarks", "support"} == {*LAYERS}


def test_a_domain_is_started_and_tasks_are_checked(project):
    run(project, "goldsmith", "domain", "new", "domains/outlet", "--extends", "retail")
    shutil.copy(project / "domains/outlet/tasks/first-task.yaml", project / "tasks")
    lines = map(
        json.loads, run(project, "python", "-m", "goldsmith", "check", "tasks", "--strict", "--json").splitlines()
    )
    assert {line["domain"]: line["verdict"] for line in lines} == {"retail": "valid", "outlet": "undecided"}


def test_a_pack_is_exported(project):
    for format, file in (("tolokaforge", "mcp_server.py"), ("parquet", "*.parquet")):
        run(project, "goldsmith", "pack", "export", STORED / "pack.zip", format, "--to", format, "--trust")
        assert any((project / format).rglob(file))


def test_the_workbench_opens_with_starter_tasks_help_and_a_worker(project, browser, command, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(PYTHON))
    with serving(project / "workspace", project, {"PYTHONPATH": str(project)}) as url:
        visitor = Visitor(browser, url).open()
        for folder in STARTER_FOLDER.iterdir():
            if folder.name != "examples":
                visitor.sees(f"{folder.name}: ")
        visitor.open("help")
        for page in manual().values():
            visitor.sees(page.title)
        visitor.leave()
        deadline = time.monotonic() + 5 * PATIENCE  # The worker gives way to everything else on the machine.
        while '"verdict": "valid"' not in command("list", "--workspace", project / "workspace", "--json").stdout:
            assert time.monotonic() < deadline
            time.sleep(2)
