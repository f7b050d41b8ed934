"""A draft's tables and settings."""

from datetime import date, datetime
from functools import partial

import streamlit as st

from authoring.domain_edits import data
from authoring.new_domain.growing import MAX_GROWN_RECORDS
from authoring.new_domain.made_up import with_made_up_details
from basics.english.lists import listed
from basics.english.plurals import counted
from domains.kit import Domain
from goldsmith.pages.domain_draft.editing import as_last_drawn, replaces_theirs, save
from goldsmith.pages.parts.domain.all_records import show_all_records
from goldsmith.pages.parts.domain.uploads import contents, details_to_replace, read_once, tables_upload
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.text import errors_shown, text


def show_tables(domain: Domain) -> None:
    """Draw the tab of data."""
    seen = as_last_drawn(domain, "data")
    with st.expander("Replace or add tables"), errors_shown():
        _replace(domain, seen)
    with st.expander("Grow a table with similar records"):
        _grow(domain)
    show_all_records(domain)


def _replace(domain: Domain, seen: Domain) -> None:
    key = f"draft:{domain.name}:tables"
    files, encoding = tables_upload("Tables", key)
    if not files:
        text("A table takes the place of the one of its name. Upload linked tables together.", "muted")
        return
    ids = [file.file_id for file in files]
    layout = read_once(f"{key}:read", ids, encoding, lambda: data.uploaded_tables(domain, contents(files)))
    if details := details_to_replace(layout, f"{key}:made-up"):
        layout = read_once(
            f"{key}:anonymous", (ids, encoding, details), None, partial(with_made_up_details, layout, details)
        )
    present = domain.start.data()
    changed = {name: records for name, records in layout.tables.items() if records != present.get(name)}
    for name, records in changed.items():
        gone = len(present.get(name, {}).keys() - records.keys())
        was = (
            f"in place of {len(present[name]):,}, of which {gone:,} will be gone"
            if name in present
            else "in a new table"
        )
        text(f"{name}: {counted(len(records), 'record')}, {was}.")
    if not changed:
        text("The draft has these very tables.")
    elif st.button("Take these tables", type="primary"):
        save(domain, f"Took in {listed(list(changed))}.", partial(data.with_tables, seen=seen, tables=changed))


def _grow(domain: Domain) -> None:
    tables = domain.start.base.tables
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("Table to grow", list(tables), key=f"draft:{domain.name}:grown", width=260)
        if name is None:
            return
        size = min(len(tables[name]), MAX_GROWN_RECORDS)
        wanted = st.number_input(
            "Records in all", size, MAX_GROWN_RECORDS, key=keyed("draft:size", name, size), width=200
        )
        is_grown = st.button("Grow the table", disabled=wanted <= size)
    text(
        f"This adds {counted(wanted - size, 'record')}: copies with new ids, made-up personal details and earlier "
        "dates. A customer is copied with their own records.",
        "muted",
    )
    if is_grown:
        save(domain, f"Grew {name} to {wanted:,} records.", partial(data.with_grown_table, table=name, size=wanted))


def show_settings(domain: Domain) -> None:
    """Draw the tab of settings."""
    key = f"draft:{domain.name}:settings"
    if f"{key}:title" not in st.session_state:  # The tab has just been opened.
        st.session_state[key] = domain
    seen: Domain = st.session_state[key]
    first, now = seen.settings, domain.settings
    title = st.text_input("Title", first.title, key=f"{key}:title", width=520)
    description = st.text_area("Description", first.description, key=f"{key}:about", width=520)
    with st.container(horizontal=True):
        day = st.date_input("The day that it always is", first.clock, date.min, date.max, key=f"{key}:day", width=220)
        hour = st.time_input("The time", first.clock.time(), key=f"{key}:time", width=160)
    entered: dict[str, str | datetime] = {"title": title, "description": description}
    entered["clock"] = datetime.combine(day, hour, first.clock.tzinfo)
    changed = {name: value for name, value in entered.items() if value != getattr(first, name)}
    if changed and all(getattr(now, name) == value for name, value in changed.items()):
        for part in ("title", "about", "day", "time"):  # They are saved, so the tab starts afresh.
            del st.session_state[f"{key}:{part}"]
        st.rerun()
    in_both = [name for name in changed if getattr(now, name) != getattr(first, name)]
    theirs = " ".join(f"The {name} is now “{getattr(now, name)}”." for name in in_both)
    if in_both and replaces_theirs("a setting", theirs, key):
        seen = domain
    if st.button("Save the settings", type="primary"):
        save(domain, "Saved the settings.", partial(data.with_settings, seen=seen, wanted=changed))
