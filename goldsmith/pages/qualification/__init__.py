"""Qualification: the set of sound and faulty tasks that gates a domain's reviewers."""

import streamlit as st

from basics.english.plurals import counted
from goldsmith.pages.parts.task.tasks import domain_names
from goldsmith.pages.parts.widgets.text import html, moment, text
from goldsmith.pages.qualification import setting, sitting
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import Page, link
from review_queue import Refused
from review_queue.people import qualification
from review_queue.people.qualification import Exam


def show() -> None:
    workspace, person = session.workspace(), session.person()
    names = [name for name in domain_names() if person.can("reviewer", name)]
    if not names:
        raise Refused("None of the domains that you may review is in this workspace.")
    if under_way := sitting.under_way(names):
        sitting.show(under_way)
        return
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        about = "Sound and faulty tasks, with the checks' findings hidden. A reviewer passes it before reviewing."
        st.html(html("Qualification", "title") + html(about, "muted"))
        domain = st.selectbox("Domain", names, key="domain", width=240, bind="query-params")
    exam = qualification.exam(workspace, domain, person.name)
    if person.can("lead", domain):
        setting.show(domain, exam)
    elif exam:
        _standing(exam)
    else:
        text(f"There is no qualification set for {domain}, so you can review its tasks straight away.")


def _standing(exam: Exam) -> None:
    workspace, who = session.workspace(), session.who()
    last = next(iter(qualification.attempts(workspace, who, exam.domain)), None)
    if qualification.qualified(workspace, who, exam.domain):
        st.success(f"You have passed{f', with {last.score:.0%}' if last else ''}. You can review this domain's tasks.")
        link("queue", "Go to the review queue")
        if last:
            st.html(sitting.marks_html(last))
        return
    if last:
        st.warning(f"You scored {last.score:.0%} {moment(last.at)}, and the pass mark is {exam.pass_mark:.0%}.")
    text(
        f"You will see {counted(len(exam.tasks), 'task')}, one at a time, beside the guidelines and the policy. Say of "
        f"each whether you would approve it or return it. To pass, get {exam.pass_mark:.0%} right."
    )
    if minutes := sitting.minutes_to_wait(last):
        text(f"Read the guidelines again. You can try in {counted(minutes, 'minute')}.", "muted")
    st.button("Start", type="primary", disabled=bool(minutes), on_click=sitting.Sitting(exam).keep)


PAGE = Page("Qualification", show, role="reviewer", listed=False)
