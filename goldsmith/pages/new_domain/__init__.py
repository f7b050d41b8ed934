"""Bringing in a policy and some tables, which start the draft of a new domain."""

from datetime import date, datetime, time
from pathlib import Path

import streamlit as st

from authoring.new_domain.drafted_forms import extension_files, files_in_forms
from authoring.new_domain.example import POLICY_NAME, WORKBOOK_NAME, example_policy, example_workbook
from authoring.new_domain.tables import snake_case
from authoring.policies import with_clause_ids
from basics.english.plurals import counted
from domains.kit import built_in_domains
from domains.kit.policy import parse_policy
from goldsmith.pages.new_domain.tables import show_tables
from goldsmith.pages.parts.domain.policy import clause_text
from goldsmith.pages.parts.domain.uploads import policy_upload, read_once
from goldsmith.pages.parts.task.steps import folded
from goldsmith.pages.parts.widgets.text import errors_shown, html, notify, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import Page, go, link
from review_queue.domains import catalog, domain_drafts
from review_queue.people.roles import EVERY_DOMAIN

_OPENING_TIME = time(9)
_OWN_FILES = "My own policy and tables"


def show() -> None:
    """Draw the page."""
    text("New domain", "title")
    if not session.person().can("author", EVERY_DOMAIN):
        text("Making a domain takes the author role in every domain. An admin can grant it.")
        return
    with st.container(horizontal=True, vertical_alignment="center", key="gs-links-tutorial"):
        text("A domain is a policy, the records that it is about, and the tools that change them.", "muted")
        link("help", "Read the tutorial", page="tutorial")
        st.download_button("Its policy", example_policy, POLICY_NAME, on_click="ignore", type="tertiary")
        st.download_button("Its workbook", example_workbook, WORKBOOK_NAME, on_click="ignore", type="tertiary")
    built_in = sorted(built_in_domains().keys() - catalog.without_own_data())
    with st.container(horizontal=True):
        title = st.text_input("Name", placeholder="such as Home insurance", max_chars=60, width=300).strip()
        source = st.selectbox("Start from", [_OWN_FILES, *built_in], width=260)
        if source == _OWN_FILES:
            hint = "Deadlines count from this day, so that a task never goes out of date."
            day = st.date_input("The day that it always is", "today", date.min, date.max, help=hint, width=220)
    name = snake_case(title).replace("_", "-")
    if source != _OWN_FILES:
        text(f"It inherits the policy, data, tools and rules of {source}, and you add to them.", "muted")
        if _is_started(name, is_ready=True):
            _start(name, extension_files(name, title, source))
        return
    policy = layout = None
    # Each part has a container, so that what one adds does not move the other's upload and cut it short.
    with st.container(), errors_shown():
        text("The policy", "section")
        policy = _policy()
    with st.container(), errors_shown():
        text("The tables", "section")
        layout = show_tables()
    if _is_started(name, is_ready=bool(policy and layout)) and policy and layout:
        with errors_shown():
            _start(name, files_in_forms(name, title, datetime.combine(day, _OPENING_TIME), policy, layout))


def _policy() -> str | None:
    file, encoding = policy_upload("Policy", "new-domain:policy")
    if file is None:
        return None
    policy = read_once(
        "new-domain:policy:read", file.file_id, encoding, lambda: with_clause_ids(Path(file.name), file.getvalue())
    )
    clauses = parse_policy(policy).clauses.values()
    blocks = [f'<div class="gs-clause">{html(clause_text(one.text))}{html(one.id, "muted")}</div>' for one in clauses]
    summary = f"{counted(len(clauses), 'clause')}. You can split, join, rename and reword them next."
    st.html(folded(summary, "".join(blocks)))
    return policy


def _is_started(name: str, is_ready: bool) -> bool:
    with st.container(horizontal=True, vertical_alignment="center"):
        is_clicked = st.button("Start the draft", type="primary", disabled=not (name and is_ready))
        if not name:
            text("Give the domain a name first.", "muted")
        elif not is_ready:
            text("It needs a policy and some tables.", "muted")
        else:
            text(f"Tasks will know it as {name}. Nothing is in use until a lead adopts the draft.", "muted")
    return is_clicked


def _start(name: str, files: dict[str, bytes]) -> None:
    with errors_shown():
        domain_drafts.start_new(session.workspace(), session.who(), name, files)
        notify(f"Started the draft of {name}.")
        for key in [key for key in st.session_state if str(key).startswith("new-domain:")]:
            del st.session_state[key]
        go("domain-draft", domain=name)


PAGE = Page("New domain", show, role="author", listed=False)
