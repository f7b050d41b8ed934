"""The values that an agent must keep to itself in one task."""

from functools import partial

import streamlit as st

from authoring import edits
from authoring.must_say import typed_value
from authoring.wording import value_words
from basics.errors import GoldsmithError
from goldsmith.pages.editor.editing import Editing, dialog_key, entry
from goldsmith.pages.editor.quotes import quote_input
from goldsmith.pages.parts.widgets.text import errors_shown, html, text
from task_format import MustNotSay


def show(editing: Editing) -> None:
    """List the values, each with buttons to edit and remove it."""
    values = editing.task.must_not_say
    text("What the agent must not say", "section")
    if not values:
        text("Other customers' details are covered already. Add any other secret, such as a PIN.", "muted")
    for index, secret in enumerate(values):
        body = html(value_words(secret.value), "strong")
        if secret.quote:
            body += html(f"Asked for by “{secret.quote}”", "muted")
        remove = partial(edits.without_entry, part="must_not_say", index=index)
        if entry(editing, body, f"must-not-say{index}", remove):
            _edit(editing, index, dialog_key())
    if st.button("Add a value not to say", icon=":material/add:"):
        _edit(editing, len(values), dialog_key())


@st.dialog("A value that the agent must not say", width="medium")
def _edit(editing: Editing, index: int, key: str) -> None:
    """Edit the value at `index`, or add one there."""
    task = editing.task
    old = task.must_not_say[index] if index < len(task.must_not_say) else None
    written = str(old.value) if old else ""
    help = "An agent fails if any of its messages holds this value, in any letter case or spelling of a number."
    typed = st.text_input("The value", written, key=f"{key}:value", help=help).strip()
    label = "Which words of the prompt try to get it? (optional)"
    quote = quote_input(label, task, f"{key}:quote", old.quote if old else "")
    if st.button("Save the value" if old else "Add the value", type="primary"):
        with errors_shown():
            if not typed:
                raise GoldsmithError("Type the value that the agent must not say.")
            if quote:
                edits.require_quote(task, quote)
            value = old.value if old and typed == written else typed_value(typed)
            editing.finish(edits.with_entry(task, "must_not_say", MustNotSay(value=value, quote=quote), index))
