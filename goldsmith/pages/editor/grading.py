"""What an agent is graded on besides the database: what it must say, and what must hold at the end."""

from functools import partial

import streamlit as st

from authoring import edits
from authoring.must_say import must_say, sayables, source_words, typed_value
from authoring.start_and_end import assertion_words, field_assertion
from authoring.wording import value_words
from domains.kit import GoldsmithError
from domains.kit.values import thaw
from goldsmith.pages.editor.editing import Editing, bound, dialog_key, entry
from goldsmith.pages.editor.fields import field_picker, record_picker
from goldsmith.pages.editor.quotes import quote_input
from goldsmith.pages.parts.call_form import call_form
from goldsmith.pages.parts.conditions import comparison_input
from goldsmith.pages.parts.inputs import keyed, pick_some
from goldsmith.pages.parts.records import record_html
from goldsmith.pages.parts.text import errors_shown, html, text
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
        lines = [said.source and f"From {source_words(said.source, task)}", said.quote and f"Asked by “{said.quote}”"]
        body = html(value_words(said.value), "strong") + "".join(html(line, "muted") for line in lines if line)
        entry(editing, body, f"must-say{index}", partial(edits.without_entry, part="must_say", index=index))
    if st.button("Add a value to say", icon=":material/add:"):
        _add_must_say(editing, dialog_key())
    text("What must hold at the end", "section")
    if not task.assertions:
        text("Most tasks need no assertion: the whole database is compared with the golden path's.", "muted")
    for index, assertion in enumerate(task.assertions):
        body = html(assertion_words(assertion, subject.domain, subject.replay.end, subject.case))
        entry(editing, body, f"assertion{index}", partial(edits.without_entry, part="assertions", index=index))
    if st.button("Add an assertion", icon=":material/add:"):
        _add_assertion(editing, dialog_key())

    def save(parts: list[str]) -> None:
        order = ("state", "assertions", "calls", "must_say")
        editing.change(edits.edited(editing.task, grade_on=tuple(part for part in order if part in parts)))

    state = bound(editing, "grade_on", list(task.grade_on), save)
    st.multiselect("An agent is graded on", _PARTS, format_func=_PARTS.__getitem__, select_all=False, **state)


@st.dialog("A value that the agent must say", width="medium")
def _add_must_say(editing: Editing, key: str) -> None:
    values = sayables(editing.subject)
    help = "Choose several numbers to add them up. Type to search."
    added = pick_some("From the results of the golden path", values, lambda v: v.label, f"{key}:added", help=help)
    numbers = [value for value in values if not isinstance(value.value, str)]
    subtracted, own = [], ""
    if not added:
        own = st.text_input("Or type it", key=f"{key}:own", help="For a value that no step returns, such as a count.")
    elif all(value in numbers for value in added):
        subtracted = pick_some("Less (optional)", numbers, lambda value: value.label, f"{key}:subtracted")
    quote = quote_input("Which words of the prompt ask for it? (optional)", editing.task, f"{key}:quote")
    with errors_shown():
        said = MustSay(value=typed_value(own), quote=quote) if own.strip() else None
        said = must_say(added, subtracted, quote) if added else said
        if said:
            text(f"The agent must say {value_words(said.value)}.", "strong")
        if st.button("Add the value", type="primary", disabled=said is None) and said:
            if quote:
                edits.require_quote(editing.task, quote)
            editing.finish(edits.with_entry(editing.task, "must_say", said))


@st.dialog("An assertion", width="medium")
def _add_assertion(editing: Editing, key: str) -> None:
    about = st.radio("About", ("A field of a record", "The answer of a look-up"), horizontal=True, key=f"{key}:about")
    with errors_shown():
        assertion = _on_a_field(editing, key) if about == "A field of a record" else _on_a_look_up(editing, key)
        if st.button("Add the assertion", type="primary", disabled=assertion is None) and assertion:
            editing.finish(edits.with_entry(editing.task, "assertions", assertion))


def _on_a_field(editing: Editing, key: str) -> Assertion | None:
    end = editing.subject.replay.end
    record = record_picker(editing, end, key)
    field = record and field_picker(end.record(*record), key)
    if not record or not field:
        return None
    path, value = field
    comparison = comparison_input("", [value], keyed(key, record, path))
    return None if comparison.value is None else field_assertion(*record, path, comparison.how, comparison.value)


def _on_a_look_up(editing: Editing, key: str) -> Assertion | None:
    domain, end = editing.domain, editing.subject.replay.end
    reads = [tool for tool in domain.tools.values() if tool.kind == "read"]
    call = call_form(domain, end, editing.subject.case, key, tools=reads)
    if call is None:
        return None
    outcome = domain.apply(end, call)
    if outcome.failure:
        raise GoldsmithError(f"After the golden path this look-up fails. {outcome.failure.message}")
    st.html(html("It must answer as it does after the golden path:", "muted") + record_html(outcome.result))
    return Assertion(equals=thaw(outcome.result), **dict(edits.tool_call(call)))
