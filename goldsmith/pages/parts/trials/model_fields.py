"""The fields for a model's settings that both the Models page and the dialog for running trials show."""

import streamlit as st

from trials.settings import HIGHEST_TEMPERATURE, REASONING_EFFORTS, ReasoningEffort


def temperature_field(label: str, value: float | None, key: str) -> float | None:
    """Return the chosen temperature, or None when the field is left empty."""
    # Streamlit lets a number be cleared only if the field's own default is None.
    st.session_state.setdefault(key, value)
    help = "How freely the model writes. Empty the field for a model that refuses a temperature."
    return st.number_input(label, 0.0, HIGHEST_TEMPERATURE, None, 0.1, placeholder="Not sent", help=help, key=key)


def reasoning_effort_field(label: str, value: ReasoningEffort | None, key: str) -> ReasoningEffort | None:
    """Return the chosen reasoning effort, or None to leave it to the provider."""
    choices = [None, *REASONING_EFFORTS]
    return st.selectbox(
        label,
        choices,
        choices.index(value),
        format_func=lambda effort: effort or "The model's default",
        placeholder="The model's default",
        help="How long a reasoning model thinks before it replies. Not every model takes every level.",
        key=key,
    )
