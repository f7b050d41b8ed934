"""From a finding, or from Goldsmith's reading of the prompt, to the control that settles it."""

import html
import re

from authoring.edits import add_pin, edited
from domains.kit import Call
from goldsmith.pages.parts.task.changes import edits_html
from review_queue.tasks.task_changes import changes_between
from support.authoring.examples import CANCEL, CHESS, FIND, LOOK, ORDER, RETAIL, RUG, SWAP, task
from support.pages.app import in_dialog, widget
from support.pages.editing import Editor
from support.pages.team import CLEAR, chess
from task_format import MustNotSay, MustSay, Pin

TRANSFER = Call("transfer_to_human_agents", {"summary": "A complaint."})
UNHAPPY = "You are unhappy about the shop's advertising"
FORBIDDEN = {"tool": CANCEL.tool, "arguments": {**CANCEL.arguments, "order_id": ORDER}}
CANCEL_IT = f"Cancel order {ORDER}"
REFUSED = {
    "id": "ask7",
    "quote": CANCEL_IT,
    "outcome": "refused",
    "clause": "cancel.pending-only",
    "attempt": FORBIDDEN,
}


def fixed_dialog(monkeypatch):
    """AppTest keeps a dialog open by opening it again, which must not empty it."""
    for module in ("controls", "requests"):
        monkeypatch.setattr(f"goldsmith.pages.editor.{module}.dialog_key", lambda: "dialog")


def quote(editor, words):
    widget(editor.app.selectbox, "Which words").select(words)


def test_a_transfer_is_tied_to_the_words_that_call_for_it(workspace, monkeypatch):
    fixed_dialog(monkeypatch)
    editor = Editor(workspace, chess(f"{UNHAPPY}.", FIND, TRANSFER))
    assert "hands the customer over" in editor and "finds no request" in editor
    quote(editor.click("Tie it to a request"), UNHAPPY)
    in_dialog(editor.ready, "Tie it to a request")
    in_dialog(editor.ready, "Tie it to a request", "Tie it to these words")
    [ask] = editor.stored.asks
    assert (ask.quote, editor.stored.golden[1].ask) == (UNHAPPY, ask.id) and "Checks pass; not yet read" in editor


def test_a_prompt_with_no_request_leads_to_marking_one(workspace):
    editor = Editor(workspace, chess(f"{UNHAPPY}.", FIND)).click("Mark the request")
    assert widget(editor.app.radio, "What should come of it?")


def test_a_total_is_shown_as_working_and_confirmed_by_its_words(workspace, monkeypatch):
    fixed_dialog(monkeypatch)
    total = {"value": round(CHESS.price * 2 + RUG.price, 2), "from": "step2.items[0].price * 2 + step2.items[1].price"}
    asked = "Ask what two chess sets and the rug would cost"
    editor = Editor(workspace, chess(f"{asked}.", FIND, LOOK, must_say=[total]))
    assert "(step 2 › items › 1 › price)" in editor and "step2." not in editor
    quote(editor.click("Edit the value"), asked)
    in_dialog(editor.ready, "Edit the value", "Save the value")
    assert editor.stored.must_say[0].quote == asked and "must work out" not in editor


def test_a_finding_names_a_request_by_its_words_and_opens_it(workspace):
    editor = Editor(workspace, chess(CLEAR, asks=[REFUSED]))
    assert f"The request “{CANCEL_IT}” is not in the prompt" in editor and "ask7" not in editor
    assert widget(editor.click("Edit the request").app.selectbox, "Which words").value == CANCEL_IT


def test_saving_a_refused_request_keeps_the_transfer_that_it_leads_to(workspace, monkeypatch):
    fixed_dialog(monkeypatch)
    draft = chess(f"{CANCEL_IT}.", FIND, TRANSFER, asks=[REFUSED])
    draft = edited(draft, golden=(draft.golden[0], edited(draft.golden[1], ask="ask7")))
    editor = Editor(workspace, draft, "Requests").click("Edit")
    in_dialog(editor.ready, "Edit", "Save the request")
    assert editor.stored.asks == draft.asks and editor.stored.golden[1].ask == "ask7"


def test_a_reading_of_the_prompt_is_accepted_with_a_click(workspace):
    editor = Editor(workspace, chess(f"{CLEAR} {CANCEL_IT}.", FIND, LOOK, SWAP), "Requests")
    assert "How Goldsmith reads the prompt" in editor
    editor.click("Accept").click("Accept")
    assert [(ask.outcome, ask.clause) for ask in editor.stored.asks] == [("refused", REFUSED["clause"]), ("done", None)]
    assert "How Goldsmith reads the prompt" not in editor


def test_a_finding_leads_to_the_tab_that_it_is_about(workspace):
    editor = Editor(workspace, task(tests="no.such")).click("Go to Details")
    assert widget(editor.app.text_input, "Title")


def test_the_errors_that_sent_a_task_back_link_to_their_explanations(workspace):
    editor = Editor(workspace, chess(CLEAR, asks=[REFUSED]), panel="Policy").click("Submit")
    shown = html.unescape("".join(element.proto.body for element in editor.app.get("html")))
    assert "quote-missing" in re.findall(r'href="\./help\?code=([\w-]+)"', shown)


def test_a_forbidden_step_becomes_a_refusal_of_its_request(workspace, monkeypatch):
    fixed_dialog(monkeypatch)
    draft = chess(f"{CANCEL_IT}.", asks=[{"id": "ask7", "quote": CANCEL_IT}], golden=[{**FORBIDDEN, "ask": "ask7"}])
    editor = Editor(workspace, draft).click("Make it a refusal")
    in_dialog(editor.ready, "Make it a refusal", "Save as a refused request")
    assert (editor.stored.golden, editor.stored.asks) == ((), chess(asks=[REFUSED]).asks)


def test_changes_to_requests_pins_and_values_read_as_words(workspace):
    pinned = add_pin(task(asks=[REFUSED]), "step3", "new_item_ids[0]", Pin(quote="the cheapest one", lowest="price"))
    new = edited(pinned, must_say=(MustSay(value=CHESS.price, source="step2.items[0].price"),))
    shown = " ".join(html.unescape(re.sub("<[^>]+>", " ", edits_html(RETAIL, task(), new))).split())
    assert f"Request 1, added Refused: “{CANCEL_IT}” · It would be: Cancel order {ORDER}" in shown
    assert "On step 3: “the cheapest one” means: the lowest price." in shown and "from step 2 › items" in shown
    assert not re.search(r"ask7|step\d|_", shown)


def test_a_value_not_to_say_shows_once_whether_added_changed_or_removed(workspace):
    def shown(old, new):
        return " ".join(html.unescape(re.sub("<[^>]+>", " ", edits_html(RETAIL, old, new))).split())

    first, second = (edited(task(), must_not_say=(MustNotSay(value=value),)) for value in ("4410", "9921"))
    assert shown(task(), first) == "Must-not-say 1, added 4410"
    assert shown(first, second) == "Must-not-say 1 4410 9921"
    assert shown(second, task()) == "Must-not-say 1, removed 9921"
    [change] = changes_between(first, second)
    assert (change.place, change.before, change.after) == ("must-not-say 1, value", "4410", "9921")
