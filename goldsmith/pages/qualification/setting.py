"""A lead's side of qualification: making the set, and seeing who has passed it."""

from functools import partial
from html import escape

import streamlit as st

from basics.english.plurals import counted
from goldsmith.pages.parts.task.steps import folded
from goldsmith.pages.parts.widgets.confirming import confirmed
from goldsmith.pages.parts.widgets.lists import rows_csv, section
from goldsmith.pages.parts.widgets.text import errors_shown, moment, notify, table, tag, text
from goldsmith.pages.qualification import sitting
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import go
from review_queue import Refused
from review_queue.people import qualification
from review_queue.people.qualification import Attempt, Exam, Form
from task_format import Task

_MOST_ATTEMPTS = 100


def show(domain: str, exam: Exam | None) -> None:
    workspace, who = session.workspace(), session.who()
    with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
        if exam is None:
            text(f"There is no set for {domain}, so any of its reviewers may review.")
        else:
            text(f"The set has {counted(len(exam.tasks), 'task')}, and its pass mark is {exam.pass_mark:.0%}.")
            if st.button("Try it yourself"):
                go("qualification", **sitting.Sitting(exam).address)
            consequence = "Any reviewer may then review, and this set can't be brought back."
            if confirmed("Remove the set", consequence, "Remove it", "qualification:retire"):
                qualification.retire(workspace, who, domain)
                notify("The set is removed. Any reviewer of the domain may review.")
                st.rerun()
    with st.expander("Make a new set" if exam else "Make a set", expanded=exam is None), errors_shown():
        _make(domain, replacing=exam is not None)
    if attempts := qualification.attempts(workspace, who, domain):
        rows = [(one.who, one.at, one.score, "yes" if one.passed else "no") for one in attempts]
        section("Attempts", csv=partial(rows_csv, ("who", "at", "score", "passed"), rows))
        st.html(table(map(_row, attempts[:_MOST_ATTEMPTS]), ("Who", "When", "Result", ""), "marks"))


def _make(domain: str, replacing: bool) -> None:
    workspace, who, key = session.workspace(), session.who(), f"qualification:drawn:{domain}"
    text(
        "It is drawn from approved tasks, then those that pass the checks. Half are given one fault each. "
        "The originals stay, hidden from reviewers who have yet to pass.",
        "muted",
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        size = st.number_input("Tasks", 4, 50, 10, step=2, width=160)
        pass_mark = st.number_input("Pass mark, %", 55, 100, 80, step=5, width=160)
        drawing = st.button("Draw the tasks")
    if drawing:
        with st.spinner("Planting the faults…"):
            st.session_state[key] = _draw(domain, size)
    if key not in st.session_state:
        return
    (sound, mutants), retake = st.session_state[key]
    st.html(_form_html((sound, mutants)))
    if retake:
        st.html(folded("The other tasks, for a retake", _form_html(retake)))
    else:
        text("The domain has too few tasks for a retake to have others. It will have these, in another order.", "muted")
    effect = f"Reviewers who have never passed a set for {domain} can't review its tasks until they pass this one."
    if replacing:
        effect += " It replaces the present set, which can't be brought back."
    text(effect, "muted")
    if st.button("Publish the set", type="primary"):
        qualification.publish(workspace, who, domain, sound, mutants, pass_mark / 100, retake)
        del st.session_state[key]
        notify("Published. Reviewers of the domain must now pass it.")
        st.rerun()


def _draw(domain: str, size: int) -> tuple[Form, Form | None]:
    """Return the tasks of a first attempt and, if the domain has enough, others for a retake."""
    workspace, who = session.workspace(), session.who()
    first = qualification.draw(workspace, who, domain, size)
    try:
        return first, qualification.draw(workspace, who, domain, size, without=qualification.originals_of(first))
    except Refused:
        return first, None


def _form_html(form: Form) -> str:
    sound, mutants = form
    rows = [(tag("Faulty", "bad"), _title(mutant.task), escape(mutant.explanation)) for mutant in mutants]
    rows += [(tag("Sound", "good"), _title(task), "") for task in sound]
    return table(rows, kind="marks")


def _title(task: Task) -> str:
    return escape(task.metadata.title or task.id)


def _row(attempt: Attempt) -> tuple[str, ...]:
    result = tag("Passed", "good") if attempt.passed else tag("Failed", "bad")
    marks = folded("Task by task", sitting.marks_html(attempt))
    return escape(attempt.who), moment(attempt.at), f"{result} {attempt.score:.0%}", marks
