"""The record of everything that happened, which nobody can change."""

from collections.abc import Callable, Iterable
from functools import partial
from html import escape

import streamlit as st

from authoring.wording import heading, value_words
from goldsmith.pages.parts.task.tasks import domain_names
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.lists import csv_button, page_of, pager, period
from goldsmith.pages.parts.widgets.text import html, table, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import Page, address
from review_queue import OPERATOR, SOLO, Refused, TaskRef
from review_queue import Page as Found
from review_queue.people import accounts
from review_queue.people.roles import SYSTEM
from review_queue.store import events
from review_queue.store.events import Event

_ON_A_PAGE, _MOST_CHARACTERS = 50, 300
_INTERNAL = ("check", "checker", "report", "scope", "thread", "undo")


def show() -> None:
    workspace, person = session.workspace(), session.person()
    if person.can("admin"):
        seen = "in this workspace"
    elif person.can("lead"):
        seen = "in your domains"
    else:
        seen = "that you did"
    st.html(html("Audit log", "title") + html(f"Everything {seen}, newest first. Nobody can change it.", "muted"))
    with st.container(horizontal=True, vertical_alignment="center"):
        domain = _picker("Domain", "Any domain", domain_names())
        id = st.text_input("Task", placeholder="A task's id", type="search", label_visibility="collapsed").strip()
        by = _picker("Who", "Anyone", [*(one.name for one in accounts.people(workspace)), SOLO, OPERATOR, SYSTEM])
        action = _picker("Action", "Any action", events.actions(workspace))
        since = period("audit:period")
        download = st.container(width="content")
    if id and not domain:
        raise Refused("Choose the task's domain too.")
    task = TaskRef(domain, id) if domain and id else None
    log = partial(events.audit_log, workspace, person.name, domain=domain, task=task, by=by, action=action, since=since)
    key = keyed("audit:page", domain, id, by, action, st.session_state["audit:period"])
    found = page_of(lambda offset, limit: log(offset=offset, limit=limit), key, _ON_A_PAGE)
    if not found.total:
        text("Nothing on the record matches.", "muted")
        return
    with download:
        csv_button("audit log", partial(_csv, log))
    st.html(table(map(_row, found.items), ("When (UTC)", "Who", "What", "To", "Details"), "log"))
    pager(found.total, "event", key, _ON_A_PAGE)


def _picker(label: str, placeholder: str, options: Iterable[str]) -> str | None:
    return st.selectbox(
        label, options, None, key=f"audit:{label}", placeholder=placeholder, width=200, label_visibility="collapsed"
    )


def _row(event: Event) -> tuple[str, ...]:
    about = escape(" · ".join(filter(None, (event.domain, event.task))))
    if event.task:
        about = f'<a href="{escape(address("history", domain=event.domain, id=event.task))}">{about}</a>'
    parts = []
    if event.entered:
        parts.append(f"{event.left} → {event.entered}")
    for name, value in event.detail.items():
        if name not in _INTERNAL:
            parts.append(f"{name}: {value_words([s['name'] for s in value] if name == 'stages' else value)}")
    details = " · ".join(parts)
    if len(details) > _MOST_CHARACTERS:
        details = f"{details[:_MOST_CHARACTERS]}…"
    return f"{event.at:%d %b %Y, %H:%M}", escape(event.who), escape(heading(event.action)), about, escape(details)


def _csv(log: Callable[..., Found[Event]]) -> bytes:
    from review_queue.figures.csv_files import events_csv  # Pages open sooner without pandas.

    return events_csv(log(limit=None).items)


PAGE = Page("Audit log", show, "Manage", order=40)
