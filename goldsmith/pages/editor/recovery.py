"""The editor's side of keeping typed text. goldsmith/pages/shell/kept_text/autosave.js is the browser's.

A receipt tells the browser which texts the editor has, and gives it any edit that could not be stored. After a reload
or a restart, the browser hands back what was never stored.
"""

import json
from urllib.parse import quote

import streamlit as st
from pydantic import ValidationError

from goldsmith.pages.editor.editing import Editing
from goldsmith.pages.parts.widgets.text import notify
from review_queue import Conflict, Refused
from review_queue.tasks.recovered import Kept, recovered, texts_of
from review_queue.tasks.summaries import DRAFT, RETURNED

_KEY = "gs-handed-back"


def receipt(editing: Editing) -> str:
    """Return the receipt, as the value of an HTML attribute."""
    held = None
    if editing.unsaved:
        held = {"base": editing.saved.task.model_dump(mode="json"), "edited": editing.task.model_dump(mode="json")}
    content = {
        "task": editing.key,
        "session": editing.session,
        "texts": texts_of(editing.task),
        "received": editing.received,
        "held": held,
        "taken_back": editing.taken_back,
    }
    return quote(json.dumps(content), safe=" ")


def listen(editing: Editing) -> None:
    """Draw the hidden box through which the browser hands back what it kept."""
    st.text_area("Handed back by the browser", key=_KEY, on_change=_take_back, args=(editing,))


def _take_back(editing: Editing) -> None:
    message, st.session_state[_KEY] = st.session_state[_KEY], ""
    try:
        kept = Kept.model_validate_json(message)
    except ValidationError:
        notify("This browser kept an edit of this task that can't be read. You can discard it on Tasks.")
        return
    editing.taken_back = kept.id
    base, task = recovered(editing.task, kept)
    if task in (base, editing.task):
        return
    if base != editing.task:
        reason = "This task has been changed since you made an edit that was never saved. Choose what to keep."
        editing.hold_back(base, task, Conflict(reason))
    elif editing.summary.stage not in (DRAFT, RETURNED):
        reason = "You made an edit that was never saved. Saving it now makes the task a draft, which needs a review."
        editing.hold_back(base, task, Refused(reason))
    else:
        editing.change(task)
        if not editing.unsaved:
            notify("Your last edit had not been saved. It is now.")
