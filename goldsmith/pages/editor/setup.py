"""How the world stands when the conversation starts: the task's facts and its set-up."""

from functools import partial
from typing import TypeAlias

import streamlit as st

from authoring import edits
from authoring.forms import Shape, shape_like, tools_for
from authoring.start_and_end import (
    FieldValue,
    copy_patch,
    field_patch,
    patched_field,
    setup_words,
    starting_after,
    state_before,
    values_seen,
)
from authoring.wording import heading, value_words
from domains.kit import FactKind, Option, State
from goldsmith.pages.editor.editing import Editing, dialog_key, entry
from goldsmith.pages.editor.fields import field_picker, record_picker
from goldsmith.pages.editor.quotes import quote_input
from goldsmith.pages.parts.task.call_form import call_form
from goldsmith.pages.parts.widgets.inputs import keyed, pick, typed
from goldsmith.pages.parts.widgets.text import errors_shown, html, text
from goldsmith.pages.shell import session
from review_queue.tasks import drafts
from task_format import After, Fact, Patch, ToolCall
from validation.replay import start_state

_KINDS = ("Change a field", "Run a tool", "Copy a record", "Remove a record", "Start after another task")
_FIELD, _TOOL, _COPY, _REMOVE, _AFTER = _KINDS
Change: TypeAlias = After | Patch | ToolCall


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
        before = state_before(task, index, domain, editing.siblings)
        body = html(setup_words(change, domain, before, editing.subject.case))
        edit = "Edit" if not isinstance(change, Patch) or patched_field(change, before) else None
        if entry(editing, body, f"setup{index}", partial(edits.without_entry, part="setup", index=index), edit):
            _change_dialog(editing, index, dialog_key())
    if st.button("Add a change", icon=":material/add:"):
        _change_dialog(editing, len(task.setup), dialog_key())


def _fact(editing: Editing, kind: FactKind) -> None:
    given = next((fact for fact in editing.task.facts if fact.name == kind.name), None)
    fact = given or editing.subject.proposed_facts.get(kind.name)
    answer = "Not answered."
    if fact:
        lead = "Answer" if given else "Goldsmith takes it as"
        answer = f"{lead}: {value_words(fact.value)}"
        if fact.quote:
            answer += f", from “{fact.quote}”"
        elif not given:
            answer += ", as the prompt doesn't say"
    remove = partial(edits.without_fact, name=kind.name) if given else None
    body = html(kind.question) + html(answer, "muted")
    if entry(editing, body, f"fact:{kind.name}", remove, "Edit" if given else "Answer"):
        _answer(editing, kind, fact, dialog_key())


@st.dialog("What only the customer knows", width="medium")
def _answer(editing: Editing, kind: FactKind, fact: Fact | None, key: str) -> None:
    text(kind.question, "strong")
    values = list(kind.values)
    if kind.silent is not None and kind.silent not in values:
        values.append(kind.silent)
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
def _change_dialog(editing: Editing, index: int, key: str) -> None:
    """Edits the entry at `index`, or adds one there."""
    task, domain = editing.task, editing.domain
    old = task.setup[index] if index < len(task.setup) else None
    if old is None:
        kind = st.radio("Kind of change", _KINDS, horizontal=True, key=f"{key}:kind", label_visibility="collapsed")
    elif isinstance(old, Patch):
        kind = _FIELD
    elif isinstance(old, After):
        kind = _AFTER
    else:
        kind = _TOOL
    with errors_shown():
        change = _change(editing, state_before(task, index, domain, editing.siblings), kind, old, key)
        if isinstance(change, After):
            task = starting_after(task, change.after)
        elif change:
            task = edits.with_entry(task, "setup", change, index)
        if change:
            start_state(task, domain, drafts.siblings(session.workspace(), task))
        if st.button("Save the change" if old else "Add the change", type="primary", disabled=change is None):
            editing.finish(task)


def _change(editing: Editing, state: State, kind: str, old: Change | None, key: str) -> Change | None:
    domain = editing.domain
    if kind == _AFTER:
        earlier = pick("Start from the end of", editing.other_tasks(), str, f"{key}:after", editing.task.after)
        return After(after=earlier) if earlier else None
    if kind == _TOOL:
        start = old.call if isinstance(old, ToolCall) else None
        call = call_form(domain, state, editing.subject.case, key, start, tools_for(domain, setup=True))
        return edits.tool_call(call) if call else None
    was = patched_field(old, state) if isinstance(old, Patch) else None
    if (record := record_picker(editing, state, key, was.record if was else None)) is None:
        return None
    if kind == _REMOVE:
        return Patch(patch={record[0]: {record[1]: None}})
    if kind == _COPY:
        id = st.text_input("The id of the copy", key=f"{key}:copy")
        return copy_patch(state, *record, id) if id else None
    return _field_change(state, record, was, key)


def _field_change(state: State, record: tuple[str, str], was: FieldValue | None, key: str) -> Patch | None:
    if (field := field_picker(state.record(*record), key, was.path if was else None)) is None:
        return None
    path, now = field
    key, start = keyed(key, record, path), was.value if was and (was.record, was.path) == (record, path) else now
    if isinstance(now, str) and (usual := values_seen(state, record[0], path)):
        usual = list(dict.fromkeys([*usual, start]))
        value = st.selectbox("New value", usual, usual.index(start), key=key, accept_new_options=True)
    else:
        value = typed(shape_like("new value", now), key, start)
    return None if value in (None, now) else field_patch(state, *record, path, value)
