"""Showing what a form now says: in English, and by live examples."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from html import escape
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from authoring.form_building.examples import Example, Examples, rule_examples, tool_examples
from authoring.form_building.faults import Fault, faults_in, novelties
from authoring.form_building.saving import forms_with
from authoring.policies.drift import outdated_message
from authoring.wording import path_words, value_words
from basics.english.plurals import counted
from basics.errors import InputError
from basics.values import Json
from domains.form_kit import (
    Definition,
    FactForm,
    Forms,
    LabelForm,
    RuleForm,
    ToolForm,
    forms_text,
    rule_sentence,
    tool_sentences,
    with_forms,
)
from domains.form_kit.loading import validated
from domains.kit import Domain, Outcome, diff
from goldsmith.pages.parts.widgets.text import Tone, escaped, html, tag, text

D = TypeVar("D", ToolForm, RuleForm, FactForm, LabelForm)
_LONGEST_ANSWER = 300
_MOST_CHANGES = 6
_PARTS = {
    "name": "the name",
    "description": "what it is for",
    "on": "the tools",
    "require": "the condition",
    "when": "when it applies",
    "values": "a worked-out value",
    "value": "what it must be",
    "argument": "the argument",
    "arguments": "an argument",
    "table": "the table",
    "finds": "the search",
    "refusals": "a refusal",
    "effects": "what it does",
    "result": "what it answers",
    "question": "the question",
    "answers": "the answers",
    "text": "the words",
    "says": "the call in plain words",
}
_PLACE: ContextVar[DeltaGenerator | None] = ContextVar("read_back", default=None)


@contextmanager
def reading_back_in(place: DeltaGenerator) -> Iterator[None]:
    """Have the forms inside the block read back in this place, and not below themselves."""
    token = _PLACE.set(place)
    try:
        yield
    finally:
        _PLACE.reset(token)


def finished(domain: Domain, kind: type[D], values: dict[str, Json], present: D | None) -> D | None:
    """Return the definition that a form's values make, and read it back. Where it can't be saved, say why instead.

    `values` has the form's parts by their keys in the file. A part that is None is not filled in yet.
    """
    with _PLACE.get() or st.container():
        return _read_back(domain, kind, values, present)


def _read_back(domain: Domain, kind: type[D], values: dict[str, Json], present: D | None) -> D | None:
    if missing := [_PARTS.get(key, key) for key, value in values.items() if value is None]:
        st.info(escaped(f"Still to fill in: {', '.join(dict.fromkeys(missing))}."))
        return None
    try:
        definition = validated(kind, values)
        forms = forms_with(domain, definition, present)
        faults, examples = _tried(domain, forms_text(forms), definition.model_dump_json(), kind)
    except InputError as error:
        st.error(escaped(f"{error.problem} {error.fix} {_where(error.place, values.get('name', ''))}"))
        return None
    if isinstance(definition, ToolForm | RuleForm):
        with st.container(border=True, gap="xsmall"):
            _show_sentences(domain, definition)
            if examples:
                _show_examples(domain, examples, definition)
    if isinstance(definition, RuleForm) and (warning := outdated_message(definition)):
        st.warning(escaped(f"{warning} Correct that under More."))
    for fault in faults:
        if fault.new_value:
            st.warning(escaped(f"{fault.problem} {fault.fix} Check the spelling: saving adds this one to them."))
        else:
            st.error(escaped(f"{fault.problem} {fault.fix}"))
    return definition if _can_be_saved(faults) else None


def _where(place: str, own_name: str) -> str:
    """Say which part of the form an error is about. Its `place` is in the file's terms: "tools › renew › says"."""
    parts = place.split(" › ")
    if parts[1:2] == [own_name] and parts[0] not in _PARTS:
        parts = parts[2:]
    if not any(parts):
        return ""
    if parts[0] in _PARTS:
        return f"See {_PARTS[parts[0]]}."
    return f"({' › '.join(parts)})"


def _can_be_saved(faults: list[Fault]) -> bool:
    return all(fault.new_value for fault in faults)


@lru_cache(maxsize=16)
def _tried(domain: Domain, forms: str, own: str, kind: type[Definition]) -> tuple[list[Fault], Examples | None]:
    """The page runs again at every click, so this is kept. Definitions can't be hashed, and come as JSON."""
    definition = kind.model_validate_json(own)
    tried = with_forms(domain, Forms.model_validate_json(forms))
    faults = faults_in(tried, definition)
    if _can_be_saved(faults) and isinstance(definition, ToolForm):
        return faults, tool_examples(tried, definition)
    if _can_be_saved(faults) and isinstance(definition, RuleForm):
        return faults, rule_examples(tried, definition)
    return faults, None


def _show_sentences(domain: Domain, definition: ToolForm | RuleForm) -> None:
    text("In plain words", "strong")
    if isinstance(definition, RuleForm):
        text(rule_sentence(definition), "quote")
        return
    text("\n".join(tool_sentences(definition)), "quote")
    for sentence in novelties(domain, definition):
        text(sentence, "muted")


def _show_examples(domain: Domain, examples: Examples, definition: ToolForm | RuleForm) -> None:
    is_tool = isinstance(definition, ToolForm)
    titles = ("Works", "Refused") if is_tool else ("Allowed", "Forbidden")
    none = f"None among the {counted(examples.calls_tried, 'call')} tried."
    if not is_tool:
        none += " Check the rule. If it is right, the data has no such customer, or the tool refuses those calls."
    sides: list[tuple[list[Example], Tone]] = [(examples.allowed, "good"), (examples.forbidden, "bad")]
    for column, title, (side, tone) in zip(st.columns(2), titles, sides, strict=True):
        blocks = [_example_html(domain, example, definition) for example in side] or [html(none, "muted")]
        column.html(tag(title, tone) + "".join(blocks))
    if examples.faulty:
        blocks = [_example_html(domain, example, definition) for example in examples.faulty]
        st.html(tag("Can't be worked out", "warn") + "".join(blocks))


def _example_html(domain: Domain, example: Example, definition: ToolForm | RuleForm) -> str:
    lines = [example.why] if example.why else []
    if isinstance(definition, ToolForm) and example.outcome.ok:
        lines = _what_it_did(domain, definition, example.outcome)
    if example.earlier:
        lines.insert(0, f"After an earlier call: {example.earlier}.")
    who = f"<b>{escape(example.customer)}:</b> " if example.customer else ""
    details = "".join(html(line, "muted") for line in lines)
    return f'<div class="gs-clause"><div class="gs-text">{who}{escape(example.call)}</div>{details}</div>'


def _what_it_did(domain: Domain, tool: ToolForm, outcome: Outcome) -> list[str]:
    lines = []
    for change in diff(outcome.before, outcome.after)[:_MOST_CHANGES]:
        where = " › ".join(
            filter(None, [f"{domain.start.base.nouns[change.table]} {change.id}", path_words(change.path)])
        )
        lines.append(f"{where}: {value_words(change.before)} → {value_words(change.after)}")
    if not lines and tool.kind == "write":
        return ["Nothing changes."]
    answer = value_words(outcome.result)
    if len(answer) > _LONGEST_ANSWER:
        answer = f"{answer[:_LONGEST_ANSWER]}…"
    return lines or [f"Answer: {answer}"]
