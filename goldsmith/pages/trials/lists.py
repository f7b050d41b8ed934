"""The trials by task, by label and one by one."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from goldsmith.pages.parts.trials.trials import ON_A_PAGE, label_tag, mark_tag, show_trials, tally_words
from goldsmith.pages.parts.widgets.lists import page_among, pager
from goldsmith.pages.parts.widgets.text import html, text
from goldsmith.pages.shell.page import link
from trials.reports import TrialReport
from trials.results import FAULTS, Fault, TrialResult

_FIRST: tuple[Fault, ...] = ("task", "false_pass", "customer", "agent")


def show_tasks(report: TrialReport) -> None:
    text("The hardest first. A suspect task failed in every trial; a saturated one passed in every trial.", "muted")
    tasks = sorted(report.tasks, key=lambda entry: (entry.difficulty.pass_rate is None, entry.difficulty.pass_rate))
    with st.container(gap=None, key="gs-list-played"):
        for entry in page_among(tasks, "trials:tasks", ON_A_PAGE).items:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                with st.container(width=380):
                    link("trials", f"{entry.domain} · {entry.task}", domain=entry.domain, id=entry.task)
                words = escape(tally_words(entry.difficulty))
                st.html(f'<div class="gs-line"><span>{words}</span>{mark_tag(entry.difficulty)}</div>')
    pager(len(tasks), "task", "trials:tasks", ON_A_PAGE)


def show_labels(results: Sequence[TrialResult]) -> None:
    text("Code proposes each label. Open one to confirm or overrule it against its transcript.", "muted")
    labels = [(result, label) for result in results for label in result.labels]
    with st.container(horizontal=True, vertical_alignment="center"):
        if not st.toggle("Include those already reviewed"):
            labels = [(result, label) for result, label in labels if label.status == "proposed"]
        names = [FAULTS[fault] for fault in _FIRST]
        whose = st.pills("Whose fault", names, key="trials:whose", label_visibility="collapsed")
    labels = [pair for pair in labels if whose in (None, FAULTS[pair[1].fault])]
    labels.sort(key=lambda pair: _FIRST.index(pair[1].fault))
    with st.container(gap=None, key="gs-list-labels"):
        for result, label in page_among(labels, "trials:labels", ON_A_PAGE).items:
            with st.container(horizontal=True, wrap=False):
                with st.container(width=260):
                    link("trial", f"{result.task} #{result.trial}, turn {label.turn + 1}", id=result.id)
                about = f"{label_tag(label)}<span>{escape(result.agent)} · {label.status}</span>"
                st.html(f'<div class="gs-line">{about}</div>{html(label.message, "muted")}')
    if not labels:
        text("There is no such label.", "muted")
    pager(len(labels), "label", "trials:labels", ON_A_PAGE)


def show_transcripts(results: Sequence[TrialResult]) -> None:
    outcome = st.pills("Outcome", ["Passed", "Failed", "Lost"], key="trials:outcome", label_visibility="collapsed")
    shown = [result for result in results if outcome in (None, result.outcome.capitalize())]
    show_trials(sorted(shown, key=lambda result: (result.domain, result.task, result.agent, result.trial)), "all")
    if not shown:
        text("There is no such trial.", "muted")
