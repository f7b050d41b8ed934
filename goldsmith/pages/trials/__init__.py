"""Trials: how hard the tasks are, and whose fault the failures."""

from collections.abc import Callable, Sequence

import streamlit as st

from basics.english.plurals import counted
from goldsmith.pages.parts.trials.trial_runs import models_or_advice, run_dialog, show_jobs
from goldsmith.pages.parts.trials.trials import results_in, scope_asked_for
from goldsmith.pages.parts.widgets.inputs import pick
from goldsmith.pages.parts.widgets.text import escaped, html, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import Page, go, link
from goldsmith.pages.trials import choosing, files, lists, report
from review_queue.trials import settling, trial_results, trial_runs
from review_queue.trials.trial_results import Scope
from trials.reports import report_of
from trials.results import TrialResult

_TABS = ("Report", "Tasks", "Labels", "Transcripts", "Training data")
_ALL = "All domains"


def show() -> None:
    workspace, scope = session.workspace(), scope_asked_for()
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        about = (
            "Models play the agent and the customer. Code grades each conversation, and says whose fault a failure is."
        )
        of = " ".join(scope.pack) if scope.pack else scope.task
        st.html(html(f"Trials of {of}" if of else "Trials", "title") + html(about, "muted"))
        if of:
            link("trials", "All trials")
        if session.person().can("reviewer") and st.button("Read a file", icon=":material/upload:"):
            files.read_dialog()
        if st.button("Run trials", icon=":material/play_arrow:", type="primary"):
            run_dialog(lambda: choosing.tasks_in(scope))
    if not of and (waiting := trial_runs.waiting(workspace))[0]:
        with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
            text(f"Waiting at a trials stage of review: {counted(len(waiting[0]), 'task')}.")
            if st.button("Run their trials"):
                run_dialog(lambda: waiting)
    show_jobs(trial_runs.jobs_on(workspace))
    results = _filtered(scope)
    hidden = trial_results.hidden_from(workspace, session.who())
    readable = [result for result in results if (result.domain, result.task) not in hidden]
    if left_out := len(results) - len(readable):
        text(f"Left out, since you may yet judge their tasks blind: {counted(left_out, 'trial')}.", "muted")
    if readable:
        _offer_to_settle(results_in(scope))
        _tabs(readable)
    elif not results:
        text("There are no trials here yet. Run some, or read conversations that were recorded elsewhere.", "muted")
        models_or_advice("running trials")


def _offer_to_settle(results: Sequence[TrialResult]) -> None:
    mine = settling.settleable(session.workspace(), session.who(), results)
    if unsure := sum(not result.sure for result in mine):
        with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
            text(f"Unsure, because nobody has read the words on which they turn: {counted(unsure, 'grade')}.")
            if st.button("Settle them", shortcut="S"):
                go("settle", **st.query_params)


def _filtered(scope: Scope) -> Sequence[TrialResult]:
    results, every = results_in(scope), results_in(Scope(scope.domain, scope.task, scope.pack, earlier=True))
    domains = sorted({result.domain for result in every})
    if len(domains) < 2 and len(every) == len(results):
        return results
    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.container(width=240):
            domain = pick("Domain", [_ALL, *domains], str, "trials:domain", _ALL) if len(domains) > 1 else _ALL
        if (more := len(every) - len(results)) and st.toggle(f"Include {counted(more, 'trial')} of earlier revisions"):
            results = every
    return [result for result in results if domain in (_ALL, result.domain)]


def _tabs(results: Sequence[TrialResult]) -> None:
    figures = report_of(results)
    for warning in figures.warnings:
        st.warning(escaped(warning))
    views: tuple[Callable[[], None], ...] = (
        lambda: report.show(figures),
        lambda: lists.show_tasks(figures),
        lambda: lists.show_labels(results),
        lambda: lists.show_transcripts(results),
        lambda: files.show_downloads(results),
    )
    for tab, view in zip(st.tabs(_TABS, key="trials:tab", on_change="rerun"), views, strict=True):
        if tab.open:
            with tab:
                view()


PAGE = Page("Trials", show, "More", order=30)
