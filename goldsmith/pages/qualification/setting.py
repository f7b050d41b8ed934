"""A lead's side of qualification: setting the gate, and seeing who has passed it."""

from html import escape

import streamlit as st

from authoring.wording import counted
from goldsmith.pages.parts.steps import folded
from goldsmith.pages.parts.text import html, moment, notify, table, tag, text
from goldsmith.pages.qualification import sitting
from goldsmith.pages.shell import session
from review_queue import qualification
from review_queue.qualification import Attempt, Exam

_MOST_ATTEMPTS = 100


def show(domain: str, exam: Exam | None) -> None:
    workspace, who = session.workspace(), session.who()
    with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
        if exam is None:
            text(f"There is no set for {domain}, so any of its reviewers may review.")
        else:
            text(f"The set has {counted(len(exam.tasks), 'task')}, and its pass mark is {exam.pass_mark:.0%}.")
            st.button("Try it yourself", on_click=sitting.start, args=(exam,))
            if st.button("Remove the gate", type="tertiary"):
                qualification.retire(workspace, who, domain)
                notify("The set is retired. Any reviewer of the domain may review.")
                st.rerun()
    if attempts := qualification.attempts(workspace, who, domain)[:_MOST_ATTEMPTS]:
        st.html(html("Attempts", "section") + table(map(_row, attempts), ("Who", "When", "Result", ""), "list"))


def _row(attempt: Attempt) -> tuple[str, ...]:
    result = tag("Passed", "good") if attempt.passed else tag("Failed", "bad")
    marks = folded("Task by task", sitting.marks_html(attempt))
    return escape(attempt.who), moment(attempt.at), f"{result} {attempt.score:.0%}", marks
