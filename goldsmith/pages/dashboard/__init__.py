"""The lead's dashboard: how the work is going, what it covers, and what waits for a lead."""

from functools import partial

import streamlit as st

from goldsmith.pages.parts.task.tasks import domain_names
from goldsmith.pages.parts.widgets.lists import in_address, period, show_tabs
from goldsmith.pages.parts.widgets.text import html
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import Page, link
from review_queue.domains import flags
from review_queue.people.roles import EVERY_DOMAIN
from review_queue.tasks import search
from review_queue.tasks.summaries import APPROVED, FIXED_STAGES, RETURNED
from validation.readings import NOT_YET_READ

_EVERY, _WAITING = "Every domain", "Disagreements and flags"


def show() -> None:
    # The tabs need pandas, and the other pages open sooner without it.
    from goldsmith.pages.dashboard import changes, coverage, figures, waiting

    person = session.person()
    led = [name for name in domain_names() if person.can("lead", name)]
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.html(html("Dashboard", "title"))
        names = [_EVERY, *led] if person.can("lead", EVERY_DOMAIN) else led
        chosen = st.selectbox("Domain", names, width=200, label_visibility="collapsed", **in_address("domain", names))
        since = period("dashboard:period")
    if chosen is None:
        st.info("None of the domains that you lead is in this workspace.")
        return
    domain = None if chosen == _EVERY else chosen
    _tiles(domain)
    show_tabs(
        {
            "Progress": partial(figures.progress, domain, since),
            "Team": partial(figures.team, domain, since),
            "Coverage": partial(coverage.show, [domain] if domain else led),
            _WAITING: partial(waiting.show, domain),
            "Domain changes": partial(changes.show, domain),
        }
    )


def _tiles(domain: str | None) -> None:
    workspace, within = session.workspace(), {"domain": domain} if domain else {}
    stages = search.counts(workspace, "stage", search.Filter(domain=domain))
    in_review = sum(number for stage, number in stages.items() if stage not in FIXED_STAGES)
    disputed = search.find(workspace, search.Filter(domain=domain, disputed=True), limit=0).total
    unread = search.find(workspace, search.Filter(domain=domain, verdict=search.NOT_YET_READ), limit=0).total
    tiles = (
        (NOT_YET_READ, unread, "tasks", {"verdict": search.NOT_YET_READ}),
        ("In review", in_review, "tasks", {"stage": search.IN_REVIEW}),
        ("Back with their authors", stages.get(RETURNED, 0), "tasks", {"stage": RETURNED}),
        ("Approved", stages.get(APPROVED, 0), "tasks", {"stage": APPROVED}),
        ("Disagreements to settle", disputed, "dashboard", {"view": _WAITING}),
        ("Open flags", flags.flags(workspace, domain, limit=0).total, "dashboard", {"view": _WAITING}),
    )
    with st.container(horizontal=True):
        for place, (label, number, page, parameters) in enumerate(tiles):
            urgent = "-urgent" if number and page == "dashboard" else ""
            with st.container(border=True, gap=None, key=f"gs-tile{urgent}-{place}"):
                st.html(f'<div class="gs-figure">{number:,}</div>')
                link(page, label, **within, **parameters)


PAGE = Page("Dashboard", show, "Manage", order=10, role="lead")
