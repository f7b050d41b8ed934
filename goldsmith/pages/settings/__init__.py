"""How a domain's tasks are reviewed: its stages, its readers, its guidelines, and who may review."""

from functools import partial

import streamlit as st

from goldsmith.pages.parts.task.tasks import domain_names
from goldsmith.pages.parts.widgets.lists import in_address, show_tabs
from goldsmith.pages.parts.widgets.text import html
from goldsmith.pages.settings import guidelines, reading, reviewers, stages
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import Page
from review_queue import Refused


def show() -> None:
    person = session.person()
    if not (led := [name for name in domain_names() if person.can("lead", name)]):
        raise Refused("None of the domains that you lead is in this workspace.")
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        title = st.container()
        domain = st.selectbox("Domain", led, width=240, **in_address("domain", led))
    about = "Each domain has its own stages, readers, guidelines and qualification set."
    title.html(html(f"Settings of {domain}", "title") + html(about, "muted"))
    views = {"Stages": stages, "Reading": reading, "Guidelines": guidelines, "Qualification": reviewers}
    show_tabs({name: partial(module.show, domain) for name, module in views.items()})


PAGE = Page("Settings", show, "Manage", order=20, role="lead")
