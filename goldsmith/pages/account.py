"""One's own account: roles, password and signing out."""

from html import escape

import streamlit as st

from goldsmith.pages.parts.widgets.text import errors_shown, html, table, text
from goldsmith.pages.shell import entrance, session
from goldsmith.pages.shell.kept_text import SIGN_OUT_KEY
from goldsmith.pages.shell.page import Page, link
from review_queue import Person, Refused
from review_queue.people import sign_in
from review_queue.people.accounts import PASSWORD_LENGTHS
from review_queue.people.roles import EVERY_DOMAIN, ROLES

_SIGNING_OUT = "Signing out also removes any text that you have typed in this browser and not sent."


def show() -> None:
    person = session.person()
    with st.container(width=560):
        if person.solo:
            text("Working alone", "title")
            text(
                "This workspace has no accounts, so you play every role, and its packs say that they were "
                "self-reviewed. To work as a team, add accounts."
            )
            link("people", "Create the first account")
            return
        with st.container(horizontal=True, vertical_alignment="center"):
            about = " · ".join(filter(None, (f"Signed in as {person.name}", person.email)))
            st.html(html(person.full_name or person.name, "title") + html(about, "muted"))
            if st.button("Sign out", icon=":material/logout:", key=SIGN_OUT_KEY):
                entrance.leave()
        text(_SIGNING_OUT, "muted")
        st.html(html("Your roles", "section") + _roles_html(person))
        _password(person)


def _roles_html(person: Person) -> str:
    rows = []
    for role in ROLES:
        if domains := sorted(domain for held, domain in person.grants if held == role):
            rows.append((role.capitalize(), "every domain" if EVERY_DOMAIN in domains else escape(", ".join(domains))))
    return table(rows) if rows else html("None yet. An admin can grant them.", "muted")


def _password(person: Person) -> None:
    text("Your password", "section")
    if st.user.get("is_logged_in"):
        text("You signed in through your organization, which keeps your password.", "muted")
        return
    if st.query_params.pop("password", None):
        st.success("Your password is changed, and your other browsers are signed out.")
    with st.form("password", border=False):
        old = st.text_input("Current password", type="password", autocomplete="current-password")
        hint = f"At least {PASSWORD_LENGTHS[0]} characters"
        new = st.text_input("New password", type="password", placeholder=hint)
        again = st.text_input("New password again", type="password")
        if st.form_submit_button("Change the password"):
            with errors_shown():
                if new != again:
                    raise Refused("The two new passwords differ. Type them again.")
                token = sign_in.change_password(session.workspace(), person.name, old, new)
                st.query_params["password"] = "changed"  # The page loads again, which a notice would not survive.
                entrance.enter(token)


PAGE = Page("Account", show, "More", order=50)
