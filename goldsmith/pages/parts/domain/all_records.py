"""All of a domain's records, table by table."""

import streamlit as st

from authoring.customers import search_records
from authoring.wording import heading
from basics.english.plurals import counted
from domains.kit import Domain
from goldsmith.pages.parts.domain.records import record_html
from goldsmith.pages.parts.task.steps import folded
from goldsmith.pages.parts.widgets.text import text

_MOST_RECORDS = 20


def show_all_records(domain: Domain) -> None:
    """Draw a picker of tables and a search, and the records that they lead to."""
    state = domain.start
    with st.container(horizontal=True):
        name = st.selectbox("Kind of record", list(state.base.tables), format_func=heading, width=240)
        ids = search_records(domain, name, st.text_input("Search the records", type="search", live=True))
    more = f"; these are the first {_MOST_RECORDS}" if len(ids) > _MOST_RECORDS else ""
    text(f"{counted(len(ids), 'record')}{more}.", "muted")
    shown = [folded(domain.label(state, name, id), record_html(state.record(name, id))) for id in ids[:_MOST_RECORDS]]
    st.html(f'<div class="gs-records">{"".join(shown)}</div>')
