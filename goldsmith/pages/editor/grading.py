"""What an agent is graded on besides the database: what it must and must not say, and what must hold at the end."""

from functools import partial

import streamlit as st

from authoring import edits
from authoring.conditions import Comparison
from authoring.must_say import must_say, sayables, source_words, terms_of, typed_value
from authoring.start_and_end import asserted_field, assertion_words, field_assertion
from authoring.wording import value_words
from basics.errors import GoldsmithError
from basics.values import thaw
from domains.kit import Call
from goldsmith.pages.editor import must_not_say
from goldsmith.pages.editor.editing import Editing, bound, dialog_key, entry
from goldsmith.pages.editor.fields import field_picker, record_picker
from goldsmith.pages.editor.quotes import quote_input
from goldsmith.pages.parts.domain.records import record_html
from goldsmith.pages.parts.task.call_form import call_form
from goldsmith.pages.parts.task.conditions import comparison_input
from goldsmith.pages.parts.widgets.inputs import keyed, pick_some
from goldsmith.pages.parts.widgets.text import errors_shown, html, text
from task_format import Assertion, MustSay

_PARTS = {
    "state": "The database",
    "must_say": "What it must say",
    "assertions": "The assertions",
    "calls": "The calls and their order",
}


def show(editing: Editing) -> None:
    task, subject = editing.task, editing.subject
    text("What the agent must say", "section")
    if not task.must_say:
        text("If the customer asks for an amount or a number, pick it from the golden path's results.", "muted")
    for index, said in enumerate(task.must_say):
        lines = [
            said.source and f"From {source_words(said.source, subject)}",
            said.quote and f"Asked by “{said.quote}”",
        ]
        body = html(value_words(said.value), "strong") + "".join(html(line, "muted") for line in lines if line)
        if entry(editing, body, f"must-say{index}", partial(edits.without_entry, part="must_say", index=index)):
            edit_must_say(editing, index, dialog_key())
    if st.button("Add a value to say", icon=":material/add:"):
        edit_must_say(editing, len(task.must_say), dialog_key())
    must_not_say.show(editing)
    text("What must hold at the end", "section")
    if not task.assertions:
        text("Most tasks need no assertion: the whole database is compared with the golden path's.", "muted")
    for index, assertion in enumerate(task.assertions):
        body = html(assertion_words(assertion, subject.domain, subject.replay.end, subject.case))
        edit = "Edit" if assertion.tool or asserted_field(assertion, subject.replay.end) else None
        remove = partial(edits.without_entry, part="assertions", index=index)
        if entry(editing, body, f"assertion{index}", remove, edit):
            _assertion(editing, index, dialog_key())
    if st.button("Add an assertion", icon=":material/add:"):
        _assertion(editing, len(task.assertions), dialog_key())

    def save(parts: list[str]) -> None:
        order = ("state", "assertions", "calls", "must_say")
        editing.change(edits.edited(editing.task, grade_on=tuple(part for part in order if part in parts)))

    state = bound(editing, "grade_on", list(task.grade_on), save)
    st.multiselect("An agent is graded on", _PARTS, format_func=_PARTS.__getitem__, select_all=False, **state)


@st.dialog("A value that the agent must say", width="medium")
def edit_must_say(editing: Editing, index: int, key: str) -> None:
    """Edits the value at `index`, or adds one there."""
    task, values = editing.task, sayables(editing.subject)
    old = task.must_say[index] if index < len(task.must_say) else None
    plus, minus = terms_of(old, values) if old else ([], [])
    label, help = "From the results of the golden path", "Choose several numbers to add them up. Type to search."
    added = pick_some(label, values, lambda value: value.label, f"{key}:added", map(values.index, plus), help)
    numbers = [value for value in values if not isinstance(value.value, str)]
    subtracted, own, written = [], "", value_words(old.value) if old and not plus else ""
    if not added:
        help = "For a value that no step returns, such as a count."
        own = st.text_input("Or type it", written, key=f"{key}:own", help=help)
    elif all(value in numbers for value in added):
        start = map(numbers.index, minus)
        subtracted = pick_some("Less (optional)", numbers, lambda value: value.label, f"{key}:subtracted", start)
    quote = quote_input("Which words of the prompt ask for it? (optional)", task, f"{key}:q", old.quote if old else "")
    with errors_shown():
        said = None
        if added:
            said = must_say(added, subtracted, quote)
        elif own.strip():
            said = (
                edits.edited(old, quote=quote)
                if old and own == written
                else MustSay(value=typed_value(own), quote=quote)
            )
        if said:
            text(f"The agent must say {value_words(said.value)}.", "strong")
        if st.button("Save the value" if old else "Add the value", type="primary", disabled=said is None) and said:
            if quote:
                edits.require_quote(task, quote)
            editing.finish(edits.with_entry(task, "must_say", said, index))


@st.dialog("An assertion", width="medium")
def _assertion(editing: Editing, index: int, key: str) -> None:
    """Edits the assertion at `index`, or adds one there."""
    task = editing.task
    old = task.assertions[index] if index < len(task.assertions) else None
    kinds = {"A field of a record": _on_a_field, "The answer of a look-up": _on_a_look_up}
    about = st.radio("About", kinds, int(bool(old and old.tool)), horizontal=True, key=f"{key}:about")
    with errors_shown():
        new = kinds[about](editing, old, key)
        if st.button(f"{'Save' if old else 'Add'} the assertion", type="primary", disabled=new is None) and new:
            new = edits.edited(new, message=old.message if old else "")
            editing.finish(edits.with_entry(task, "assertions", new, index))


def _on_a_field(editing: Editing, old: Assertion | None, key: str) -> Assertion | None:
    end = editing.subject.replay.end
    was = asserted_field(old, end) if old else None
    record = record_picker(editing, end, key, was.record if was else None)
    field = record and field_picker(end.record(*record), key, was.path if was else None)
    if not record or not field:
        return None
    path, value = field
    start = Comparison("", was.how, was.value) if was and (was.record, was.path) == (record, path) else None
    with st.container(horizontal=True):
        comparison = comparison_input("", [value], keyed(key, record, path), start)
    return None if comparison.value is None else field_assertion(*record, path, comparison.how, comparison.value)


def _on_a_look_up(editing: Editing, old: Assertion | None, key: str) -> Assertion | None:
    domain, end = editing.domain, editing.subject.replay.end
    start = Call(old.tool, old.arguments, old.actor) if old and old.tool else None
    reads = [tool for tool in domain.tools.values() if tool.kind == "read" or (start and tool.name == start.tool)]
    call = call_form(domain, end, editing.subject.case, key, start, reads)
    if call is None:
        return None
    outcome = domain.apply(end, call, setup=True)
    if outcome.failure:
        raise GoldsmithError(f"After the golden path this look-up fails. {outcome.failure.message}")
    st.html(html("It must answer as it does after the golden path:", "muted") + record_html(outcome.result))
    return Assertion(equals=thaw(outcome.result), **dict(edits.tool_call(call)))
