"""From a finding to the control that settles it."""

from collections.abc import Callable, Iterator
from functools import partial

import streamlit as st

from authoring.findings import ask_of, must_say_of, part_of
from authoring.pins import pinnables
from authoring.sandbox import golden_path
from basics.findings import Finding
from goldsmith.pages.editor import golden, grading, requests
from goldsmith.pages.editor.editing import Editing, dialog_key
from goldsmith.pages.editor.pins import pin_dialog
from validation.checks.first_slip import has_wrong_figure

_UNTIED = ("confirm-transfer", "transfer-declined", "write-not-asked-for", "unknown-ask")
_PINNED = ("open-choice", "not-stated", "confirm-reading", "pin-contradicted", "pin-says-more", "pin-unreadable")
_FORBIDDEN = ("broken-clause", "failed-write")
_UNMARKED = ("nothing-asked", "request-unanswered", "confirm-conditions")
_TABS_BY_PART = {
    "prompt": "Prompt",
    "customer": "Prompt",
    "set-up": "Set-up",
    "fact": "Set-up",
    "assertion": "Grading",
    "tests": "Details",
}
_TABS_BY_CODE = {"fact-assumed": "Set-up", "fact-not-in-prompt": "Set-up", "clause-in-doubt": "Set-up"}


def controls_for(editing: Editing, finding: Finding) -> Iterator[tuple[str, Callable[[], None]]]:
    """Yield each button's label, and what it opens."""
    task, key = editing.task, dialog_key()
    if played := next((played for played in editing.subject.steps if played.step.id == finding.step), None):
        if finding.code in _UNTIED:
            yield "Tie it to a request", partial(requests.tie_step, editing, played, key)
        is_forbidden = finding.code in _FORBIDDEN and golden_path(editing.subject).tried[played.number - 1].broken
        # A wrong figure is a slip to correct, and nothing that the customer asked for.
        if is_forbidden and not has_wrong_figure(editing.subject, played):
            yield "Make it a refusal", partial(requests.refuse_step, editing, played, key)
        if finding.code in _PINNED and (played.step.pins or pinnables(editing.subject, played)):
            yield "Pin the words", partial(pin_dialog, editing, played, key)
        yield f"Edit step {played.number}", partial(golden.edit_step, editing, played, key)
    if ask := ask_of(finding, task):
        yield "Edit the request", partial(requests.edit_request, editing, ask, key)
    if (index := must_say_of(finding, task)) is not None:
        yield "Edit the value", partial(grading.edit_must_say, editing, index, key)
    if finding.code == "figure-not-required":
        yield "Add a value to say", partial(grading.edit_must_say, editing, len(task.must_say), key)
    if finding.code in _UNMARKED:
        if finding.code != "confirm-conditions":
            yield "Add a step", partial(golden.add_step, editing, key)
        yield "Mark the request", partial(requests.add_request, editing, str(finding.evidence.get("quote", "")))
        if finding.code == "nothing-asked":
            yield "Add a value to say", partial(grading.edit_must_say, editing, len(task.must_say), key)
        return
    tab = _TABS_BY_CODE.get(finding.code) or _TABS_BY_PART.get(part_of(finding))
    if tab and tab != st.session_state.get(editing.tab_key):
        yield f"Go to {tab}", partial(editing.finish, task, tab)
