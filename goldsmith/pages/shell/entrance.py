"""Signing in and out, with a password or through an OIDC provider."""

from typing import NoReturn

import streamlit as st

from basics.errors import GoldsmithError
from goldsmith.pages.parts.widgets.text import errors_shown, escaped, text
from goldsmith.pages.shell import cookie, oidc, session
from review_queue import Person
from review_queue.people import sign_in

_ARRIVING, _ADMITTED = "arriving", "admitted"


def admitted() -> Person | None:
    """Runs before every page. None withholds the page, and leaves its address as it is."""
    if st.session_state.get(_ARRIVING):
        return None
    person = session.signed_in()
    if st.session_state.get(_ADMITTED) not in (None, person and person.name):
        _forget()
    if person:
        st.session_state[_ADMITTED] = person.name
    return person


def show() -> None:
    """In place of the page, for someone who is not admitted."""
    with st.container(horizontal_alignment="center"), st.container(width=380):
        st.space("large")
        if st.session_state.pop(_ARRIVING, False):
            text("Signing you in…", "muted")
            cookie.keep(st.session_state[session.TOKEN])
            st.button("Continue", type="tertiary")
            return
        text("Sign in to Goldsmith", "title")
        # A tab that has been signed out still knows the provider's answer, and must not use it again.
        if st.user.get("is_logged_in") and _ADMITTED not in st.session_state:
            _vouched_for()
        else:
            _forms()


def enter(token: str) -> NoReturn:
    st.session_state.update({session.TOKEN: token, _ARRIVING: True})
    st.rerun()


def leave() -> None:
    """Signs out every tab of this browser."""
    for token in (session.token(), st.context.cookies.get(session.cookie_name())):
        sign_in.sign_out(session.whole_workspace(), token)
    if st.user.get("is_logged_in"):
        st.logout()
    else:
        st.rerun()


def _forget() -> None:
    """Nothing that one person had open is left for the next."""
    for key in set(st.session_state) - {session.TOKEN}:
        del st.session_state[key]
    st.session_state[_ADMITTED] = None


def _forms() -> None:
    providers = oidc.providers()
    for name in providers:
        label = f"Sign in with {name.capitalize() if name else 'your organization'}"
        if st.button(escaped(label), width="stretch", type="primary"):
            st.login(name)
    with st.form("sign-in", border=False):
        account = st.text_input("Name", autocomplete="username")
        password = st.text_input("Password", type="password", autocomplete="current-password")
        if st.form_submit_button("Sign in", type="secondary" if providers else "primary", width="stretch"):
            with errors_shown():
                enter(sign_in.with_password(session.whole_workspace(), account, password))
    text("No account, or a forgotten password? Ask an admin of this workspace.", "muted")
    if providers:
        cookie.remember_address()


def _vouched_for() -> None:
    issuer, subject, email = (str(st.user.get(claim) or "") for claim in ("iss", "sub", "email"))
    try:
        enter(
            sign_in.with_oidc(session.whole_workspace(), issuer, subject, email, st.user.get("email_verified") is True)
        )
    except GoldsmithError as error:
        st.error(escaped(str(error)))
    if st.button("Sign in as someone else"):
        st.logout()
