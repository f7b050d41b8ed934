"""A task's witness, and the jobs in which models read tasks."""

from collections.abc import Sequence
from datetime import timedelta

import streamlit as st

from goldsmith.pages.parts.widgets.text import errors_shown, escaped, html, moment, notify
from goldsmith.pages.shell import session
from review_queue import TaskRef
from review_queue.background import jobs
from review_queue.readings import requests
from validation.reports import Report

_WITNESSES = {
    "model": "A model read the prompt blind, and arrived at the golden outcome.",
    "person": "A person read the prompt blind, and arrived at the golden outcome.",
    "composed": "Goldsmith composed this prompt from the golden path.",
}
_FAILURE_SHOWN_FOR = timedelta(days=1)
_NOT_BLIND = "A person vouches for it, but had seen the golden path first."


def witness_words(report: Report) -> str:
    """Return who vouches for a task's prompt, or nothing if it has no witness."""
    if report.witness is None:
        return ""
    return _WITNESSES[report.witness] if report.witness_is_blind else _NOT_BLIND


def start_reading(refs: Sequence[TaskRef]) -> None:
    """Have models read these tasks in the background, and draw the page again."""
    requests.start(session.workspace(), session.who(), refs)
    notify("The reading has started. You can leave this page.")
    st.rerun()


def show_job(job: jobs.Job) -> None:
    """Show the progress of a reading job or, if it stopped short, why."""
    if job.active:
        _watch(job.id)
    elif job.state == jobs.FAILED:
        st.warning(escaped(f"The reading that started {moment(job.at)} failed. {job.message}"))


def show_recent_jobs(key: str) -> None:
    """Show the reading jobs under way, why the last one failed, and what those that were watched came to."""
    watched: set[int] = st.session_state.setdefault(key, set())
    for place, job in enumerate(jobs.recent(session.workspace(), requests.KIND)):
        if job.active:
            watched.add(job.id)
            _watch(job.id)
        elif place == 0 and job.state == jobs.FAILED and session.workspace().clock() - job.at < _FAILURE_SHOWN_FOR:
            show_job(job)
        elif job.id in watched and job.message:
            watched.remove(job.id)
            st.html(html(f"{job.title}: {job.message}", "muted"))


@st.fragment(run_every=2)
def _watch(id: int) -> None:
    job = jobs.job(session.workspace(), id)
    if not job.active:
        st.rerun()
    doing = "waiting for its turn" if job.state == jobs.QUEUED else f"{job.done:,} of {job.total:,} done"
    if job.spent:
        doing += f", ${job.spent:,.2f} spent"
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.progress(min(1.0, job.done / max(1, job.total)), escaped(f"{job.title}: {doing}"))
        may_stop = job.who == session.who() or session.person().can("lead")
        if may_stop and st.button("Stop", key=f"stop:{id}", type="tertiary"):
            with errors_shown():
                jobs.cancel(session.workspace(), session.who(), id)
                st.rerun()
