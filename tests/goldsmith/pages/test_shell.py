import asyncio
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest
from streamlit import net_util
from streamlit.web.server.server_util import is_url_from_allowed_origins

from goldsmith.pages.shell.page import discovered
from goldsmith.pages.shell.server import working
from support.pages.app import open_page, words


@pytest.mark.parametrize("name", discovered())
def test_every_page_opens_on_an_empty_workspace(workspace, name):
    assert words(open_page(name))


def test_a_link_to_no_task_gets_a_message(workspace):
    assert "There is no task nope in retail." in words(open_page("editor", domain="retail", id="nope"))


def test_the_top_bar_is_short():
    bar = [page.title for page in discovered().values() if page.listed and not page.section]
    assert bar == ["Tasks", "Inbox", "Review queue", "Domains", "Packs", "Help"]


@pytest.mark.slow
def test_a_page_of_another_site_makes_the_server_look_up_no_address(workspace, monkeypatch):
    look_ups = {name: Mock(return_value=None) for name in ("get_external_ip", "get_internal_ip")}
    for name, look_up in look_ups.items():
        monkeypatch.setattr(net_util, name, look_up)

    def asked_by_another_site():
        for look_up in look_ups.values():
            look_up.reset_mock()
        assert not is_url_from_allowed_origins("http://elsewhere.invalid")
        return [look_up.called for look_up in look_ups.values()]

    async def while_serving():
        async with working(None):
            return asked_by_another_site()

    assert asked_by_another_site() == [True, True], "Streamlit no longer looks them up so: review the override"
    with ThreadPoolExecutor(1) as thread:  # A browser test may have left an event loop running on this one.
        assert thread.submit(asyncio.run, while_serving()).result() == [False, False]
