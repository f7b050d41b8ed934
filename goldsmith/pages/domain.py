"""A domain: its policy, its customers and their records, its tools and its data."""

from html import escape

import streamlit as st

from authoring.forms import tool_label, tools_for
from authoring.wording import heading
from basics.english.plurals import counted
from domains.kit import Domain
from domains.kit.loading import is_built_in
from goldsmith.pages.parts.domain.all_records import show_all_records
from goldsmith.pages.parts.domain.balance import show_balance
from goldsmith.pages.parts.domain.customers import customer_finder, show_records
from goldsmith.pages.parts.domain.guidelines import show_guidelines
from goldsmith.pages.parts.domain.policy import policy_html
from goldsmith.pages.parts.domain.versions import download_button, show_versions
from goldsmith.pages.parts.review.flags import flag_button
from goldsmith.pages.parts.task.steps import clause_html, folded
from goldsmith.pages.parts.task.tasks import domain_names, start_task
from goldsmith.pages.parts.widgets.lists import domain_in_address, in_address
from goldsmith.pages.parts.widgets.text import escaped, html, table, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import Page, go, link
from review_queue.domains import catalog, domain_drafts, versions
from review_queue.people.roles import EVERY_DOMAIN


def show() -> None:
    names = domain_names()
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        title = st.container()
        name = st.selectbox("Domain", names, width=240, **domain_in_address(names))
    domain = catalog.domain(session.workspace(), name)
    _actions(domain)
    clock = domain.settings.clock
    today = f"In this domain it is always {clock.day} {clock:%B %Y, %H:%M}."
    title.html(
        html(domain.settings.title or name, "title") + html(f"{domain.settings.description} {today}".strip(), "muted")
    )
    views = {
        "Policy": _policy,
        "Customers": _customers,
        "Tools": _tools,
        "All data": show_all_records,
        "Balance": show_balance,
        "Guidelines": _guidelines,
        "Versions": show_versions,
    }
    if not domain.settings.customers:
        del views["Customers"]
    tabs = st.tabs(list(views), **in_address("view", list(views), key="view"))
    for draw, tab in zip(views.values(), tabs, strict=True):
        if tab.open:
            with tab:
                draw(domain)


def _actions(domain: Domain) -> None:
    workspace, person = session.workspace(), session.person()
    drafts = [name for name in domain_drafts.names(workspace) if person.can("author", name)]
    is_own = not is_built_in(domain.folder)
    with st.container(horizontal=True, vertical_alignment="center"):
        can_start = is_own and person.can("author", domain.name) and domain.name not in drafts
        if can_start and st.button("Change this domain", help="Edits go into a draft, for a lead to adopt."):
            domain_drafts.start(workspace, person.name, domain.name)
            go("domain-draft", domain=domain.name)
        if is_own:
            download_button(domain)
        if person.can("author", EVERY_DOMAIN) and st.button("New domain"):
            go("new-domain")
        for name in drafts:
            link("domain-draft", f"Open the draft of {name}", domain=name)


def _policy(domain: Domain) -> None:
    clauses, side = st.columns([3, 1], gap="large")
    with side:
        words = st.text_input("Search the policy", type="search", live=True)
        flag_button(domain)
        total, for_people = len(domain.policy.clauses), len(domain.clauses_for_people)
        text(
            f"Rules check {total - for_people} of the {counted(total, 'clause')}, on every task or conversation. "
            f"Left for people to check: {for_people}.",
            "muted",
        )
    if not is_built_in(domain.folder):
        for finding in versions.drift_since_adopted(session.workspace(), domain):
            clauses.warning(
                escaped(f"{finding.message} Change one of them in a draft, or confirm there that they agree.")
            )
    clauses.html(policy_html(domain, words))


def _customers(domain: Domain) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        customer = customer_finder(domain, f"customers:{domain.name}", uses_address=True)
        can_write = session.person().can("author", domain.name)
        if customer and can_write:
            with st.container(horizontal=True, vertical_alignment="center"):
                if st.button("Compose a task for this customer", type="primary"):
                    go("composer", domain=domain.name, customer=customer)
                if st.button("Write a task for this customer", type="tertiary"):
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


PAGE = Page("Domains", show, order=20)
