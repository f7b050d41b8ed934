"""Beside every form: the findings, the diff, the customer's records and the policy."""

import streamlit as st

from authoring.edits import apply_remedy
from goldsmith.pages.editor.editing import Editing
from goldsmith.pages.parts.customers import show_records
from goldsmith.pages.parts.findings import finding_html, show_finding
from goldsmith.pages.parts.policy import policy_html
from goldsmith.pages.parts.records import diff_html
from goldsmith.pages.parts.steps import folded
from goldsmith.pages.parts.text import errors_shown, text

_MEANINGS = {
    "valid": "The golden path obeys the policy, and Goldsmith found no other right way for it to end.",
    "undecided": "Nothing is plainly wrong. Settle what you can; a reviewer will answer the rest.",
    "invalid": "Correct the errors before you submit, or the task will come straight back.",
}


def show(editing: Editing) -> None:
    subject = editing.subject
    names = ["Checks", "Changes", *(["Records"] if subject.customer else []), "Policy"]
    name = st.segmented_control(
        "Beside the form", names, default="Checks", required=True, key="panel", label_visibility="collapsed"
    )
    with st.container(border=False, key="gs-panel"):
        if name == "Changes":
            st.html(diff_html(editing.domain, subject.replay.start, subject.replay.end))
        elif name == "Records" and subject.customer:
            show_records(editing.domain, subject.replay.start, subject.customer)
        elif name == "Policy":
            st.html(policy_html(editing.domain, st.text_input("Search the policy", type="search")))
        else:
            _checks(editing)


def _checks(editing: Editing) -> None:
    if editing.is_blank:
        text("How a task is written", "strong")
        text(
            "1. Write what the customer wants.\n2. Build the golden path: what a perfect agent would do.\n"
            "3. Settle what the checks find. They run here as you work.\n4. Submit it for review."
        )
        return
    report = editing.report
    text(_MEANINGS[report.verdict], "muted")
    for number, finding in enumerate(f for f in report.findings if f.severity != "note"):
        again = sum(other.key == finding.key for other in report.findings[:number])
        if remedy := show_finding(finding, subject=editing.subject, remedies_key=f"remedy:{finding.key}:{again}"):
            with errors_shown():
                editing.finish(apply_remedy(editing.task, remedy))
    if notes := [finding_html(f, subject=editing.subject) for f in report.findings if f.severity == "note"]:
        st.html(folded(f"Notes ({len(notes)})", "".join(f'<div class="gs-block">{note}</div>' for note in notes)))
