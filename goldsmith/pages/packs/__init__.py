"""Packs: building one, handing it over, checking someone else's, and faults found after delivery."""

import streamlit as st

from goldsmith.pages.packs import building, faults, received, released
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.text import errors_shown, html
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import Page

_FAULT = "Report a fault"
_TABS = {"Build": building, "Released": released, "Check or import a file": received, _FAULT: faults}


def show() -> None:
    about = "A pack is what you deliver: approved tasks, their domain and their evidence, in a file that never changes."
    st.html(html("Packs", "title") + html(about, "muted"))
    names = list(_TABS) if session.person().can("lead") else [_FAULT]
    asked = None
    if "id" in st.query_params:
        asked = _FAULT
    elif "name" in st.query_params:
        asked = "Released"
    key = keyed("packs:tab", st.query_params.to_dict(), st.session_state.get(building.BUILDS, 0))
    tabs = st.tabs(names, default=asked if asked in names else None, key=key, on_change="rerun")
    for name, tab in zip(names, tabs, strict=True):
        if tab.open:
            with tab, errors_shown():
                _TABS[name].show()


PAGE = Page("Packs", show, order=60, role="reviewer")
