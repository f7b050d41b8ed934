"""Whether the task has been read, and the button that has a model read it."""

import streamlit as st

from basics.english.lists import listed
from goldsmith.pages.editor.editing import Editing
from goldsmith.pages.parts.task.readings import show_job, start_reading, witness_words
from goldsmith.pages.parts.widgets.text import html, text
from goldsmith.pages.shell import session
from review_queue.readings import requests, settings
from validation.readings import NOT_YET_READ, UNREAD, passes_checks

_WHO_READS = {
    True: "A model can read it now, from the prompt alone. Otherwise that happens in review.",
    False: "A reviewer will read it from the prompt alone, and say which outcome it asks for.",
}


def show(editing: Editing) -> None:
    """Draw the task's witness, or what it still needs in order to get one."""
    workspace, report, ref = session.workspace(), editing.report, editing.summary.ref
    if editing.is_blank or not report.replays:
        return
    models = settings.reading_models(workspace, ref.domain)
    has_model = bool(models)
    unread = next((finding for finding in report.findings if finding.code == UNREAD), None)
    if unread:
        title = NOT_YET_READ if passes_checks(report) else "Not yet read"
        body = html(title, "strong") + html(f"{unread.message} {_WHO_READS[has_model]}", "muted")
    else:
        body = html(witness_words(report) or "A reader arrived at another outcome, or had a doubt. See below.")
    st.html(f'<div class="gs-inset">{body}</div>')
    if not has_model or report.witness_is_blind:
        return
    job = requests.latest_job(workspace, ref)
    if job:
        show_job(job)
    can_start = (unread or report.witness) and not (job and job.active)
    if not can_start:
        return
    if st.button("Have a model read it", icon=":material/menu_book:", disabled=bool(editing.unsaved)):
        start_reading([ref])
    cap = settings.current(workspace, ref.domain).dollars
    limit = f"It spends at most ${cap:,.2f}." if cap else "No spending cap is set."
    text(f"This sends the prompt, the policy and records to {listed(models)}. {limit}", "muted")
