"""A lead takes things back: an import, a run of trials and a model."""

import pytest

from review_queue import SOLO, Workspace
from review_queue.trials import models
from support.packs.samples import TASKS, with_phones
from support.trials.scripted_server import ScriptedServer
from task_format.converting import dump_tasks

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def workspace_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("taking-back") / "workspace"
    with_phones(Workspace(folder)).close()
    return folder


def test_a_new_title_warns_of_the_approval_and_undoing_the_import_gives_it_back(visit, tmp_path):
    task = next(task for task in TASKS if task.id == "refusal")
    retitled = task.model_copy(update={"metadata": task.metadata.model_copy(update={"title": "A slip"})})
    file = {"name": "slip.jsonl", "mimeType": "text/plain", "buffer": dump_tasks([retitled], "jsonl", "task")}
    lead = visit("import-export")
    lead.page.locator("input[type=file]").first.set_input_files(file)
    lead.sees("It loses its approval").settle().shot(tmp_path / "preview.png").click("Import 1 task").sees("A slip")
    lead.open("import-export").tab("Undo an import").choose("Which import", "slip.jsonl")
    lead.sees("and its approval").shot(tmp_path / "undo.png").click("Undo it for 1 task").sees("Restored: 1.")
    lead.open("packs").sees("Approved: 4 of 5 tasks")


def test_trials_from_tasks_show_that_they_started(visit, workspace_folder, tmp_path):
    with ScriptedServer() as server, Workspace(workspace_folder) as workspace:
        models.add(workspace, SOLO, "local", server.url)
        lead = visit("?text=refusal")
        lead.within("gs-tick-page").locator("label").click()
        lead.settle().click("Run trials").front.get_by_role("button", name="Start").click()
        lead.sees("The results will be under").sees("You can leave this page").shot(tmp_path / "started.png")
        lead.open("models").click("Remove").sees("Its trials stay").shot(tmp_path / "remove.png")
        assert models.added(workspace)
        lead.page.get_by_role("button", name="Remove the model").click()
        lead.sees("No model is set up")
