"""From no model to a task returned with its transcript, and a recorded file in and training data out."""

import gzip
import json
import threading
from pathlib import Path

import pytest

from review_queue import SOLO, Workspace
from review_queue.tasks import drafts
from support.browser.workbench import PATIENCE
from support.trials.chess import AGENT, CALLER, CARD, OPEN_TASK, swap
from support.trials.scripted_server import ScriptedServer, calls


@pytest.fixture(scope="module")
def workspace_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trials") / "workspace"
    with Workspace(folder) as workspace:
        drafts.submit(workspace, SOLO, drafts.save(workspace, SOLO, OPEN_TASK).ref)
    return folder


def test_a_fault_that_trials_find_returns_the_task(visit):
    asked, may_answer = threading.Event(), threading.Event()

    def both_sides(request):
        asked.set()
        may_answer.wait(5 * PATIENCE)
        turn = sum(message["role"] == "assistant" for message in request["messages"])
        if not request.get("tools"):
            return CALLER[turn]
        return calls(swap(pay=CARD)) if (turn, request["seed"]) == (5, 1) else AGENT[min(turn, 6)]

    with ScriptedServer() as server:
        server.play(local=both_sides)
        ana = visit("trials").sees("No model is set up").click("Set up a model").tick("A server of your own")
        ana.fill("Name", "local").fill("Address", server.url).click("Add the model").sees("openai/local")
        ana.open("editor?domain=retail&id=chess-open").tab("Trials").click("Run trials")
        # A page that shows progress keeps redrawing, so on a busy machine it never settles.
        ana.front.get_by_role("button", name="Start").click()
        ana.sees("You can leave this page").page.get_by_role("tab", name="Prompt").click()
        ana.sees("Customer: Marta Castellano")
        # The worker first imports litellm, and gives way to everything else on the machine while it does.
        assert asked.wait(5 * PATIENCE)
        may_answer.set()
        ana.page.get_by_role("tab", name="Trials").click()
        ana.sees("3 of 4 scored trials passed; 1 spoiled").does_not_see("You can leave this page").settle()
    ana.follow("chess-open #1").sees("another end state is just as right")
    ana.click("Confirm and return the task").sees("Confirmed by")
    ana.follow("The task").sees("Returned")
    ana.open("trials").sees("3 of 4 (75%)").page.locator(
        '[data-testid="stVegaLiteChart"] :is(svg, canvas)'
    ).first.wait_for()


def test_recorded_conversations_come_in_and_training_data_goes_out(visit, shared, tmp_path):
    runs = json.loads(gzip.decompress((shared / "tau2/airline/trials-gpt-4o.json.gz").read_bytes()))
    (file := tmp_path / "gpt-4o.json").write_text(json.dumps([run for run in runs if run["task_id"] == 6]))
    ana = visit("trials").click("Read a file")
    for number, path in enumerate((file, shared / "tau2/airline/db.json")):
        ana.front.locator('input[type="file"]').nth(number).set_input_files(path)
        ana.front.get_by_test_id("stFileChipDeleteBtn").nth(number).wait_for()
        ana.settle()
    ana.click("Grade them").sees("Once kept").shot(tmp_path / "graded.png")
    ana.click("Keep them").sees("recorded · gpt-4o").sees("as recorded").tab("Training data")
    ana.page.get_by_text("whose grade is unsure").click()
    ana.settle()
    with ana.page.expect_download() as download:
        ana.within("training-chats").get_by_role("button").click()
    chats = [json.loads(line) for line in Path(download.value.path()).read_text("utf-8").splitlines()]
    assert {chat["reward"] for chat in chats if chat["task"] == "6"} == {0, 1}
