from types import SimpleNamespace

import pytest

from review_queue.domains import guidelines
from review_queue.people import qualification
from review_queue.review import configuring
from review_queue.review.stages import Stage
from support.pages.app import checked, click, in_dialog, open_page, widget, words
from support.pages.leading import downloads, stage_of
from support.pages.team import AS_TYPED, VAGUE, chess, form_team, submitted


@pytest.fixture(autouse=True)
def team(workspace):
    form_team(workspace, [Stage("peer review")])


def view(name):
    return open_page("settings", as_="lea", domain="retail", view=name)


def test_editing_a_stage(workspace):
    app = click(view("Stages"), "Edit")
    widget(app.number_input, "Approvals").set_value(4)
    widget(app.number_input, "Reviewed twice").set_value(25)
    widget(app.text_area, "Checklist").input(f"{AS_TYPED}\n\n Second \nSecond")
    shown = words(in_dialog(app, "Edit", "Save the stage"))
    assert configuring.stages(workspace, "retail") == (
        Stage("peer review", approvals=4, double=0.25, checklist=(AS_TYPED, "Second")),
    )
    assert AS_TYPED in shown and "take 4 reviewers besides a task's author, and retail has 3" in shown


def test_adding_a_trials_stage_and_moving_it_up(workspace):
    app = click(view("Stages"), "Add a stage")
    widget(app.text_input, "Name").input("difficulty")
    widget(app.radio, "Kind").set_value("trials")
    widget(in_dialog(app, "Add a stage").number_input, "Lowest").set_value(80)
    widget(app.number_input, "Highest").set_value(20)
    assert "needs a band from low to high" in words(in_dialog(app, "Add a stage", "Save the stage"))
    widget(app.number_input, "Highest").set_value(90)
    click(in_dialog(app, "Add a stage", "Save the stage"), "Move up")
    wanted = (Stage("difficulty", "trials", band=(0.8, 0.9)), Stage("peer review"))
    assert configuring.stages(workspace, "retail") == wanted


def test_renaming_a_stage_warns_first_and_the_last_review_stays(workspace):
    submitted(workspace, chess())
    app = in_dialog(click(view("Stages"), "Edit"), "Edit", "Remove the stage")
    assert "Keep at least one review stage" in words(app)
    widget(app.text_input, "Name").input("first look")
    assert "With a new name or kind, 1 task at this stage will start review again" in words(in_dialog(app, "Edit"))
    in_dialog(app, "Edit", "Save the stage")
    assert stage_of(workspace, "chess") == "first look"


def test_guidelines_have_versions_and_two_edits_conflict(workspace):
    app = view("Guidelines")
    widget(app.text_area, "Guidelines").input(AS_TYPED)
    assert f"Version 1, by lea, just now {AS_TYPED}" in words(click(app, "Publish"))
    assert widget(view("Guidelines").text_area, "Guidelines").value == AS_TYPED

    widget(app.text_area, "Guidelines").input("Mine.")
    guidelines.publish(workspace, "lea", "retail", "Theirs.", base=1)
    assert "Someone else has changed" in words(click(app, "Publish"))
    assert (guidelines.current(workspace, "retail").body, app.text_area[0].value) == ("Theirs.", "Mine.")
    click(app, "Publish")
    assert [one.body for one in guidelines.versions(workspace, "retail")] == ["Mine.", "Theirs.", AS_TYPED]

    guidelines.publish(workspace, "lea", "retail", "Newer.", base=3)
    assert checked(app.run()).text_area[0].value == "Newer."


def test_who_has_passed(workspace):
    mutant = SimpleNamespace(task=chess(VAGUE), kind="vague", explanation="It no longer says which set.")
    exam = qualification.publish(workspace, "lea", "retail", [chess()], [mutant])
    qualification.hand_in(workspace, "ben", exam.id, [task.prompt.request == VAGUE for task in exam.tasks])
    app = view("Qualification")
    assert "2 of 3 reviewers may review" in words(app)
    standings = {row["reviewer"]: row["standing"] for row in downloads(app)["who-has-passed.csv"]}
    assert standings == {"ben": "Passed", "cleo": "Not tried", "lea": "Lead, exempt"}
