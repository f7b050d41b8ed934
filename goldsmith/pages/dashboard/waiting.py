"""What waits for a lead: reviewers who disagree, and flags beside the tasks that they touch."""

from dataclasses import replace
from functools import partial

import streamlit as st

from basics.english.plurals import counted
from goldsmith.pages.parts.review.flags import flag_html
from goldsmith.pages.parts.review.unfinished import show_on_hold
from goldsmith.pages.parts.task.steps import clause_html
from goldsmith.pages.parts.task.tasks import address_of, blind_name, show_tasks
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.lists import page_of, pager, rows_csv, section
from goldsmith.pages.parts.widgets.text import errors_shown, html, moment, notify, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import link
from goldsmith.pages.tasks.filters import parameters
from review_queue import TaskSummary, Workspace
from review_queue.domains import catalog, flags
from review_queue.domains.flags import Flag
from review_queue.figures.csv_files import tasks_csv
from review_queue.review import review_screen
from review_queue.tasks import search

_ON_A_PAGE, _MOST_BESIDE = 5, 3


def show(domain: str | None) -> None:
    show_on_hold(domain)
    workspace = session.workspace()
    disputed, key = search.Filter(domain=domain, disputed=True), keyed("disputes:page", domain)
    found = page_of(partial(search.find, workspace, disputed, "waiting"), key, _ON_A_PAGE)
    hint = "Open one to read each review, and settle it with a reason." if found.total else "None is waiting."
    section("Disagreements", hint, partial(_disputes_csv, workspace, disputed) if found.total else None)
    if found.total:
        show_tasks(found.items, "review", "disputes", _waited)
    pager(found.total, "disagreement", key, _ON_A_PAGE)

    hint = "Doubts about a clause, a tool, a check or a guideline. Each shows on its tasks until you resolve it."
    with st.container(horizontal=True, wrap=False):
        heading = st.container()
        resolved = st.toggle("Resolved ones")
    key = keyed("flags:page", domain, resolved)
    raised = page_of(partial(flags.flags, workspace, domain, resolved), key, _ON_A_PAGE)
    download = partial(_flags_csv, workspace, session.who(), domain, resolved)
    with heading:
        section("Flags", hint, download if raised.total else None)
    if not raised.total:
        text("None has been resolved." if resolved else "No flag is open.")
    for flag in raised.items:
        with st.container(border=True, key=f"flag-{flag.id}"), errors_shown():
            about, tasks = st.columns([3, 2], gap="large")
            with tasks, st.container(gap=None, key=f"gs-touched-{flag.id}"):
                _touched(flag)
            with about:
                _flag(_as_seen(workspace, session.who(), flag))
    pager(raised.total, "flag", key, _ON_A_PAGE)


def _waited(task: TaskSummary) -> None:
    st.html(html(f"Arrived {moment(task.entered)}", "muted"), width=170)


def _as_seen(workspace: Workspace, who: str, flag: Flag) -> Flag:
    """Return a flag without its words if they could give away the task on which it was raised."""
    if flag.task and review_screen.solution_is_hidden(workspace, who, flag.task):
        return replace(flag, body="Its words are hidden, since you may yet judge its task blind.", resolution="")
    return flag


def _flag(flag: Flag) -> None:
    workspace = session.workspace()
    clause = clause_html(catalog.domain(workspace, flag.domain), flag.target) if flag.kind == "clause" else ""
    st.html(flag_html(flag) + clause)
    if flag.resolved_by:
        st.html(f'<div class="gs-inset">{html(f"Resolved by {flag.resolved_by}: {flag.resolution}")}</div>')
        return
    with st.form(f"resolve:{flag.id}", border=False), st.container(horizontal=True, wrap=False):
        asked = "What was done about it?"
        resolution = st.text_input(asked, key=f"resolve:{flag.id}:how", placeholder=asked, label_visibility="collapsed")
        resolving = st.form_submit_button("Resolve")
    text("Resolving closes the flag for good, and takes it off its tasks. It changes and reopens no task.", "muted")
    if resolving:
        flags.resolve(workspace, session.who(), flag.id, resolution)
        notify("The flag is resolved.")
        st.rerun()


def _touched(flag: Flag) -> None:
    if flag.task:
        is_hidden = review_screen.solution_is_hidden(session.workspace(), session.who(), flag.task)
        name = blind_name(flag.task) if is_hidden else flag.task.id
        link("review", f"Raised on {name}", **address_of(flag.task, is_hidden))
    if flag.touched is None:
        link("settings", f"Edit the guidelines of {flag.domain}", domain=flag.domain, view="Guidelines")
        return
    text(f"It touches {counted(flag.touches, 'task')} of {flag.domain}.", "muted")
    touched = replace(flag.touched, blind_to=session.who())
    for task in search.find(session.workspace(), touched, limit=_MOST_BESIDE).items:
        link("review", f"{task.id} · {task.stage}", **task.ref._asdict())
    if flag.touches:
        link("tasks", "Open them in the task list", **parameters(flag.touched))


def _disputes_csv(workspace: Workspace, disputed: search.Filter) -> bytes:
    return tasks_csv(search.find(workspace, disputed, "waiting", limit=None).items)


def _flags_csv(workspace: Workspace, who: str, domain: str | None, resolved: bool) -> bytes:
    names = ("at", "who", "domain", "kind", "target", "body", "touches", "resolved_by", "resolution")
    found = [_as_seen(workspace, who, flag) for flag in flags.flags(workspace, domain, resolved, limit=None).items]
    return rows_csv(names, ([getattr(flag, name) for name in names] for flag in found))
