"""Choosing an agent, and a band of its pass rates."""

from collections.abc import Mapping

import streamlit as st

from goldsmith.pages.parts.widgets.inputs import pick
from review_queue.batches.difficulty import Band, Played


def agent_and_band(played: Mapping[str, Played], key: str) -> tuple[str, Band]:
    """Draw the two fields, and return what they hold. `played` must not be empty."""
    agents = list(played)
    agent = pick("Agent", agents, str, f"{key}:agent", agents[0]) or agents[0]
    low, high = st.slider("Share of trials that it passes", 0, 100, (0, 50), 5, "%d%%", key=f"{key}:band")
    return agent, (low / 100, high / 100)
