"""Judging the tasks of a qualification set, one at a time."""

import math
from dataclasses import dataclass
from html import escape

import streamlit as st

from goldsmith.pages.parts.task.changes import subject_of
from goldsmith.pages.parts.task.whole_task import (
    REFERENCES,
    agent_side_html,
    decision_bar,
    panes,
    show_customer_side,
    show_reference,
)
from goldsmith.pages.parts.widgets.text import errors_shown, html, table, tag, text
from goldsmith.pages.shell import session
from review_queue.domains import catalog
from review_queue.people import qualification
from review_queue.people.qualification import RETRY_AFTER, Attempt, Exam

_SET, _ANSWERS = "set", "answers"
"""A sitting is kept in the page's address, so that it survives a reload."""


@dataclass(frozen=True)
class Sitting:
    exam: Exam
    faulty: tuple[bool, ...] = ()
    """The answers so far."""

    def answer(self, faulty: bool) -> None:
        Sitting(self.exam, (*self.faulty, faulty)).keep()

    def back(self) -> None:
        Sitting(self.exam, self.faulty[:-1]).keep()

    def keep(self) -> None:
        st.query_params.update(self.address)

    @property
    def address(self) -> dict[str, str]:
        answers = "".join("b" if faulty else "a" for faulty in self.faulty)
        return {_SET: f"{self.exam.id}-{self.exam.domain}", _ANSWERS: answers}


def under_way(domains: list[str]) -> Sitting | None:
    id, _, domain = st.query_params.get(_SET, "").partition("-")
    if domain not in domains:
        return None
    exam = qualification.exam(session.workspace(), domain, session.who())
    if exam is None or str(exam.id) != id:
        _forget(domain)
        st.warning("The lead has replaced or withdrawn the qualification set that you had started.")
        return None
    qualification.note_tried(session.workspace(), session.who(), exam.id)
    answers = st.query_params.get(_ANSWERS, "")[: len(exam.tasks)]
    return Sitting(exam, tuple(answer == "b" for answer in answers))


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
        text(f"You would approve {at - sum(sitting.faulty)}, and return {sum(sitting.faulty)}.")
        rule = f"You pass with {exam.pass_mark:.0%} right. If you don't, you can try again in an hour."
        text(f"{rule} Your lead sees every attempt.", "muted")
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
        for label, faulty, shortcut in (("Return", True, "B"), ("Approve", False, "A")):
            st.button(label, key=f"case:{at}:{faulty}", shortcut=shortcut, on_click=sitting.answer, args=(faulty,))


def marks_html(attempt: Attempt) -> str:
    rows = [
        (
            f"Task {number}",
            tag("Right", "good") if marked.right else tag("Missed", "bad"),
            escape(f"Faulty. {marked.explanation}" if marked.faulty else "Sound."),
        )
        for number, marked in enumerate(attempt.marked, 1)
    ]
    return table(rows, kind="marks")


def _end(exam: Exam) -> None:
    _forget(exam.domain)
    st.rerun()


def _forget(domain: str) -> None:
    for name in (_SET, _ANSWERS):
        st.query_params.pop(name, None)
    st.session_state["domain"] = domain
