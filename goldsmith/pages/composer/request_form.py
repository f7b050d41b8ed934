"""The form in which an author chooses each value of a request."""

from dataclasses import replace

import streamlit as st

from authoring import outlines
from authoring.cases import answers_to
from authoring.composing import Wish, moment_after
from authoring.composing.sampling import askable_tools
from authoring.composing.wishes import facts_of
from authoring.wording import name_words, value_words
from basics.values import Json
from domains.kit import Domain
from goldsmith.pages.composer.composing import Composing
from goldsmith.pages.parts.task.asks import OUTCOMES
from goldsmith.pages.parts.task.call_form import call_form
from goldsmith.pages.parts.task.steps import clause_html
from goldsmith.pages.parts.widgets.inputs import pick
from goldsmith.pages.parts.widgets.text import errors_shown, html, tag


@st.dialog("What the customer asks for", width="medium")
def request_dialog(composing: Composing, position: int, is_fallback: bool) -> None:
    """Open the form for the request at a position, or for a new one after the last."""
    domain, outline = composing.domain, composing.outline
    present = outline.wishes[position] if position < len(outline.wishes) else None
    key = composing.key(f"form {position}")
    with errors_shown():
        moment = moment_after(domain, outline.customer, outline.before(position, is_fallback))
        start = present.call if present else None
        call = call_form(domain, moment.state, moment.case, key, start, askable_tools(domain))
        if call is None:
            return
        facts = _facts(domain, facts_of(outline.wishes), key)
        wish = replace(present, call=call) if present else Wish(call, is_fallback=is_fallback)
        changed = _with_facts(outline.with_wish(position, wish), position, facts)
        ask = outlines.task_of(domain, changed).asks[position]
        st.html(tag(*OUTCOMES[ask.outcome]) + (clause_html(domain, ask.clause) if ask.clause else ""))
        if st.button("Use these values", type="primary"):
            composing.change(changed)


def facts_html(wish: Wish) -> str:
    """Return what only the customer knows, where a request turns on it."""
    facts = [f"{name_words(name)}: {value_words(value)}" for name, value in wish.facts.items()]
    return html(f"What they say: {'; '.join(facts)}", "muted") if facts else ""


def _facts(domain: Domain, given: dict[str, Json], key: str) -> dict[str, Json]:
    kinds = [kind for kind in domain.facts.values() if kind.values]
    facts = dict(given)
    if not kinds:
        return facts
    with st.expander("What only the customer knows"):
        for kind in kinds:
            start = given.get(kind.name)
            value = pick(kind.question, answers_to(kind), value_words, f"{key}:{kind.name}", start, "They don't say")
            if value is not None:
                facts[kind.name] = value
    return facts


def _with_facts(outline: outlines.Outline, position: int, facts: dict[str, Json]) -> outlines.Outline:
    """Return the outline with these values wherever a wish has the fact. New facts go to the wish at `position`."""
    known = facts_of(outline.wishes)
    for place, wish in enumerate(outline.wishes):
        own = {name: facts[name] for name in wish.facts}
        if place == position:
            own.update((name, value) for name, value in facts.items() if name not in known)
        outline = outline.with_wish(place, replace(wish, facts=own))
    return outline
