"""What the customer could ask for next, allowed or forbidden."""

import re
from dataclasses import replace
from html import escape
from itertools import chain, zip_longest

import streamlit as st

from authoring import outlines
from authoring.composing import Offer
from authoring.outlines import Outline
from authoring.wording import heading
from domains.kit import Domain
from goldsmith.pages.composer.composing import Composing
from goldsmith.pages.composer.request_form import facts_html, request_dialog
from goldsmith.pages.parts.widgets.lists import page_among, pager
from goldsmith.pages.parts.widgets.text import escaped, html, tag, text
from task_format.intent import MOST_REQUESTS

_ALL, _ALLOWED, _FORBIDDEN = "All", "Allowed", "Forbidden"
_ON_A_PAGE = 5


def show(composing: Composing) -> None:
    """Draw the offers, with the ways to narrow them."""
    outline, task = composing.outline, composing.task
    if len(outline.wishes) == MOST_REQUESTS or composing.problem:
        return
    if task and any(composing.domain.kind_of(step.tool) == "handoff" for step in task.golden):
        text("The conversation ends with the transfer, so no request can follow.", "muted")
        return
    text("What else do they ask for?" if outline.wishes else "What do they ask for?", "section")
    as_fallback = False
    if outline.wishes:
        place = composing.filter("fallback", {"": False, "yes": True})
        as_fallback = st.toggle("Only if the last request comes to nothing", **place)
    draw = draw_in_address()
    chosen = Outline(customer=outline.customer, wishes=outline.wishes)
    offers = _narrowed(composing, _offers(composing.domain, composing.domain.version, chosen.code, as_fallback, draw))
    page_key = composing.key(f"page {len(offers)}")
    for number, offer in enumerate(page_among(offers, page_key, _ON_A_PAGE).items):
        with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"gs-offer-{number}"):
            st.html(offer_html(offer))
            if st.button("Add", key=composing.key(f"add {number}"), icon=":material/add:"):
                wish = replace(offer.wish, is_fallback=as_fallback)
                composing.change_if_provable(outline.with_wish(len(outline.wishes), wish))
    if not offers:
        text("Goldsmith found no such request for this customer.", "muted")
    pager(len(offers), "request", page_key, _ON_A_PAGE)
    with st.container(horizontal=True):
        hint = "Draw other items, amounts and dates for the same kinds of request."
        if st.button("Other values", type="tertiary", icon=":material/shuffle:", help=hint):
            st.query_params["draw"] = str(draw + 1)
            st.rerun()
        if st.button("Choose the values yourself", type="tertiary", icon=":material/tune:"):
            request_dialog(composing, len(outline.wishes), as_fallback)


def draw_in_address() -> int:
    """Return how many times the person has asked for other offers."""
    draw = st.query_params.get("draw", "")
    return int(draw) if re.fullmatch("[0-9]{1,6}", draw) else 0


def offer_html(offer: Offer) -> str:
    """Return an offer in words, with what the policy says of it."""
    verdict = tag("Allowed", "good") if offer.is_allowed else tag("Forbidden", "bad")
    if offer.at_boundary:
        verdict += " " + tag("On the edge", "warn")
    reason = html(offer.reason, "muted") if offer.reason else ""
    return f'<div class="gs-text">{verdict} {escape(offer.words)}</div>{reason}{facts_html(offer.wish)}'


def _narrowed(composing: Composing, offers: list[Offer]) -> list[Offer]:
    """Draw the filters, and return the offers that pass them. Tools take turns, so the first page shows the range."""
    domain = composing.domain
    offered = {offer.wish.call.tool for offer in offers}
    tools = [tool for tool in domain.tools if tool in offered]
    tools.sort(key=lambda tool: domain.kind_of(tool) == "handoff")
    chosen_tool = st.pills(
        "Kind of request",
        tools,
        format_func=lambda tool: escaped(heading(tool)),
        wrap=True,
        label_visibility="collapsed",
        **composing.filter("tool", {"": None} | {tool: tool for tool in tools}),
    )
    verdict = st.segmented_control(
        "What the policy says",
        [_ALL, _ALLOWED, _FORBIDDEN],
        required=True,
        label_visibility="collapsed",
        **composing.filter("show", {"": _ALL, "allowed": _ALLOWED, "forbidden": _FORBIDDEN}),
    )
    if verdict != _ALL:
        offers = [offer for offer in offers if offer.is_allowed == (verdict == _ALLOWED)]
    if chosen_tool:
        tools = [chosen_tool]
    by_tool = [[offer for offer in offers if offer.wish.call.tool == tool] for tool in tools]
    return [offer for offer in chain.from_iterable(zip_longest(*by_tool)) if offer]


@st.cache_data(max_entries=64, show_spinner="Looking at what they could ask for")
def _offers(_domain: Domain, version: str, outline_code: str, as_fallback: bool, draw: int) -> list[Offer]:
    return outlines.next_offers(_domain, Outline.from_code(outline_code), as_fallback, draw)
