"""A domain: its policy, its customers and their records, its tools and its data."""

from html import escape

import streamlit as st

from authoring.customers import search_records
from authoring.forms import tool_label, tools_for
from authoring.wording import counted, heading
from domains.kit import Domain
from goldsmith.pages.parts.domain.balance import show_balance
from goldsmith.pages.parts.domain.customers import customer_finder, show_records
from goldsmith.pages.parts.domain.guidelines import show_guidelines
from goldsmith.pages.parts.domain.policy import policy_html
from goldsmith.pages.parts.domain.records import record_html
from goldsmith.pages.parts.review.flags import flag_button
from goldsmith.pages.parts.task.steps import clause_html, folded
from goldsmith.pages.parts.task.tasks import domain_names, start_task
from goldsmith.pages.parts.widgets.text import html, table, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import Page
from review_queue.domains import catalog

_MOST_RECORDS = 20


def show() -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        title = st.container()
        name = st.selectbox("Domain", domain_names(), key="name", width=240, bind="query-params")
    domain = catalog.domain(session.workspace(), name)
    today = f"In this domain it is always {domain.settings.clock:%d %B %Y, %H:%M}."
    title.html(html(domain.settings.title or name, "title") + html(f"{domain.settings.description} {today}", "muted"))
    views = {
        "Policy": _policy,
        "Customers": _customers,
        "Tools": _tools,
        "All data": _data,
        "Balance": show_balance,
        "Guidelines": _guidelines,
    }
    if not domain.settings.customers:
        del views["Customers"]
    for draw, tab in zip(views.values(), st.tabs(list(views), key="view", on_change="rerun"), strict=True):
        if tab.open:
            with tab:
                draw(domain)


def _policy(domain: Domain) -> None:
    clauses, side = st.columns([3, 1], gap="large")
    with side:
        words = st.text_input("Search the policy", type="search", live=True)
        flag_button(domain)
        for_people = len(domain.clauses_for_people)
        text(
            f"Rules check {len(domain.policy.clauses) - for_people} of the {len(domain.policy.clauses)} clauses, on "
            f"every task or conversation. {for_people} are left for people to check.",
            "muted",
        )
    clauses.html(policy_html(domain, words))


def _customers(domain: Domain) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        customer = customer_finder(domain, f"customers:{domain.name}")
        can_write = customer and session.person().can("author", domain.name)
        if can_write and st.button("Write a task for this customer", type="primary"):
            start_task(domain, customer)
    if customer:
        with right:
            show_records(domain, domain.start, customer)


def _guidelines(domain: Domain) -> None:
    show_guidelines(domain.name)


def _tools(domain: Domain) -> None:
    blocks = []
    for tool in tools_for(domain):
        properties = tool.schema["properties"]
        rows = [(escape(heading(name)), escape(part.get("description", ""))) for name, part in properties.items()]
        clauses = dict.fromkeys(rule.clause for rule in domain.rules if tool.name in rule.on)
        parts = [
            html(tool_label(tool), "strong"),
            html(" ".join(tool.description.split())),
            folded("What it takes", table(rows)) if rows else "",
            folded("The clauses that bind it", "".join(clause_html(domain, id) for id in clauses)) if clauses else "",
        ]
        blocks.append(f'<div class="gs-clause">{"".join(parts)}</div>')
    st.columns([3, 1], gap="large")[0].html("".join(blocks))


def _data(domain: Domain) -> None:
    state = domain.start
    with st.container(horizontal=True):
        name = st.selectbox("Kind of record", list(state.base.tables), format_func=heading, width=240)
        ids = search_records(domain, name, st.text_input("Search the records", type="search", live=True))
    more = f"; these are the first {_MOST_RECORDS}" if len(ids) > _MOST_RECORDS else ""
    text(f"{counted(len(ids), 'record')}{more}.", "muted")
    shown = [folded(domain.label(state, name, id), record_html(state.record(name, id))) for id in ids[:_MOST_RECORDS]]
    st.html(f'<div class="gs-records">{"".join(shown)}</div>')


PAGE = Page("Domains", show, order=20)
