"""Nothing typed is lost by a reload, a closed tab, a conflict or a restart, and no secret is kept."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from authoring.edits import edited
from review_queue import TaskRef, Workspace
from review_queue.domains import guidelines
from review_queue.review import threads
from review_queue.tasks import drafts
from support.browser.reviewing import press, send, sign_in
from support.browser.workbench import Visitor, free_port, serving
from support.pages.team import CLEAR, chess, form_team

WANTS = "What the customer wants"


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("kept") / "workspace") as opened:
        form_team(opened)
        for id in ("steady", "conflict", "comment", "news", "restart"):
            drafts.save(opened, "ana", chess(id=id))
        yield opened


class Server:
    """A server that can be stopped, and started again at the same address."""

    def __init__(self, folder):
        self.folder, self.port, self.running = folder, free_port(), ExitStack()

    def start(self):
        return self.running.enter_context(serving(self.folder, port=self.port))

    def stop(self):
        self.running.close()


@pytest.fixture(scope="module")
def server(workspace):
    return Server(workspace.folder)


@pytest.fixture(scope="module")
def lea(browser, server):
    visitor = Visitor(browser, server.start())
    try:
        yield sign_in(visitor.open(), "lea")
    finally:
        visitor.shot(server.folder.with_name("last.png")).leave()
        server.stop()


def stored(workspace, id):
    return drafts.load(workspace, TaskRef("retail", id))


def change_elsewhere(workspace, id, **parts):
    now = stored(workspace, id)
    drafts.save(workspace, "ana", edited(now.task, prompt=edited(now.task.prompt, **parts)), now.summary.revision)


def kept(visitor):
    return visitor.page.evaluate("JSON.stringify([{...localStorage}, {...sessionStorage}])")


def saved(visitor):
    expect(visitor.page.get_by_text("Saved", exact=True)).to_be_visible()
    return visitor.settle()


def test_steady_typing_survives_a_reload_and_notes_survive_a_closed_tab(lea, workspace):
    typed = " You are in a hurry, and say so."
    lea.open("editor?domain=retail&id=steady").type(WANTS, typed, delay=30)
    assert not lea.page.get_by_text("Saved", exact=True).is_visible()
    expect(lea.reload().box(WANTS)).to_have_value(CLEAR + typed)
    assert saved(lea) and stored(workspace, "steady").task.prompt.request == CLEAR + typed

    other = lea.new_tab("editor?domain=retail&id=steady").tab("Details").type("Notes for reviewers", "Mind the rug.")
    other.page.close()
    saved(lea.reload().sees("Your last edit had not been saved"))
    assert stored(workspace, "steady").task.metadata.notes == "Mind the rug."

    lea.click("Undo")
    assert "Mind the rug" not in kept(lea) and stored(workspace, "steady").task.metadata.notes == ""


def test_an_edit_that_a_conflict_holds_back_survives_a_reload_and_overwrites_nothing(lea, workspace):
    lea.open("editor?domain=retail&id=conflict")
    change_elsewhere(workspace, "conflict", request=f"{CLEAR} Theirs.")
    lea.type(WANTS, " Mine.").sees("Not saved").settle().tab("Golden path").click("Delete")

    lea.reload().sees("This task has been changed since")
    assert stored(workspace, "conflict").task.prompt.request == f"{CLEAR} Theirs."
    saved(lea.click("Keep both"))
    task = stored(workspace, "conflict").task
    assert (task.prompt.request, len(task.golden)) == (f"{CLEAR} Theirs. Mine.", 2)
    assert "Mine." not in kept(lea)


def test_a_comment_waits_for_its_dialog_and_is_gone_once_sent_or_cancelled(lea, workspace):
    lea.open("editor?domain=retail&id=comment").tick("Comments").click("Add a comment").type("Your comment", "Which?")
    lea.reload().sees("You had typed this under “Your comment”, in “Comment”").sees("Which?")
    expect(lea.tick("Comments").click("Add a comment").box("Your comment")).to_have_value("Which?")
    send(lea.settle(), "Post the comment")
    [thread] = threads.threads(workspace, "lea", TaskRef("retail", "comment"))
    assert thread.comments[0].body == "Which?"

    expect(lea.type("Reply", "The chess set.").reload().box("Reply")).to_have_value("The chess set.")
    lea.settle().click("Reply").sees("The chess set.")
    lea.click("Add a comment").type("Your comment", "Never mind.").page.keyboard.press("Escape")
    lea.page.wait_for_function("!/Which|chess set|Never mind/.test(JSON.stringify({...localStorage}))")


def test_a_reply_that_meets_news_and_a_comment_that_is_refused_are_not_lost(lea, workspace):
    thread_id = threads.start(workspace, "ana", stored(workspace, "news").summary, "Is this right?")
    lea.open("editor?domain=retail&id=news").type("Reply", "It is.")
    threads.reply(workspace, "ana", thread_id, "And the rug?")
    lea.click("Reply").sees("And the rug?").sees("This is what you had typed, and not sent.")
    devtools = lea.settle().context.new_cdp_session(lea.page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 6})  # As on a phone, where a run passes unseen.
    lea.click("Reply").page.wait_for_function("!JSON.stringify({...localStorage}).includes('It is.')")
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    [thread] = threads.threads(workspace, "lea", TaskRef("retail", "news"))
    assert [comment.body for comment in thread.comments] == ["Is this right?", "And the rug?", "It is."]

    lea.click("Add a comment").tick("Words of the prompt").choose("Which words", "a sofa")
    lea.type("Your comment", "Too vague.")
    press(lea, "Post the comment").sees("There is no quote").page.keyboard.press("Escape")
    lea.sees("You had typed this under “Your comment”").sees("Too vague.").click("Discard it")


def test_a_text_that_has_been_changed_since_is_only_offered(lea, workspace):
    lea.open("settings?view=Guidelines&domain=retail").type("Guidelines", "Be brief.")
    guidelines.publish(workspace, "lea", "retail", "Be kind.", "", 0)
    expect(lea.reload().sees("has changed since you typed this").box("Guidelines")).to_have_value("Be kind.")
    lea.click("Use this text").click("Publish").sees("Version 2 is published")
    assert guidelines.current(workspace, "retail").body == "Be brief."
    lea.page.wait_for_function("!JSON.stringify({...localStorage}).includes('Be brief')")


def test_back_and_a_reload_keep_a_search_and_its_conditions(lea):
    lea.open("domain?name=banking").tab("Customers").type("Search", "Greta Pruitt").sees("Greta Pruitt (").settle()
    lea.click("Write a task for this customer").sees("Change the customer").page.go_back()
    expect(lea.box("Search")).to_have_value("Greta Pruitt")
    assert lea.page.url.endswith("name=banking&view=Customers")

    lea.open("composer?domain=retail").type("Search", "Marta Castellano").sees("1 customer found").settle()
    lea.click("Add a condition").choose("Where", "Order: status").choose("Value", "delivered")
    expect(lea.reload().sees("1 customer found").box("Value")).to_have_value("delivered")


def test_a_restart_loses_nothing(lea, server, workspace):
    lea.open("editor?domain=retail&id=restart")
    other = lea.new_tab("editor?domain=retail&id=comment").click("Add a comment").type("Your comment", "Half a th")
    # The server goes before it hears of the typing, as the browser sends nothing more.
    lea.page.evaluate("() => { window.realSend = WebSocket.prototype.send; WebSocket.prototype.send = () => {}; }")
    lea.type(WANTS, " Quickly.")
    server.stop()
    lea.page.wait_for_function("document.body.dataset.saving === 'Not saved yet'")
    lea.page.evaluate("() => { WebSocket.prototype.send = window.realSend; }")
    server.start()

    assert saved(lea) and stored(workspace, "restart").task.prompt.request == f"{CLEAR} Quickly."
    other.sees("You had typed this under “Your comment”").page.close()
    lea.open().sees("Text that you typed and did not send (1)")


def test_no_secret_is_kept_and_nothing_is_left_for_the_next_person(lea):
    lea.open("account").type("Current password", "hidden-one").click("Show password")
    lea.type("Current password", "shown-one")
    assert "-one" not in kept(lea)
    lea.open("packs").type("Pack name", "postgresql://me:hunter")
    assert "hunter" not in kept(lea)

    lea.context.clear_cookies()  # As when a sign-in runs out.
    sign_in(lea.open("editor?domain=retail&id=comment"), "ana").click("Add a comment").does_not_see("Half a th")
    expect(lea.box("Your comment")).to_have_value("")
    lea.type("Your comment", "Ana's own")
    lea.open("account").click("Sign out").sees("Sign in to Goldsmith")
    assert "Ana's own" not in kept(lea) and "correct horse" not in kept(lea)
    sign_in(lea, "lea")
