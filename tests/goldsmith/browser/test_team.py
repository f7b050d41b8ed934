"""Signed-in people at one server: getting in and out, and a task's way through review."""

import pytest
from playwright.sync_api import expect

from review_queue import OPERATOR, TaskRef, Workspace
from review_queue.people import accounts
from review_queue.tasks import drafts
from support.browser.identity_provider import identity_provider
from support.browser.reviewing import approve, arriving, pick_golden, press, send, sign_in
from support.pages.app import PASSWORD
from support.pages.team import AS_TYPED, CLEAR, VAGUE, chess, form_team, submitted

SIGN_IN = "Sign in to Goldsmith"


@pytest.fixture(scope="module")
def provider():
    with identity_provider() as started:
        yield started


@pytest.fixture(scope="module")
def workspace(tmp_path_factory, provider):
    with Workspace(tmp_path_factory.mktemp("team") / "workspace") as opened:
        (opened.folder / "secrets.toml").write_text(provider.settings)
        form_team(opened)
        drafts.save(opened, "ana", chess(f"{CLEAR} {AS_TYPED}", id="linked", metadata={"title": AS_TYPED}))
        yield opened


@pytest.fixture(scope="module")
def workspace_folder(workspace):
    return workspace.folder


def test_three_people_take_a_task_through_a_return_a_fix_and_an_approval(visit, workspace):
    submitted(workspace, chess(VAGUE, metadata={"title": "Swap a chess set"}))

    ben = sign_in(visit("queue"), "ben").sees("1 task that you can review")
    press(ben, "Next task").sees("Swap a chess set").sees("you have it")
    expect(ben.page.locator("mark", has_text="PayPal").first).to_be_visible()
    keys(ben, "m").tick("Words of the prompt").fill("Your comment", AS_TYPED).tick("Ambiguous prompt")
    keys(ben, "s")  # The page's own shortcuts stay quiet under a dialog.
    ben.choose("Suggest an edit", "Reword the prompt").fill("As it should read", CLEAR)
    send(ben.sees("With this edit:"), "Post the comment")
    ben.sees("Also see Comments")
    box = keys(ben, "b").sees("it goes back to its author").front.get_by_label("What should the author change?")
    expect(box).to_be_focused()
    box.fill("Say which set she wants.")
    keys(ben, "Control+Enter").sees("Nothing is waiting for review")

    ana = sign_in(visit("inbox"), "ana").sees("Say which set she wants.").sees("1 suggested edit")
    ana.click("Revise").sees(AS_TYPED).click("Accept the edit").click("Submit again").sees("In peer review")

    press(ben.follow("Inbox").follow("Review queue"), "Next task")  # The new prompt has not been read.
    pick_golden(ben, workspace.folder, TaskRef("retail", "chess"), "ben").sees("Say which set she wants.")
    expect(ben.page.locator(".gs-edit ins").first).to_have_text("the cheapest")
    ben.does_not_see("Find the customer")
    approve(ben).sees("You are never offered a task")

    cleo = sign_in(visit("review?domain=retail&id=chess"), "cleo").sees("In expert review")
    pick_golden(cleo, workspace.folder, TaskRef("retail", "chess"), "cleo").sees("Find the customer")
    approve(cleo).sees("This task is approved.")
    stored = drafts.load(workspace, TaskRef("retail", "chess"))
    assert (stored.summary.stage, stored.task.prompt.request) == ("approved", CLEAR)


def test_a_password_sign_in_lasts_until_it_is_ended(visit, workspace):
    accounts.create(workspace, OPERATOR, "dev", PASSWORD, [("reviewer", "retail")])
    dev = visit("editor?domain=retail&id=linked").sees(SIGN_IN).does_not_see("chess")
    sign_in(dev, "dev").sees(f"{CLEAR} {AS_TYPED}")
    expect(dev.page.get_by_role("heading", level=1)).to_have_text(AS_TYPED)
    assert dev.page.url.endswith("/review?domain=retail&id=linked")
    assert [c["httpOnly"] for c in dev.context.cookies() if c["name"].startswith("goldsmith")] == [True]
    assert dev.context.request.post(f"{dev.url}/keep-signed-in", headers={"X-Goldsmith-Code": "no"}).status == 403
    listed = dev.follow("Tasks").front.get_by_role("link").filter(has_text="Not bold")
    assert listed.inner_text().replace("\u2060", "") == AS_TYPED

    dev.open("account").fill("Current password", PASSWORD)
    dev.fill("New password", "a longer new one").fill("New password again", "a longer new one")
    arriving(dev, dev.front.get_by_role("button", name="Change the password").click).sees("Your password is changed")
    dev.click("Sign out").sees(SIGN_IN).open("account").sees(SIGN_IN)

    sign_in(dev, "dev", "a longer new one").sees("Signed in as dev")
    accounts.set_disabled(workspace, OPERATOR, "dev")
    dev.follow("Inbox").sees(SIGN_IN)


def test_an_oidc_provider_signs_in_those_with_an_account(visit, provider):
    def use_the_provider():
        lea.front.get_by_role("button", name="Sign in with your organization").click()

    lea = visit("history?domain=retail&id=linked")
    provider.claims = {"sub": "7", "email": "lea@example.com", "email_verified": False}
    use_the_provider()
    lea.sees("it does not vouch for lea")
    lea.front.get_by_role("button", name="Sign in as someone else").click()
    lea.sees("Sign in with your organization").open("history?domain=retail&id=linked")

    provider.claims["email_verified"] = True
    use_the_provider()
    lea.sees("Created by ana")
    assert lea.page.url.endswith("/history?domain=retail&id=linked")
    lea.open("account").sees("Signed in as lea")
    with lea.page.expect_event("load"):
        lea.front.get_by_role("button", name="Sign out").click()
    lea.sees(SIGN_IN).open("account").sees("Sign in with your organization")


@pytest.mark.slow
def test_an_admin_binds_an_identity_whose_address_is_not_vouched_for(visit, provider):
    provider.claims = {"sub": "AAAAq_x-9Z", "email": "ben@example.com"}
    ben = visit("account")
    ben.front.get_by_role("button", name="Sign in with your organization").click()
    ben.sees("Ask an admin to bind your identity").sees("the subject AAAAq_x-9Z")

    root = sign_in(visit("people"), "root").fill("Search", "ben@").click("Identity")
    root.fill("Issuer", provider.url).fill("Subject", "AAAAq_x-9Z")
    root.click("Bind the identity").sees("That identity now signs in as ben")
    ben.page.goto(f"{ben.url}/account")
    ben.sees("Signed in as ben")


def keys(visitor, *names):
    for name in names:
        visitor.page.keyboard.press(name)
        visitor.settle()
    return visitor
