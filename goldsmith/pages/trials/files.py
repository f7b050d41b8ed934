"""Reading recorded conversations, and downloading training data."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from basics.english.plurals import counted
from basics.text_encodings import choosing_encoding
from goldsmith.pages.parts.widgets.encodings import encoding_picker
from goldsmith.pages.parts.widgets.text import errors_shown, html, notify, text
from goldsmith.pages.shell import session
from review_queue.trials import trial_files, trial_results
from task_format import Task
from trials.results import TrialResult
from trials.training import KINDS, count_of, usable

_GRADED = "trials:graded"
_ABOUT = {
    "chats": "Each trial as chat messages, with its tools and a reward of 0 or 1.",
    "pairs": "A pass beside a failure of the same task, for preference training.",
    "hard-tasks": "Tasks of which at most a quarter of the trials pass, with the faults that agents make.",
}


@st.dialog("Read recorded conversations", width="medium")
def read_dialog() -> None:
    text(
        "A τ²-bench result file, a τ-bench trajectory file, or the results of goldsmith trial. Every conversation is "
        "replayed and graded afresh.",
        "muted",
    )
    file = st.file_uploader("The conversations")
    data = st.file_uploader("The db.json that they were played on, if their domain is not in this workspace")
    encoding = encoding_picker("trials:encoding")
    chosen = (file and file.file_id, data and data.file_id, encoding)
    graded_from, played = st.session_state.get(_GRADED, (None, []))
    is_graded = graded_from == chosen
    with errors_shown():
        if not is_graded and st.button("Grade them", type="primary", disabled=not file) and file:
            with st.spinner("Replaying and grading"), choosing_encoding(encoding):
                content, records = file.getvalue(), data.getvalue() if data else None
                played = trial_files.grade_file(session.workspace(), session.who(), content, file.name, records)
            st.session_state[_GRADED], is_graded = (chosen, played), True
        if is_graded and file:
            _offer_to_keep(played, file.name)


def _offer_to_keep(played: Sequence[tuple[Task, TrialResult]], name: str) -> None:
    tasks = {(task.domain, task.id) for task, _ in played}
    passed = sum(result.passed for _, result in played)
    text(f"{counted(len(played), 'conversation')} on {counted(len(tasks), 'task')}; {passed:,} passed.", "strong")
    text("Once kept, they can't be removed. They count at a trials stage of review, and in a pack's evidence.", "muted")
    if st.button("Keep them", type="primary"):
        new = trial_results.store(session.workspace(), session.who(), played, name)
        already = f" Already here: {len(played) - new}." if new < len(played) else ""
        notify(f"Kept {counted(new, 'new conversation')}.{already}")
        del st.session_state[_GRADED]
        st.rerun()


def show_downloads(results: Sequence[TrialResult]) -> None:
    kept = usable(results, unsure=True)
    left_out = f"{len(results) - len(kept):,} of {len(results):,}"
    text(
        f"JSON Lines. Trials that were lost, or that the task or the customer spoiled, are left out: {left_out}.",
        "muted",
    )
    unsure = sum(not result.sure for result in kept)
    with_unsure = bool(unsure) and st.toggle(f"Include {counted(unsure, 'trial')} whose grade is unsure")
    for kind, title in KINDS.items():
        count = count_of(kind, kept, with_unsure)
        with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
            st.html(html(title, "strong") + html(_ABOUT[kind], "muted"))
            st.download_button(
                f"Download {counted(count, 'line')}",
                partial(trial_files.training_file, session.workspace(), kind, kept, with_unsure),
                f"{kind}.jsonl",
                "application/jsonl",
                key=f"training-{kind}",
                on_click="ignore",
                disabled=not count,
            )
