"""Finding a customer, and showing their records."""

import streamlit as st

from authoring import customers
from authoring.wording import heading
from basics.english.plurals import counted
from domains.kit import Domain, State
from goldsmith.pages.parts.domain.records import record_html
from goldsmith.pages.parts.task.conditions import conditions_input
from goldsmith.pages.parts.task.steps import folded
from goldsmith.pages.parts.widgets.inputs import pick
from goldsmith.pages.parts.widgets.text import html, text


def customer_finder(domain: Domain, key: str) -> str | None:
    """The customer chosen among those who match; the first of them until another is."""
    words = st.text_input(
        "Search", key=f"{key}:text", placeholder="A name, an email or an id", type="search", live=True
    )
    fields = customers.fields(domain)
    values = {name: field.values for name, field in fields.items()}
    conditions = conditions_input(values, lambda name: fields[name].label, f"{key}:conditions")
    found = customers.find_customers(domain, words, conditions)
    if not found:
        text("No customer matches. Try fewer words, or take a condition away.", "muted")
        return None

    def named(id: str) -> str:
        return domain.label(domain.start, domain.settings.customers, id) + "".join(f" · {r}" for r in found[id][:3])

    ids = list(found)
    return pick(f"{counted(len(ids), 'customer')} found", ids, named, f"{key}:found", ids[0])


def show_records(domain: Domain, state: State, customer: str) -> None:
    """A customer's own record, then each of theirs."""
    table = domain.settings.customers
    record = state.record(table, customer)
    if record is None:
        text(f"There is no customer {customer}.", "muted")
        return
    blocks = [html(domain.label(state, table, customer), "section"), record_html(record)]
    for name in customers.owned_tables(domain):
        records = domain.records_of(state, customer, name)
        blocks.append(html(f"{heading(name)} ({len(records)})", "section"))
        blocks += [folded(domain.label(state, name, id), record_html(own)) for id, own in records.items()]
    st.html(f'<div class="gs-records">{"".join(blocks)}</div>')
