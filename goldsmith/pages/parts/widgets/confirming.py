"""A button for what can't be undone."""

import streamlit as st

from goldsmith.pages.parts.widgets.text import text


def confirmed(label: str, consequence: str, confirmation: str, key: str) -> bool:
    """Draw a button that first says what it would do. Return whether that has just been confirmed."""
    with st.popover(label, type="tertiary", key=key):
        text(consequence)
        return st.button(confirmation, key=f"{key}:confirm", type="primary")
