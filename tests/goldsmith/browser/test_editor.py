"""What of the editor needs a browser: its dialogs, saving while typing, and links to the manual."""

import re

import pytest
from playwright.sync_api import expect

from review_queue import SOLO, TaskRef, Workspace
from review_queue.tasks import drafts
from support.authoring.examples import ORDER, OTHER_ORDER, task
from task_format import Task


@pytest.fixture(scope="module")
def workspace_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("editor") / "workspace"
    with Workspace(folder) as workspace:
        for draft in (task(id="typing"), task(id="entries"), Task(id="trip", domain="airline")):
            drafts.save(workspace, SOLO, draft)
    return folder


@pytest.fixture
def stored(workspace_folder):
    with Workspace(workspace_folder) as workspace:
        yield lambda domain, id: drafts.load(workspace, TaskRef(domain, id)).task


def test_a_pause_in_typing_saves_and_a_finding_links_to_the_manual(visit, stored):
    author = visit("editor?domain=retail&id=typing")

    author.tick("Prompt", author.within("gs-views"))
    author.page.get_by_label("What the customer wants", exact=True).fill("Use order #W0000001.")
    author.sees("Use order #W0000001.", author.within("gs-aside"))
    assert stored("retail", "typing").prompt.request == "Use order #W0000001."
    author.tick("Checks").open(
        author.page.get_by_role("link", name="What is this?").first.get_attribute("href").removeprefix("./")
    )
    expect(author.page.locator("h3.gs-target")).to_be_in_viewport()


def test_set_up_and_assertions_are_added_and_edited(visit, stored):
    author = visit("editor?domain=retail&id=entries").tab("Set-up").click("Add a change")
    author.choose("Kind of record", "Order").choose("Record", OTHER_ORDER).choose("Field", "status")
    author.choose("New value", "processed").click("Add the change").sees("status is processed")
    author.click("Edit").choose("New value", "pending").click("Save the change").sees("status is pending")
    author.tab("Grading").click("Add an assertion").choose("Kind of record", "Order").choose("Record", ORDER)
    author.choose("Field", "price difference").click("Add the assertion")
    author.click("Edit").choose("Comparison", "at most").fill("Value", 500).click("Save the assertion")
    author.sees("exchange price difference is at most 500")
    saved = stored("retail", "entries")
    assert [entry.patch for entry in saved.setup] == [{"orders": {OTHER_ORDER: {"status": "pending"}}}]
    assert [assertion.that for assertion in saved.assertions] == ["record.exchange_price_difference <= 500"]


def test_a_derived_number_shows_its_working_and_a_fact_is_answered(visit, stored):
    author = visit("editor?domain=airline&id=trip").click("Choose a customer").click("Use this customer")
    author.fill("What the customer wants", "You are ill. You want 5 bags in all.")
    author.tab("Golden path").click("Add a step").choose("Tool", "baggages").choose("Reservation", "reservation")
    author.choose("Number of bags", "5 checked").sees("Worked out: 5 bags, of which").choose("Payment", "ending")
    author.page.get_by_role("button", name=re.compile("^Add (the|it as a) step")).click()
    author.sees("5 bags, of which", author.within("step-1")).settle()
    author.page.set_viewport_size({"width": 390, "height": 844})
    assert author.settle().within("step-1").locator(".gs-call").bounding_box()["width"] > 300
    author.tab("Set-up").click("Answer", author.within("gs-tools-fact-cancellation_reason")).choose(
        "Answer", "health"
    ).choose("Which words", "You are ill")
    author.click("Save the answer").sees("from “You are ill")
    assert [fact.value for fact in stored("airline", "trip").facts] == ["health"]
