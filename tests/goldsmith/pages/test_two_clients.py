import pytest

from goldsmith.pages.shell.page import discovered
from review_queue import OPERATOR
from review_queue.people import accounts
from support.pages.app import open_page
from support.review_queue.two_clients import OUTSIDER, SECRET, first_client, second_client


def everything_sent(app):
    return " ".join(str(getattr(element, "proto", "")) for element in app.main)


@pytest.mark.slow
def test_no_page_shows_anything_of_a_domain_in_which_someone_has_no_role(workspace):
    first_client(workspace)
    second_client(workspace)
    for name in discovered():
        sent = everything_sent(open_page(name, as_=OUTSIDER))
        assert SECRET not in sent and "lamps" not in sent, name
        linked = open_page(name, as_=OUTSIDER, domain="lamps", id="t")
        assert SECRET not in everything_sent(linked), name
    accounts.set_roles(workspace, OPERATOR, OUTSIDER, [("lead", "lamps")])
    assert SECRET in everything_sent(open_page("tasks", as_=OUTSIDER))
    accounts.set_roles(workspace, OPERATOR, OUTSIDER, [])
    for name in discovered():
        assert SECRET not in everything_sent(open_page(name, as_=OUTSIDER)), name
