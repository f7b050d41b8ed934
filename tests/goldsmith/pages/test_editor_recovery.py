"""What the editor makes of an edit that the browser hands back. The browser's side is in test_kept_text.py."""

import json
import re
from urllib.parse import unquote

from basics.errors import GoldsmithError
from review_queue import SOLO
from review_queue.tasks import drafts
from support.authoring.examples import REQUEST, task
from support.pages.editing import REF, Editor

HANDED_BACK = "Handed back"


def typed(text, *bases):
    return json.dumps({"id": "1", "typed": [{"field": "request", "text": text, "bases": bases}]})


def receipt(editor):
    page = "".join(element.proto.body for element in editor.app.get("html"))
    return json.loads(unquote(re.search('data-receipt="([^"]*)"', page)[1]))


def test_a_text_is_saved_over_what_was_sent_on_the_way_but_not_over_a_newer_edit(workspace):
    editor = Editor(workspace, task()).write(HANDED_BACK, typed("Mine.", "Older.", REQUEST))
    assert editor.stored.prompt.request == "Mine." and receipt(editor)["taken_back"] == "1"

    editor.write(HANDED_BACK, typed("Stale.", "Older."))
    assert "has been changed since" in editor
    editor.write("What the customer knows", "Another edit must not slip it in.")
    assert editor.stored.prompt.request == "Mine."
    assert receipt(editor.click("Take their version"))["held"] is None
    assert editor.click("Undo").stored.prompt.request == "Stale."


def test_a_kept_text_does_not_take_a_task_out_of_review_unasked(workspace):
    drafts.save(workspace, SOLO, task())
    stage = drafts.submit(workspace, SOLO, REF).stage
    editor = Editor(workspace).write(HANDED_BACK, typed("Late words.", REQUEST))
    assert "makes the task a draft" in editor and "Late words." in editor
    assert drafts.load(workspace, REF).summary.stage == stage
    assert editor.click("Try to save again").stored.prompt.request == "Late words."


def test_an_edit_that_a_full_disk_refuses_goes_to_the_browser_and_is_saved_later(workspace, monkeypatch):
    def refuse(*_):
        raise GoldsmithError("The disk is full.")

    editor = Editor(workspace, task())
    with monkeypatch.context() as patched:
        patched.setattr(drafts, "save", refuse)
        assert "Not saved" in editor.write("What the customer wants", 'Say "<b>no</b>" -->')
    message = json.dumps({"id": "1", "held": receipt(editor)["held"]})
    assert Editor(workspace).write(HANDED_BACK, message).stored.prompt.request == 'Say "<b>no</b>" -->'


def test_a_damaged_message_changes_nothing(workspace):
    editor = Editor(workspace, task()).write(HANDED_BACK, '{"id": "1", "typed": [{"field": "id"}]}')
    assert editor.stored == task() and "can't be read" in editor.app.toast[0].value.replace("\\", "")
