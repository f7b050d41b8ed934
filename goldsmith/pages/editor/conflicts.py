"""An edit that could not be saved, and what to do about it."""

import streamlit as st

from goldsmith.pages.editor.editing import Editing
from goldsmith.pages.parts.task.changes import edits_html
from goldsmith.pages.parts.widgets.text import escaped, html, text
from review_queue import Conflict
from review_queue.tasks.both_edits import with_both_edits

_BOTH = "Both together"
_UNDOABLE = "Undo brings your version back."


def show(editing: Editing) -> None:
    """Draw why the edit is held back, what it is, and the choices."""
    st.error(escaped(str(editing.unsaved)))
    if not isinstance(editing.unsaved, Conflict):
        st.html(html("Your edit", "strong") + edits_html(editing.domain, editing.saved.task, editing.task))
        with st.container(horizontal=True):
            st.button("Try to save again", on_click=editing.save)
            st.button("Drop my edit", help=_UNDOABLE, on_click=editing.discard)
        return
    base, theirs = editing.saved.task, editing.latest
    sides = {"Their edit": theirs.task, "Your edit": editing.task}
    try:
        sides[_BOTH] = with_both_edits(base, editing.task, theirs.task)
    except Conflict:
        text("You both changed the same part, so one edit has to give way.")
    for (title, task), column in zip(sides.items(), st.columns(len(sides), border=True), strict=True):
        column.html(html(title, "strong") + edits_html(editing.domain, base, task))
    with st.container(horizontal=True, vertical_alignment="center"):
        if _BOTH in sides:
            st.button("Keep both", type="primary", on_click=editing.save_over, args=(theirs, sides[_BOTH]))
        st.button("Take their version", help=_UNDOABLE, on_click=editing.discard)
        hint = "Theirs stays in the task's history."
        st.button("Save mine over theirs", help=hint, on_click=editing.save_over, args=(theirs, editing.task))
