"""The review queue: what a reviewer could take, and what they already have."""

from collections.abc import Callable
from html import escape

import streamlit as st

from basics.english.plurals import counted
from goldsmith.pages.parts.task.tasks import domain_names, show_tasks
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.text import errors_shown, html, text
from goldsmith.pages.review.reviewing import take_next
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import Page, link
from review_queue import Page as Found
from review_queue import Person, TaskSummary
from review_queue.people import qualification
from review_queue.review import claims
from review_queue.tasks import inbox, search
from review_queue.tasks.summaries import RETURNED

_MOST_LISTED = 10


def show() -> None:
    workspace, person = session.workspace(), session.person()
    waiting = claims.waiting_for(workspace, person.name)
    in_review = search.find(workspace, search.Filter(stage=search.IN_REVIEW), "waiting", limit=_MOST_LISTED)
    to_qualify_in = [
        domain
        for domain in domain_names()
        if person.can("reviewer", domain) and not qualification.qualified(workspace, person.name, domain)
    ]
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        about = _standing(person, sum(waiting.values()), in_review.total, bool(to_qualify_in))
        st.html(html("Review queue", "title") + html(about, "muted"))
        if not person.solo:
            link("qualification", "Qualification")
        if st.button("Next task", type="primary", shortcut="N", disabled=not waiting):
            take_next()
    for domain in to_qualify_in:
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            text(f"Before you review tasks of {domain}, pass its qualification set.")
            link("qualification", "Take the qualification set", domain=domain)
    mine = inbox.inbox(workspace, person.name, _MOST_LISTED)
    _listed("Assigned to you, or held by you", mine.to_review, _release)
    _listed("Reviewers disagree", mine.to_settle)
    if waiting:
        _by_stage(waiting)
    _listed("In review", in_review, hint="Everyone's, the longest waiting first.")
    if in_review.total > _MOST_LISTED:
        link("tasks", f"See all {in_review.total:,} in Tasks", stage=search.IN_REVIEW)
    for domain in filter(lambda name: person.can("lead", name) and not person.solo, domain_names()):
        failed = search.Filter(domain=domain, stage=RETURNED, verdict="invalid")
        found = search.find(workspace, failed, limit=_MOST_LISTED)
        hint = "If a rule is wrong, a lead who had no part in the task can overrule it. A failing step needs mending."
        _listed(f"Failed the checks in {domain}", found, hint=hint)


def _standing(person: Person, waiting: int, in_review: int, must_qualify: bool) -> str:
    if waiting:
        return f"{counted(waiting, 'task')} that you can review."
    if not in_review:
        return "Nothing is waiting for review. A task arrives here when it is submitted and passes its checks."
    if must_qualify:
        return "Nothing is waiting for you yet. You are offered a domain's tasks once you have qualified in it."
    reasons = "you skipped" if person.solo else "you wrote, reviewed or skipped, or that someone else holds"
    return f"Nothing is waiting for you. You are never offered a task that {reasons}."


def _listed(
    title: str, found: Found[TaskSummary], action: Callable[[TaskSummary], None] | None = None, hint: str = ""
) -> None:
    if found.total:
        st.html(html(f"{title} ({found.total})", "section") + html(hint, "muted"))
        show_tasks(found.items, "review", title, action)


def _release(summary: TaskSummary) -> None:
    if st.button("Release", key=keyed("release", *summary.ref), type="tertiary", help="Put it back for anyone"):
        with errors_shown():
            claims.release(session.workspace(), session.who(), summary.ref)
            st.rerun()


def _by_stage(waiting: dict[tuple[str, str], int]) -> None:
    text("Waiting, by domain and stage", "section")
    with st.container(horizontal=True):
        for (domain, stage), number in sorted(waiting.items()):
            with st.container(border=True, width=250, gap="xsmall"):
                where = f'<div class="gs-muted">{escape(domain)} · {escape(stage)}</div>'
                st.html(html(counted(number, "task"), "section") + where)
                if st.button("Review these", key=f"take:{domain}:{stage}"):
                    take_next(domain, stage)


PAGE = Page("Review queue", show, order=14, role="reviewer")
