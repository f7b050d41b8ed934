"""The review screen: everything needed to decide on one task, and the decision."""

import streamlit as st

from goldsmith.pages.parts.review.feedback import review_html
from goldsmith.pages.parts.review.threads import show_threads, thread_html
from goldsmith.pages.parts.task.changes import edits_html
from goldsmith.pages.parts.task.tasks import address_of, task_in_address
from goldsmith.pages.parts.task.whole_task import (
    REFERENCES,
    agent_side_html,
    end_state_html,
    panes,
    section,
    show_customer_side,
    show_reference,
)
from goldsmith.pages.parts.trials.trials import task_trials
from goldsmith.pages.parts.widgets.text import errors_shown, html, text
from goldsmith.pages.review import deciding, header, line_up, questions, solving
from goldsmith.pages.review.reviewing import Reviewing
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import Page
from task_format import Task

_CHANGES, _WHOLE = "What changed", "The whole task"


def show() -> None:
    with session.workspace().sharing_reads():
        _show(Reviewing.open(task_in_address()))


def _show(reviewing: Reviewing) -> None:
    screen, subject = reviewing.screen, reviewing.subject
    switch = header.show(reviewing)
    if screen.blind:
        _show_blind(reviewing)
        return
    view: str | None = _WHOLE
    if screen.earlier:
        # Someone who never saw the earlier submission has the whole task to judge.
        knows_it = any(r.who == reviewing.who and r.round < screen.summary.round for r in screen.reviews)
        first = _CHANGES if knows_it and reviewing.deciding else _WHOLE
        options, key = (_CHANGES, _WHOLE), f"{reviewing.key}:view"
        view = switch.segmented_control(
            "Show", options, default=first, required=True, key=key, label_visibility="collapsed"
        )
    left, middle, right = panes(reviewing.key)
    if screen.note:
        left.html(f'<div class="gs-inset">{html("A note came with it", "muted")}{html(screen.note)}</div>')
    if screen.earlier and view == _CHANGES:
        left.html(_last_time_html(reviewing))
        middle.html(line_up.result_html(reviewing) + _changes_html(reviewing, screen.earlier))
    else:
        with left:
            show_customer_side(subject, reviewing.report)
        blind_work = line_up.result_html(reviewing) + solving.solves_html(reviewing)
        middle.html(blind_work + agent_side_html(subject, reviewing.report))
    with right:
        reviewing.on_its_own(_right_pane)
    with st.bottom:
        reviewing.on_its_own(deciding.show)


def _show_blind(reviewing: Reviewing) -> None:
    screen = reviewing.screen
    if "id" in st.query_params:
        del st.query_params["id"]
        st.query_params.update(address_of(screen.summary.ref, blind=True))
    if screen.why_not:
        text(f"This task is hidden, because you may yet have to judge it blind. {screen.why_not}", "muted")
    elif screen.blind_solve:
        solving.show(reviewing)
    else:
        line_up.show(reviewing)


def _last_time_html(reviewing: Reviewing) -> str:
    screen = reviewing.screen
    before = [review for review in screen.reviews if review.round < screen.summary.round]
    last = [review_html(review) for review in before if review.round == before[-1].round]
    closed = [thread_html(reviewing.subject, thread) for thread in screen.threads if thread.state != "open"]
    return section("Last time", last) + section("Comments now closed", closed)


def _changes_html(reviewing: Reviewing, earlier: Task) -> str:
    subject = reviewing.subject
    edits = section("Since that review", [edits_html(subject.domain, earlier, reviewing.screen.task)])
    return edits + section("What it now changes", [end_state_html(subject)])


def _right_pane(reviewing: Reviewing) -> None:
    with st.container(gap="xsmall"), errors_shown():
        _beside(reviewing)


def _beside(reviewing: Reviewing) -> None:
    screen = reviewing.screen
    open_threads = sum(thread.state == "open" for thread in screen.threads)
    names = ("Checks", "Comments", *REFERENCES, "Trials")
    unsettled = screen.standing and (screen.standing.questions or screen.standing.errors)
    first = "Comments" if open_threads and not unsettled else "Checks"
    first = "Trials" if screen.stage and screen.stage.kind == "trials" else first
    with st.container(key="gs-beside"):
        name = st.segmented_control(
            "Beside the task",
            names,
            default=st.session_state.setdefault(f"{reviewing.key}:first", first),
            required=True,
            key=f"{reviewing.key}:beside",
            label_visibility="collapsed",
            width="stretch",
        )
    if name == "Comments":
        show_threads(reviewing.subject, screen.summary)
    elif name == "Trials":
        task_trials(screen.summary.ref)
    elif name in REFERENCES:
        show_reference(name, reviewing.subject)
    else:
        if open_threads:
            text(f"Also see Comments: {open_threads} open.", "muted")
        questions.show(reviewing)


PAGE = Page("Review", show, listed=False)
