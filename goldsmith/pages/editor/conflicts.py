"""An edit that could not be saved, and what to do about it."""

import streamlit as st

from goldsmith.pages.editor.editing import Editing
from goldsmith.pages.parts.task.changes import edits_html
from goldsmith.pages.parts.widgets.text import escaped, html, text
from review_queue import Conflict
from review_queue.tasks.task_changes import merged


def show(editing: Editing) -> None:
    st.error(escaped(str(editing.unsaved)))
    if not isinstance(editing.unsaved, Conflict):
        with st.container(horizontal=True):
            st.button("Try to save again", on_click=editing.save)
            st.button("Drop my edit", on_click=editing.discard)
        return
    base, theirs = editing.saved.task, editing.latest
    sides = {"Their edit": theirs.task, "Your edit": editing.task}
    for (title, task), column in zip(sides.items(), st.columns(2, border=True), strict=True):
        column.html(html(title, "strong") + edits_html(editing.domain, base, task))
    with st.container(horizontal=True, vertical_alignment="center"):
        try:
            both = merged(base, editing.task, theirs.task)
            st.button("Keep both", type="primary", on_click=editing.save_over, args=(theirs, both))
        except Conflict:
            text("You both changed the same part, so one edit has to give way.")
        st.button("Take their version", on_click=editing.discard)
        hint = "Theirs stays in the task's history."
        st.button("Save mine over theirs", help=hint, on_click=editing.save_over, args=(theirs, editing.task))
