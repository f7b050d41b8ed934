"""What the editor says of a composed task, and the ways back to the composer or on by hand."""

import streamlit as st

from authoring.edits import edited
from goldsmith.pages.editor.editing import Editing
from goldsmith.pages.parts.widgets.text import text
from goldsmith.pages.shell.page import link

_INTACT = "This task was composed, so it needs no reading. If you change any word of its prompt, it will need one."
_BY_FINDING = {
    "intent-unprovable": "This task was composed, but no single outcome follows from its intent any more.",
    "intent-not-met": "This task was composed, and no longer does what its intent asks. Undo, or go on by hand.",
    "intent-reworded": "This task was composed, but has been edited since, so it needs a reading like any other.",
}


def show(editing: Editing) -> None:
    """Draw a line about the task's intent, if it has one."""
    task = editing.task
    if task.intent is None:
        return
    codes = {finding.code for finding in editing.report.findings}
    words = next((words for code, words in _BY_FINDING.items() if code in codes), _INTACT)
    with st.container(horizontal=True, vertical_alignment="center", key="gs-was-composed"):
        text(words, "muted")
        if "intent-unprovable" not in codes:
            link("composer", "Open in the composer", domain=task.domain, id=task.id)
        hint = "The task becomes one that was written by hand, and needs a reading. You can undo it."
        if words != _INTACT and st.button("Remove the intent", type="tertiary", help=hint):
            editing.finish(edited(task, intent=None))
