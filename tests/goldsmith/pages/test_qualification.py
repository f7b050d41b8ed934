from types import SimpleNamespace

import pytest

from review_queue.people import qualification
from review_queue.tasks import search
from support.pages.app import click, open_page, widget, words
from support.pages.team import CLEAR, VAGUE, chess, form_team, submitted
from support.paths import ROOT
from task_format import read_tasks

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
        click(app, "Approve" if (task.prompt.request == CLEAR) == right else "Return")
    return click(app, "Hand in")


def test_passing_the_set_opens_the_queue(workspace, exam):
    queue = open_page("queue", as_="ben")
    assert "pass its qualification set" in words(queue) and widget(queue.button, "Next task").disabled
    assert "once you have qualified" in words(queue) and "never offered" not in words(queue)
    shown = words(sit(exam, right=True))
    assert "You have passed, with 100%" in shown and WHY in shown
    assert "1 task that you can review" in words(open_page("queue", as_="ben"))


def test_a_reload_keeps_the_answers_until_the_set_is_replaced(workspace, exam):
    app = click(click(open_page("qualification", as_="ben", domain="retail"), "Start"), "Return")
    address = dict(app.query_params)
    reloaded = click(open_page("qualification", as_="ben", **address), "Approve")
    assert "You would approve 1, and return 1." in words(reloaded)
    mutant = SimpleNamespace(task=chess(VAGUE), kind="vague", explanation=WHY)
    qualification.publish(workspace, "lea", "retail", [chess()], [mutant])
    assert "has replaced or withdrawn" in words(open_page("qualification", as_="ben", **address))


def test_a_failure_shows_no_answers_and_means_a_wait(workspace, exam):
    app = sit(exam, right=False)
    assert "You scored 0%" in words(app) and "try in 60 minutes" in words(app) and WHY not in words(app)
    assert widget(app.button, "Start").disabled
    lead = open_page("qualification", as_="lea", domain="retail")
    assert "ben just now Failed 0%" in words(lead)
    click(lead, "Remove it")
    assert qualification.qualified(workspace, "ben", "retail")


def test_a_lead_draws_a_set_whose_mutants_stay_out_of_the_workspace(workspace):
    form_team(workspace)
    for path in sorted((ROOT / "data" / "banking").glob("*.yaml"))[:8]:
        submitted(workspace, read_tasks(path).tasks[0])
    app = open_page("qualification", as_="lea", domain="banking")
    assert "too few for a set of 10" in words(click(app, "Draw the tasks"))
    widget(app.number_input, "Tasks").set_value(4)
    first, retake = words(click(app, "Draw the tasks")).split("The other tasks, for a retake")
    assert first.count("Faulty") == retake.count("Faulty") == 2
    assert "The set has 4 tasks, and its pass mark is 80%." in words(click(app, "Publish the set"))
    assert not qualification.qualified(workspace, "ben", "banking")
    assert search.find(workspace).total == 8
