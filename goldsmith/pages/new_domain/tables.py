"""A new domain's tables: what Goldsmith guessed of them, shown for correction, and making them anonymous and larger."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from authoring.new_domain.growing import MAX_GROWN_RECORDS, grown
from authoring.new_domain.layout import ColumnLayout, ColumnType, Corrections, Layout, read_layout
from authoring.new_domain.made_up import with_made_up_details
from authoring.new_domain.reshaping import DistantOwner, distant_owners, with_names, with_owner
from authoring.new_domain.tables import snake_case
from authoring.new_domain.uploads import as_files
from authoring.wording import value_words
from basics.english.plurals import counted
from basics.errors import InputError
from goldsmith.pages.parts.domain.uploads import contents, details_to_replace, read_once, tables_upload
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.text import escaped, html, table, text

_KEY = "new-domain:tables"
_TYPES: dict[ColumnType, str] = {
    "text": "Text",
    "number": "Number",
    "date": "Date",
    "yes-or-no": "Yes or no",
    "one-of": "One of a few values",
    "list": "List",
}
_RECORDS_SHOWN = 3
_LONGEST_EXAMPLE = 60


def show_tables() -> Layout | None:
    """Draw the upload and the guesses, and return the tables as they would be stored, or None while they can't be."""
    files, encoding = tables_upload("Tables", _KEY)
    if not files:
        text("Each file is a table, and so is each sheet of a workbook. Its first row names the columns.", "muted")
        return None
    key = keyed(_KEY, [file.file_id for file in files], encoding)
    early = st.session_state.setdefault(f"{key}:early", Corrections())
    try:
        guessed = _read(files, encoding, early, "guessed")
    except InputError as error:
        st.error(escaped(str(error)))
        _correct_by_name(key, early)
        return None
    corrections, names = _corrections(guessed, early, key)
    layout = guessed if corrections == early else _read(files, encoding, corrections, "corrected")
    layout = with_names(layout, names)
    _warn_of_no_owners(layout)
    owners = _owners(layout, key)
    for owner in owners:
        layout = with_owner(layout, owner)
    details = details_to_replace(layout, f"{key}:made-up")
    growth = _growth(layout, key)
    if not details and not growth:
        return layout

    def prepared() -> Layout:
        anonymous = with_made_up_details(layout, details) if details else layout
        return grown(anonymous, *growth) if growth else anonymous

    layout = read_once(f"{_KEY}:prepared", (key, corrections, names, owners, details, growth), None, prepared)
    _show_sample(layout)
    return layout


def _read(files: Sequence[UploadedFile], encoding: str | None, corrections: Corrections, stage: str) -> Layout:
    def read() -> Layout:
        with as_files(contents(files)) as paths:
            return read_layout(paths, corrections)

    asked = ([file.file_id for file in files], corrections)
    return read_once(f"{_KEY}:{stage}", asked, encoding, read, again=stage == "corrected")


def _correct_by_name(key: str, early: Corrections) -> None:
    """A wrong guess can stop a table from being read at all, and there is then no list of its columns to pick from."""
    advice = "Correct the file, and upload it in place of this one."
    text(f"{advice} Or, if Goldsmith guessed wrongly, say what a column is:", "muted")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = snake_case(st.text_input("Table", key=f"{key}:early:table", help="The sheet's name, or the file's."))
        column = ".".join(map(snake_case, st.text_input("Column", key=f"{key}:early:column").split(".")))
        is_named = bool(name and column)
        if st.button("It holds text", disabled=not is_named):
            st.session_state[f"{key}:early"] = replace(early, types={**early.types, (name, column): "text"})
            st.rerun()
        if st.button("It holds the ids", disabled=not is_named):
            st.session_state[f"{key}:early"] = replace(early, ids={**early.ids, name: column})
            st.rerun()
        if early != Corrections() and st.button("Guess again"):
            del st.session_state[f"{key}:early"]
            st.rerun()


