"""Having models read tasks, from the editor, Tasks and Settings."""

import pytest

from authoring.starter_tasks import STARTER_FOLDER
from domains.kit import load_domain
from review_queue import SOLO
from review_queue.background import worker
from review_queue.readings import settings
from review_queue.review import checks
from review_queue.tasks import drafts, search, starter
from review_queue.trials import models
from support.pages.app import click, in_dialog, open_page, widget, words
from support.pages.editing import Editor
from support.pages.team import chess
from support.trials.readers import answer_of, reader

pytestmark = pytest.mark.slow


def test_the_editor_and_tasks_have_a_model_read(workspace, server):
    editor = Editor(workspace, chess())
    assert "Checks pass; not yet read" in editor and "A reviewer will read it" in editor
    server.play(one=reader(answer_of(chess(), load_domain("retail"))))
    models.add(workspace, SOLO, "one", server.url)
    Editor(workspace).click("Have a model read it")
    drafts.save(workspace, SOLO, chess(id="second"))
    worker.drain(workspace)
    assert "A model read the prompt blind" in Editor(workspace)

    button = "Read the 1 not yet read"
    app = in_dialog(click(open_page("tasks"), button), button, "Read 1 task")
    worker.drain(workspace)
    assert "1 reading made" in words(app.run())
    assert search.counts(workspace, "verdict") == {"valid": 2}


def test_a_lead_asks_for_two_readers(workspace, server):
    models.add(workspace, SOLO, "one", server.url)
    app = open_page("settings", domain="retail", view="Reading")
    widget(app.number_input, "Models that must agree").set_value(2)
    assert "Until there are enough, reviewers read every task" in words(click(app, "Save"))
    assert settings.current(workspace, "retail").readers == 2
    widget(app.number_input, "Spending cap").set_value(5)
    assert "The price of openai/one is unknown" in words(click(app, "Save"))
    assert settings.current(workspace, "retail").dollars is None


def test_the_starter_tasks_are_valid_with_no_model(workspace):
    added = starter.add_starter_tasks(workspace, STARTER_FOLDER / "banking")
    checks.run_waiting(workspace, most=5)
    assert search.counts(workspace, "verdict") == {"valid": 5, search.UNCHECKED: added - 5}
