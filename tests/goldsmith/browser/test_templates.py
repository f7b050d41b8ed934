import pytest

from authoring.templates import read_expanded
from review_queue import SOLO, Workspace
from review_queue.tasks import drafts
from support.authoring.shop import DATA
from task_format import read_tasks


@pytest.fixture(scope="module")
def workspace_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("templates") / "workspace"
    with Workspace(folder) as workspace:
        drafts.save(workspace, SOLO, *read_tasks(DATA / "banking" / "second-payment-over-limit.yaml").tasks)
    return folder


def test_an_author_makes_more_tasks_like_a_valid_one(visit, tmp_path):
    author = visit("editor?domain=banking&id=second-payment-over-limit")
    author.click("More")
    author.follow("Make more like this")
    author.sees("$2,600")
    author.fill("How many", "3")
    author.click("Find cases")
    author.sees("Add 3 drafts")
    author.shot(tmp_path / "proposed.png")
    assert "<customer" not in author.page.inner_text("body")
    with author.page.expect_download() as download:
        author.click("Download as a template")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    assert len(read_expanded(file).tasks) == 3
    author.page.get_by_test_id("stCheckbox").first.click()
    author.click("Add 2 drafts")
    author.sees("second-payment-over-limit-03")
    author.does_not_see("second-payment-over-limit-01")


def test_an_author_finds_a_case_and_starts_a_task_from_it(visit, tmp_path):
    author = visit("cases?name=telecom")
    author.choose("Clause", "line.restore")
    author.sees("A stolen phone's line is restored only in a store.")
    author.shot(tmp_path / "forbidden.png")
    author.tick("allows it")
    author.does_not_see("A stolen phone's line is restored only in a store.")
    author.tick("forbids it")
    author.click("Write a task", author.within("case-0"))
    author.sees("This task was composed")
