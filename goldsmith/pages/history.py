"""A task's history: its revisions, what each one changed, going back to one, and all that happened to it."""

from html import escape

import streamlit as st

from authoring.wording import heading, value_words
from basics.errors import GoldsmithError
from goldsmith.pages.parts.task.changes import edits_html
from goldsmith.pages.parts.task.tasks import stage_tag, task_in_address
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.text import errors_shown, escaped, html, moment, notify, table, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import Page, link
from review_queue import TaskSummary
from review_queue.domains import catalog
from review_queue.review import review_screen
from review_queue.store.events import Event
from review_queue.tasks import drafts, history
from review_queue.tasks.history import Revision
from review_queue.tasks.summaries import APPROVED
from task_format import Task

_THEN, _SINCE = "What it changed", "What has changed since"
_DETAILS = {
    "decision": "decided to {}",
    "category": "{}",
    "comment": "“{}”",
    "moved": "{}",
    "to": "to {}",
    "source": "from {}",
    "reader": "read by {}",
}


def show() -> None:
    workspace, person, ref = session.workspace(), session.person(), task_in_address()
    summary = review_screen.open_review(workspace, person.name, ref).summary
    if review_screen.solution_is_hidden(workspace, person.name, ref):
        raise GoldsmithError("You may yet have to judge this task blind, so its history is hidden for now.")
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="gs-task-header"):
        line = f'<div class="gs-line">{stage_tag(summary)}{escape(f"{ref.domain} · {ref.id}")}</div>'
        st.html(html(f"History of “{summary.title or summary.id}”", "title") + line)
        if person.can("author", ref.domain):
            link("editor", "Open in the editor", **ref._asdict())
        link("review", "Open the review screen", **ref._asdict())
    revisions, events = st.tabs(["Revisions", "What happened"])
    with revisions:
        _revisions(summary)
    rows = map(_event_row, history.timeline(workspace, ref))
    events.html(table(rows, ("When (UTC)", "Who", "What", "Details"), "timeline"))


def _revisions(summary: TaskSummary) -> None:
    workspace, ref = session.workspace(), summary.ref
    left, right = st.columns([1, 2], gap="large")
    every_save = left.toggle("Show every save")
    found = history.revisions(workspace, ref, every_save)
    position = left.container(key="gs-revisions").radio(
        "Revision",
        range(len(found)),
        format_func=lambda n: escaped(f"{len(found) - n}. {_revision_words(found[n])}"),
        key=keyed("history", *ref, every_save, len(found)),
        label_visibility="collapsed",
    )
    task = history.revision(workspace, ref, found[position].revision)
    latest = task.revision == summary.revision
    with right, errors_shown():
        with st.container(horizontal=True, vertical_alignment="center"):
            view: str | None = _THEN
            if latest:
                text("What the latest revision changed", "section")
            else:
                views = (_THEN, _SINCE)
                view = st.segmented_control("Show", views, default=view, required=True, label_visibility="collapsed")
            restorable = not latest and session.person().can("author", ref.domain)
            restored = restorable and st.button("Restore this revision", key=f"restore:{summary.revision}")
        if restored:
            history.restore(workspace, session.who(), ref, found[position].revision, summary.revision)
            notify("Restored. The revisions after it stay in the history.")
            st.rerun()
        if restorable and (summary.in_review or summary.stage == APPROVED):
            text("Restoring makes the task a draft, which needs a new review.", "muted")
        if view == _SINCE:
            pair = (task, drafts.load(workspace, ref).task)
        elif position + 1 < len(found):
            pair = (history.revision(workspace, ref, found[position + 1].revision), task)
        else:
            pair = (Task(id=task.id, domain=task.domain), task)
        st.html(edits_html(catalog.domain(workspace, ref.domain), *pair))


def _revision_words(revision: Revision) -> str:
    words = f"{revision.how.capitalize()} by {revision.who}, {moment(revision.at)}"
    return f"{words} · submitted" if revision.submitted else words


def _event_row(event: Event) -> list[str]:
    what = f"Went on to {event.entered}" if event.action == "advanced" else heading(event.action)
    if event.detail.get("settles"):
        what = "Settled"
    said = []
    for name, words in _DETAILS.items():
        if value := event.detail.get(name):
            said.append(words.format(value_words(value)))
    if "matches" in event.detail:
        said.append("the golden outcome" if event.detail["matches"] else "another outcome")
    if event.detail.get("blind") is False:
        said.append("had seen the golden path")
    if event.detail.get("overturned"):
        said.append("later overturned")
    details = " · ".join(said)
    shown = "Approved" if event.entered == APPROVED else what
    return [f"{event.at:%d %b %Y, %H:%M}", escape(event.who), escape(shown), html(details)]


PAGE = Page("History", show, listed=False)
