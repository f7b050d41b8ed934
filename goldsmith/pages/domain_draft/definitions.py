"""A draft's tools, facts and labels, and the place where the form of any of them, or of a rule, is filled in."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from html import escape

import streamlit as st

from authoring.domain_edits import definitions
from authoring.domain_edits.definitions import NOUNS, called
from authoring.domain_edits.differences import definition_words
from domains.form_kit import Definition, FactForm, LabelForm, RuleForm, ToolForm, all_forms, forms_of
from domains.form_kit.wording import capitalised
from domains.kit import Domain
from goldsmith.pages.domain_draft.editing import OpenDefinition, cancel_button, open_for_editing, replaces_theirs, save
from goldsmith.pages.parts import forms
from goldsmith.pages.parts.domain.policy import clause_text
from goldsmith.pages.parts.task.steps import folded
from goldsmith.pages.parts.widgets.text import html, tag, text


def show_tools(domain: Domain) -> None:
    """Draw the tab of tools."""
    _heading(domain, ToolForm, "Tools", "What an agent can look up and change.")
    own = all_forms(domain)
    # The tools that change records are what the specialist is here to write.
    for tool in sorted(own.tools, key=lambda tool: tool.kind == "read"):
        _row(domain, tool)
    in_forms = {*(tool.name for tool in own.tools), *own.standard_tools}
    for name, in_python in domain.tools.items():
        if name not in in_forms:
            about = html(_title(name), "strong") + html(" ".join(in_python.description.split()))
            st.container(border=True).html(about + python_html("This tool", in_python.function))
    wanted = forms.standard_tools_form(domain, f"draft:{domain.name}:standard").standard_tools
    if wanted != forms_of(domain).standard_tools:
        save(domain, "Changed the standard tools.", partial(definitions.with_standard_tools, names=wanted))


def show_facts_and_labels(domain: Domain) -> None:
    """Draw the tab of facts and labels."""
    own = all_forms(domain)
    _heading(domain, FactForm, "Facts", "What only the customer knows and a rule needs, such as whether they are ill.")
    for fact in own.facts:
        _row(domain, fact)
    for name, in_python in domain.facts.items():
        if all(fact.name != name for fact in own.facts):
            about = html(_title(name), "strong") + html(in_python.question)
            st.container(border=True).html(about + tag("Written in Python"))
    _heading(domain, LabelForm, "Labels", "What customers call a record, such as “card ending 4410”.")
    for label in own.labels:
        _row(domain, label)


def python_html(what: str, function: Callable[..., object]) -> str:
    """Return the HTML that shows a tool's or a rule's code, which can't be edited here."""
    words = f"{what} is written in Python, and is changed in the domain's folder."
    with suppress(OSError, TypeError):
        return folded(words, f"<pre>{escape(inspect.getsource(function))}</pre>")
    return html(words, "muted")


def show_form(domain: Domain, editing: OpenDefinition) -> None:
    """Draw the form of the definition that is open, with its buttons."""
    start, noun = editing.start, NOUNS[editing.kind]
    text(f"The {noun} {start.name}" if start else f"A new {noun}", "section")
    edited = _form(domain, editing)
    seen, latest = start, start and definitions.namesake(domain, start)
    if latest != start:
        theirs = f"It now reads: {definition_words(latest)}" if latest else "It has been removed or renamed."
        if replaces_theirs(f"this {noun}", theirs, editing.key):
            seen = latest
    with st.container(horizontal=True):
        is_saved = st.button("Save", type="primary", disabled=edited is None)
        cancel_button(domain)
        is_removed = latest is not None and _is_removed(latest)
    if is_saved and edited:
        save(domain, f"Saved {called(edited)}.", partial(definitions.saved, new=edited, seen=seen))
    if is_removed and seen:
        save(domain, f"Removed {called(seen)}.", partial(definitions.removed, seen=seen))


def _form(domain: Domain, editing: OpenDefinition) -> Definition | None:
    start, key = editing.start, editing.key
    if editing.kind is ToolForm:
        return forms.tool_form(domain, start if isinstance(start, ToolForm) else None, key)
    if editing.kind is FactForm:
        return forms.fact_form(domain, start if isinstance(start, FactForm) else None, key)
    if editing.kind is LabelForm:
        return forms.label_form(domain, start if isinstance(start, LabelForm) else None, key)
    ids = list(domain.policy.clauses)
    first = ids.index(editing.clause) if editing.clause in ids else None
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        clause = st.selectbox("Clause", ids, first, key=f"{key}:clause", width=320)
        text(
            clause_text(domain.policy.clauses[clause].text) if clause else "Choose the clause that it checks.", "quote"
        )
    # The form starts afresh whenever its clause changes, so it keeps the first, and moving the rule loses nothing.
    rule = forms.rule_form(domain, editing.clause, start if isinstance(start, RuleForm) else None, key)
    return rule.model_copy(update={"clause": clause}) if rule and clause else None


def _is_removed(definition: Definition) -> bool:
    with st.popover("Remove", type="tertiary"):
        text(f"This takes {called(definition)} out of the draft:")
        text(definition_words(definition), "quote")
        return st.button(f"Remove the {NOUNS[type(definition)]}")


def _title(name: str) -> str:
    return capitalised(name.replace("_", " "))


def _heading(domain: Domain, kind: type[Definition], title: str, hint: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.html(html(title, "section") + html(hint, "muted"))
        st.button(f"Add a {NOUNS[kind]}", on_click=open_for_editing, args=(domain, OpenDefinition(kind)))


def _row(domain: Domain, definition: Definition) -> None:
    noun = NOUNS[type(definition)]
    key = f"{noun}-{definition.name}"
    with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False, key=key):
        st.html(html(_title(definition.name), "strong") + html(definition_words(definition)))
        if definitions.namesake(domain, definition):
            editing = OpenDefinition(type(definition), definition)
            st.button(f"Edit the {noun}", key=f"{key}:edit", on_click=open_for_editing, args=(domain, editing))
        else:
            st.html(tag("Inherited"), width="content")
