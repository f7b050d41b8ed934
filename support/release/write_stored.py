"""Writes stored/format-N: one of everything that users keep, as this release writes it.

    python -m support.release.write_stored N

Run it once, when a stored format gets a new version. What it wrote for a release is never written again.
The tasks are model-drafted, and every account, review and conversation is a test fixture, not anyone's work.
"""

import ast
import json
import os
import shutil
import sys
import tempfile
from contextlib import chdir
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

from authoring.starter_tasks import STARTER_FOLDER
from domains.kit import built_in_domains, load_domain
from review_queue import OPERATOR, TaskRef, Workspace
from review_queue.domains import catalog, guidelines
from review_queue.people import accounts
from review_queue.review import checks, reviews, threads
from review_queue.tasks import drafts
from review_queue.trials.trial_files import read_file
from support.paths import ROOT
from support.release import stored_additions
from support.release.stored_workspaces import AUTHOR, FIXTURE, LEAD, PASSWORD, REVIEWERS, printed, store_workspace
from support.review_queue import office
from task_format import read_tasks, write_task
from trials.environment import Environment
from trials.result_files import Journal

STORED = ROOT / "tests" / "release" / "stored" / "format-1"
_RETAIL = "cancel-one-of-two"


def _write_task_files():
    """One task of a user's domain, and of each built-in one the two that use most of the format."""
    shutil.copytree(office.LAMPS, "lamps", ignore=shutil.ignore_patterns("__pycache__"))
    Path("tasks").mkdir()
    tasks = [office.task("paint-red")]
    for name in ("retail", "airline", "banking", "manufacturing"):
        alone = [task for task in read_tasks(STARTER_FOLDER / name).tasks if not task.after]
        tasks += sorted(alone, key=lambda task: len(set(task.model_dump_json(exclude_defaults=True).split('"'))))[-2:]
    for task in tasks:
        write_task(task, f"tasks/{task.id}.yaml")
    for name in ("tasks.json", "tasks.jsonl", "tasks.csv", "tasks.xlsx"):
        printed("convert", "tasks", name, "--domain", "lamps")
    printed("convert", "tasks", "steps.csv", "--rows", "step", "--domain", "lamps")
    printed("template", "new", "tasks/paint-red.yaml", "paint.template.yaml", "--count", "1", "--domain", "lamps")


def _write_trial():
    task = office.task("paint-red")
    environment = Environment(task, load_domain("lamps"), agent_name="fixture script")
    environment.reset()
    for step in task.golden:
        function = {"name": step.tool, "arguments": json.dumps(step.arguments)}
        environment.step({"role": "assistant", "tool_calls": [{"id": "1", "type": "function", "function": function}]})
    result = environment.step({"role": "assistant", "content": "The lamp is red now."}).result or environment.finish()
    Journal(Path("trials.jsonl")).add(result)


def _approve(workspace, task):
    drafts.save(workspace, AUTHOR, task, drafts.load(workspace, TaskRef(task.domain, task.id)).summary.revision)
    drafts.submit(workspace, AUTHOR, TaskRef(task.domain, task.id))
    for who in REVIEWERS:
        screen = office.pass_line_up(workspace, who, TaskRef(task.domain, task.id))
        reviews.decide(workspace, who, screen.summary, "approve", FIXTURE, checklist=screen.stage.checklist)


def _fill(workspace):
    minutes = count()
    workspace.clock = lambda: datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=next(minutes))
    catalog.adopt(workspace, load_domain("lamps"))
    for name, role in {LEAD: "lead", AUTHOR: "author", **dict.fromkeys(REVIEWERS, "reviewer")}.items():
        accounts.create(workspace, OPERATOR, name, PASSWORD, [(role, "*")], full_name="Test fixture")
    guidelines.publish(workspace, LEAD, "lamps", FIXTURE)
    [retail] = read_tasks(STARTER_FOLDER / "retail" / f"{_RETAIL}.yaml").tasks
    for task in (office.task("paint-red", colour="blue"), office.task("sent-back", "L200"), retail):
        drafts.save(workspace, AUTHOR, task)
    _approve(workspace, office.task("paint-red"))
    _approve(workspace, retail)
    submitted = drafts.submit(workspace, AUTHOR, office.ref("sent-back"))
    threads.reply(workspace, AUTHOR, threads.start(workspace, REVIEWERS[0], submitted, FIXTURE), FIXTURE)
    reviews.decide(workspace, REVIEWERS[0], submitted, "return", FIXTURE)
    read_file(workspace, LEAD, Path("trials.jsonl").read_bytes(), "trials.jsonl")
    checks.run_waiting(workspace)


def _write_workspace():
    with tempfile.TemporaryDirectory() as scratch:
        with Workspace(scratch, "") as workspace:
            _fill(workspace)
        return store_workspace(scratch)


def _kit_imports():
    """Packs carry the code of built-in domains, so what that code imports from the kit must stay."""
    files = (file for folder in built_in_domains().values() for file in folder.rglob("*.py"))
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_bytes())))
    imports = (
        node for node in nodes if isinstance(node, ast.ImportFrom) and f"{node.module}".startswith("domains.kit")
    )
    return sorted({f"{node.module}:{name.name}" for node in imports for name in node.names})


def write(folder):
    folder.mkdir(parents=True)
    with chdir(folder):
        _write_task_files()
        _write_trial()
        expected = {
            "revisions": {task.id: task.revision for task in read_tasks("tasks").tasks},
            "rows": _write_workspace(),
            "kit_imports": _kit_imports(),
        }
        Path("expected.json").write_text(json.dumps(expected, indent=1) + "\n")
    (folder / "added").mkdir()
    with chdir(folder / "added"):
        stored_additions.write()


if __name__ == "__main__":
    target = STORED.with_name(f"format-{int(sys.argv[1])}")
    if target.exists():
        sys.exit(f"{target.name} exists, and stands for what users have stored. Name the new format's number.")
    with tempfile.TemporaryDirectory() as settings:
        os.environ["GOLDSMITH_CONFIG"] = settings  # Wrapping a domain would note its Python in the user's own.
        write(target)
