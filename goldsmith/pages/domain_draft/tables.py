"""A draft's tables: looking at them, and replacing, adding, growing and removing one."""

from functools import partial

import streamlit as st

from authoring.domain_edits import tables
from authoring.domain_edits.definitions import called
from authoring.domain_edits.differences import table_changes
from authoring.new_domain.growing import MAX_GROWN_RECORDS
from authoring.new_domain.layout import Layout
from authoring.new_domain.made_up import with_made_up_details
from basics.english.lists import listed
from basics.english.plurals import counted
from basics.errors import InputError
from domains.kit import Domain
from goldsmith.pages.domain_draft.editing import as_last_drawn, save
from goldsmith.pages.parts.domain.all_records import show_all_records
from goldsmith.pages.parts.domain.uploads import contents, details_to_replace, read_once, tables_upload
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.text import errors_shown, escaped, html, text


def show(domain: Domain) -> None:
    """Draw the tab."""
    seen = as_last_drawn(domain, "data")
    with st.expander("Edit, replace or add tables"), errors_shown():
        _downloads(domain)
        _replace(domain, seen)
    with st.expander("Grow a table with similar records"):
        _grow(domain)
    with st.expander("Remove a table"):
        _remove(domain, seen)
    show_all_records(domain)


def _downloads(domain: Domain) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="gs-links-tables"):
        st.html(html("To edit a table, download it, and upload it again:", "muted"), width="content")
        for name in domain.start.base.tables:
            content = partial(tables.table_content, domain, name)
            file = tables.table_file_name(domain, name)
            st.download_button(escaped(file), content, file, on_click="ignore", type="tertiary")


def _replace(domain: Domain, seen: Domain) -> None:
    key = f"draft:{domain.name}:tables"
    layout = _uploaded(domain, key)
    if layout is None:
        return
    if details := details_to_replace(layout, f"{key}:made-up"):
        layout = read_once(f"{key}:anonymous", (layout, details), None, partial(with_made_up_details, layout, details))
    present = domain.start.data()
    changed = {name: records for name, records in layout.tables.items() if records != present.get(name)}
    for name, records in changed.items():
        if name in present:
            text(f"{name}: {counted(len(records), 'record')}, in place of {len(present[name]):,}.", "strong")
            text(table_changes(present[name], records))
        else:
            text(f"{name}: {counted(len(records), 'record')}, in a new table.", "strong")
    if not changed:
        text("The draft has these very tables.")
    elif st.button("Take these tables", type="primary"):
        save(domain, f"Took in {listed(list(changed))}.", partial(tables.with_tables, seen=seen, tables=changed))


def _uploaded(domain: Domain, key: str) -> Layout | None:
    """Return the uploaded tables, each under the name of the table whose place the user says that it takes."""
    files, encoding = tables_upload("Tables", key)
    if not files:
        text("You will see what changes before anything does. Upload linked tables together.", "muted")
        return None
    ids = [file.file_id for file in files]
    asked = (ids, domain.version)
    as_named = read_once(f"{key}:read", asked, encoding, partial(tables.uploaded_tables, domain, contents(files)))
    present = list(domain.start.base.tables)
    names = {}
    for name, records in as_named.tables.items():
        if name in present:
            continue
        words = {name: "is a new table"} | {other: f"takes the place of {other}" for other in present}
        first = list(words).index(tables.likely_place(domain, name, records))
        names[name] = st.selectbox(escaped(name), words, first, words.__getitem__, key=keyed(key, name, ids), width=320)
    if all(name == place for name, place in names.items()):
        return as_named
    reading = partial(tables.uploaded_tables, domain, contents(files), names)
    return read_once(f"{key}:placed", (asked, names), encoding, reading, again=True)


def _grow(domain: Domain) -> None:
    records = domain.start.base.tables
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("Table to grow", list(records), key=f"draft:{domain.name}:grown", width=260)
        if name is None:
            return
        size = min(len(records[name]), MAX_GROWN_RECORDS)
        wanted = st.number_input(
            "Records in all", size, MAX_GROWN_RECORDS, key=keyed("draft:size", name, size), width=200
        )
        is_grown = st.button("Grow the table", disabled=wanted <= size)
    text(
        "The new records are copies, with new ids, made-up personal details and earlier dates. "
        "A customer is copied with their own records.",
        "muted",
    )
    if is_grown:
        save(domain, f"Grew {name} to {wanted:,} records.", partial(tables.with_grown_table, table=name, size=wanted))


def _remove(domain: Domain, seen: Domain) -> None:
    records = domain.start.base.tables
    name = st.selectbox("Table to remove", list(records), None, key=keyed("draft:removed", list(records)), width=260)
    if name is None:
        return
    try:
        going = [called(definition) for definition in tables.going_with(domain, name)]
    except InputError as error:
        st.info(escaped(str(error)))
        return
    text(f"This takes {listed([counted(len(records[name]), 'record'), *going])} out of the draft.")
    if st.button("Remove the table", type="primary"):
        save(domain, f"Removed the table {name}.", partial(tables.without_table, seen=seen, table=name))
