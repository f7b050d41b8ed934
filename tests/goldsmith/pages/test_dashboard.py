import shutil

import pytest

from domains.kit import built_in_domains
from goldsmith.cli.commands import impact
from goldsmith.pages.dashboard import coverage as grid
from review_queue import OPERATOR, TaskRef
from review_queue.domains import flags
from review_queue.figures import coverage
from review_queue.people import accounts
from review_queue.review import review_screen
from support.authoring.examples import RETAIL
from support.pages.app import checked, choose, click, open_page, plain, widget, words
from support.pages.leading import CLAUSE, FORMULA, downloads, history, stage_of
from support.pages.team import AS_TYPED

WAITING = "Disagreements and flags"


@pytest.fixture
def team(workspace):
    history(workspace)


def view(name, **more):
    return open_page("dashboard", as_="lea", view=name, **more)


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("Progress", "None has come back"),
        ("Team", "No reviews yet"),
        ("Coverage", "Tasks test 0 of its"),
        (WAITING, "No flag is open"),
        ("Domain changes", "No domain has changed"),
    ],
)
def test_an_empty_workspace(workspace, name, says):
    assert says in words(open_page("dashboard", view=name))


def test_the_figures_and_their_downloads(team):
    files = downloads(view("Progress"))
    assert {"stage": "peer review", "now": "1", "reached": "3"} in files["funnel.csv"]
    assert files["return-reasons.csv"] == [{"reason": "wording", "from": "review", "returns": "1"}]
    assert [row["stays"] for row in files["time-in-stage.csv"] if row["stage"] == "peer review"] == ["2"]
    app = view("Team")
    assert "ana 2 1 50%" in words(app) and "peer review 3 67% 0.33" in words(app) and "ben 3 2 0 3 67%" in words(app)
    assert downloads(app).keys() == {"first-pass-yield.csv", "agreement.csv", "reviewers.csv"}
    assert "No reviews yet" in words(view("Team", domain="airline"))


def test_a_lead_of_one_domain_is_shown_only_that(workspace, team):
    accounts.set_roles(workspace, OPERATOR, "lea", [("lead", "airline")])
    app = view("Team", domain="retail")
    assert widget(app.selectbox, "Domain").options == ["airline"] and "ben" not in words(app)
    assert "for the lead role" in words(open_page("dashboard", as_="ben"))


def test_a_click_assigns_an_empty_cell_and_another_takes_it_back(workspace, team, monkeypatch):
    clicks = []  # AppTest can't click in the grid; the browser test does.
    monkeypatch.setattr(grid, "clicked", lambda *_: clicks.pop() if clicks else None)
    app = view("Coverage")

    def click_the_cell(showing=""):
        clicks.append(f"{CLAUSE}, refused, insistent: {showing}")
        checked(app.run())
        return [(one.author, one.outcome, one.pressure) for one in coverage.assignments(workspace)]

    assert click_the_cell() == [] and "First choose whom" in plain(app.toast[0].value)
    choose(app, "Assign to", "ana")
    assert click_the_cell() == click_the_cell() == [("ana", "refused", "insistent")]
    assert downloads(app)["open-assignments.csv"][0]["clause"] == CLAUSE
    shown = grid.grid_html(RETAIL, coverage.coverage(workspace, "retail"))
    assert f"{CLAUSE}, done, benign: 3 tasks, 1 approved" in shown and "insistent: assigned to ana" in shown
    assert click_the_cell("ana") == []


def test_a_flag_stands_beside_its_tasks_until_it_is_resolved(workspace, team):
    flags.raise_flag(workspace, "ben", "retail", "clause", CLAUSE, AS_TYPED, TaskRef("retail", "good"))
    app = view(WAITING)
    assert AS_TYPED in words(app) and "It touches 3 tasks" in words(app)
    assert {"The split task", "back · returned"} <= {plain(link.proto.label) for link in app.get("page_link")}
    assert "Write what was done about it first" in words(click(app, "Resolve"))
    widget(app.text_input, "What was done").input(FORMULA)
    assert "No flag is open" in words(click(app, "Resolve"))
    checked(widget(app.toggle, "Resolved ones").set_value(True).run())
    assert downloads(app)["flags.csv"][0]["resolution"] == f"'{FORMULA}"


def test_the_impact_of_a_change_before_and_after_it_is_adopted(workspace, team, tmp_path):
    folder = shutil.copytree(built_in_domains()["retail"], tmp_path / "retail")
    policy, words_of_it = folder / "policy.md", RETAIL.policy.clauses[CLAUSE].text.splitlines()[0][-30:]
    policy.write_text(policy.read_text().replace(words_of_it, f"{words_of_it} always"))

    impact.impact(str(folder), workspace=workspace.folder)
    app = view("Domain changes")
    assert "It would move 3 of 3 tasks. To be reviewed again: 2." in words(app)
    assert downloads(app)["impact-proposed-1.csv"][0]["what moved"] == f"The clause {CLAUSE} changed."
    assert stage_of(workspace, "good") == "approved"

    impact.adopt(str(folder), workspace=workspace.folder)
    shown = words(view("Domain changes"))
    assert "Not adopted" not in shown and "Reopened: 2." in shown
    # The change made their readings lapse, so this lead may be the one to read them again.
    assert "approved Not shown, since you may yet judge it blind" in shown and "good" not in shown
    review_screen.give_up_blindness(workspace, "lea", TaskRef("retail", "good"))
    assert "good approved The clause" in words(view("Domain changes"))


def test_the_audit_log_filters_and_shows_each_person_what_they_may_see(team):
    app = choose(open_page("audit-log", as_="root"), "Action", "account created")
    assert "account: ana" in words(app) and len(downloads(app)["audit-log.csv"]) == 5
    app = open_page("audit-log", as_="lea")
    assert "Account created" not in words(app)
    assert "Choose the task's domain" in words(checked(widget(app.text_input, "Task").input("back").run()))
    shown = words(choose(app, "Domain", "retail"))
    assert "peer review → returned" in shown and "retail · good" not in shown
    assert {row["who"] for row in downloads(open_page("audit-log", as_="ben"))["audit-log.csv"]} == {"ben"}
