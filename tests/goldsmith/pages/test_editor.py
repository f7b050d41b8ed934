"""The editor without a browser. Its dialogs need one: see tests/browser/test_editor.py."""

import pytest
from streamlit.testing.v1 import AppTest

from authoring.edits import edited
from goldsmith.pages.editor import TABS
from review_queue.tasks import drafts
from support.authoring.examples import CANCEL, FIND, LOOK, SWAP, task
from support.pages.app import checked, choose, click, widget, words
from support.pages.editing import KEY, REF, Editor
from task_format import Pin

VAGUE = {"known": task().prompt.known, "request": "Exchange the chess set for the cheapest one."}


@pytest.mark.parametrize("tab", TABS)
def test_every_tab_shows_a_task_that_is_wrong_in_every_way(workspace, tab):
    wrong = task(
        customer="nobody",
        golden=[{"tool": "nope"}, {"tool": SWAP.tool, "arguments": {"order_id": 7}, "pins": {"x[9]": {"quote": "?"}}}],
        setup=[{"patch": {"nothing": {"a": {"b": 1}}}}, {"after": "gone"}, {"tool": "nope"}],
        asks=[{"id": "a", "quote": "absent", "outcome": "refused", "clause": "no.such", "when": "(("}],
        facts=[{"name": "odd", "value": [1]}],
        must_say=[{"value": 1, "from": "step1.a + (("}],
        assertions=[{"table": "nothing", "id": "a", "field": "b"}, {"tool": "nope"}],
        tests="no.such",
    )
    editor = Editor(workspace, wrong, tab)
    assert "Invalid" in editor and not editor.app.error


@pytest.mark.parametrize(
    ("panel", "shown"),
    [
        ("Prompt", "What the customer wants"),
        ("Changes", "exchange payment method id PayPal"),
        ("Records", "Orders (3)"),
        ("Records", "available price"),  # The variants of the products that she has ordered.
        ("Policy", "cancel.pending-only"),
        ("Guidelines", "no guidelines yet"),
        ("Comments", "No comments yet"),
    ],
)
def test_the_panel(workspace, panel, shown):
    assert shown in Editor(workspace, task(), "Details", panel)


def test_an_edit_saves_itself_shows_as_typed_and_can_be_undone(workspace):
    typed = "Pay *$5* or $6 <b>now</b>."
    editor = Editor(workspace, task(), panel="Prompt").write("What the customer wants", typed)
    assert editor.stored.prompt.request == typed and typed in editor
    assert editor.click("Undo").stored == task()


def test_steps_are_moved_and_deleted(workspace):
    editor = Editor(workspace, task(), "Golden path").click("Move up")
    assert [step.call for step in editor.stored.golden] == [FIND, SWAP, LOOK]
    assert [step.call for step in editor.click("Delete").stored.golden] == [FIND, SWAP]


def test_one_click_closes_an_open_decision(workspace):
    editor = Editor(workspace, task(prompt=VAGUE))
    assert "Undecided" in editor and "Compare with the rival" in editor
    editor.click("Add: ")
    widget(editor.ready.button, "Add: ").click()  # Under AppTest, a dialog stays open only so.
    editor.click("Use this prompt")
    assert "PayPal" in editor.stored.prompt.request and "Checks pass; not yet read" in editor


def test_one_click_takes_the_rival(workspace):
    arguments = Editor(workspace, task(prompt=VAGUE)).click("Use the rival").stored.golden[2].arguments
    assert [name for name in arguments if arguments[name] != SWAP.arguments[name]] == ["payment_method_id"]


def test_the_sandbox_keeps_only_what_the_policy_allows(workspace):
    editor = Editor(workspace, task(golden=[]), "Sandbox")
    editor.app.session_state[f"{KEY}:sandbox:calls"] = [CANCEL]
    checked(editor.ready.run())
    choose(editor.ready, "Tool", "find user id by email")
    assert "Against the policy" in editor.click("Try it")
    assert [step.call for step in editor.click("Keep as the golden path").stored.golden] == [FIND]


