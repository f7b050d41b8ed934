"""What a new author sees above the list, until someone has written or approved a task."""

import streamlit as st

from basics.english.plurals import counted
from goldsmith.pages.parts.widgets.text import escaped, html, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import link
from goldsmith.pages.tasks import filters
from review_queue.people.roles import EVERY_DOMAIN
from review_queue.tasks import search, starter

_STEPS = (
    ("1. Look at a task", "Open one below. Its checks say whether exactly one outcome is right, and why."),
    ("2. Write your own", "Choose a customer and what they ask for. Goldsmith works out the golden path."),
    ("3. Review and deliver", "Submit it. Once it is approved, it can leave in a versioned pack."),
)


def show(wanted: search.Filter) -> None:
    workspace = session.workspace()
    adding = starter.under_way(workspace)
    domains = search.counts(workspace, "domain")
    with st.container(key="gs-welcome", gap="xsmall"):
        for column, (title, words) in zip(st.columns(len(_STEPS), gap="medium"), _STEPS, strict=True):
            column.html(html(title, "strong") + html(words, "muted"))
        with st.container(horizontal=True, vertical_alignment="center"):
            for name, number in domains.items():
                chosen = name == wanted.domain
                label = escaped(f"{name}: {counted(number, 'task')}")
                change = {"domain": "" if chosen else name}
                st.button(label, type="primary" if chosen else "secondary", on_click=filters.change, kwargs=change)
            wanted_here = not domains and not adding and session.person().can("lead", EVERY_DOMAIN)
            if wanted_here and st.button("Add the starter tasks"):
                starter.start(workspace)
                st.rerun()
            text("")
            link("help", "Follow the ten-minute guide", page="first-task")
        if adding:
            _watch(bool(domains))


@st.fragment(run_every=1)
def _watch(some_shown: bool) -> None:
    job = starter.under_way(session.workspace())
    if job is None or (not some_shown and search.counts(session.workspace(), "domain")):
        st.rerun()
    so_far = f": {job.done} of {job.total}" if job.done else ""
    st.progress(job.done / job.total, f"Adding the starter tasks{so_far}")
