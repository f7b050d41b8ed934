"""The editor: one task's forms, beside its live checks."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from goldsmith.pages.editor import (
    composed,
    details,
    drafting,
    golden,
    grading,
    header,
    panel,
    prompt,
    requests,
    setup,
    trying,
)
from goldsmith.pages.editor.editing import Editing
from goldsmith.pages.parts.task.tasks import address_of, task_in_address
from goldsmith.pages.parts.trials.trials import task_trials
from goldsmith.pages.parts.widgets.text import errors_shown
from goldsmith.pages.shell import session
from goldsmith.pages.shell.fragments import on_its_own
from goldsmith.pages.shell.page import Page, go
from review_queue.review.review_screen import note_shown, solution_is_hidden

TABS: dict[str, Callable[[Editing], None]] = {
    "Prompt": prompt.show,
    "Golden path": golden.show,
    "Sandbox": trying.show,
    "Requests": requests.show,
    "Grading": grading.show,
    "Set-up": setup.show,
    "Details": details.show,
    "Trials": lambda editing: task_trials(editing.summary.ref),
    "Model's help": drafting.show,
}
"""To add to the editor, add a tab here. It changes the task through `Editing.change` or `Editing.finish`."""
_FULL_WIDTH = ("Sandbox",)


def show() -> None:
    with session.workspace().sharing_reads():
        _show()


def _show() -> None:
    ref = task_in_address()
    person = session.person()
    hidden = not person.solo and solution_is_hidden(session.workspace(), session.who(), ref)
    if hidden or not person.can("author", ref.domain):
        go("review", **address_of(ref, hidden))
    editing = Editing.open(ref)
    note_shown(session.workspace(), session.who(), ref)
    with st.container():
        header.show(editing)
        composed.show(editing)
    key = editing.tab_key
    if editing.next_tab:
        st.session_state[key], editing.next_tab = editing.next_tab, None
    for (name, draw), tab in zip(TABS.items(), st.tabs(list(TABS), key=key, on_change="rerun"), strict=True):
        if not tab.open:
            continue
        form, *beside = [tab] if name in _FULL_WIDTH else tab.columns([3, 2], gap="large")
        with form, errors_shown():
            draw(editing)
        for column in beside:
            with column:
                on_its_own(editing.drawn, partial(panel.show, editing))


PAGE = Page("Editor", show, role="author", listed=False)
