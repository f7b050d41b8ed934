"""A lead's day."""

import pytest
from playwright.sync_api import expect

from review_queue import OPERATOR, TaskRef, Workspace
from review_queue.domains import flags
from review_queue.people import accounts
from review_queue.review import configuring
from review_queue.tasks import inbox, search
from support.browser.phone import fits_a_phone
from support.browser.reviewing import press, send, sign_in
from support.pages.app import PASSWORD
from support.pages.leading import CLAUSE, history, stage_of
from support.pages.team import AS_TYPED


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("lead") / "workspace") as opened:
        history(opened)
        accounts.set_roles(opened, OPERATOR, "lea", [("lead", "*"), ("admin", "*")])
        flags.raise_flag(opened, "ben", "retail", "clause", CLAUSE, AS_TYPED, TaskRef("retail", "good"))
        yield opened


@pytest.fixture(scope="module")
def workspace_folder(workspace):
    return workspace.folder


def manage(visitor, page):
    visitor.page.get_by_text("Manage", exact=True).first.click()
    visitor.page.locator("a").get_by_text(page, exact=True).filter(visible=True).last.click()
    return visitor.settle()


def test_a_leads_day(visit, workspace):
    lea = sign_in(visit("dashboard"), "lea").sees("Funnel")
    expect(lea.page.locator('[data-testid="stVegaLiteChart"] :is(svg, canvas).marks')).to_have_count(3)
    with lea.page.expect_download() as download:
        lea.click("CSV")
    assert '"peer review",1,3' in download.value.path().read_text("utf-8-sig")

    fits_a_phone(lea.follow("Disagreements to settle").sees(AS_TYPED)).follow("The split task")
    fits_a_phone(lea.sees("If you approve it, it is ready for a pack."))
    press(lea, "Return").front.locator("textarea").fill("Cleo is right about the wording.")
    send(lea, "Return it")
    assert stage_of(workspace, "split") == "returned"

    manage(lea, "Dashboard").tab("Disagreements and flags").follow("Open them in the task list")
    lea.sees(f"Turns on the clause: {CLAUSE}").within("gs-tick-page").locator("label").click()
    fits_a_phone(lea.sees("3 selected")).click("Tag").choose("Which tag", "recheck")
    send(lea, "Tag 3 tasks")
    assert search.counts(workspace, "tag") == {"recheck": 3}
    manage(lea, "Dashboard").tab("Disagreements and flags").fill("What was done about it?", "Tagged them.")
    lea.sees("closes the flag for good").click("Resolve").sees("No flag is open")

    fits_a_phone(manage(lea, "People")).click("Add a person").fill("Name", "dan").fill("Password", PASSWORD)
    send(lea.choose("Author in", "retail"), "Create the account").sees("author: retail")

    manage(lea, "Dashboard").tab("Coverage").choose("Assign to", "dan")
    assert "Assign to" not in lea.page.evaluate("JSON.stringify({...localStorage})")  # A choice is no unsent text.
    lea.click(f"{CLAUSE}, refused, insistent: empty").sees("Open assignments")
    assert [(one.clause, one.outcome) for one in inbox.inbox(workspace, "dan").to_write] == [(CLAUSE, "refused")]
    lea.click(f"{CLAUSE}, done, benign: 3 tasks, 1 approved").sees("Pressure: benign").sees("The good task")

    fits_a_phone(manage(lea, "Settings")).choose("Domain", "retail").click("Add a stage").fill("Name", "solve").tick(
        "blind solve"
    )
    send(lea.fill("Share of tasks, %", 20), "Save the stage").sees("20% of tasks")
    assert [stage.kind for stage in configuring.stages(workspace, "retail")] == ["blind solve", "review"]
    lea.tab("Guidelines").fill("Guidelines", "One clause a task.").click("Publish").sees("Version 1, by lea")

    manage(lea, "Audit log").sees("Guidelines published").sees("Assignment made").sees("Flag resolved")
    fits_a_phone(lea)
