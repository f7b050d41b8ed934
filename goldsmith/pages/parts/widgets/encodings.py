"""The picker that stands beside an upload, for files that are not UTF-8."""

import streamlit as st

from basics.text_encodings import ENCODINGS, describe_encoding


def encoding_picker(key: str) -> str | None:
    """Draw the picker, and return the chosen encoding for `choosing_encoding`. None means that it is to be guessed."""
    return st.selectbox(
        "Encoding",
        list(ENCODINGS),
        index=None,
        format_func=describe_encoding,
        key=key,
        help="If accented letters look wrong, choose the language that the file was saved in.",
        placeholder="Work it out",
        width=260,
    )
