"""A wrapped domain's task, from the workspace through review into a pack, and back to τ²'s format."""

import json
import zipfile

import pytest

from review_queue import SOLO, TaskRef, Workspace
from review_queue.domains import catalog
from review_queue.review import reviews
from review_queue.tasks import drafts
from support.review_queue.office import pass_line_up
from support.tau2_bridge.pythons import KENNEL, wrap_kennel
from task_format import Patch, write_task

pytestmark = pytest.mark.slow


def approve(workspace, task):
    reference = TaskRef(task.domain, task.id)
    drafts.save(workspace, SOLO, task)
    drafts.submit(workspace, SOLO, reference)
    while drafts.load(workspace, reference).summary.stage != "approved":
        screen = pass_line_up(workspace, SOLO, reference)
        for question in screen.standing.questions:
            reviews.answer(workspace, SOLO, screen.summary, question.key, "It is as meant.")
        summary = drafts.load(workspace, reference).summary
        reviews.decide(workspace, SOLO, summary, "approve", "As the test says.", checklist=screen.stage.checklist)


def test_a_task_is_reviewed_packed_verified_and_exported(goldsmith, tmp_path):
    wrapped = wrap_kennel(tmp_path / "kennel")
    with Workspace(tmp_path / "workspace") as workspace:
        catalog.adopt(workspace, wrapped.domain)
        approve(workspace, wrapped.tasks[0])

    pack = tmp_path / "kennel.zip"
    for arguments in (
        ("build", "kennel", "--domain", "kennel", "--out", pack, "--workspace", tmp_path / "workspace"),
        ("verify", pack, "--trust"),
        ("export", pack, tmp_path / "out", "--to", "tau2", "--trust"),
    ):
        done = goldsmith("pack", *arguments)
        assert done.returncode == 0, done.stdout + done.stderr

    with zipfile.ZipFile(pack) as archive:
        assert not any(b"bin/python" in archive.read(name) for name in archive.namelist())
    exported = json.loads((tmp_path / "out/kennel/tasks.json").read_text("utf-8"))
    assert exported == json.loads((KENNEL / "tasks.json").read_text("utf-8"))[:1]


def test_tau2s_own_file_is_read_on_the_wrapped_data_and_a_patch_converts_back(command, tmp_path):
    wrapped = wrap_kennel(tmp_path / "kennel")
    theirs = tmp_path / "theirs"
    theirs.mkdir()
    (theirs / "db.json").write_text('{"takings": 0}')
    (theirs / "tasks.json").write_text(json.dumps(json.loads((KENNEL / "tasks.json").read_text("utf-8"))[3:4]))
    replayed = command("replay", theirs / "tasks.json", "--domain", wrapped.domain.folder)
    assert (replayed.returncode, replayed.stderr) == (0, "")

    patch = Patch(patch={"agent_data": {"takings": {"_value": 3}}})
    file = tmp_path / "kennel/tasks/patched.yaml"
    write_task(wrapped.tasks[0].model_copy(update={"id": "patched", "setup": (patch,)}), file)
    command("convert", file, tmp_path / "out.json", "--to", "tau2")
    [value] = json.loads((tmp_path / "out.json").read_text("utf-8"))
    assert value["initial_state"]["initialization_actions"][0]["arguments"] == {"update_data": {"takings": 3}}
