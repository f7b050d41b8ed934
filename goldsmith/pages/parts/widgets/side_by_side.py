"""A row whose parts share one line on a wide screen, and stand one under another on a phone."""

from typing import Literal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator


def side_by_side(
    key: str, alignment: Literal["top", "center", "bottom"] = "top", gap: Literal["xsmall", "small"] = "small"
) -> DeltaGenerator:
    """Return the row. The style sheet `domain_draft.css` finds it by its key."""
    return st.container(horizontal=True, vertical_alignment=alignment, wrap=False, gap=gap, key=f"gs-side-{key}")
