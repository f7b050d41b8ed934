"""One run of the workbench: the top bar, then the page that the address names."""

from pathlib import Path

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from domains.kit import GoldsmithError
from goldsmith.pages.parts.text import errors_shown, show_notices
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import HOME, discovered, streamlit_page

_HERE = Path(__file__).parent


def main() -> None:
    st.set_page_config(page_icon=str(_HERE / "icon.svg"), layout="wide")
    st.logo(str(_HERE / "logo.svg"))
    st.html(_HERE / "style.css")
    admitted = False
    with errors_shown():
        admitted = session.admit()
    person = session.person() if admitted else None
    allowed = [name for name, page in discovered().items() if person and (not page.role or person.can(page.role))]
    # Every page is registered, allowed or not, so that a link survives signing in.
    menus: dict[str, list[StreamlitPage]] = {}
    for name, page in discovered().items():
        menus.setdefault(page.section, []).append(streamlit_page(name, name in allowed))
    current = st.navigation(menus, position="top" if admitted else "hidden")
    st.set_page_config(page_title=f"{current.title} · Goldsmith")
    if admitted:
        show_notices()
        with errors_shown():
            if (name := current.url_path or HOME) not in allowed:
                raise GoldsmithError(f"This page is for the {discovered()[name].role} role. An admin can grant it.")
            current.run()
