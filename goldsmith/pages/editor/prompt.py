"""The customer and the prompt."""

import streamlit as st

from authoring.customers import with_customer
from authoring.edits import edited
from goldsmith.pages.editor.editing import Editing, bound, dialog_key
from goldsmith.pages.parts.domain.customers import customer_finder, show_records
from goldsmith.pages.parts.task.steps import PROMPT_PARTS, show_prompt
from goldsmith.pages.parts.widgets.text import text

_HINTS = {
    "known": "What they can tell the agent about themselves: “You are …, and your email is …”",
    "request": "Write to the customer, as “you”. Say enough that only one outcome is right.",
    "unknown": "For example: “You don't remember the number.”",
    "persona": "For example: “You are in a hurry, and a little curt.”",
    "instructions": "For example: “If the agent says no, ask once more, then accept it.”",
}
_ALWAYS_SHOWN = ("known", "request")


def show(editing: Editing) -> None:
    domain, task = editing.domain, editing.task
    if domain.settings.customers:
        with st.container(horizontal=True, vertical_alignment="center"):
            customer = editing.subject.customer
            name = customer and domain.label(editing.subject.replay.start, domain.settings.customers, customer)
            text(f"Customer: {name}" if name else "Start by choosing who is calling.", "strong")
            if st.button(
                "Change the customer" if name else "Choose a customer", type="tertiary" if name else "primary"
            ):
                _choose_customer(editing, dialog_key())
    with st.container(key="gs-prompt"):
        for part in _ALWAYS_SHOWN:
            _part(editing, part)
        rest = [part for part in PROMPT_PARTS if part not in _ALWAYS_SHOWN]
        written = st.session_state.get(f"{editing.key}:more") or any(getattr(task.prompt, part) for part in rest)
        st.session_state[f"{editing.key}:more"] = written  # So that it does not fold up while it is being cleared.
        with st.expander("Character and behaviour", expanded=written):
            for part in rest:
                _part(editing, part)
    if any(decision.quotes for decision in editing.report.decisions):
        text("The words that settle the golden path", "section")
        text("Point at a marked phrase to see what it settles.", "muted")
        show_prompt(task, editing.report.decisions)


def _part(editing: Editing, part: str) -> None:
    def save(words: str) -> None:
        editing.change(edited(editing.task, prompt=edited(editing.task.prompt, **{part: words})))

    words = getattr(editing.task.prompt, part)
    height = min(420, max(170 if part == "request" else 96, 60 + 23 * (len(words) // 95 + words.count("\n") + 1)))
    st.text_area(PROMPT_PARTS[part], placeholder=_HINTS[part], height=height, **bound(editing, part, words, save))


@st.dialog("Choose a customer", width="large")
def _choose_customer(editing: Editing, key: str) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        customer = customer_finder(editing.domain, key)
        if customer and st.button("Use this customer", type="primary"):
            editing.finish(with_customer(editing.task, editing.domain, customer))
    if customer:
        with right, st.container(height=470, border=False):
            show_records(editing.domain, editing.domain.start, customer)
