"""The draft of a domain: its policy and rules, tools, facts, data and settings, and adopting it."""

from functools import partial

import streamlit as st

from goldsmith.pages.domain_draft import adopting, clause, definitions, model_drafts, policy, settings, tables
from goldsmith.pages.domain_draft.editing import OpenClause, OpenDefinition, opened
from goldsmith.pages.parts.domain.versions import download_button
from goldsmith.pages.parts.widgets.lists import show_tabs
from goldsmith.pages.parts.widgets.text import html, moment, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import Page, link
from review_queue import Missing
from review_queue.domains import domain_drafts


def show() -> None:
    """Draw the page."""
    try:
        draft = domain_drafts.open_draft(session.workspace(), st.query_params.get("domain", ""))
    except Missing:
        text("There is no such draft. It may have been adopted or thrown away.")
        link("domain", "Go to Domains")
        return
    domain = draft.domain
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        state = f"Last saved by {draft.who}, {moment(draft.at)}. No task changes until a lead adopts it."
        st.html(html(f"Draft of {domain.settings.title or domain.name}", "title") + html(state, "muted"))
        if not draft.has_only_data:
            download_button(domain)
    if draft.has_only_data or not session.person().can("author", domain.name):
        adopting.show(draft)
        return
    match opened(domain):
        case OpenClause() as open_clause:
            clause.show(domain, open_clause)
        case OpenDefinition() as open_definition:
            definitions.show_form(domain, open_definition)
        case None:
            views = {
                "Policy and rules": policy.show,
                "Tools": definitions.show_tools,
                "Facts and labels": definitions.show_facts_and_labels,
                "Draft with a model": model_drafts.show,
                "Data": tables.show,
                "Settings": settings.show,
            }
            tabs = {title: partial(draw, domain) for title, draw in views.items()}
            show_tabs({**tabs, "Check and adopt": partial(adopting.show, draft)})


PAGE = Page("Draft of a domain", show, role="author", listed=False)
