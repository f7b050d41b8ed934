from types import SimpleNamespace

import pytest

from review_queue import qualification
from tests.pages.app import click, open_page, widget, words
from tests.pages.team import CLEAR, VAGUE, chess, form_team, submitted

WHY = "The prompt no longer says which set."


@pytest.fixture
def exam(workspace):
    form_team(workspace)
    submitted(workspace, chess())
    mutant = SimpleNamespace(task=chess(VAGUE), kind="vague", explanation=WHY)
    return qualification.publish(workspace, "lea", "retail", [chess()], [mutant])


def sit(exam, right):
    app = click(open_page("qualification", as_="ben", domain="retail"), "Start")
    for task in exam.tasks:
        assert task.prompt.request in words(app) and "would do as well" not in words(app)
        click(app, "Approve" if (task.prompt.request == CLEAR) == right else "Send it back")
    return click(app, "Hand in")


def test_passing_the_set_opens_the_queue(workspace, exam):
    queue = open_page("queue", as_="ben")
    assert "pass its qualification set" in words(queue) and widget(queue.button, "Next task").disabled
    shown = words(sit(exam, right=True))
    assert "You have passed, with 100%" in shown and WHY in shown
    assert "1 task that you can review" in words(open_page("queue", as_="ben"))


def test_a_failure_shows_no_answers_and_means_a_wait(workspace, exam):
    app = sit(exam, right=False)
    assert "You scored 0%" in words(app) and "try in 60 minutes" in words(app) and WHY not in words(app)
    assert widget(app.button, "Start").disabled
    lead = open_page("qualification", as_="lea", domain="retail")
    assert "ben just now Failed 0%" in words(lead)
    click(lead, "Remove the gate")
    assert qualification.qualified(workspace, "ben", "retail")
