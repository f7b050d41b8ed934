"""Writes, under `added/`, one of each stored thing that the first release lacked. See `write_stored`."""

import json
import shutil
import tempfile
from pathlib import Path

from authoring.domain_edits import clauses
from authoring.generating import Plan
from authoring.starter_tasks import STARTER_FOLDER
from domains.kit import load_domain
from domains.kit.loading import FORMS_FILE
from domains.tau2_bridge.connection import close_connections
from review_queue import OPERATOR, Workspace
from review_queue.background import jobs, worker
from review_queue.batches import generating, samples
from review_queue.domains import adopting, catalog, domain_drafts
from review_queue.people import accounts
from review_queue.review import checks
from support.domains.form_domains import gym
from support.paths import ROOT
from support.release.stored_workspaces import LEAD, PASSWORD, printed, store_workspace
from support.tau2_bridge.pythons import wrap_kennel
from task_format import read_tasks, write_task
from validation.readings.files import read_readings, readings_file_for, write_readings

BATCH_SIZE = 3
ADOPTED_CLAUSE, DRAFTED_CLAUSE = "Greet the member.", "Thank the member."
_PHRASINGS = """\
[tools.cancel_booking]
asks = ["call off {booking_id}"]
reasons = ["Your plans have changed."]
"""


def _write_domains():
    folder = gym(Path())
    (folder / "phrasings.toml").write_text(_PHRASINGS)
    printed("domain", "confirm", folder)
    # The gym uses few kinds of form, and this file nearly all.
    shutil.copy(ROOT / "support" / "domains" / "banking_in_forms" / FORMS_FILE, "banking-forms.json")
    wrap_kennel(Path("kennel"))
    close_connections()


def _write_tasks():
    for name in ("composed.jsonl", "composed.xlsx"):
        printed("generate", "gym", "--count", BATCH_SIZE, "--cores", 1, "--out", name)
    task = next(task for task in read_tasks(STARTER_FOLDER / "banking").tasks if task.must_say)
    Path("read").mkdir()
    write_task(task, "read/task.yaml")
    readings = read_readings(readings_file_for(STARTER_FOLDER / "banking" / "any.yaml"))
    write_readings(readings_file_for("read/task.yaml"), [reading for reading in readings if reading.task == task.id])


def _add_clause(workspace, words):
    domain_drafts.start(workspace, OPERATOR, "gym")
    domain_drafts.edit(workspace, OPERATOR, "gym", "Added a clause.", lambda domain: clauses.added(domain, words))


def _fill(workspace):
    """Two versions of a domain and a draft of a third, and a batch that was accepted on a sample."""
    catalog.adopt(workspace, load_domain("gym"))
    accounts.create(workspace, OPERATOR, LEAD, PASSWORD, [("lead", "*")], full_name="Test fixture")
    _add_clause(workspace, ADOPTED_CLAUSE)
    adopting.adopt(workspace, OPERATOR, "gym", domain_drafts.open_draft(workspace, "gym").domain.version)
    _add_clause(workspace, DRAFTED_CLAUSE)
    job = generating.start(workspace, OPERATOR, "gym", Plan(BATCH_SIZE))
    worker.drain(workspace)
    checks.run_waiting(workspace)
    batch = jobs.job(workspace, job.id).result["batch"]
    samples.draw(workspace, LEAD, batch, 1)
    [drawn] = samples.sample_of(workspace, batch).tasks
    samples.find_right(workspace, LEAD, drawn.number)
    samples.accept(workspace, LEAD, batch)


def write():
    _write_domains()
    _write_tasks()
    with tempfile.TemporaryDirectory() as scratch:
        with Workspace(scratch, "") as workspace:
            _fill(workspace)
        printed("import", "read", "--workspace", scratch)
        expected = {
            "revisions": {task.id: task.revision for task in read_tasks("composed.jsonl").tasks},
            "rows": store_workspace(scratch),
        }
    Path("expected.json").write_text(json.dumps(expected, indent=1) + "\n")
