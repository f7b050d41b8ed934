"""One person's inbox: what came back and why, and what else waits for them."""

from html import escape

import streamlit as st

from goldsmith.pages.parts.review.feedback import feedback_html
from goldsmith.pages.parts.review.unfinished import show_on_hold
from goldsmith.pages.parts.task.steps import clause_html
from goldsmith.pages.parts.task.tasks import show_tasks
from goldsmith.pages.parts.widgets.text import errors_shown, html, moment, notify, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import Page, go
from review_queue.domains import catalog
from review_queue.figures.coverage import Assignment
from review_queue.tasks import assignments, drafts, inbox
from review_queue.tasks.inbox import Feedback
from review_queue.tasks.summaries import REJECTED

_STEP = 10


def show() -> None:
    limit = st.session_state.setdefault("inbox:limit", _STEP)
    found = inbox.inbox(session.workspace(), session.who(), limit)
    lists = {
        "Comments to answer": (found.to_answer, "review"),
        "To review": (found.to_review, "review"),
        "Reviewers disagree": (found.to_settle, "review"),
        "Your drafts": (found.drafts, "editor"),
    }
    totals = [found.came_back.total, *(tasks.total for tasks, _ in lists.values())]
    empty = "Nothing is waiting for you. Tasks that come back, comments to answer and your drafts will show here."
    st.html(html("Inbox", "title") + html("" if any(totals) or found.to_write else empty, "muted"))
    show_on_hold(None)
    if found.came_back.total:
        text(f"Came back ({found.came_back.total})", "section")
    for feedback in found.came_back.items:
        _came_back(feedback)
    if found.to_write:
        text(f"To write ({len(found.to_write)})", "section")
    for assignment in found.to_write:
        _to_write(assignment)
    for title, (tasks, page) in lists.items():
        if tasks.total:
            text(f"{title} ({tasks.total})", "section")
            show_tasks(tasks.items, page, title)
    if max(totals) > limit and st.button("Show more"):
        st.session_state["inbox:limit"] += 2 * _STEP
        st.rerun()


def _came_back(feedback: Feedback) -> None:
    summary = feedback.summary
    with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False), errors_shown():
        name = f'<span class="gs-muted">{escape(summary.domain)} · {escape(summary.id)}</span>'
        st.html(
            f"<b>{escape(summary.title or summary.id)}</b> {name}<div class='gs-block'>{feedback_html(feedback)}</div>"
        )
        if summary.stage != REJECTED:
            if st.button("Revise", key=f"revise:{summary.ref}", type="primary"):
                go("editor", domain=summary.domain, id=summary.id)
            return
        if st.button("Open", key=f"open:{summary.ref}", type="tertiary"):
            go("review", domain=summary.domain, id=summary.id)
        if st.button("Archive", key=f"archive:{summary.ref}"):
            drafts.archive(session.workspace(), session.who(), summary.ref)
            notify(f"Task {summary.id} is archived.")
            st.rerun()


def _to_write(assignment: Assignment) -> None:
    workspace, name = session.workspace(), assignment.domain
    with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False), errors_shown():
        wanted = f"A {name} task. Outcome: {assignment.outcome}. Customer: {assignment.pressure}."
        asked = ": ".join(filter(None, (f"Asked by {assignment.who}, {moment(assignment.at)}", assignment.note)))
        clause = clause_html(catalog.domain(workspace, name), assignment.clause)
        st.html(html(wanted, "strong") + clause + html(asked, "muted"))
        label = "Go on with it" if assignments.draft_for(workspace, assignment.id) else "Start it"
        if st.button(label, key=f"write:{assignment.id}"):
            go("editor", **assignments.start(workspace, session.who(), assignment.id)._asdict())


PAGE = Page("Inbox", show, order=12)
