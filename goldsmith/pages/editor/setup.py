"""How the world stands when the conversation starts: the task's facts and its set-up."""

from functools import partial

import streamlit as st

from authoring import edits
from authoring.forms import Shape, shape_like, tools_for
from authoring.start_and_end import copy_patch, field_patch, setup_words, starting_after, values_seen
from authoring.wording import heading, value_words
from domains.kit import FactKind, Option
from goldsmith.pages.editor.editing import Editing, dialog_key, entry
from goldsmith.pages.editor.fields import field_picker, record_picker
from goldsmith.pages.editor.quotes import quote_input
from goldsmith.pages.parts.call_form import call_form
from goldsmith.pages.parts.inputs import keyed, pick, typed
from goldsmith.pages.parts.text import errors_shown, html, text
from task_format import After, Fact, Patch, Task, ToolCall
from validation.replay import start_state

_KINDS = ("Change a field", "Run a tool", "Copy a record", "Remove a record", "Start after another task")


def show(editing: Editing) -> None:
    task, domain = editing.task, editing.domain
    if domain.facts or task.facts:
        text("What only the customer knows", "section")
        text("Some rules turn on these. Goldsmith reads them from the prompt unless you give the answer.", "muted")
        for name in dict.fromkeys([*domain.facts, *(fact.name for fact in task.facts)]):
            _fact(editing, domain.facts.get(name) or FactKind(name, heading(name)))
    text("Changes to the database before the conversation", "section")
    if not task.setup:
        text(
            "Use these when no customer is in quite the situation that you need. They hold for this task only.", "muted"
        )
    for index, change in enumerate(task.setup):
        body = html(setup_words(change, domain, domain.start, editing.subject.case))
        entry(editing, body, f"setup{index}", partial(edits.without_entry, part="setup", index=index))
    if st.button("Add a change", icon=":material/add:"):
        _add_change(editing, dialog_key())


def _fact(editing: Editing, kind: FactKind) -> None:
    given = next((fact for fact in editing.task.facts if fact.name == kind.name), None)
    fact = given or editing.subject.proposed_facts.get(kind.name)
    answer = "Not answered."
    if fact:
        source = f"from “{fact.quote}”" if fact.quote else "" if given else "as the prompt doesn't say"
        answer = f"{'Answer' if given else 'Goldsmith takes it as'}: {value_words(fact.value)}{source and ', '}{source}"
    remove = partial(edits.without_fact, name=kind.name) if given else None
    with entry(editing, html(kind.question) + html(answer, "muted"), f"fact:{kind.name}", remove):
        if st.button("Change" if given else "Answer", key=f"answer:{kind.name}", type="tertiary"):
            _answer(editing, kind, fact, dialog_key())


@st.dialog("What only the customer knows", width="medium")
def _answer(editing: Editing, kind: FactKind, fact: Fact | None, key: str) -> None:
    text(kind.question, "strong")
    values = list(dict.fromkeys([*kind.values, *([] if kind.silent is None else [kind.silent])]))
    if values and all(isinstance(value, bool) for value in values):
        values = [True, False]
    shape = Shape("answer", "pick", options=tuple(Option(value, value_words(value)) for value in values))
    if not kind.values:
        shape = shape_like("answer", fact.value if fact else kind.silent)
    value = typed(shape, key, fact.value if fact else None)
    quote = quote_input("Which words of the prompt say so?", editing.task, f"{key}:quote", fact.quote if fact else "")
    if st.button("Save the answer", type="primary", disabled=value is None):
        with errors_shown():
            quote = quote and edits.require_quote(editing.task, quote)
            editing.finish(edits.with_fact(editing.task, Fact(name=kind.name, value=value, quote=quote)))


@st.dialog("A change before the conversation", width="medium")
def _add_change(editing: Editing, key: str) -> None:
    kind = st.radio("Kind of change", _KINDS, horizontal=True, key=f"{key}:kind", label_visibility="collapsed")
    with errors_shown():
        task = _changed(editing, kind, key)
        if task:
            start_state(task, editing.domain, editing.siblings)
        if st.button("Add the change", type="primary", disabled=task is None) and task:
            editing.finish(task)


def _changed(editing: Editing, kind: str, key: str) -> Task | None:
    change = _change(editing, kind, key)
    if isinstance(change, After):
        return starting_after(editing.task, change.after)
    return edits.with_entry(editing.task, "setup", change) if change else None


def _change(editing: Editing, kind: str, key: str) -> After | Patch | ToolCall | None:
    domain, state = editing.domain, editing.subject.replay.start
    if kind == "Start after another task":
        earlier = pick("Start from the end of", editing.other_tasks(), str, f"{key}:after")
        return After(after=earlier) if earlier else None
    if kind == "Run a tool":
        call = call_form(domain, state, editing.subject.case, key, tools=tools_for(domain, setup=True))
        return edits.tool_call(call) if call else None
    if (record := record_picker(editing, state, key)) is None:
        return None
    if kind == "Remove a record":
        return Patch(patch={record[0]: {record[1]: None}})
    if kind == "Copy a record":
        id = st.text_input("The id of the copy", key=f"{key}:copy")
        return copy_patch(state, *record, id) if id else None
    if (field := field_picker(state.record(*record), key)) is None:
        return None
    path, now = field
    key = keyed(key, record, path)
    if isinstance(now, str) and (usual := values_seen(state, record[0], path)):
        value = st.selectbox("New value", usual, None, key=key, placeholder="Choose, or type", accept_new_options=True)
    else:
        value = typed(shape_like("new value", now), key, now)
    return None if value in (None, now) else field_patch(state, *record, path, value)
