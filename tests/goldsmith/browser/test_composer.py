from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from authoring.composing.survey import customers_of
from authoring.outlines import Outline, next_offers
from domains.kit import load_domain
from review_queue import TaskRef, Workspace
from review_queue.tasks import drafts
from support.browser.composing import add_request, choose_customer, clicks, count_clicks, open_composer

CHAIN = {
    "exchange_delivered_order_items": "Exchange delivered order items",
    "modify_pending_order_address": "Modify pending order address",
    "modify_pending_order_items": "Modify pending order items",
    "modify_user_address": "Modify user address",
}


@pytest.fixture(scope="module")
def workspace_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("composer") / "workspace"
    Workspace(folder).close()  # One that exists already gets no starter tasks.
    return folder


@pytest.fixture(scope="module")
def customer():
    retail = load_domain("retail")
    for id in customers_of(retail, 0):
        offers = next_offers(retail, Outline(customer=id), False, 0)
        if {offer.wish.call.tool for offer in offers if offer.is_allowed} >= set(CHAIN):
            return id
    raise AssertionError("no customer could ask for the whole chain")


def submitted(author, workspace_folder):
    author.click("Submit").sees("This task is in review")
    address = parse_qs(urlsplit(author.page.url).query)
    with Workspace(workspace_folder) as workspace:
        stored = drafts.load(workspace, TaskRef(address["domain"][0], address["id"][0]))
    assert (stored.summary.in_review, stored.summary.verdict, stored.summary.witness) == (True, "valid", "composed")
    return stored.task


def test_an_exchange_takes_at_most_twelve_clicks(visit, customer, workspace_folder, tmp_path):
    author = open_composer(count_clicks(visit()), "retail").shot(tmp_path / "start.png")
    choose_customer(author, customer).shot(tmp_path / "offers.png")
    add_request(author, CHAIN["exchange_delivered_order_items"]).shot(tmp_path / "exchange.png")
    task = submitted(author, workspace_folder)
    assert 0 < clicks(author) <= 12
    assert task.golden[-1].tool == "exchange_delivered_order_items"

    author.sees("If you change any word of its prompt, it will need one").shot(tmp_path / "editor.png")
    author.fill("What the customer wants", f"{task.prompt.request} Be polite.").sees("it needs a reading like any")
    author.follow("Open in the composer").sees(f"Compose {task.id} again").does_not_see("Be polite.")
    add_request(author, CHAIN["modify_user_address"]).click("Save").sees("so it needs no reading")


def test_a_refusal_from_a_clause_takes_at_most_twelve_clicks(visit, workspace_folder, tmp_path):
    author = open_composer(count_clicks(visit()), "retail").tick("A clause").choose("Clause", "cancel.pending")
    author.sees("Other customers").shot(tmp_path / "clause.png").click("Choose").sees("Refused")
    task = submitted(author, workspace_folder)
    assert 0 < clicks(author) <= 12
    assert task.asks[-1].outcome == "refused"
    assert task.tests.startswith("cancel.pending")


def test_a_chain_of_four_writes_takes_at_most_fifteen_clicks_and_outlasts_a_reload(
    visit, customer, workspace_folder, tmp_path
):
    author = choose_customer(open_composer(count_clicks(visit()), "retail"), customer)
    for kind in CHAIN.values():
        add_request(author, kind)
    before = author.shot(tmp_path / "chain.png").within("gs-composed").inner_text()
    author.page.reload()
    assert author.sees("Golden path").settle().within("gs-composed").inner_text() == before
    task = submitted(author, workspace_folder)
    assert 0 < clicks(author) <= 15
    assert [step.tool for step in task.golden if step.tool in CHAIN] == list(CHAIN)


def test_on_a_phone_a_request_can_be_changed_and_back_undoes_it(visit, customer, tmp_path):
    author = visit(f"composer?domain=retail&customer={customer}")
    author.page.set_viewport_size({"width": 390, "height": 844})
    add_request(author.settle(), CHAIN["exchange_delivered_order_items"])
    author.tick("How they ask").tick("They change their mind").sees("Withdrawn").shot(tmp_path / "phone.png")
    main = author.page.get_by_test_id("stMain")
    assert main.evaluate("main => main.scrollWidth <= main.clientWidth")
    author.page.go_back()
    author.does_not_see("Withdrawn").settle().click("Change the values").sees("Use these values")
    author.click("Use these values").follow("See the whole task, and submit it").shot(tmp_path / "whole.png")
    expect(author.page.get_by_role("button", name="Submit")).to_be_in_viewport()
