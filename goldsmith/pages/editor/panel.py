"""Beside every form: the findings, the comments, the prompt, the diff, the customer's records and the rules."""

import streamlit as st

from authoring.sandbox import golden_path
from goldsmith.pages.editor import checks, reading
from goldsmith.pages.editor.editing import Editing
from goldsmith.pages.parts.domain.customers import show_records
from goldsmith.pages.parts.domain.guidelines import show_guidelines
from goldsmith.pages.parts.domain.policy import policy_html
from goldsmith.pages.parts.domain.records import diff_html
from goldsmith.pages.parts.review import threads
from goldsmith.pages.parts.review.flags import flag_button
from goldsmith.pages.parts.task.steps import show_prompt
from goldsmith.pages.parts.widgets.text import errors_shown


def show(editing: Editing) -> None:
    subject, domain = editing.subject, editing.domain
    names = ["Checks", "Prompt", "Changes", *(["Records"] if subject.customer else []), "Policy", "Guidelines"]
    open_threads = threads.open_count(editing.summary)
    key = f"{editing.key}:panel"
    with st.container(key="gs-views"):
        name = st.segmented_control(
            "Beside the form",
            [*names, "Comments"],
            default="Comments" if open_threads else "Checks",
            required=True,
            key=key,
            label_visibility="collapsed",
            persist_state="session",
            width="stretch",
        )
    with st.container(key="gs-aside"), errors_shown():
        if name == "Prompt":
            show_prompt(editing.task, editing.report.decisions)
        elif name == "Changes":
            st.html(diff_html(domain, subject.replay.start, subject.replay.end, golden_path(subject).names))
        elif name == "Records" and subject.customer:
            show_records(domain, subject.replay.start, subject.customer)
        elif name == "Policy":
            with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
                words = st.text_input("Search the policy", type="search", live=True)
                flag_button(domain, editing.summary.ref, editing.report.clauses)
            st.html(policy_html(domain, words))
        elif name == "Guidelines":
            show_guidelines(domain.name)
        elif name == "Comments":
            threads.show_threads(subject, editing.summary)
        else:
            reading.show(editing)
            checks.show(editing)
