"""What users could not yet store with the first release opens whole in every later one too."""

import json
import shutil
from pathlib import Path

import pytest

from domains.form_kit.definitions import Forms
from domains.kit import load_domain
from packs import read_pack, verify_pack
from review_queue import Workspace
from review_queue.batches import batches, samples
from review_queue.domains import catalog, domain_drafts, versions
from review_queue.readings import stored_readings
from review_queue.review import checks
from review_queue.store import backups
from review_queue.tasks import search
from support.release.stored_additions import ADOPTED_CLAUSE, BATCH_SIZE, DRAFTED_CLAUSE
from support.release.stored_workspaces import holds, printed, rows_lost, rows_of, unpack_workspace
from support.release.write_stored import STORED
from task_format import read_tasks
from validation.readings.files import readings_beside


@pytest.fixture(params=sorted(STORED.parent.glob("format-*/added")), ids=lambda folder: folder.parent.name)
def expected(request, tmp_path, monkeypatch):
    """Also moves into a copy of the stored files."""
    monkeypatch.chdir(shutil.copytree(request.param, tmp_path / "stored"))
    unpack_workspace()
    return json.loads(Path("expected.json").read_text())


@pytest.mark.parametrize("name", ["composed.jsonl", "composed.xlsx"])
def test_composed_tasks_keep_their_revisions_and_their_witness(expected, name):
    assert {task.id: task.revision for task in read_tasks(name).tasks} == expected["revisions"]
    printed("check", name, "--domain", "gym", "--strict", "--require-witness", "--cores", 1)


def test_forms_are_read_with_every_value(expected):
    stored = json.loads(Path("banking-forms.json").read_text())
    assert holds(Forms.model_validate(stored).model_dump(mode="json"), stored)


def test_a_domains_phrasings_and_confirmed_rules_are_still_used(expected, command):
    printed("generate", "gym", "--count", 1, "--cores", 1, "--out", "new.jsonl")
    assert "call off" in Path("new.jsonl").read_text()
    policy = Path("gym/policy.md")
    policy.write_text(policy.read_text().replace("an injured member", "a pregnant member"))
    assert "clause-changed" in command("domain", "check", "gym", "--json", "--calls", "1").stdout


def test_a_wrapped_domain_loads_without_its_python(expected):
    kennel = load_domain("kennel")
    used = {step.tool for task in read_tasks("kennel/tasks").tasks for step in task.golden}
    assert used and used <= kennel.tools.keys()


def test_readings_are_read_with_every_value(expected):
    stored = map(json.loads, Path("read/goldsmith-readings.jsonl").read_text().splitlines())
    assert holds([reading.model_dump(mode="json") for reading in readings_beside(Path("read"))], [*stored])


def test_a_pack_of_forms_and_composed_tasks_verifies_with_no_trust(expected):
    pack = read_pack(Path("pack.zip"))
    assert len(pack.tasks) == BATCH_SIZE and verify_pack(pack).result == "verified"


@pytest.mark.parametrize("source", ["workspace", "backup"])
def test_drafts_versions_batches_and_readings_open_whole(expected, source):
    before = rows_of("workspace/goldsmith.db")
    assert {table: len(rows) for table, rows in before.items()} == expected["rows"]
    with Workspace(source) as workspace:
        if source == "backup":
            backups.restore(workspace, Path("workspace.backup"))
        assert rows_lost(before, rows_of(f"{source}/goldsmith.db")) == []
        catalog.refresh(workspace)
        checks.run_waiting(workspace)

        first, second = (versions.domain_at(workspace, "gym", number).policy.text for number in (1, 2))
        assert ADOPTED_CLAUSE in second and ADOPTED_CLAUSE not in first
        assert DRAFTED_CLAUSE in domain_drafts.open_draft(workspace, "gym").domain.policy.text
        [batch] = batches.batches_of(workspace, "gym").items
        assert batch.stages == {"approved": BATCH_SIZE}
        assert len(samples.sample_of(workspace, batch.id).tasks) == 1
        [read] = search.refs(workspace, search.Filter(domain="banking"))
        assert len(stored_readings.readings(workspace, read)) == len(readings_beside(Path("read"))) > 0
