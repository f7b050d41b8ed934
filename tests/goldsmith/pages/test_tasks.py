import pytest

from review_queue import SOLO, TaskRef
from review_queue.review import claims
from review_queue.review.stages import Stage
from review_queue.tasks import bulk, drafts, search
from support.pages.app import checked, choose, click, in_dialog, open_page, plain, widget, words
from support.pages.leading import FORMULA, downloads, stage_of
from support.pages.team import AS_TYPED, chess, form_team, submitted


def listed(app):
    return [plain(box.label).removeprefix("Select ") for box in app.checkbox[1:]]


def select(app, *names):
    for name in names:
        checked(next(box for box in app.checkbox if plain(box.label) == f"Select {name}").check().run())
    return app


@pytest.fixture
def many(workspace):
    for number in range(25):
        drafts.save(workspace, SOLO, chess(id=f"t{number}", pressure="insistent" if number == 3 else "benign"))


def test_a_newcomer_is_welcomed_until_someone_writes_a_task(workspace):
    app = open_page()
    assert "1. Look at a task" in words(app) and widget(app.button, "Add the starter tasks")
    drafts.save(workspace, SOLO, chess())
    assert "1. Look at a task" not in words(open_page())


def test_a_reviewer_is_sent_to_the_queue_and_not_asked_to_write(workspace):
    form_team(workspace)
    shown = words(open_page(as_="ben"))
    assert "open the Review queue" in shown and "write your own" not in shown.lower()


def test_paging_searching_and_a_filter_from_a_link(many):
    app = open_page()
    assert "1 to 20 of 25 tasks" in words(app) and listed(app)[0] == "t24"
    assert listed(checked(app.get("pagination")[0].set_value(2).run())) == ["t4", "t3", "t2", "t1", "t0"]
    assert listed(checked(widget(app.text_input, "Search").input("CHESS t17").run())) == ["t17"]

    app = open_page(domain="retail", pressure="insistent")
    assert listed(app) == ["t3"]
    app.query_params.clear()  # As when they come back by the top bar.
    assert listed(checked(app.run())) == ["t3"]
    assert len(listed(click(app, "Pressure: insistent"))) == 20
    assert "No task matches" in words(open_page(stage="no such stage", tag="'; --"))


def test_tagging_every_match_and_not_only_the_page(workspace, many):
    bulk.tag(workspace, SOLO, TaskRef("retail", "t0"), AS_TYPED[:60])
    app = click(select(open_page(), "this page"), "Select all 25")
    widget(click(app, "Tag").selectbox, "Which tag").select_index(0)
    in_dialog(app, "Tag", "Tag 25 tasks")
    assert search.counts(workspace, "tag") == {AS_TYPED[:60].strip(): 25} and AS_TYPED[:40] in words(app)
    assert "selected" not in words(app)


def test_a_new_filter_ends_the_selection(many):
    app = select(open_page(), "t24")
    assert "1 selected" in words(app) and "selected" not in words(choose(app, "Stage", "draft"))


def test_a_refused_task_is_named_and_does_not_stop_the_others(workspace):
    form_team(workspace)
    drafts.save(workspace, "ana", chess(id="draft"))
    submitted(workspace, chess(id="sent"))
    app = select(open_page(as_="ana"), "draft", "sent")
    assert not {"Assign", "Reopen", "Bring back"} & {button.label for button in app.button}
    in_dialog(click(app, "Submit"), "Submit", "Submit 2 tasks")
    assert stage_of(workspace, "draft") == "checks"
    assert "Left as they were: 1 task" in words(app) and "Task sent is at the stage “peer review”" in words(app)


def test_a_lead_assigns_a_review(workspace):
    form_team(workspace)
    ref = submitted(workspace, chess()).ref
    app = click(select(open_page(as_="lea"), "chess"), "Assign")
    widget(app.selectbox, "To").select("ben")
    in_dialog(app, "Assign", "Assign 1 task")
    assert drafts.load(workspace, ref).summary.assignee == "ben" and "ana → ben" in words(app)


def test_the_download_runs_no_formula_and_gives_no_blind_solve_away(workspace):
    form_team(workspace, [Stage("solve", "blind solve"), Stage("peer review")])
    drafts.save(workspace, "ana", chess(id="draft", metadata={"title": FORMULA}))
    submitted(workspace, chess(metadata={"title": "The answer", "tags": ["refusal"]}))
    assert "refusal" not in words(open_page(as_="ben")) and "refusal" in words(open_page(as_="ana"))
    blind, draft = downloads(open_page(as_="ben"))["tasks.csv"]
    assert (blind["title"], blind["outcome"], draft["title"]) == ("A task to judge blind", "", f"'{FORMULA}")


def test_reopening_withdrawing_archiving_and_bringing_back(workspace):
    form_team(workspace)
    ref = submitted(workspace, chess()).ref
    app = in_dialog(click(select(open_page(as_="lea"), "chess"), "Reopen"), "Reopen", "Reopen 1 task")
    assert "Write your reason first" in words(app)
    widget(app.text_input, "Why").input("The clause is in doubt.")
    in_dialog(app, "Reopen", "Reopen 1 task")
    assert drafts.load(workspace, ref).summary.round == 2
    app = in_dialog(click(select(open_page(as_="lea"), "chess"), "Release"), "Release", "Release 1 task")
    assert "Left as they were: 1 task." in words(app) and "Nobody holds it" in words(app)
    claims.claim(workspace, "ben", ref)
    for action, before, after in (
        ("Release", "peer review", "peer review"),
        ("Withdraw", "peer review", "draft"),
        ("Archive", "draft", "archived"),
        ("Bring back", "archived", "draft"),
    ):
        app = in_dialog(click(select(open_page(as_="lea", stage=before), "chess"), action), action, f"{action} 1 task")
        assert stage_of(workspace, "chess") == after and not app.warning
