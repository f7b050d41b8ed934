"""Watching the generator, and saying how its last run ended."""

import streamlit as st

from goldsmith.pages.parts.widgets.text import errors_shown, escaped, html, moment
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import link
from review_queue.background import jobs
from review_queue.batches import generating


def show_generator_jobs(domain: str) -> None:
    """Show a domain's runs. Those under way keep themselves up to date, and draw the page again when they end."""
    for job in generating.jobs_of(session.workspace(), domain):
        if job.active:
            _watch(job.id)
        else:
            _ended(job)


@st.fragment(run_every=1)
def _watch(job_id: int) -> None:
    job = jobs.job(session.workspace(), job_id)
    if not job.active:
        st.rerun()
    doing = f"Made {job.done:,} of {job.total:,}" if job.done else "Looking at what customers could ask for"
    if job.state == jobs.QUEUED:
        doing = "Waiting for its turn"
    with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
        st.progress(job.done / job.total, escaped(f"{job.title}. {doing}. You can leave this page."))
        if st.button("Stop", key=f"stop:{job_id}", type="tertiary"):
            with errors_shown():
                jobs.cancel(session.workspace(), session.who(), job_id)
                st.rerun()


def _ended(job: jobs.Job) -> None:
    batch = job.result.get("batch")
    ending = job.message
    if job.state == jobs.FAILED:
        ending = f"It failed. {job.message}"
    elif job.state == jobs.CANCELLED and not batch:
        ending = "It was stopped, and added nothing."
    with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"gs-wrapping-job-{job.id}"):
        st.html(html(ending, "strong") + html(f"{job.title}. Started {moment(job.at)}.", "muted"))
        if batch:
            link("batch", "Open the batch", id=str(batch))
        elif gaps := generating.report_of(job).gaps:
            st.html("".join(html(f"{gap.target}: {gap.reason}", "muted") for gap in gaps if gap.reason))
