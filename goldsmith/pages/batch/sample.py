"""Reviewing a batch by sample: drawing it, reading each task, and accepting the batch."""

import streamlit as st

from basics.english.plurals import counted
from goldsmith.pages.parts.domain.customers import show_records
from goldsmith.pages.parts.domain.policy import policy_html
from goldsmith.pages.parts.task.asks import ask_html
from goldsmith.pages.parts.task.changes import subject_of
from goldsmith.pages.parts.task.keys import guard_shortcuts
from goldsmith.pages.parts.task.path_and_outcome import show_path_and_outcome
from goldsmith.pages.parts.task.steps import clause_html, show_prompt
from goldsmith.pages.parts.widgets.scrolling import start_at_top
from goldsmith.pages.parts.widgets.text import errors_shown, escaped, html, notify, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import link
from packs.samples import CONFIDENCE_PERCENT, SampleReview
from review_queue import TaskRef
from review_queue.batches import samples
from review_queue.batches.batches import ACCEPTED, DISCARDED, Batch
from review_queue.batches.samples import DrawnTask, Sample
from review_queue.domains import catalog
from review_queue.review.review_screen import note_shown

_USUAL_SAMPLE = 59
"""A clean sample of this size bounds the fault rate at 5%, however large the batch."""
_USUAL_SHARE = 0.4
_HOW = (
    "Goldsmith draws some tasks at random, and you read each. If you then accept the batch, its other tasks are "
    "approved unread, and any pack that holds them says so. A batch has one sample, so choose its size now."
)


def show(batch: Batch) -> None:
    """Draw the step at which the batch's review stands."""
    sample = samples.sample_of(session.workspace(), batch.id)
    if batch.decision == DISCARDED:
        text("This batch was discarded.", "muted")
    elif sample and batch.decision == ACCEPTED:
        st.success(escaped(f"This batch was accepted. {sample.review.sentences}"))
        link("packs", "Build a pack")
    elif not session.person().can("lead", batch.domain):
        text("A lead can review this batch by sample. Or submit its tasks, to have each one reviewed.", "muted")
    elif sample is None:
        _drawing(batch)
    elif sample.unread:
        _reading(batch, sample, sample.unread[0])
    else:
        _deciding(batch, sample)


def _drawing(batch: Batch) -> None:
    readiness = samples.readiness(session.workspace(), batch.id)
    if readiness.has_lapsed:
        st.info("The domain has changed since the sample was drawn, so that sample no longer counts.")
    if readiness.unchecked:
        _wait_for_checks(batch.id)
        return
    size = readiness.eligible
    if not size:
        text("No task of this batch is a valid draft, just as it was generated, so there is none to sample.", "muted")
        return
    with st.container(width=640):
        text(_HOW)
        usual = min(_USUAL_SAMPLE, max(1, round(size * _USUAL_SHARE)))
        count = st.number_input("Tasks to read", 1, size, usual, width=180)
        bound = SampleReview.of(batch.id, size, count, 0).bound_words
        text(f"If you find no fault, then with {CONFIDENCE_PERCENT}% confidence at most {bound} are faulty.", "strong")
        if st.button("Draw the sample", type="primary"):
            samples.draw(session.workspace(), session.who(), batch.id, count)
            st.rerun()


@st.fragment(run_every=1)
def _wait_for_checks(batch_id: int) -> None:
    unchecked = samples.readiness(session.workspace(), batch_id).unchecked
    if not unchecked:
        st.rerun()
    text(f"The checks have {unchecked:,} of its tasks to go. The sample can be drawn once they are done.", "muted")


def _reading(batch: Batch, sample: Sample, drawn: DrawnTask) -> None:
    total = len(sample.tasks)
    read = total - len(sample.unread)
    guard_shortcuts(str(drawn.number))
    start_at_top(f"sample-{drawn.number}")
    with st.container(horizontal=True, vertical_alignment="center", key="gs-wrapping-verdict"):
        question = "Would a real customer ask this, and is this what the policy demands?"
        st.html(html(f"Task {read + 1:,} of {total:,}", "section") + html(question, "muted"))
        buttons = st.container(horizontal=True, width="content")
        if buttons.button("It is faulty", key=f"sample:faulty:{drawn.number}", shortcut="F"):
            _faulty_dialog(drawn)
        # The key names the task, so a double click can't pass the next one unseen.
        is_right = buttons.button("It is right", type="primary", key=f"sample:right:{drawn.number}", shortcut="Y")
    if is_right:
        samples.find_right(session.workspace(), session.who(), drawn.number)
        st.rerun()
    st.progress(read / total)
    task = drawn.task
    note_shown(session.workspace(), session.who(), TaskRef(task.domain, task.id))
    subject = subject_of(task, catalog.domain(session.workspace(), batch.domain))
    left, right = st.columns(2, gap="large")
    with left:
        text("Prompt", "section")
        show_prompt(task)
        if subject.customer:
            with st.expander("The customer's records"):
                show_records(subject.domain, subject.replay.start, subject.customer)
        with st.expander("The policy"):
            st.html(policy_html(subject.domain, ""))
        link("editor", f"Open task {task.id}", domain=task.domain, id=task.id)
    with right:
        requests = [html("Requests", "section")]
        for ask in task.asks:
            clause = clause_html(subject.domain, ask.clause) if ask.clause else ""
            requests.append(f'<div class="gs-block">{ask_html(subject, ask)}{clause}</div>')
        st.html("".join(requests))
        show_path_and_outcome(subject)


@st.dialog("The task is faulty")
def _faulty_dialog(drawn: DrawnTask) -> None:
    with st.form(f"sample:fault:{drawn.number}", border=False):
        comment = st.text_area("What is wrong?")
        text("The task goes back to its author, and counts as a fault of the sample. That can't be undone.", "muted")
        if st.form_submit_button("Count it as faulty", type="primary"):
            with errors_shown():
                samples.find_faulty(session.workspace(), session.who(), drawn.number, comment)
                st.rerun()


def _deciding(batch: Batch, sample: Sample) -> None:
    review = sample.review
    with st.container(width=640):
        text("The sample has been read", "section")
        text(review.sentences, "strong")
        unread = counted(review.size - review.drawn, "task")
        text(
            f"Accepting approves the tasks that you found right, and {unread} that nobody has read. To take that back, "
            "each task would have to be reopened. If too many may be faulty, discard the batch, or submit its "
            "tasks to have each one reviewed."
        )
        if st.button("Accept the batch", type="primary"):
            with st.spinner("Approving the tasks"):
                accepted = samples.accept(session.workspace(), session.who(), batch.id)
            notify(f"Accepted {counted(accepted, 'task')}.")
            st.rerun()
        with st.expander("The tasks that you read"):
            for drawn in sample.tasks:
                with st.container(horizontal=True, vertical_alignment="center"):
                    task = drawn.task
                    link("editor", f"{task.id}: {drawn.standing}", domain=task.domain, id=task.id)
                    key = f"sample:after-all:{drawn.number}"
                    if drawn.standing == samples.RIGHT and st.button("Faulty after all", key=key, type="tertiary"):
                        _faulty_dialog(drawn)
