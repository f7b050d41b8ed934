"""The customer, and the requests that have been chosen for them."""

from html import escape

import streamlit as st

from authoring import outlines
from authoring.composing import moment_after
from authoring.outlines import Outline
from authoring.wording import call_words, heading
from domains.kit import Domain
from goldsmith.pages.composer.composing import Composing
from goldsmith.pages.composer.request_form import facts_html, request_dialog
from goldsmith.pages.parts.domain.customers import show_records
from goldsmith.pages.parts.task.asks import OUTCOMES
from goldsmith.pages.parts.task.steps import clause_html
from goldsmith.pages.parts.widgets.inputs import icon_button
from goldsmith.pages.parts.widgets.text import html, tag


def show(composing: Composing) -> None:
    """Draw the customer, and a card for each request."""
    domain, outline = composing.domain, composing.outline
    if outline.customer:
        with st.container(horizontal=True, vertical_alignment="center"):
            name = domain.label(domain.start, domain.settings.customers, outline.customer)
            st.html(html(name, "section"))
            if st.button("Records", type="tertiary"):
                _records(domain, outline.customer)
            if not outline.wishes and st.button("Another customer", type="tertiary"):
                composing.change(Outline())
    for position, wish in enumerate(outline.wishes):
        with st.container(border=True, gap="xsmall", key=f"gs-request-{position}"):
            with st.container(horizontal=True, wrap=False):
                st.html(_request_html(composing, position))
                with st.container(horizontal=True, width="content", wrap=False, key=f"gs-tools-request-{position}"):
                    if composing.task and icon_button("Change the values", "tune", composing.key(f"edit {position}")):
                        request_dialog(composing, position, wish.is_fallback)
                    if icon_button("Remove", "delete", composing.key(f"remove {position}")):
                        composing.change(outline.without_wish(position))
            _ways_to_ask(composing, position)
    if composing.task:
        # On a phone the task is far below, after the offers.
        with st.container(key="gs-on-a-phone"):
            whole = '<a href="#whole-task">See the whole task, and submit it</a>'
            st.html(html("The prompt says", "muted") + html(composing.task.prompt.request, "quote") + whole)


def _request_html(composing: Composing, position: int) -> str:
    domain, outline, task = composing.domain, composing.outline, composing.task
    wish = outline.wishes[position]
    words, outcome, clause = heading(wish.call.tool), "", ""
    if task:
        if domain.kind_of(wish.call.tool) != "handoff":
            moment = moment_after(domain, outline.customer, outline.before(position, wish.is_fallback))
            words = call_words(domain, moment.state, wish.call, moment.case)
        ask = task.asks[position]
        outcome = tag(*OUTCOMES[ask.outcome])
        if ask.clause:
            clause = clause_html(domain, ask.clause)
    sentence, _, details = words.partition("\n")
    if wish.is_fallback:
        outcome = f"{tag('Fallback', 'info')} {outcome}"
    lines = f'<div class="gs-text">{outcome} {escape(sentence)}</div>{details and html(details, "muted")}'
    number = f'<span class="gs-number">{position + 1}</span>'
    return f'<div class="gs-call">{number}<div>{lines}{facts_html(wish)}{clause}</div></div>'


def _ways_to_ask(composing: Composing, position: int) -> None:
    """Draw the ways to ask that fit this request. Finding them takes a moment, so it waits until they are wanted."""
    outline = composing.outline
    chosen = outlines.ways_of(outline.wishes[position])
    fold = st.expander("How they ask", key=f"composer:ways:{position}", on_change="rerun", type="compact")
    if not fold.open:
        return
    possible = outlines.possible_ways(composing.domain, outline, position)
    with fold, st.container(gap="xxsmall"):
        for way in outlines.WAYS_TO_ASK:
            if way in possible or way in chosen:
                key = composing.key(f"{way} {position}")
                applies = st.checkbox(way, way in chosen, key=key)
                if applies != (way in chosen):
                    composing.change(outline.asked_in(position, way, applies))


@st.dialog("The customer's records", width="large")
def _records(domain: Domain, customer: str) -> None:
    show_records(domain, domain.start, customer)
