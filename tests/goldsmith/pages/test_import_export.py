import json

import pytest

from authoring.starter_tasks import STARTER_FOLDER
from review_queue import OPERATOR, SOLO, TaskRef
from review_queue.people import accounts
from review_queue.review import checks
from review_queue.review.stages import Stage
from review_queue.tasks import drafts
from review_queue.tasks.search import EVERY_TASK
from review_queue.tasks.task_files import tasks_to_export
from support.pages.app import PASSWORD, checked, click, open_page, plain, widget, words
from support.pages.team import CLEAR, VAGUE, chess, form_team, submitted
from support.review_queue.office import agreeing
from task_format import to_yaml


def uploaded(name, text):
    app = open_page("import-export")
    return checked(app.file_uploader[0].upload(name, text.encode()).run())


def with_readings(text):
    app = uploaded("chess.yaml", to_yaml(chess()))
    checked(widget(app.toggle, "Bring their readings").set_value(True).run())
    return checked(widget(app.file_uploader, "A file of readings").upload("read.jsonl", text.encode()).run())


@pytest.mark.slow
@pytest.mark.parametrize("already_here", [False, True])
def test_uploaded_readings_are_kept_with_their_tasks_and_strays_are_named(workspace, already_here):
    if already_here:
        drafts.save(workspace, SOLO, chess())
    app = with_readings("\n".join(json.dumps(agreeing(task).to_json()) for task in (chess(), chess(id="stray"))))
    assert "It has readings of 1 of the 1 task." in words(app)
    assert "No task of this file matches 1 reading: stray." in words(app)
    click(app, "Import 1 task")
    assert checks.summary_now(workspace, TaskRef("retail", "chess")).verdict == "valid"


@pytest.mark.parametrize(
    ("text", "told"),
    [("\n", "read.jsonl: There are no readings"), ('{"task": "chess"}', "This is not a reading (reader: it is")],
)
def test_a_file_that_holds_no_readings_stops_the_import(workspace, text, told):
    app = with_readings(text)
    assert told in words(app)
    assert not [button for button in app.button if button.label.startswith("Import ")]


def test_a_file_replaces_work_done_here_only_when_told(workspace):
    ref = drafts.save(workspace, SOLO, chess(CLEAR)).ref
    app = uploaded("chess.yaml", to_yaml(chess(VAGUE)))
    assert "Changed in both: 1" in words(app)
    assert widget(app.button, "Nothing to import").disabled
    checked(widget(app.checkbox, "Replace edits").check().run())
    assert drafts.load(workspace, ref).task.prompt.request == CLEAR
    click(app, "Import 1 task")
    assert drafts.load(workspace, ref).task.prompt.request == VAGUE


def test_a_domain_in_an_upload_is_never_a_path(workspace):
    app = uploaded("a.yaml", "id: a\ndomain: support/validation/library\ngolden: [{tool: a, arguments: {b: 1}}]")
    assert "This workspace has no domain support/validation/library" in words(app)


def test_a_broken_upload_says_why(workspace):
    assert "a.xlsx: This is not an Excel workbook" in words(uploaded("a.xlsx", "PK\x03\x04"))


def test_an_export_holds_back_what_one_may_yet_solve_blind(workspace):
    form_team(workspace, [Stage("solve", kind="blind solve"), Stage("peer")])
    accounts.create(workspace, OPERATOR, "dan", PASSWORD, [("author", "*"), ("reviewer", "*")])
    accounts.create(workspace, OPERATOR, "eve", PASSWORD, [("author", "airline")])
    assert submitted(workspace, chess()).stage == "solve"
    for who, tasks, hidden in (("ana", [chess()], 0), ("dan", [], 1), ("eve", [], 0)):
        export = tasks_to_export(workspace, who, EVERY_TASK)
        assert (export.tasks, len(export.readings), export.hidden) == (tasks, len(tasks), hidden)


def test_a_task_that_could_not_be_submitted_is_not_passed_over(workspace):
    app = uploaded("faulty.yaml", (STARTER_FOLDER / "examples/faulty-wrong-card.yaml").read_text("utf-8"))
    widget(app.checkbox, "Submit for review").check()
    assert "Not submitted, and still drafts: 1." in [plain(toast.value) for toast in click(app, "Import 1 task").toast]
