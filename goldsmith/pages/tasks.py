"""The home page: every task, and the way to start one."""

import streamlit as st

from authoring.wording import counted
from goldsmith.pages.parts.inputs import keyed
from goldsmith.pages.parts.tasks import domain_names, show_tasks, start_task
from goldsmith.pages.parts.text import html, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import Page
from review_queue import catalog, search
from review_queue.summaries import APPROVED, ARCHIVED, DRAFT, REJECTED, RETURNED

_ON_A_PAGE = 20
_STAGES = (DRAFT, RETURNED, search.IN_REVIEW, APPROVED, REJECTED, ARCHIVED)


def show() -> None:
    workspace = session.workspace()
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        about = "A task is a prompt for a simulated customer, and the golden path of calls that a perfect agent makes."
        st.html(html("Tasks", "title") + html(f"{about} Open one to see how it is made, or write your own.", "muted"))
        if domain_names(to_write_in=True) and st.button("Write a task", icon=":material/add:", type="primary"):
            _new_task()
    wanted = _filter()
    key = keyed("tasks:page", repr(wanted))
    found = search.find(workspace, wanted, "updated", (st.session_state.get(key, 1) - 1) * _ON_A_PAGE, _ON_A_PAGE)
    if not found.total:
        text("There are no tasks yet." if wanted == search.EVERY_TASK else "No task matches.", "muted")
        return
    show_tasks(found.items)
    with st.container(horizontal=True, vertical_alignment="center"):
        text(counted(found.total, "task"), "muted")
        if found.total > _ON_A_PAGE:
            st.pagination(-(-found.total // _ON_A_PAGE), key=key)


def _filter() -> search.Filter:
    def chosen(name: str, options: list[str] | tuple[str, ...]) -> str | None:
        return st.selectbox(
            name.capitalize(),
            options,
            None,
            key=f"tasks:{name}",
            placeholder=f"Any {name}",
            label_visibility="collapsed",
            width=180,
            persist_state="session",
        )

    with st.container(horizontal=True, vertical_alignment="center"):
        words = st.text_input(
            "Search",
            key="tasks:text",
            placeholder="Search ids, prompts and tools",
            type="search",
            label_visibility="collapsed",
            persist_state="session",
        )
        return search.Filter(
            text=words,
            domain=chosen("domain", domain_names()),
            stage=chosen("stage", _STAGES),
            verdict=chosen("verdict", ("valid", "undecided", "invalid")),
            author=session.who() if not session.person().solo and st.toggle("Mine") else None,
        )


@st.dialog("Write a task", width="medium")
def _new_task() -> None:
    text("Which domain is it for?")
    for name in domain_names(to_write_in=True):
        domain = catalog.domain(session.workspace(), name)
        with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False, key=f"new-{name}"):
            st.html(html(domain.settings.title or name, "strong") + html(domain.settings.description, "muted"))
            if st.button("Start", key=f"start:{name}"):
                start_task(domain)


PAGE = Page("Tasks", show, order=10)
