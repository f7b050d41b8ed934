from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from review_queue import OPERATOR, Workspace
from review_queue.people import accounts
from review_queue.tasks import search
from support.browser.proxy import nginx, proxying
from support.browser.workbench import Visitor, serving
from support.pages.app import PASSWORD
from support.pages.team import chess
from task_format.converting import dump_tasks

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not nginx(), reason="nginx is not on the PATH, and GOLDSMITH_TEST_NGINX names none"),
]


def arrive_at(browser, proxy, server, log, name):
    """Return a signed-in person whom the proxy has given to this server."""
    for _ in range(40):
        visitor = Visitor(browser, proxy)
        visitor.context.request.get(f"{proxy}/_stcore/health")
        visitor.page.wait_for_timeout(100)  # nginx writes its log after it has answered.
        if log.read_text().splitlines()[-1].startswith(urlsplit(server).netloc):
            visitor.open().fill("Name", name).fill("Password", PASSWORD)
            visitor.page.get_by_role("button", name="Sign in").click()
            return visitor.sees("Write a task").settle()
        visitor.leave()
    pytest.fail(f"The proxy sends nobody to {server}.")


def test_two_servers_share_one_database_and_one_takes_over_from_the_other(browser, new_database, tmp_path):
    environment = {"GOLDSMITH_DATABASE_URL": new_database()}
    with ExitStack() as rest, ExitStack() as first_server, ExitStack() as second_server:
        workspace = rest.enter_context(Workspace(tmp_path / "operator", environment["GOLDSMITH_DATABASE_URL"]))
        for name in ("ana", "ben"):
            accounts.create(workspace, OPERATOR, name, PASSWORD, [("lead", "retail")])
        first = first_server.enter_context(serving(tmp_path / "first", env=environment))
        second = second_server.enter_context(serving(tmp_path / "second", env=environment))
        proxy = rest.enter_context(proxying(tmp_path, first, second))
        ana = arrive_at(browser, proxy, first, tmp_path / "access.log", "ana")
        ben = arrive_at(browser, proxy, second, tmp_path / "access.log", "ben")

        # An upload works only if it reaches the server that holds the page.
        content = dump_tasks([chess(metadata={"title": "From the first server"})], "jsonl", "task")
        ana.open("import-export").page.locator("input[type=file]").first.set_input_files(
            {"name": "tasks.jsonl", "mimeType": "text/plain", "buffer": content}
        )
        ana.sees("What importing would do").settle().click("Import 1 task").sees("From the first server")
        ben.open().sees("From the first server")
        with ben.page.expect_download() as download:
            ben.page.get_by_role("button", name="CSV").click()
        assert "From the first server" in download.value.path().read_text("utf-8-sig")

        first_server.close()
        ana.settle().follow("Inbox").sees("Your drafts (1)")
        ana.open().sees("From the first server")
        assert search.find(workspace).total == 1

        second_server.close()
        dialog = ben.page.get_by_role("dialog")
        dialog.wait_for()
        ben.shot(tmp_path / "stopped.png")
        assert dialog.inner_text().strip() == "Connection error"
        assert "server is not answering" in dialog.evaluate("dialog => getComputedStyle(dialog, '::after').content")
        ana.leave()
        ben.leave()
