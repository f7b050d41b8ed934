"""The impact of a change to a domain: of one that is proposed, and of those that were adopted."""

from collections.abc import Sequence
from functools import partial
from html import escape

import streamlit as st

from basics.english.plurals import counted
from goldsmith.pages.parts.task.tasks import WHY_HIDDEN, address_of, blind_name, hidden_here
from goldsmith.pages.parts.widgets.lists import csv_button, rows_csv, section
from goldsmith.pages.parts.widgets.text import html, moment, table, tag, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import address, link
from review_queue import TaskRef
from review_queue.domains import domain_drafts, impact, previews
from review_queue.domains.impact import Moved
from review_queue.tasks import search

_MOST_LISTED = 100


def show(domain: str | None) -> None:
    workspace = session.workspace()
    hint = "A draft shows its impact on its own page. A folder arrives by the command line: the first command changes "
    section("Proposed", f"{hint}no task, and its report shows here. The second takes the change.")
    for name in domain_drafts.names(workspace):
        if domain in (None, name) and session.person().can("author", name):
            link("domain-draft", f"Open the draft of {name}", domain=name, view="Check and adopt")
    st.code("goldsmith impact FOLDER\ngoldsmith adopt FOLDER", language=None, width=420)
    for number, preview in enumerate(previews.proposed(workspace, domain)):
        found, again = preview.impact, sum(one.reopens for one in preview.impact.moved)
        outcome = f"It would move {len(found.moved):,} of {counted(len(found.moved) + found.unmoved, 'task')}. "
        outcome += f"To be reviewed again: {again:,}. Keeping their reviews: {found.carried:,}."
        about = f"{found.domain} · from {found.before} to {found.version} · as tasks stood {moment(preview.at)}"
        _report(tag("Not adopted", "warn"), about, outcome, found.moved, f"impact proposed {number + 1}")
    adopted = impact.changes(workspace, domain)
    section("Adopted", "The latest changes, upgrades of Goldsmith included." if adopted else "No domain has changed.")
    latest = {change.domain: change for change in reversed(adopted)}
    for number, change in enumerate(adopted):
        outcome = f"Reopened: {len(change.reopened):,}. Kept their reviews: {change.carried:,}."
        unchecked = search.Filter(domain=change.domain, verdict=search.UNCHECKED)
        if change is latest[change.domain] and (left := search.find(workspace, unchecked, limit=0).total):
            outcome += f" Still to be checked: {left:,}."
        versions = "new checks" if change.before == change.version else f"from {change.before} to {change.version}"
        about = f"{change.domain} · {versions} · {change.who}, {moment(change.at)}"
        _report(tag("Adopted", "good"), about, outcome, change.reopened, f"impact adopted {number + 1}")


def _report(state: str, about: str, outcome: str, moved: Sequence[Moved], name: str) -> None:
    hidden = hidden_here(one.ref for one in moved)
    with st.container(border=True):
        with st.container(horizontal=True, wrap=False):
            st.html(f'<div class="gs-line">{state}{escape(about)}</div>{html(outcome, "strong")}')
            if moved:
                csv_button(name, partial(_csv, moved, hidden))
        if moved:
            rows = [_row(one, hidden) for one in sorted(moved, key=lambda one: not one.reopens)[:_MOST_LISTED]]
            st.html(f'<div class="gs-tall">{table(rows, ("Task", "Stage", "What moved", ""), "list")}</div>')
        if len(moved) > _MOST_LISTED:
            text(f"The download has the other {len(moved) - _MOST_LISTED:,}.", "muted")


def _id_and_reasons(one: Moved, hidden: set[TaskRef]) -> tuple[str, str]:
    if one.ref in hidden:
        return blind_name(one.ref), WHY_HIDDEN
    return one.ref.id, " ".join(one.reasons)


def _row(one: Moved, hidden: set[TaskRef]) -> tuple[str, ...]:
    id, reasons = _id_and_reasons(one, hidden)
    task = f'<a href="{escape(address("review", **address_of(one.ref, one.ref in hidden)))}">{escape(id)}</a>'
    return task, escape(one.stage), escape(reasons), tag("New review", "warn") if one.reopens else ""


def _csv(moved: Sequence[Moved], hidden: set[TaskRef]) -> bytes:
    rows = []
    for one in moved:
        id, reasons = _id_and_reasons(one, hidden)
        rows.append((one.ref.domain, id, one.stage, reasons, "yes" if one.reopens else "no"))
    return rows_csv(("domain", "task", "stage", "what moved", "new review"), rows)
