"""The task that follows from what has been chosen: its prompt, its golden path and its outcome. And saving it."""

from typing import NoReturn, get_args

import streamlit as st

from goldsmith.pages.composer.composing import Composing
from goldsmith.pages.parts.task.changes import edits_html
from goldsmith.pages.parts.task.findings import finding_html
from goldsmith.pages.parts.task.path_and_outcome import show_path_and_outcome
from goldsmith.pages.parts.task.steps import folded, show_prompt
from goldsmith.pages.parts.widgets.text import errors_shown, escaped, html, notify, text, verdict_tag
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import go
from review_queue.tasks import drafts
from review_queue.tasks.composed import add_composed
from review_queue.tasks.summaries import APPROVED, DRAFT, RETURNED
from task_format import Task
from task_format.parts import Pressure
from validation.subject import Subject


def show(composing: Composing) -> None:
    """Draw the task, under the buttons that store it."""
    task = composing.task
    if composing.problem:
        st.error(escaped(f"These requests make no task. {composing.problem} Remove one, or go back a page."))
        return
    if task is None:
        about = "Add a request, and the prompt, the golden path and the outcome appear here."
        st.html(html("The task", "section") + html(about, "muted"))
        return
    _saving(composing, task)
    with st.container(horizontal=True, vertical_alignment="center"):
        text("Prompt", "section")
        if st.button("Other words", type="tertiary", icon=":material/shuffle:"):
            composing.change_if_provable(composing.outline.changed(seed=composing.outline.seed + 1))
    show_prompt(task)
    _settings(composing, task)
    show_path_and_outcome(Subject(task, composing.domain, composing.stored.siblings if composing.stored else {}))


def _saving(composing: Composing, task: Task) -> None:
    report, stored = composing.report, composing.stored
    with st.container(horizontal=True, vertical_alignment="center"):
        meaning = "Exactly one outcome is right." if report.verdict == "valid" else ""
        st.html(f'<div class="gs-line" id="whole-task">{verdict_tag(report.verdict)}{meaning}</div>')
        with st.container(horizontal=True, width="content", wrap=False):
            saves = st.button("Save" if stored else "Save as a draft")
            submits = st.button("Submit", type="primary", disabled=report.verdict == "invalid")
    if stored and task != stored.task and (stored.summary.in_review or stored.summary.stage == APPROVED):
        st.info("Saving this change makes the task a draft, which needs a new review.")
    if stored and task != stored.task:
        st.html(folded("What saving changes", edits_html(composing.domain, stored.task, task)))
    for finding in report.findings:
        if finding.severity != "note":
            st.html(finding_html(finding))
    if saves or submits:
        with errors_shown():
            _store(composing, task, submits)


def _store(composing: Composing, task: Task, submits: bool) -> NoReturn:
    workspace, who = session.workspace(), session.who()
    if composing.stored:
        summary = drafts.save(workspace, who, task, composing.base)
    else:
        summary = add_composed(workspace, who, task)
    if submits and summary.stage in (DRAFT, RETURNED):
        summary = drafts.submit(workspace, who, summary.ref)
        notify("It failed the checks, and came back." if summary.stage == RETURNED else "Submitted for review.")
    else:
        notify("Saved.")
    go("editor", **summary.ref._asdict())


def _settings(composing: Composing, task: Task) -> None:
    outline = composing.outline
    with st.container(horizontal=True):
        pressures = get_args(Pressure)
        place, key = pressures.index(outline.pressure), composing.key("pressure")
        pressure = st.selectbox("How hard they push", pressures, place, str.capitalize, key=key)
        clauses = list(dict.fromkeys(filter(None, (task.tests, *composing.report.clauses))))
        first = 0 if task.tests else None
        key = composing.key("tests")
        tests = st.selectbox("The clause under test", clauses, first, key=key, placeholder="None in particular")
    if (pressure, tests) != (outline.pressure, task.tests):
        composing.change(outline.changed(pressure=pressure, tests=tests if tests != task.tests else outline.tests))
