import pytest

from review_queue import SOLO, Refused
from review_queue.people import accounts, sign_in
from review_queue.review import claims
from review_queue.tasks import drafts
from support.pages.app import PASSWORD, checked, click, in_dialog, open_page, widget, words
from support.pages.leading import FORMULA, downloads
from support.pages.team import chess, form_team, submitted


def only(name):
    return checked(widget(open_page("people", as_="root").text_input, "Search").input(name).run())


def test_the_first_account_leads_and_takes_over_what_was_written(workspace):
    ref = drafts.save(workspace, SOLO, chess()).ref
    app = open_page("people")
    widget(app.text_input, "Name").input("Lea")
    first, second = app.text_input[-2:]
    first.input(PASSWORD), second.input("something else")
    assert "passwords differ" in words(click(app, "Create the first")) and not accounts.has_accounts(workspace)
    widget(app.text_input, "Password again").input(PASSWORD)
    assert "Signing you in" in words(click(app, "Create the first"))
    assert accounts.person(workspace, "lea").grants == {("admin", "*"), ("lead", "*")}
    assert drafts.load(workspace, ref).summary.author == "lea"


def test_adding_a_person_with_roles_by_domain(workspace):
    form_team(workspace)
    app = click(open_page("people", as_="root"), "Add a person")
    for label, typed in {"Name": "dan", "Full name": FORMULA, "Password": "short"}.items():
        widget(app.text_input, label).input(typed)
    widget(app.multiselect, "Author in").select("retail")
    widget(app.multiselect, "Reviewer in").select("every domain")
    assert "A password has 10 to" in words(in_dialog(app, "Add a person", "Create the account"))
    widget(app.text_input, "Password").input(PASSWORD)
    widget(app.text_input, "Email").input("not an email")
    told = words(in_dialog(app, "Add a person", "Create the account"))
    assert "“not an email” is not an email address. Write it as name@example.com." in told
    widget(app.text_input, "Email").input("dan@example.com")
    in_dialog(app, "Add a person", "Create the account")
    assert accounts.person(workspace, "dan").grants == {("author", "retail"), ("reviewer", "*")}
    [dan] = [row for row in downloads(app)["people.csv"] if row["name"] == "dan"]
    assert (dan["full name"], dan["roles"]) == (f"'{FORMULA}", "author: retail; reviewer")


def test_roles_a_new_password_and_disabling(workspace):
    form_team(workspace)
    app = click(only("ben"), "Roles")
    widget(app.multiselect, "Lead in").select("airline")
    in_dialog(app, "Roles", "Save the roles")
    assert accounts.person(workspace, "ben").grants == {("reviewer", "*"), ("lead", "airline")}

    widget(click(app, "Reset the password").text_input, "New password").input("another long one")
    in_dialog(app, "Reset the password", "Set the password")
    token = sign_in.with_password(workspace, "ben", "another long one")
    claims.claim(workspace, "ben", submitted(workspace, chess()).ref)
    assert "This releases 1 task" in words(click(app, "Disable")) and sign_in.signed_in(workspace, token)
    assert "Disabled" in words(in_dialog(app, "Disable", "Disable it")) and sign_in.signed_in(workspace, token) is None
    with pytest.raises(Refused):
        accounts.person(workspace, "ben")
    click(app, "Enable")
    assert accounts.person(workspace, "ben").can("reviewer")


def test_the_last_admin_stays_and_nobody_else_gets_in(workspace):
    form_team(workspace)
    app = click(only("root"), "Roles")
    assert widget(app.button, "Disable").disabled
    widget(app.checkbox, "Admin").uncheck()
    assert "would leave no admin" in words(in_dialog(app, "Roles", "Save the roles"))
    assert "for the admin role" in words(open_page("people", as_="lea"))
