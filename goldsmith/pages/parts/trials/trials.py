"""A task's trials and a pack's, for the pages that show the task or the pack."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from goldsmith.pages.parts.trials.trial_runs import run_button, show_jobs
from goldsmith.pages.parts.widgets.lists import page_among, pager
from goldsmith.pages.parts.widgets.text import Tone, html, tag, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import link
from review_queue import TaskRef
from review_queue.store.visibility import Viewer
from review_queue.trials import trial_results, trial_runs
from review_queue.trials.trial_results import Scope
from trials.metrics import Difficulty, difficulty
from trials.results import ENDINGS, Fault, Label, TrialResult

FAULT_TONES: dict[Fault, Tone] = {"agent": "quiet", "customer": "info", "task": "bad", "false_pass": "warn"}
_OUTCOME_TONES: dict[str, Tone] = {"passed": "good", "failed": "bad", "lost": "quiet"}
ON_A_PAGE = 12


def task_trials(ref: TaskRef) -> None:
    """Of its latest revision: the tally, the button that runs more, their progress, and a link to each transcript."""
    workspace = session.workspace()
    if ref in trial_results.hidden_from(workspace, session.who()):
        text("Its trials are hidden, since you may yet judge it blind.", "muted")
        return
    tasks, results = trial_runs.latest(workspace, [ref]), results_in(Scope(*ref))
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        none = "No model has played this revision. Trials show how hard it is, and whether it is fair."
        st.html(difficulty_html(difficulty(results)) if results else html(none, "muted"))
        run_button(lambda: tasks, "trials:run-task")
    show_jobs(trial_runs.jobs_on(workspace, tasks))
    if results:
        show_trials(results, "task")
        link("trials", "Open the report", domain=ref.domain, id=ref.id)


def pack_trials(name: str, version: str) -> None:
    tasks, results = trial_results.in_pack(session.workspace(), name, version), results_in(Scope(pack=(name, version)))
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        text(tally_words(difficulty(results)) if results else "No model has played this pack's tasks.", "muted")
        if results:
            link("trials", "Open the report", pack=name, version=version)
        run_button(lambda: tasks, f"trials:pack:{name}:{version}")
    show_jobs(trial_runs.jobs_on(session.workspace(), tasks))


def scope_asked_for() -> Scope:
    """Return which trials the page's address asks for."""
    asked = st.query_params
    if asked.get("pack") and asked.get("version"):
        return Scope(pack=(asked["pack"], asked["version"]))
    return Scope(asked["domain"], asked["id"]) if asked.get("domain") and asked.get("id") else Scope()


def results_in(scope: Scope) -> list[TrialResult]:
    workspace = session.workspace()
    return _read(str(workspace.folder), workspace.viewer, scope, trial_results.stamp(workspace))


@st.cache_resource(show_spinner=False, max_entries=8)
def _read(folder: str, viewer: Viewer | None, scope: Scope, stamp: int) -> list[TrialResult]:
    """The cache is shared by everyone, so who is looking is part of its key."""
    return trial_results.results(session.workspace(), scope)


def tally_words(found: Difficulty) -> str:
    more = [f"{count:,} {how}" for how, count in (("spoiled", found.spoiled), ("more lost", found.lost)) if count]
    return "; ".join([f"{found.passed:,} of {found.scored:,} scored trials passed", *more]) + "."


def mark_tag(found: Difficulty) -> str:
    if not found.mark:
        return ""
    return tag(found.mark.capitalize(), "warn" if found.mark == "suspect" else "info")


def difficulty_html(found: Difficulty) -> str:
    return f'<div class="gs-line"><span class="gs-strong">{escape(tally_words(found))}</span>{mark_tag(found)}</div>'


def outcome_tag(result: TrialResult) -> str:
    """Return a trial's outcome as a tag, with a second one if its grade is unsure."""
    outcome = tag(result.outcome.capitalize(), _OUTCOME_TONES[result.outcome])
    return outcome if result.sure or result.lost else outcome + tag("Unsure", "warn")


def label_tag(label: Label) -> str:
    title = f"{label.title} ✓" if label.status == "confirmed" else label.title
    return tag(title, FAULT_TONES[label.fault])


def show_trials(results: Sequence[TrialResult], key: str) -> None:
    """A line for each, with a link to its transcript."""
    lines = st.container(gap=None, key=f"gs-list-trials-{key}")
    for result in page_among(results, f"trials:{key}", ON_A_PAGE).items:
        with lines, st.container(horizontal=True, vertical_alignment="center", wrap=False):
            with st.container(width=230):
                link("trial", f"{result.task} #{result.trial}", id=result.id)
            tags = dict.fromkeys(label_tag(label) for label in result.labels if label.status != "overruled")
            why = f"<span>{escape(ENDINGS[result.ended])}</span>" if result.lost else "".join(tags)
            st.html(f'<div class="gs-line">{outcome_tag(result)}<span>{escape(result.agent)}</span>{why}</div>')
    pager(len(results), "trial", f"trials:{key}", ON_A_PAGE)
