"""Finding a customer, and showing their records."""

from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st
from pydantic import TypeAdapter, ValidationError

from authoring import customers
from authoring.conditions import Comparison, ways_to_compare
from authoring.wording import heading
from basics.english.plurals import counted
from domains.kit import Domain, State
from goldsmith.pages.parts.domain.records import record_html
from goldsmith.pages.parts.task.conditions import conditions_input
from goldsmith.pages.parts.task.steps import folded
from goldsmith.pages.parts.widgets.inputs import pick
from goldsmith.pages.parts.widgets.text import html, text
from goldsmith.pages.shell.kept_text import fresh_key

_CONDITIONS = TypeAdapter(list[Comparison])


def customer_finder(domain: Domain, key: str, uses_address: bool = False) -> str | None:
    """Return the customer chosen among those who match, who is the first of them until another is.

    With `uses_address`, the conditions and the choice are kept in the page's address, for a reload and for Back.
    """
    fields = customers.fields(domain)
    start = _start_in_address(domain, key) if uses_address else _Start(key)
    words = st.text_input(
        "Search", key=f"{key}:text", placeholder="A name, an email or an id", type="search", live=True
    )
    values = {name: field.values for name, field in fields.items()}
    conditions = conditions_input(values, lambda name: fields[name].label, f"{start.key}:conditions", start.conditions)
    found = customers.find_customers(domain, words, conditions)

    def named(id: str) -> str:
        return domain.label(domain.start, domain.settings.customers, id) + "".join(f" · {r}" for r in found[id][:3])

    ids, chosen = list(found), None
    if ids:
        first = start.customer if start.customer in found else ids[0]
        chosen = pick(f"{counted(len(ids), 'customer')} found", ids, named, f"{start.key}:found", first)
    else:
        text("No customer matches. Try fewer words, or take a condition away.", "muted")
    if uses_address:
        is_a_choice = chosen is not None and (chosen != ids[0] or chosen == start.customer)
        _put_in_address(start, conditions, chosen if is_a_choice else None)
    return chosen


@dataclass
class _Start:
    """The finder's widgets start from this."""

    key: str
    conditions: Sequence[Comparison] = ()
    customer: str | None = None
    address: tuple[str | None, ...] = ()
    """What the finder last put in the address. If that holds anything else, the person has gone back or forward."""


def _in_address() -> tuple[str | None, str | None]:
    return st.query_params.get("where"), st.query_params.get("found")


def _start_in_address(domain: Domain, key: str) -> _Start:
    start: _Start | None = st.session_state.get(f"{key}:start")
    was_just_drawn = f"{key}:text" in st.session_state
    if start and was_just_drawn and start.address == _in_address():
        return start
    where, customer = _in_address()
    try:
        conditions = _CONDITIONS.validate_json(where or "[]")
    except ValidationError:
        conditions = []
    usable = []
    for one in conditions:
        field = customers.fields(domain).get(one.field)
        if field and one.how in ways_to_compare(field.values) and isinstance(one.value, str | int | float):
            usable.append(one)
    start = st.session_state[f"{key}:start"] = _Start(fresh_key(key), usable, customer)
    return start


def _put_in_address(start: _Start, conditions: list[Comparison], customer: str | None) -> None:
    where = _CONDITIONS.dump_json(conditions).decode() if conditions else None
    start.address = (where, customer)
    if start.address != _in_address():
        parameters = {**st.query_params, "where": where, "found": customer}
        st.query_params.from_dict({name: value for name, value in parameters.items() if value is not None})


def show_records(domain: Domain, state: State, customer: str) -> None:
    """Draw a customer's own record, each of theirs, and then those from which they could choose."""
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
    for name, ids in customers.shared_records(domain, state, customer).items():
        blocks.append(html(f"{heading(name)} that may concern them ({len(ids)})", "section"))
        blocks += [folded(domain.label(state, name, id), record_html(state.record(name, id))) for id in ids]
    st.html(f'<div class="gs-records">{"".join(blocks)}</div>')