def _corrections(guessed: Layout, early: Corrections, key: str) -> tuple[Corrections, dict[str, str]]:
    """Draw a picker for each guess. Return those that the user has changed, and each table's name, if it is kept."""
    tables = list(guessed.tables)
    customers = _picker("The people who call are in", ["", *tables], guessed.customers, f"{key}:customers", width=260)
    types, ids, links = dict(early.types), dict(early.ids), {}
    names = {}
    for name, columns in guessed.columns().items():
        with st.expander(
            escaped(f"{name}: {counted(len(guessed.tables[name]), 'record')}"), expanded=name == tables[0]
        ):
            id = next((column.field for column in columns if column.is_id), "")
            fields = list(dict.fromkeys([id, *(column.field for column in columns if "." not in column.field)]))
            with st.container(horizontal=True, vertical_alignment="bottom"):
                hint = "A plural, such as invoices. Tools and prompts use it."
                typed = st.text_input("Table's name", name, key=f"{key}:{name}:name", help=hint, width=260)
                chosen_id = _picker(f"The id of {name}", fields, id, f"{key}:{name}:id", width=260)
                names[name] = name if typed == name else snake_case(typed) or name
                if st.checkbox("Leave this table out", key=f"{key}:{name}:out"):
                    names[name] = ""
            if chosen_id != id:
                ids[name] = chosen_id
            for column in columns:
                type, link = _column(name, column, tables, f"{key}:{name}:{column.field}")
                if type != column.type:
                    types[name, column.field] = type
                if link != column.link:
                    links[name, column.field] = link
    return Corrections(types, ids, links, None if customers == guessed.customers else customers), names


def _warn_of_no_owners(layout: Layout) -> None:
    """The customers and the links can't be changed in a draft, and a guess that found none is easily overlooked."""
    if not layout.customers:
        st.warning("No table holds the people who call, so no caller can be verified. If one does, choose it above.")
    elif len(layout.tables) > 1 and layout.customers not in layout.links.values():
        problem = f"No column holds ids of {layout.customers}, so no record is a caller's own."
        st.warning(escaped(f"{problem} If one does, open its table above and set its link."))


def _owners(layout: Layout, key: str) -> list[DistantOwner]:
    """Goldsmith knows whose a record is only from a column of its own, so offer to add one where it can."""
    hint = "Without it they are nobody's: any caller could be given a task about them, and no rule would object."
    chosen = []
    for owner in distant_owners(layout):
        label = f"Add the column {owner.field} to {owner.table}, from {owner.through}, to say whose each record is"
        if st.checkbox(escaped(label), True, key=f"{key}:{owner.table}:owner", help=hint):
            chosen.append(owner)
    return chosen


def _column(name: str, column: ColumnLayout, tables: Sequence[str], key: str) -> tuple[ColumnType, str]:
    about, kind, target = st.columns([3, 1.2, 1.4], vertical_alignment="center")
    examples = " · ".join(value_words(example)[:_LONGEST_EXAMPLE] for example in column.examples)
    about.html(html(column.field, "strong") + html(examples, "muted"))
    type = kind.selectbox(
        escaped(f"Type of {name} {column.field}"),
        _TYPES,
        list(_TYPES).index(column.type),
        format_func=_TYPES.__getitem__,
        key=f"{key}:type",
        label_visibility="collapsed",
    )
    targets = ["", *tables]
    link = target.selectbox(
        escaped(f"Link of {name} {column.field}"),
        targets,
        targets.index(column.link),
        format_func=lambda table: f"Holds ids of {table}" if table else "No link",
        key=f"{key}:link",
        label_visibility="collapsed",
        disabled="." in column.field,
    )
    return type, link


def _picker(label: str, options: list[str], first: str, key: str, **more: Any) -> str:
    words = {option: option or "None" for option in options}
    return str(st.selectbox(escaped(label), options, options.index(first), words.__getitem__, key=key, **more))


def _growth(layout: Layout, key: str) -> tuple[str, int] | None:
    hint = "Copies get new ids, made-up personal details and earlier dates. A customer is copied with their records."
    if not st.checkbox("Grow a table with similar records", key=f"{key}:grow", help=hint):
        return None
    tables = list(layout.tables)
    with st.container(horizontal=True):
        name = _picker("Table to grow", tables, layout.customers or tables[0], f"{key}:grown", width=260)
        size = min(len(layout.tables[name]), MAX_GROWN_RECORDS)
        wanted = st.number_input("Records in all", size, MAX_GROWN_RECORDS, key=keyed(key, name, size), width=200)
    return (name, wanted) if wanted > size else None


def _show_sample(layout: Layout) -> None:
    name = layout.customers or next(iter(layout.tables))
    records = list(layout.tables[name].values())[-_RECORDS_SHOWN:]
    fields = list(dict.fromkeys(field for record in records for field in record))
    rows = [[html(value_words(record.get(field))[:_LONGEST_EXAMPLE]) for field in fields] for record in records]
    sizes = ", ".join(f"{len(records):,} in {name}" for name, records in layout.tables.items())
    text(f"Records that will be stored: {sizes}. These are the last of {name}.", "muted")
    st.html(f'<div class="gs-scroll">{table(rows, fields, "list")}</div>')
