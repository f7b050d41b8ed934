"""The composer's first step: a customer, or a clause and a side of it."""

import random
from typing import Literal

import streamlit as st

from authoring import outlines
from authoring.composing import Offer, tools_under
from authoring.customers import owned_tables
from authoring.outlines import Outline
from domains.kit import Domain
from goldsmith.pages.composer.composing import Composing
from goldsmith.pages.composer.offers import draw_in_address, offer_html
from goldsmith.pages.parts.domain.customers import customer_finder, show_records
from goldsmith.pages.parts.domain.policy import clause_text
from goldsmith.pages.parts.task.steps import clause_html
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.lists import in_address
from goldsmith.pages.parts.widgets.text import html, text

_CUSTOMER, _CLAUSE = "A customer", "A clause"
_SIDES: dict[str, Literal["allows", "forbids"]] = {"Forbids the request": "forbids", "Allows it": "allows"}
_CASES_SHOWN = 5
_CUSTOMERS_COMPARED = 5
_SEEDS = 10_000


def show(composing: Composing) -> None:
    """Draw the two ways to start."""
    starts = [_CUSTOMER, _CLAUSE]
    place = in_address("start", starts)
    st.session_state.setdefault(place["key"], _CUSTOMER)
    if st.segmented_control("Start from", starts, required=True, **place) == _CLAUSE:
        _from_a_clause(composing)
    else:
        _from_a_customer(composing)


def _from_a_customer(composing: Composing) -> None:
    domain = composing.domain
    left, right = st.columns(2, gap="large")
    with left:
        customer = customer_finder(domain, f"composer:{domain.name}", uses_address=True)
        with st.container(horizontal=True, vertical_alignment="center"):
            if customer and st.button("Use this customer", type="primary"):
                composing.change(_fresh(customer))
            everyone = list(domain.start.base.tables.get(domain.settings.customers, ()))
            if everyone and st.button("Pick one for me", type="tertiary", icon=":material/shuffle:"):
                composing.change(_fresh(_with_many_records(domain, everyone)))
    if customer:
        with right:
            show_records(domain, domain.start, customer)


def _from_a_clause(composing: Composing) -> None:
    domain = composing.domain
    clauses = [clause for clause in domain.policy.clauses if tools_under(domain, clause)]
    if not clauses:
        text("No rule of this domain judges a request yet. Start from a customer.", "muted")
        return
    left, right = st.columns([2, 3], gap="large")
    with left:
        words = {id: f"{id}: {clause_text(domain.policy.clauses[id].text)}" for id in clauses}
        place = in_address("clause", clauses)
        clause = st.selectbox("Clause", clauses, None, words.__getitem__, placeholder="Choose, or type a word", **place)
        if clause is None:
            return
        st.html(clause_html(domain, clause))
        side = _SIDES[st.radio("The clause", list(_SIDES), horizontal=True, **in_address("side", list(_SIDES)))]
    with right:
        draw_key = keyed("composer:cases", domain.name, clause, side)
        draw = draw_in_address()
        cases = _cases(domain, domain.version, clause, side, draw)
        if not cases:
            text("No customer's records make such a case. Write it by hand, with a set-up that changes them.", "muted")
            return
        for number, case in enumerate(cases):
            with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"gs-offer-{number}"):
                name = domain.label(domain.start, domain.settings.customers, case.customer or "")
                earlier = html("After another request of theirs:", "muted") if case.after else ""
                st.html(html(name, "strong") + earlier + offer_html(case))
                if st.button("Choose", key=f"{draw_key}:{draw}:{number}"):
                    outline = _fresh(case.customer).changed(wishes=(*case.after, case.wish), tests=clause)
                    composing.change_if_provable(outline)
        if st.button("Other customers", type="tertiary", icon=":material/shuffle:"):
            st.query_params["draw"] = str(draw + 1)
            st.rerun()


def _with_many_records(domain: Domain, customers: list[str]) -> str:
    """Return a customer by chance, favouring those who have more to ask about."""

    def records(customer: str) -> int:
        return sum(len(domain.records_of(domain.start, customer, table)) for table in owned_tables(domain))

    return max(random.choices(customers, k=_CUSTOMERS_COMPARED), key=records)


def _fresh(customer: str | None) -> Outline:
    """Return an outline with a seed of its own, or every task would have the same persona."""
    return Outline(customer=customer, seed=random.randrange(_SEEDS))


@st.cache_data(max_entries=32, show_spinner="Looking for customers")
def _cases(_domain: Domain, version: str, clause: str, side: Literal["allows", "forbids"], draw: int) -> list[Offer]:
    return outlines.cases_of(_domain, clause, side, _CASES_SHOWN, draw)
