"""Exporting the workspace's tasks as a file that can be edited and imported again."""

import streamlit as st

from basics.english.plurals import counted
from goldsmith.pages.import_export.readings import readings_download
from goldsmith.pages.parts.task.tasks import domain_names
from goldsmith.pages.parts.widgets.text import text
from goldsmith.pages.shell import session
from review_queue.tasks import search
from review_queue.tasks.summaries import APPROVED, DRAFT, RETURNED
from review_queue.tasks.task_files import tasks_to_export
from task_format.converting import dump_tasks
from task_format.sheets.exporting import Layout

_FORMATS: dict[str, tuple[str, Layout]] = {
    "Excel, a row a task": ("xlsx", "task"),
    "Excel, a row a step": ("xlsx", "step"),
    "CSV, a row a task": ("csv", "task"),
    "CSV, a row a step": ("csv", "step"),
    "YAML": ("yaml", "task"),
    "JSON Lines": ("jsonl", "task"),
}


def show() -> None:
    text("Take tasks out to edit them elsewhere, and import the file again. To release tasks, build a pack.", "muted")
    with st.container(horizontal=True):
        domain = st.selectbox("Of domain", domain_names(to_write_in=True), None, placeholder="Any")
        stage = st.selectbox("At stage", (DRAFT, RETURNED, search.IN_REVIEW, APPROVED), None, placeholder="Any")
        words = st.text_input("With the words", placeholder="In ids, prompts and tools")
        format, layout = _FORMATS[st.selectbox("Format", _FORMATS)]
    if not st.button("Make the file", type="primary"):
        return
    export = tasks_to_export(session.workspace(), session.who(), search.Filter(words, domain, stage))
    tasks, hidden = export.tasks, export.hidden
    if hidden:
        text(f"Left out, since you may yet be asked to judge them blind: {counted(hidden, 'task')}.", "muted")
    if not tasks:
        text("No task matches.", "muted")
        return
    st.download_button(
        f"Download {counted(len(tasks), 'task')}",
        dump_tasks(tasks, format, layout),
        f"tasks.{format}",
        on_click="ignore",
        icon=":material/download:",
    )
    readings_download(export.readings)
    if format in ("csv", "xlsx"):
        text("Leave the last column, “more”, as it is: it holds the parts of each task that have no column.", "muted")
