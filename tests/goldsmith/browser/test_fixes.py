"""A fix that rewrites the prompt shows the whole result first, and leaves the task unread."""

import pytest

from review_queue import SOLO, TaskRef, Workspace
from review_queue.tasks import drafts
from support.authoring.examples import CUSTOMER, ORDER, RETAIL, task

CARD = next(m for m in RETAIL.start.record("users", CUSTOMER).payment_methods.values() if m.source == "credit_card")
BRAND = CARD.brand.title()
REQUEST = f"Exchange the chess set in order {ORDER} for the cheapest one. Any difference goes on your {BRAND}."


@pytest.fixture(scope="module")
def workspace_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fixes") / "workspace"
    with Workspace(folder) as workspace:
        drafts.save(workspace, SOLO, task(prompt={"known": task().prompt.known, "request": REQUEST}))
    return folder


def test_the_new_prompt_is_shown_whole_before_it_is_used(visit, workspace_folder, tmp_path):
    def stored_request():
        with Workspace(workspace_folder) as workspace:
            return drafts.load(workspace, TaskRef("retail", "chess")).task.prompt.request

    author, fix = visit("editor?domain=retail&id=chess"), f"Change “{BRAND}” to “PayPal”"
    author.click(fix).sees("You are Marta Castellano", author.front).sees("read again", author.front)
    assert author.front.locator("ins").inner_text() == "PayPal."
    author.shot(tmp_path / "preview.png").click("Keep the old one")
    assert stored_request() == REQUEST
    author.click(fix).click("Use this prompt").sees("not yet read")
    assert stored_request() == REQUEST.replace(BRAND, "PayPal")
