"""The main job in a browser, with no JSON typed: write, check, submit, review and export."""

import pytest

from packs import read_pack
from review_queue import TaskRef, Workspace
from support.authoring.examples import CHESS, CUSTOMER, ORDER, OTHER_ORDER, others
from support.browser.reviewing import approve, pick_golden, press, send_back
from support.browser.workbench import Visitor, serving

REQUEST = (
    f"You want to exchange the chess set in order {ORDER} for the cheapest chess set. "
    f"You also want to cancel order {OTHER_ORDER}, which you ordered by mistake. Ask what the price difference is."
)


@pytest.fixture(scope="module")
def workspace_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("main-job") / "workspace"
    Workspace(folder).close()  # Made first, so that it gets no starter tasks.
    return folder


def accept_offers(author):
    """Clicks what the findings offer until none is left."""
    offers = author.page.locator('[class*="st-key-remedy"] button').filter(visible=True)
    for _ in range(8):
        if author.settle() and offers.count():
            offers.first.click()
            preview = author.settle().page.get_by_role("button", name="Use this prompt")
            if preview.count():
                preview.click()
    assert not offers.count()
    return author


def exported(lead, name):
    lead.follow("Packs").fill("Pack name", name).click("Preview the pack")
    lead.click("Release the pack").sees("Download the pack").sees("Self-reviewed")
    with lead.settle().page.expect_download() as download:
        lead.page.get_by_role("button", name="Download the pack").click()
    return read_pack(download.value.path())


def test_a_task_is_written_returned_revised_approved_and_exported(visit, workspace_folder):
    person = visit("domain?name=retail")
    person.fill("Search the policy", "pending cancelled").sees("cancel.pending-only")
    person.tab("Customers").fill("Search", "marta castellano").click("Add a condition")
    person.choose("Where", "Order: status").choose("Value", "delivered").sees(f"order {ORDER} (delivered")
    person.click("Write a task for this customer").fill("What the customer wants", REQUEST)

    person.tab("Sandbox").choose("Tool", "find user id by email").click("Try it").sees(f"Result: {CUSTOMER}")
    person.choose("Tool", "cancel pending").choose("Order", OTHER_ORDER).choose("Reason", "mistake").click("Try it")
    person.sees("Against the policy").click("Keep as the golden path")
    person.tab("Sandbox").click("Mark the request refused").choose("Which words", "You also want to cancel")
    person.click("Save as a refused request").sees("Only an order whose status is pending")

    cheapest, dearer = others(CHESS)[:2]
    person.tab("Golden path").click("Add a step").choose("Tool", "exchange").choose("Order", ORDER)
    person.choose("Items", "Chess Set").choose("New item", f"${dearer.price:.2f}").choose("Payment", "PayPal")
    person.click("Add the step").click("Pin", person.within("step-2")).choose("Which value", "New item")
    person.choose("Which words", "exchange the chess set").choose("Of those", "lowest price").sees("contradicted")
    person.click("Save the pin").sees("Invalid")
    person.click("Submit").sees("Failed the checks").sees("Returned")

    person.tick("Compare with the rival").sees("exchange price difference").click("Use the rival")
    person.sees(f"${cheapest.price:.2f}", person.within("step-2")).does_not_see("contradicted")
    person.click("Add a step").choose("Tool", "get order").choose("Order", ORDER).click("Add the step")
    person.click("Move up", person.within("step-3")).sees("Look up order", person.within("step-2"))
    person.tick("Changes").sees("exchange requested", person.within("gs-aside")).tick("Checks")
    accept_offers(person).sees("found no other right way").click("Submit again").sees("In peer review")

    written = TaskRef("retail", "task-1")
    pick_golden(press(person.follow("Review queue"), "Next task"), workspace_folder, written)
    send_back(person, "The customer asks for the difference, so the agent must say it.")
    person.open("editor?domain=retail&id=task-1").sees("so the agent must say it")
    person.tab("Grading").click("Add a value to say").choose("From the results", "price difference")
    person.click("Add the value").click("Submit again").sees("In peer review")

    pick_golden(person.open("review?domain=retail&id=task-1"), workspace_folder, written)
    approve(person).sees("In expert review")
    approve(person).sees("Approved")
    [task] = exported(person, "first").tasks
    assert [step.tool.split("_")[0] for step in task.golden] == ["find", "get", "exchange"]
    assert task.golden[2].arguments["new_item_ids"] == [cheapest.item_id]
    assert [ask.clause for ask in task.asks if ask.outcome == "refused"] == ["cancel.pending-only"]
    assert task.must_say[0].value == pytest.approx(cheapest.price - CHESS.price)


@pytest.mark.thorough
def test_a_real_task_is_imported_fixed_reviewed_and_exported(browser, goldsmith, shared, tmp_path):
    """In τ²'s retail task 105 the customer's gift card can't cover the exchange."""
    folder = tmp_path / "workspace"
    Workspace(folder).close()
    for name in ("retail", "airline"):
        imported = goldsmith("import", shared / "tau2" / name / "tasks.json", "--workspace", folder)
        assert imported.returncode == 0, imported.stderr
    with serving(folder) as url:
        person = Visitor(browser, url).open().sees("164 tasks")
        person.open("editor?domain=tau2-retail&id=105").sees("Invalid").shot(tmp_path / "faulty.png")
        person.tab("Set-up").click("Add a change").choose("Kind of record", "User").choose("Field", "balance")
        person.fill("New value", 100).click("Add the change").does_not_see("Invalid").shot(tmp_path / "fixed.png")
        person.click("Submit").sees("In peer review")
        pick_golden(person.open("review?domain=tau2-retail&id=105"), folder, TaskRef("tau2-retail", "105"))
        approve(person).sees("In expert review")
        approve(person).sees("Approved")
        [task] = exported(person, "corrected").tasks
        person.leave()
    assert task.id == "105" and len(task.setup) == 1
