"""Scrolling back to the top when a page moves on to another task. Streamlit does so only for another page."""

from html import escape

import streamlit as st

_SCRIPT = """<script>{
    const showing = document.getElementById("gs-top")?.dataset.showing;
    if (window.goldsmithShowing !== showing) document.querySelector('[data-testid="stMain"]').scrollTo(0, 0);
    window.goldsmithShowing = showing;
}</script>"""


def start_at_top(showing: str) -> None:
    """Scroll the page to its top whenever `showing`, which names what is on it, changes."""
    st.html(f'{_SCRIPT}<div id="gs-top" data-showing="{escape(showing)}"></div>', unsafe_allow_javascript=True)
