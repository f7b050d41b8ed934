"""The golden path: its steps, and the form that adds or edits one."""

from functools import partial

import streamlit as st

from authoring import edits
from authoring.pins import pin_words, pinnables
from authoring.sandbox import Sandbox, Tried, golden_path
from goldsmith.pages.editor.editing import Editing, dialog_key
from goldsmith.pages.editor.pins import pin_dialog
from goldsmith.pages.editor.requests import refusal_form
from goldsmith.pages.parts.task.call_form import call_form
from goldsmith.pages.parts.task.steps import call_html, decisions_html, outcome_html
from goldsmith.pages.parts.widgets.inputs import icon_button
from goldsmith.pages.parts.widgets.text import html, text
from goldsmith.pages.shell.fragments import on_its_own
from validation.subject import PlayedStep


def show(editing: Editing) -> None:
    path = golden_path(editing.subject)
    if not path.tried:
        text(
            "The golden path is what a perfect agent would do. Add its steps here, or try them in the sandbox.", "muted"
        )
    steps = st.container(gap=None, key="gs-steps") if path.tried else st
    for played, tried in zip(editing.subject.steps, path.tried, strict=True):
        with steps.container(gap=None, key=f"step-{played.number}"):
            with st.container(horizontal=True, wrap=False):
                st.html(call_html(editing.domain, tried, played.number))
                with st.container(
                    horizontal=True,
                    width="content",
                    wrap=False,
                    vertical_alignment="center",
                    key=f"gs-tools-{played.number}",
                ):
                    _buttons(editing, played)
            st.html(f'<div class="gs-indent">{_details(editing, played, tried)}</div>')
    on_its_own(editing.drawn, partial(_add_button, editing))


def _add_button(editing: Editing) -> None:
    if st.button("Add a step", icon=":material/add:", type="secondary" if editing.task.golden else "primary"):
        add_step(editing, dialog_key())


def _details(editing: Editing, played: PlayedStep, tried: Tried) -> str:
    task, step = editing.task, played.step
    lines = [f"For the request “{ask.quote}”" for ask in task.asks if ask.id == step.ask]
    if step.fails:
        lines.append("This look-up is meant to fail.")
    decisions = [decision for decision in editing.report.decisions if decision.step == step.id]
    shown = {decision.argument for decision in decisions if decision.status == "pinned"}
    labels = {decision.argument: decision.label for decision in decisions}
    for key in step.pins:
        pins = edits.pins_on(step, key)
        if key not in shown or len(pins) > 1:
            lines += [f"Pin: {pin_words(pin, task, labels.get(key, ''))}" for pin in pins]
    remarks = "".join(html(line, "muted") for line in lines)
    return decisions_html(decisions, editing.report) + remarks + outcome_html(editing.domain, tried)


def _buttons(editing: Editing, played: PlayedStep) -> None:
    id = played.step.id

    def move(by: int) -> None:
        editing.change(edits.move_step(editing.task, id, by))

    def delete() -> None:
        editing.change(edits.delete_step(editing.task, id))

    if (played.step.pins or pinnables(editing.subject, played)) and st.button(
        "Pin", key=f"pin:{id}", help="Tie words of the prompt to one of this step's values", type="tertiary"
    ):
        pin_dialog(editing, played, dialog_key())
    if st.button("Edit", key=f"edit:{id}", type="tertiary"):
        edit_step(editing, played, dialog_key())
    # These are callbacks, so that the page is drawn once, and not both before and after the change.
    is_first, is_last = played.number == 1, played.number == len(editing.task.golden)
    icon_button("Move up", "arrow_upward", f"up:{id}", disabled=is_first, on_click=move, args=(-1,))
    icon_button("Move down", "arrow_downward", f"down:{id}", disabled=is_last, on_click=move, args=(1,))
    icon_button("Delete", "delete", f"delete:{id}", on_click=delete)


@st.dialog("Add a step", width="medium")
def add_step(editing: Editing, key: str) -> None:
    tried = _previewed(editing, golden_path(editing.subject), key, None)
    forbidden = bool(tried and tried.broken)
    if tried and forbidden:
        refusal_form(editing, tried, key)
    label = "Add it as a step anyway" if forbidden else "Add the step"
    if st.button(label, type="tertiary" if forbidden else "primary", disabled=tried is None) and tried:
        editing.finish(
            edits.add_step(editing.task, tried.call, fails=_meant_to_fail(editing, tried, key)), "Golden path"
        )


@st.dialog("Edit the step", width="medium")
def edit_step(editing: Editing, played: PlayedStep, key: str) -> None:
    before = Sandbox(editing.domain, played.outcome.before, played.case, enforce=False)
    tried = _previewed(editing, before, key, played)
    if st.button("Save the step", type="primary", disabled=tried is None) and tried:
        fails = _meant_to_fail(editing, tried, key)
        editing.finish(edits.edit_step(editing.task, played.step.id, tried.call, fails=fails))


def _previewed(editing: Editing, before: Sandbox, key: str, played: PlayedStep | None) -> Tried | None:
    call = call_form(editing.domain, before.state, before.case, key, played.step.call if played else None)
    if call is None:
        return None
    tried = before.attempt(call)
    with st.container(border=True, gap="xsmall"):
        st.html(call_html(editing.domain, tried) + outcome_html(editing.domain, tried))
        if _is_failed_look_up(editing, tried):
            label = "This look-up is meant to fail, because the customer first gives a wrong detail"
            st.checkbox(label, bool(played and played.step.fails), key=f"{key}:fails")
    return tried


def _is_failed_look_up(editing: Editing, tried: Tried) -> bool:
    return not tried.outcome.ok and editing.domain.kind_of(tried.call.tool) == "read"


def _meant_to_fail(editing: Editing, tried: Tried, key: str) -> bool:
    return _is_failed_look_up(editing, tried) and st.session_state[f"{key}:fails"]
