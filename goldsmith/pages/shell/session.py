"""The workspace, and who is using it. Pages get both from here and nowhere else."""

import hashlib
import ipaddress
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

import streamlit as st

from basics.errors import GoldsmithError
from review_queue import SOLO, Person, Refused, Workspace
from review_queue.people import accounts, sign_in
from review_queue.tasks import starter

TOKEN = "token"
"""In the session state: the token of this tab, which a cookie gives to the next."""
_LAST_SIGNED_IN = "last signed in"
_NOBODY = Person("")
_admitted: ContextVar[Person | None] = ContextVar("admitted", default=None)


def open_workspace() -> Workspace:
    """The one that GOLDSMITH_WORKSPACE names. A new one gets the starter tasks, from the worker."""
    opened = Workspace()
    if opened.created:
        starter.start(opened)
    return opened


def workspace() -> Workspace:
    """Return the workspace without the domains in which this person has no role.

    Their roles are as `signed_in` last read them, which it does at the start of every run.
    """
    if _LAST_SIGNED_IN not in st.session_state:
        signed_in()
    return whole_workspace().as_seen_by(st.session_state[_LAST_SIGNED_IN])


def whole_workspace() -> Workspace:
    """Return the workspace with every domain. It is for the server and for signing in, never for a page."""
    return _shared(os.environ.get("GOLDSMITH_WORKSPACE"))


@cache  # Streamlit's own cache takes longer to ask than some queries do.
def _shared(folder: str | None) -> Workspace:
    return open_workspace()


def cookie_name() -> str:
    """A browser shares cookies between ports, so each workspace has its own. Servers of one database share one."""
    opened = whole_workspace()
    name = opened.engine.url.database if opened.url else opened.folder
    return f"goldsmith-{hashlib.sha256(os.fsencode(name or '')).hexdigest()[:8]}"


def token() -> object:
    return st.session_state.get(TOKEN) or st.context.cookies.get(cookie_name())


def signed_in() -> Person | None:
    """Asks the store every time, so that a disabled account can't finish so much as an open dialog."""
    opened = whole_workspace()
    found = sign_in.signed_in(opened, token())
    if found is None and not accounts.has_accounts(opened):
        found = accounts.person(opened, SOLO)
    st.session_state[_LAST_SIGNED_IN] = found or _NOBODY
    return found


@contextmanager
def drawing_for(admitted: Person) -> Iterator[None]:
    """While one run draws a page, `person` is who was admitted at its start. Callbacks and dialogs ask again."""
    before = _admitted.set(admitted)
    try:
        yield
    finally:
        _admitted.reset(before)


def is_drawing() -> bool:
    """Return whether this is inside `drawing_for`."""
    return _admitted.get() is not None


def person() -> Person:
    """Whoever is at this browser, with the roles that they hold now."""
    if (found := _admitted.get() or signed_in()) is None:
        raise Refused("You are signed out. Reload the page to sign in.")
    return found


def who() -> str:
    """The name to hand to a service."""
    return person().name


def require_safe_address(opened: Workspace, host: str) -> None:
    try:
        loopback = ipaddress.ip_address(host).is_loopback
    except ValueError:
        loopback = host == "localhost"
    if not loopback and not accounts.has_accounts(opened):
        raise GoldsmithError(
            f"This workspace has no accounts, so anyone who can reach {host} could read and change everything in it. "
            "Add an account with `goldsmith account add`, or serve it on 127.0.0.1."
        )
