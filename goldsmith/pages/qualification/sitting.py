"""Judging the tasks of a qualification set, one at a time."""

import math
from dataclasses import dataclass, field
from html import escape

import streamlit as st

from goldsmith.pages.parts.changes import subject_of
from goldsmith.pages.parts.text import errors_shown, html, table, tag, text
from goldsmith.pages.parts.whole_task import (
    REFERENCES,
    agent_side_html,
    decision_bar,
    panes,
    show_customer_side,
    show_reference,
)
from goldsmith.pages.shell import session
from review_queue import catalog, qualification
from review_queue.qualification import RETRY_AFTER, Attempt, Exam

_KEY = "qualification:sitting"


@dataclass
class Sitting:
    exam: Exam
    faulty: list[bool] = field(default_factory=list)
    """The answers so far."""

    def back(self) -> None:
        del self.faulty[-1:]


def start(exam: Exam) -> None:
    st.session_state[_KEY] = Sitting(exam)


def under_way() -> Sitting | None:
    return st.session_state.get(_KEY)


def minutes_to_wait(last: Attempt | None) -> int:
    """So that nobody judges a whole set only to be told that it is too soon."""
    if last is None or last.passed:
        return 0
    return max(0, math.ceil((last.at + RETRY_AFTER - session.workspace().clock()).total_seconds() / 60))


def show(sitting: Sitting) -> None:
    exam, at = sitting.exam, len(sitting.faulty)
    finished = at == len(exam.tasks)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="gs-review-header"):
        title = "You have judged every task" if finished else f"Task {at + 1} of {len(exam.tasks)}"
        st.html(html(title, "title") + html(f"Qualification for {exam.domain}", "muted"))
        st.button("Back", type="tertiary", disabled=not at, on_click=sitting.back)
        if st.button("Stop", type="tertiary", help="Your answers are dropped, and it doesn't count as an attempt"):
            _end(exam)
    if finished:
        text(f"You would approve {at - sum(sitting.faulty)}, and send back {sum(sitting.faulty)}.")
        if st.button("Hand in", type="primary"):
            with errors_shown():
                qualification.hand_in(session.workspace(), session.who(), exam.id, sitting.faulty)
                _end(exam)
        return
    subject = subject_of(exam.tasks[at], catalog.domain(session.workspace(), exam.domain))
    left, middle, right = panes(f"case-{at}")
    with left:
        show_customer_side(subject)
    middle.html(agent_side_html(subject))
    for name, tab in zip(REFERENCES, right.tabs(REFERENCES, default="Policy"), strict=True):
        with tab:
            show_reference(name, subject)
    with decision_bar():
        text("Does the golden path obey the policy and do what the prompt asks? Is it the only right outcome?", "muted")
        for label, faulty, shortcut in (("Send it back", True, "B"), ("Approve", False, "A")):
            st.button(
                label, key=f"case:{at}:{faulty}", shortcut=shortcut, on_click=sitting.faulty.append, args=(faulty,)
            )


def marks_html(attempt: Attempt) -> str:
    rows = [
        (
            f"Task {number}",
            tag("Right", "good") if marked.right else tag("Missed", "bad"),
            escape(f"Faulty. {marked.explanation}" if marked.faulty else "Sound."),
        )
        for number, marked in enumerate(attempt.marked, 1)
    ]
    return table(rows, kind="list")


def _end(exam: Exam) -> None:
    del st.session_state[_KEY]
    st.session_state["domain"] = exam.domain
    st.rerun()
