"""The workspace, and who is using it. Pages get both from here and nowhere else."""

import ipaddress
import os

import streamlit as st

from domains.kit import GoldsmithError
from review_queue import SOLO, Person, Workspace, roles


def open_workspace() -> Workspace:
    """The one that GOLDSMITH_WORKSPACE names."""
    return Workspace()


def workspace() -> Workspace:
    return _shared(os.environ.get("GOLDSMITH_WORKSPACE"))


@st.cache_resource(show_spinner=False)
def _shared(folder: str | None) -> Workspace:
    return open_workspace()


def admit() -> bool:
    """Runs before every page. False withholds the page, and leaves its address as it is."""
    require_safe_address(workspace(), st.get_option("server.address") or "0.0.0.0")
    return bool(person())


def person() -> Person:
    """Whoever is at this browser, with the roles that they hold now."""
    with workspace().read() as tx:
        return roles.acting(tx, who())


def who() -> str:
    """The name to hand to a service."""
    return SOLO


def has_accounts(opened: Workspace) -> bool:
    with opened.read() as tx:
        return roles.has_accounts(tx)


def require_safe_address(opened: Workspace, host: str) -> None:
    try:
        loopback = ipaddress.ip_address(host).is_loopback
    except ValueError:
        loopback = host == "localhost"
    if not loopback and not has_accounts(opened):
        raise GoldsmithError(
            f"This workspace has no accounts, so anyone who can reach {host} could read and change everything in it. "
            "Add an account with `goldsmith account add`, or serve it on 127.0.0.1."
        )
