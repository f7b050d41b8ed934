"""The live findings, each with the clicks that would settle it."""

from collections import Counter
from html import escape

import streamlit as st

from authoring.edits import apply_remedy
from authoring.rivals import sides_of, with_rival
from basics.english.plurals import counted
from basics.findings import Finding
from goldsmith.pages.editor.controls import controls_for
from goldsmith.pages.editor.editing import Editing
from goldsmith.pages.parts.task.findings import finding_html, show_finding
from goldsmith.pages.parts.task.steps import folded
from goldsmith.pages.parts.widgets.text import escaped, html, text
from review_queue.tasks.task_changes import TaskChange
from task_format import Task
from validation.readings import UNREAD, passes_checks
from validation.reports import Report

_MEANINGS = {
    "valid": "The golden path obeys the policy, and Goldsmith found no other right way for it to end.",
    "undecided": "Nothing is plainly wrong. Settle what you can; a reviewer will answer the rest.",
    "invalid": "Correct the errors before you submit, or the task will come straight back.",
}
_MARKS = {"same": "{}", "removed": "<del>{}</del>", "added": "<ins>{}</ins>"}
_HOW = """1. Write what the customer wants.
2. Build the golden path: what a perfect agent would do.
3. Settle what the checks find. They run here as you work.
4. Submit it for review."""


def show(editing: Editing) -> None:
    """Draw the findings of the task that is being edited. Whether it has been read is shown above them."""
    if editing.is_blank:
        st.html(html("How a task is written", "strong") + html(_HOW))
        return
    report = editing.report
    text(_MEANINGS["valid" if passes_checks(report) else report.verdict], "muted")
    seen: Counter[str] = Counter()
    for finding in report.findings:
        if finding.severity == "note" or finding.code == UNREAD:
            continue
        seen[finding.key] += 1
        with show_finding(finding, subject=editing.subject):
            _buttons(editing, finding, f"{finding.key}:{seen[finding.key]}")
    notes = [finding_html(f, subject=editing.subject) for f in report.findings if f.severity == "note"]
    blocks = "".join(f'<div class="gs-block">{note}</div>' for note in notes)
    folds = _tried(report)
    if notes:
        folds = folded(f"Notes ({len(notes)})", blocks) + folds
    if folds:
        st.html(folds)


def _buttons(editing: Editing, finding: Finding, key: str) -> None:
    subject = editing.subject
    for number, remedy in enumerate(finding.remedies):
        icon = ":material/edit:" if remedy.kind == "sentence" else ":material/check:"
        if st.button(escaped(remedy.label), key=f"remedy:{key}:{number}", icon=icon, wrap=True):
            mended = apply_remedy(editing.task, remedy)
            if mended.prompt == editing.task.prompt:
                editing.finish(mended)
            _new_prompt_dialog(editing, mended)
    sides = sides_of(subject, finding)
    controls = list(controls_for(editing, finding))
    if not (sides or controls):
        return
    with st.container(horizontal=True, key=f"gs-links-{key}"):
        hint = "The golden path makes the rival's calls instead. You can undo it."
        if sides and st.button("Use the rival", key=f"rival:{key}", type="tertiary", help=hint):
            editing.finish(with_rival(subject, sides[1]), tab="Golden path")
        for label, open_it in controls:
            if st.button(label, key=f"control:{key}:{label}", type="tertiary"):
                open_it()


@st.dialog("Change the prompt", width="medium")
def _new_prompt_dialog(editing: Editing, mended: Task) -> None:
    st.html(_changed_words_html(editing.task.prompt.text, mended.prompt.text))
    text(
        "This makes the prompt follow the golden path, which doesn't show that either is right. "
        "Read all of it for anything that now disagrees. The task will have to be read again.",
        "muted",
    )
    with st.container(horizontal=True):
        if st.button("Use this prompt", type="primary"):
            editing.finish(mended)
        if st.button("Keep the old one"):
            st.rerun()


def _changed_words_html(before: str, after: str) -> str:
    """Return the whole new text, with its new words marked and the old ones struck out."""
    runs = [_MARKS[kind].format(escape(words)) for kind, words in TaskChange("prompt", before, after).words]
    return f'<div class="gs-text gs-edit">{" ".join(runs)}</div>'


def _tried(report: Report) -> str:
    """Return a fold that says how far the verdict reaches."""
    if report.searched.ended == "not run":
        return ""
    stopped = ", and then stopped at its limit" if report.searched.ended == "budget" else ""
    lines = [f"It tried {counted(report.searched.rivals, 'rival')} within the domain's choices{stopped}."]
    lines += [f"{attack.agent}: {attack.result}" for attack in report.attacks if attack.result != "not applicable"]
    if len(lines) > 1:
        lines.insert(1, "It also ran scripted agents against the task's grader:")
    return folded("What Goldsmith tried", html("\n".join(lines), "muted"))
