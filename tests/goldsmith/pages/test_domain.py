import pytest

from authoring.new_domain import new_domain
from review_queue import OPERATOR
from review_queue.domains import catalog
from review_queue.tasks import importing
from support.authoring.examples import CUSTOMER, ORDER
from support.pages.app import checked, open_page, widget, words
from task_format import read_tasks


def view(name, tab):
    app = open_page("domain", {"view": tab, "name": name})
    app.session_state["view"] = tab  # AppTest forgets which tab is open.
    return app


@pytest.mark.parametrize(
    ("tab", "shown"),
    [("Policy", "For people to check"), ("Tools", "The clauses that bind it"), ("All data", "records")],
)
def test_a_domain_is_shown(workspace, tab, shown):
    assert shown in words(view("retail", tab))


def test_the_balance_counts_the_workspaces_tasks(workspace, tmp_path):
    domain = new_domain(tmp_path / "gym")
    catalog.adopt(workspace, domain)
    untested = "A booking can be cancelled until"
    assert untested in words(view("gym", "Balance"))
    importing.import_tasks(workspace, OPERATOR, read_tasks(domain.folder / "tasks").tasks, "tasks")
    shown = words(view("gym", "Balance"))
    assert untested not in shown
    assert "Give no medical advice" in shown


@pytest.mark.parametrize(("typed", "shown"), [(ORDER, CUSTOMER), ("nobody at all", "No customer matches")])
def test_a_customer_is_found_by_the_id_of_a_record(workspace, typed, shown):
    assert shown in words(checked(widget(view("retail", "Customers").text_input, "Search").input(typed).run()))


def test_find_a_case_tries_only_as_many_customers_as_the_list_needs(workspace):
    app = open_page("cases", domain="retail", clause="cancel.pending-only")
    assert "10 cases among the first" in words(app)
    assert "20 cases among the first" in words(checked(widget(app.button, "Show more").click().run()))
