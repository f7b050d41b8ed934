"""The editor's sandbox: what is tried there becomes the golden path, or a refusal."""

from functools import partial

import streamlit as st

from authoring.edits import add_step, with_golden
from authoring.sandbox import Sandbox, Tried
from basics.english.plurals import counted
from goldsmith.pages.editor.editing import Editing, dialog_key
from goldsmith.pages.editor.requests import refusal_form
from goldsmith.pages.parts.task.sandbox import show_sandbox, tried_calls
from goldsmith.pages.parts.task.steps import call_html, outcome_html, show_prompt
from goldsmith.pages.parts.widgets.text import notify, text


def show(editing: Editing) -> None:
    key = f"{editing.key}:sandbox"
    golden = [step.call for step in editing.task.golden]

    def actions(sandbox: Sandbox) -> None:
        if sandbox.kept and sandbox.kept != golden:
            label = "Replace the golden path with these" if golden else "Keep as the golden path"
            if st.button(label, help="Calls that failed or were stopped are left out.", type="primary"):
                notify(f"The golden path now has {counted(len(sandbox.kept), 'step')}.")
                editing.finish(with_golden(editing.task, sandbox.kept), tab="Golden path")
        elif golden and not sandbox.tried:
            st.button("Run the golden path here first", on_click=tried_calls(key).extend, args=(golden,))

    def under_each(tried: Tried, position: int) -> None:
        if not tried.stopped:
            if golden and tried.outcome.ok and tried.call not in golden:
                label, task = "Add it to the golden path", add_step(editing.task, tried.call)
                if st.button(label, key=f"{key}:add{position}", type="tertiary", icon=":material/add:"):
                    notify(f"It is now step {len(task.golden)}.")
                    editing.finish(task)
        elif any(ask.attempt and ask.attempt.call == tried.call for ask in editing.task.asks):
            text("The task has this as a refused request.", "muted")
        elif st.button("Mark the request refused", key=f"{key}:refuse{position}"):
            _refuse(editing, tried, dialog_key())

    show_sandbox(Sandbox.of(editing.subject), key, under_each, actions, partial(show_prompt, editing.task))


@st.dialog("Mark the request refused", width="medium")
def _refuse(editing: Editing, tried: Tried, key: str) -> None:
    st.html(call_html(editing.domain, tried) + outcome_html(editing.domain, tried))
    refusal_form(editing, tried, key)
