"""A wrapped domain's task, from the workspace through review into a pack, and back to τ²'s format."""

import json
import zipfile

import pytest

from review_queue import SOLO, TaskRef, Workspace
from review_queue.domains import catalog
from review_queue.review import review_screen, reviews
from review_queue.tasks import drafts
from support.tau2_bridge.pythons import KENNEL, wrap_kennel

pytestmark = pytest.mark.slow


def approve(workspace, task):
    reference = TaskRef(task.domain, task.id)
    drafts.save(workspace, SOLO, task)
    drafts.submit(workspace, SOLO, reference)
    while drafts.load(workspace, reference).summary.stage != "approved":
        screen = review_screen.open_review(workspace, SOLO, reference)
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
