"""A fault that someone found in a task after it was delivered."""

import streamlit as st

from basics.english.plurals import counted
from goldsmith.pages.packs.results import show_rows
from goldsmith.pages.parts.task.tasks import hidden_here
from goldsmith.pages.parts.widgets.text import notify, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import link
from review_queue import TaskRef
from review_queue.packs import deliveries
from review_queue.review.reviews import CATEGORIES


def show() -> None:
    workspace, person = session.workspace(), session.person()
    refs = [ref for ref in deliveries.delivered(workspace) if person.can("reviewer", ref.domain)]
    if hidden := hidden_here(refs):
        text(f"Not offered, since you may yet judge them blind: {counted(len(hidden), 'task')}.", "muted")
        refs = [ref for ref in refs if ref not in hidden]
    if not refs:
        text("No pack holds a task that you could report.", "muted")
        return
    asked = TaskRef(st.query_params.get("domain", ""), st.query_params.get("id", ""))
    left, right = st.columns([3, 2], gap="large")
    with left:
        index = refs.index(asked) if asked in refs else None
        ref = st.selectbox("Task", refs, index, format_func="/".join, placeholder="A task that is in a pack")
        if ref is None:
            return
        with st.form("packs:fault", clear_on_submit=True, border=False):
            fault = st.text_area("What is wrong", placeholder="What was seen, and by whom")
            category = st.selectbox("Kind of fault", CATEGORIES, None, placeholder="Optional")
            text("The task loses its approval. The packs that hold it show your words for good.", "muted")
            sent = st.form_submit_button("Report and return it", type="primary")
    with right:
        text("Packs that hold it", "section")
        held = deliveries.holding(workspace, ref)
        show_rows(("Pack", "Revision"), ((h.release.title, "the latest" if h.latest else "earlier") for h in held))
        link("editor", "Open the task", domain=ref.domain, id=ref.id)
    if sent:
        with left:
            deliveries.report_fault(workspace, session.who(), ref, fault, category or "")
        notify(f"Reported. Task {ref.id} stays out of new versions until it is approved again.")
        st.rerun()
