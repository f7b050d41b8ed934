import pytest

from goldsmith.pages.shell.page import discovered
from tests.pages.app import open_page, words


@pytest.mark.parametrize("name", discovered())
def test_every_page_opens_on_an_empty_workspace(workspace, name):
    assert words(open_page(name))


def test_a_link_to_no_task_gets_a_message(workspace):
    assert "There is no task nope in retail." in words(open_page("editor", domain="retail", id="nope"))
