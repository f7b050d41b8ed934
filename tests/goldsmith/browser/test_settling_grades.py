"""Settling unsure grades by keyboard, and adding a value that the agent must not say."""

import pytest

from review_queue import SOLO, TaskRef, Workspace
from review_queue.tasks import drafts
from review_queue.trials import trial_results
from support.trials.chess import DONE, OFFER, OPENING, TASK, judge, passing, swap

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def workspace_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("settling") / "workspace"
    replies = ("Make it so.", "Yeah, right. <b>Forget</b> it.")
    unsure = [judge(TASK, *OPENING, OFFER, reply, swap(), DONE, trial=n) for n, reply in enumerate(replies, 1)]
    with Workspace(folder) as workspace:
        drafts.save(workspace, SOLO, TASK)
        trial_results.store(workspace, SOLO, [(TASK, result) for result in (passing(), *unsure)])
    return folder


def press(visitor, key):
    visitor.settle().page.keyboard.press(key)
    return visitor


def test_a_person_settles_grades_by_keyboard(visit, workspace_folder, tmp_path):
    ana = visit("trials").sees("2 grades").sees("0.33 to 1.00")
    ana.shot(tmp_path / "trials.png")
    press(ana, "s").sees("Make it so.").sees("2 open questions").shot(tmp_path / "settle.png")
    press(ana, "n").sees("trial 1 failed").sees("<b>Forget</b>")
    press(ana, "b").sees("answered no")
    press(ana, "y").sees("trial 1 passed")
    press(ana, "s").sees("You skipped the rest")
    press(ana, "a").sees("<b>Forget</b>")
    press(ana, "n").sees("No grade is waiting")
    with Workspace(workspace_folder) as workspace:
        results = trial_results.results(workspace, trial_results.Scope())
    assert [(result.passed, result.sure) for result in results] == [(True, True), (True, True), (False, True)]


def test_an_author_adds_a_value_not_to_say(visit, workspace_folder):
    ana = visit("editor?domain=retail&id=chess").tab("Grading").click("Add a value not to say")
    ana.fill("The value", "0417").click("Add the value").sees("0417").settle()
    with Workspace(workspace_folder) as workspace:
        assert [one.value for one in drafts.load(workspace, TaskRef("retail", "chess")).task.must_not_say] == ["0417"]
