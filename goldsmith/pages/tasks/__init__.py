"""The home page: every task, to search and to act on, and the way to start one."""

from dataclasses import replace
from functools import partial
from html import escape

import streamlit as st

from basics.english.plurals import counted
from goldsmith.pages.parts.task.readings import show_recent_jobs
from goldsmith.pages.parts.task.tasks import HIDDEN_TITLE, domain_names, show_tasks, start_task
from goldsmith.pages.parts.trials.trial_runs import show_runs_under_way
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.lists import csv_button, page_of, pager
from goldsmith.pages.parts.widgets.text import escaped, html, tag, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import Page, go, link
from goldsmith.pages.tasks import bulk, filters, welcome
from review_queue import OPERATOR, TaskRef, TaskSummary, Workspace
from review_queue.domains import catalog
from review_queue.review import checks, review_screen
from review_queue.tasks import search
from review_queue.tasks.search import Filter, Order
from review_queue.tasks.summaries import APPROVED

_ON_A_PAGE = 20
_ORDERS: dict[str, Order] = {"Latest first": "updated", "Longest waiting": "waiting", "By domain and id": "id"}
_WITHOUT_AN_AUTHOR = {"model": "model-drafted", "import": "imported", "person": "imported", "generator": "imported"}


def show() -> None:
    workspace = session.workspace()
    may_write = bool(domain_names(to_write_in=True))
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        about = "A task is a prompt for a simulated customer, and the golden path of calls that a perfect agent makes."
        if may_write:
            about += " Open one to see how it is made, or write your own."
        elif session.person().can("reviewer"):
            about += " To review one, open the Review queue."
        st.html(html("Tasks", "title") + html(about, "muted"))
        if may_write and st.button("Write a task", icon=":material/add:", type="primary"):
            _new_task()
    wanted = filters.in_force()
    none_written = search.counts(workspace, "author").keys() <= {OPERATOR}
    if may_write and none_written and APPROVED not in search.counts(workspace, "stage"):
        welcome.show(wanted)
    filters.show(wanted)
    order = _ORDERS[st.session_state.get("tasks:order", "Latest first")]
    key = keyed("tasks:page", repr(wanted), order)
    found = page_of(partial(search.find, workspace, wanted, order), key, _ON_A_PAGE)
    selection = bulk.selection(wanted)
    bulk.show_refusals()
    show_recent_jobs()
    show_runs_under_way()
    if passed_over := search.not_searched(workspace, wanted):
        text(f"Not searched, since you may yet judge them blind: {counted(passed_over, 'task')}.", "muted")
    if not found.total:
        text("There are no tasks yet." if not filters.parameters(wanted) else "No task matches.", "muted")
        return
    with st.container(horizontal=True, vertical_alignment="center", key="gs-above-tasks"):
        selection.tick_page(found.items)
        if selection.size(found.total):
            bulk.show_actions(selection, found.total)
        else:
            _about_the_list(wanted, order, found.total)
    hidden = review_screen.hidden_among(workspace, session.who(), [task.ref for task in found.items])
    with st.container(key="gs-tasks"):
        show_tasks(found.items, action=partial(_line, selection, hidden))
    pager(found.total, "task", key, _ON_A_PAGE)


def _about_the_list(wanted: Filter, order: Order, total: int) -> None:
    waiting = checks.waiting(session.workspace())
    to_go = f" · the checks have {waiting:,} to go" if waiting else ""
    text(f"{counted(total, 'task')}{to_go}", "muted")
    if waiting:
        st.button("Refresh", icon=":material/refresh:", type="tertiary")
    bulk.offer_reading(wanted)
    st.selectbox("Order", _ORDERS, key="tasks:order", width=180, label_visibility="collapsed", persist_state="session")
    csv_button("tasks", partial(_csv, session.workspace(), session.who(), wanted, order))


def _line(selection: bulk.Selection, hidden: set[TaskRef], task: TaskSummary) -> None:
    ticked, task = task, _as_seen(task, hidden)
    author = _WITHOUT_AN_AUTHOR[task.drafted_by] if task.author == OPERATOR else task.author
    people = " → ".join(filter(None, (author, task.holder or task.assignee)))
    tags = [tag(name) for name in task.tags]
    if task.disputed:
        tags.insert(0, tag("Reviewers disagree", "warn"))
    if task.drafted_by == "generator":
        tags.insert(0, tag("Generated", "info"))
    whole = escape(", ".join((people, *task.tags)))
    st.html(f'<div class="gs-who" title="{whole}">{escape(people)} {" ".join(tags)}</div>', width=230)
    selection.tick(ticked, escaped(f"Select {task.id or task.title}"))


def _csv(workspace: Workspace, who: str, wanted: Filter, order: Order) -> bytes:
    from review_queue.figures.csv_files import tasks_csv  # The home page opens sooner without pandas.

    tasks = search.find(workspace, wanted, order, limit=None).items
    hidden = review_screen.hidden_among(workspace, who, [task.ref for task in tasks])
    return tasks_csv(_as_seen(task, hidden) for task in tasks)


def _as_seen(task: TaskSummary, hidden: set[TaskRef]) -> TaskSummary:
    """Return a task's summary without what would give blind work away."""
    if task.ref in hidden:
        return replace(task, id="", verdict=None, title=HIDDEN_TITLE, tests="", outcome="", pressure="", tags=())
    return task


@st.dialog("Write a task", width="medium")
def _new_task() -> None:
    text("Which domain is it for?")
    for name in domain_names(to_write_in=True):
        domain = catalog.domain(session.workspace(), name)
        with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"new-{name}"):
            st.html(html(domain.settings.title or name, "strong") + html(domain.settings.description, "muted"))
            if st.button("By hand", key=f"start:{name}", type="tertiary"):
                start_task(domain)
            if st.button("Compose", key=f"compose:{name}"):
                go("composer", domain=name)
    link("generate", "Or generate many at once")


PAGE = Page("Tasks", show, order=10)
