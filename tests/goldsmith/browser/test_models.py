"""Setting a model up, trying it, and starting trials with it."""

import pytest

from review_queue import SOLO, Workspace
from review_queue.tasks import drafts
from support.trials.chess import TASK
from support.trials.scripted_server import calls
from support.trials.stand_ins import OpenAiChat, Raw

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def workspace_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models") / "workspace"
    with Workspace(folder) as workspace:
        drafts.save(workspace, SOLO, TASK)
    return folder


@pytest.mark.thorough
def test_a_model_s_settings_are_sent_and_its_faults_are_told_plainly(visit):
    with OpenAiChat([Raw(200, "<html>Welcome</html>"), calls(("get_time", {}))]) as server:
        ana = visit("models").tick("A server of your own").fill("Name", "local").fill("Address", server.url)
        ana.front.get_by_text("More settings").click()
        ana.fill("Temperature", "").choose("Reasoning effort", "high").fill("Context size, in tokens", "9000")
        ana.click("Add the model").sees("no temperature is sent · reasoning effort high · a context of 9,000 tokens")
        ana.click("Try it").sees("answered with a web page")
        ana.click("Try it").sees("It answered, and called a tool.")
    assert "temperature" not in server.requests[-1] and server.requests[-1]["reasoning_effort"] == "high"

    ana.open("editor?domain=retail&id=chess").tab("Trials").click("Run trials").fill("Spending cap, in dollars", "5")
    ana.front.get_by_text("More settings").click()
    ana.click("Start").sees("The price of openai/local is unknown")
    assert ana.front.get_by_role("spinbutton", name="Agent's temperature").input_value() == ""
