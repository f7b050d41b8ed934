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
    "composed": "Goldsmith composed both this prompt and its golden path.",
}
_WATCHED = "reading-jobs:watched"
_FAILURE_SHOWN_FOR = timedelta(days=1)
_NOT_BLIND = "A person vouches for it, but had seen the golden path first."


def witness_words(report: Report) -> str:
    """Return who vouches for a task's prompt, or nothing if it has no witness."""
    if report.witness is None:
        return ""
    return _WITNESSES[report.witness] if report.witness_is_blind else _NOT_BLIND


def start_reading(refs: Sequence[TaskRef]) -> None:
    """Have models read these tasks in the background, and draw the page again."""
    _watched().update(job.id for job in requests.start(session.workspace(), session.who(), refs))
    notify("The reading has started. You can leave this page.")
    st.rerun()


def show_job(job: jobs.Job) -> None:
    """Show the progress of a reading job, why it failed, or what it came to if this person was waiting for it."""
    if job.active:
        _watched().add(job.id)
        _watch(job.id)
    elif job.state == jobs.FAILED:
        st.warning(escaped(f"The reading that started {moment(job.at)} failed. {job.message}"))
    elif job.id in _watched():
        _watched().remove(job.id)
        ending = f"Stopped after {job.done:,} of {job.total:,}." if job.state == jobs.CANCELLED else job.message
        st.html(html(f"{job.title}: {ending}", "muted"))


def show_recent_jobs() -> None:
    """Show the reading jobs under way, why the last one failed, and what those that were watched came to."""
    for place, job in enumerate(jobs.recent(session.workspace(), requests.KIND)):
        is_news = place == 0 and session.workspace().clock() - job.at < _FAILURE_SHOWN_FOR
        if job.state != jobs.FAILED or is_news:
            show_job(job)


def _watched() -> set[int]:
    return st.session_state.setdefault(_WATCHED, set())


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
