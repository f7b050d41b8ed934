"""Tasks in from a file, and out to one."""

import streamlit as st

from goldsmith.pages.import_export import download, undo, upload
from goldsmith.pages.parts.widgets.text import errors_shown, text
from goldsmith.pages.shell.page import Page


def show() -> None:
    text("Import and export", "title")
    parts = {"Import": upload, "Export": download, "Undo an import": undo}
    for tab, part in zip(st.tabs(list(parts)), parts.values(), strict=True):
        with tab, errors_shown():
            part.show()


PAGE = Page("Import and export", show, "More", order=20, role="author")