def test_a_failing_task_comes_back_with_its_findings(workspace):
    editor = Editor(workspace, task(FIND, CANCEL)).click("Submit")
    assert "Failed the checks" in editor and words(editor.app).count("is delivered, not pending") >= 2
    assert drafts.load(workspace, REF).summary.stage == "returned"


@pytest.mark.parametrize(
    ("choice", "known", "request_"),
    [("Keep both", "Theirs.", "Mine."), ("Take their", "Theirs.", None), ("Save mine", None, "Mine.")],
)
def test_two_people_editing_get_a_conflict(workspace, choice, known, request_):
    mine, prompt = Editor(workspace, task()), task().prompt
    Editor(workspace).write("What the customer knows", "Theirs.")
    mine.write("What the customer wants", "Mine.")
    assert "Not saved" in mine and "Theirs." in mine and mine.stored.prompt.request == prompt.request
    assert "Not saved" not in mine.click(choice)
    assert mine.stored.prompt == edited(prompt, known=known or prompt.known, request=request_ or prompt.request)


def test_settling_a_conflict_does_not_overwrite_a_still_newer_edit(workspace):
    mine = Editor(workspace, task())
    theirs = Editor(workspace).write("What the customer wants", "First.")
    assert "one edit has to give way" in mine.write("What the customer wants", "Mine.")
    theirs.write("What the customer wants", "Second.")
    assert "Second." in mine.click("Save mine") and mine.stored.prompt.request == "Second."


def test_a_guessed_fallback_is_marked_and_waits_for_the_request_before_it(workspace):
    request = (
        "You want to cancel order #W3174577 because you ordered it by mistake. "
        "If that is not possible, exchange the chess set for the cheapest one, paying with PayPal."
    )
    editor = Editor(workspace, task(prompt={**VAGUE, "request": request}), "Requests")
    assert "Fallback Done" in editor and widget(editor.app.button, "Accept").disabled
    checked(next(button for button in editor.ready.button if button.label == "Accept").click().run())
    refused, fallback = editor.click("Accept").stored.asks
    assert fallback.when == f"refused('{refused.id}')" and "Fallback Done" in editor and "Invalid" not in editor


def test_a_confirmed_pin_says_what_it_confirms(workspace):
    golden = [*task().golden[:2], edited(task().golden[2], pins={"payment_method_id": Pin(quote="as usual")})]
    editor = Editor(workspace, edited(task(prompt=VAGUE), golden=tuple(golden)), "Golden path")
    assert "“as usual” is confirmed to mean PayPal" in editor


def test_a_revision_that_the_author_has_not_seen_is_not_submitted(workspace):
    mine = Editor(workspace, task())
    Editor(workspace).write("What the customer wants", "Theirs.")
    assert "was not submitted" in mine.click("Submit")
    assert drafts.load(workspace, REF).summary.stage == "draft"


def test_taking_a_task_out_of_review_first_says_what_is_lost(workspace):
    editor = Editor(workspace, task()).click("Submit")
    assert "no longer count" in editor and drafts.load(workspace, REF).summary.in_review
    editor.click("Make it a draft")
    assert drafts.load(workspace, REF).summary.stage == "draft"


def test_a_check_that_crashes_leaves_the_task_editable(workspace, monkeypatch):
    monkeypatch.setattr("validation.crashes.check_task", lambda *_: 1 / 0)
    editor = Editor(workspace, task()).write("What the customer wants", "Other.")
    assert "could not finish checking" in editor and editor.stored.prompt.request == "Other."


def test_an_open_amount_is_typed_or_filled_in_and_reads_as_a_figure():
    def form():
        import streamlit as st

        from authoring.wording import call_words
        from domains.kit import Call, Case, load_domain
        from goldsmith.pages.parts.task.call_form import call_form

        bank = load_domain("banking")
        start = Call("move_money", {"account_id": "account_69780", "to_account_id": "account_25851"})
        call = call_form(bank, bank.start, Case(), "form", start)
        st.text(call_words(bank, bank.start, call, Case()) if call else "")

    app = checked(AppTest.from_function(form, default_timeout=120).run())
    assert app.text[0].value == ""
    assert app.number_input[0].set_value(1200).run().text[0].value.startswith("Move $1,200 from")
    assert click(app, "Use the whole balance").text[0].value.startswith("Move $520.38 from")
