"""One run of the workbench: the top bar, then the page that the address names."""

from functools import cache
from pathlib import Path

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from basics.errors import GoldsmithError
from goldsmith.pages.parts.widgets.text import errors_shown, show_notices
from goldsmith.pages.shell import entrance, kept_text, session
from goldsmith.pages.shell.page import HOME, discovered, go, streamlit_page

_HERE = Path(__file__).parent
_OPEN_WITHOUT_A_ROLE = ("account", "help")


def main() -> None:
    st.set_page_config(page_icon=str(_HERE / "icon.svg"), layout="wide")
    st.logo(str(_HERE / "logo.svg"))
    st.html(_style())
    with errors_shown():
        session.require_safe_address(session.whole_workspace(), st.get_option("server.address") or "0.0.0.0")
        _navigate()


@cache
def _style() -> str:
    sheets = [sheet.read_text("utf-8") for sheet in sorted(_HERE.glob("*.css"))]
    return f"<style>{''.join(sheets)}</style>"


def _navigate() -> None:
    person = entrance.admitted()
    allowed = [name for name, page in discovered().items() if person and (not page.role or person.can(page.role))]
    manages = person and (person.can("lead") or person.can("admin"))
    # Every page is registered, allowed or not, so that a link survives signing in.
    menus: dict[str, list[StreamlitPage]] = {}
    for name, page in discovered().items():
        section = "More" if page.section == "Manage" and not manages else page.section
        menus.setdefault(section, []).append(streamlit_page(name, name in allowed))
    current = st.navigation(menus, position="top" if person else "hidden")
    st.set_page_config(page_title=f"{current.title if person else 'Sign in'} · Goldsmith")
    kept_text.start(person)
    if person is None:
        entrance.show()
        return
    show_notices()
    name = current.url_path or HOME
    if not person.grants and name not in _OPEN_WITHOUT_A_ROLE:
        raise GoldsmithError("You have no role in any domain yet, so there is nothing to show. An admin can grant one.")
    if name == "editor" and name not in allowed:
        # An author's link to a task works for a reviewer too.
        go("review", domain=st.query_params.get("domain", ""), id=st.query_params.get("id", ""))
    if name not in allowed:
        raise GoldsmithError(f"This page is for the {discovered()[name].role} role. An admin can grant it.")
    with session.drawing_for(person):
        current.run()
