"""Shortcuts that are safe for decisions. `keys.js` says how they differ from Streamlit's own."""

from html import escape
from pathlib import Path

import streamlit as st

_SCRIPT = f"<script>{Path(__file__).with_name('keys.js').read_text('utf-8')}</script>"


def guard_shortcuts(showing: str = "") -> None:
    """Have this page's shortcuts wait their turn. `showing` names what is decided on, unless the page has `panes`."""
    st.html(f'{_SCRIPT}<div id="gs-keys" data-showing="{escape(showing)}"></div>', unsafe_allow_javascript=True)
