"""The guess about a sheet's columns, for the user to correct."""

import streamlit as st

from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.text import escaped, text
from task_format.sheets import FIELDS, Column, Preview
from task_format.sheets.columns import ARGUMENT, argument_for, corrected


def show(preview: Preview, key: str) -> None:
    """Keeps the corrected mapping in the session, under `key`."""

    def correct(header: str, picker: str) -> None:
        st.session_state[key] = corrected(preview.mapping, header, st.session_state[picker])

    table = preview.table
    text("What each column holds", "section")
    text(f"The header is in {table.place(table.header_row)}, and each row is a {preview.layout}.", "muted")
    for column in preview.columns:
        picker = keyed(f"{key}:column", column.header, column.field)
        argument = column.field if column.field.startswith(ARGUMENT) else argument_for(column.header)
        options = [*FIELDS, argument] if preview.layout == "step" or argument == column.field else list(FIELDS)
        st.selectbox(
            _label(column),
            options,
            options.index(column.field),
            _meaning,
            picker,
            on_change=correct,
            args=(column.header, picker),
        )


def _label(column: Column) -> str:
    sample = " ".join(column.sample.split())
    sample = f"{sample[:36]}…" if len(sample) > 36 else sample or "(empty)"
    return f"**{escaped(column.header[:60])}** :gray[{escaped(sample)}]"


def _meaning(field: str) -> str:
    words = FIELDS.get(field) or f"the argument {field.removeprefix(ARGUMENT)}"
    return words[0].upper() + words[1:]
