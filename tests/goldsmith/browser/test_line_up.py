"""Reviewing an unread task in a real browser, by keyboard."""

import pytest
from playwright.sync_api import expect

from review_queue import TaskRef, Workspace
from review_queue.review import line_ups
from review_queue.review.stages import DEFAULT_STAGES, Stage
from review_queue.tasks import drafts
from support.browser.reviewing import sign_in
from support.pages.team import CLEAR, chess, form_team, submitted
from support.review_queue.office import agreeing, give_reading, pass_line_up, right_pick

pytestmark = pytest.mark.slow

STRAY = "The coffee grinder has to go back to the shop as well."
KEY_GAP_MS = 150


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("line-up") / "workspace") as opened:
        form_team(opened, [Stage("peer review", checklist=DEFAULT_STAGES[0].checklist)])
        yield opened


@pytest.fixture(scope="module")
def workspace_folder(workspace):
    return workspace.folder


def type_quickly(visitor, keys):
    for key in keys:
        visitor.page.keyboard.press(key)
        visitor.page.wait_for_timeout(KEY_GAP_MS)
    visitor.settle()
    return len(keys)


def test_a_sound_task_takes_under_ten_keys_even_with_the_golden_outcome_left_out(visit, workspace, monkeypatch):
    ref = submitted(workspace, chess(id="takes-plastic", metadata={"title": "Takes plastic"}), read=False).ref
    monkeypatch.setattr("authoring.line_ups.SHARE_LEFT_OUT", 1)
    line_ups.turn(workspace, "ben", drafts.load(workspace, ref).summary)

    ben = sign_in(visit("queue"), "ben").does_not_see("Takes plastic")
    pressed = type_quickly(ben, ["n"])
    ben.sees("Read this task blind").sees("Which outcome").does_not_see("Takes plastic")
    ben.page.reload()
    ben.sees("Which outcome").settle()
    assert "plastic" not in ben.page.url and right_pick(workspace, "ben", ref)[1] == "none"
    pressed += type_quickly(ben, ["n", "Enter"])
    ben.sees("Here are others").settle()
    ben.page.set_viewport_size({"width": 390, "height": 500})  # On a phone, the whole page scrolls.
    page = ben.settle().page.get_by_test_id("stMain")
    assert page.evaluate("page => { page.scrollTop = 100; return page.scrollTop; }") == 100
    pressed += type_quickly(ben, [str(right_pick(workspace, "ben", ref)[1] + 1), "Enter"])
    ben.sees("Same outcome").sees("Takes plastic").settle()
    expect(page).to_have_js_property("scrollTop", 0)
    pressed += type_quickly(ben, ["1", "2", "a"])
    ben.sees("Nothing is waiting for review")  # The reload did not make it forget the queue.

    after = drafts.load(workspace, ref).summary
    assert (after.stage, after.verdict, after.witness, after.witness_is_blind) == ("approved", "valid", "person", True)
    assert pressed == 8


def test_questions_are_reached_and_answered_by_keyboard(visit, workspace):
    ref = submitted(workspace, chess(f"{CLEAR} {STRAY}", id="doubted"), read=False).ref
    give_reading(workspace, ref, reader="model:one", doubt="Is the grinder to go back?")
    other = chess(id="doubted").model_copy(update={"golden": ()})
    give_reading(workspace, ref, agreeing(other, "model:two"))
    pass_line_up(workspace, "cleo", ref)

    cleo = sign_in(visit("review?domain=retail&id=doubted"), "cleo").sees("Is the grinder to go back?")
    expect(cleo.page.locator(".gs-unaccounted", has_text="coffee grinder")).to_have_text(STRAY.rstrip("."))
    expect(cleo.page.get_by_role("columnheader", name="The reader").first).to_be_visible()
    boxes = cleo.page.get_by_placeholder("Why is the task right all the same?")
    assert [box.input_value() for box in boxes.all()] == ["", ""]
    cleo.page.keyboard.press("q")
    for left in (1, 0):
        expect(boxes.first).to_be_focused()
        cleo.page.keyboard.type("The reader is wrong.")
        cleo.page.keyboard.press("Enter")
        expect(boxes).to_have_count(left)
        cleo.settle()
    cleo.page.keyboard.type("bAs is, it's 1 vague ask.")  # B opens the dialog, and no later key is a shortcut.
    expect(cleo.box("What should the author change?")).to_have_value("As is, it's 1 vague ask.")
    cleo.page.keyboard.press("Escape")
    cleo.page.get_by_role("dialog").wait_for(state="detached")
    type_quickly(cleo.settle(), ["1", "2", "a"])
    cleo.sees("This task is approved.")
    assert drafts.load(workspace, TaskRef("retail", "doubted")).summary.stage == "approved"
