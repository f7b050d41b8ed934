"""Uploading a policy or tables, each with its picker of encodings, and choosing which personal details to replace."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from authoring.new_domain.layout import Layout
from authoring.new_domain.made_up import personal_fields
from authoring.policies.documents import MAX_DOCUMENT_BYTES
from basics.english.personal_details import Detail
from basics.text_encodings import choosing_encoding, describe_encoding
from basics.text_files import MB
from basics.values import leaves
from goldsmith.pages.parts.widgets.encodings import encoding_picker
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.text import escaped, text
from task_format.sheets.tables import MAX_TABLE_BYTES

T = TypeVar("T")
_DETAILS: dict[Detail, str] = {
    "full name": "Whole names",
    "first name": "First names",
    "last name": "Last names",
    "email": "Email addresses",
    "street": "Street addresses",
    "birth date": "Dates of birth",
    "number": "Phone numbers and other codes",
}


def policy_upload(label: str, key: str) -> tuple[UploadedFile | None, str | None]:
    """Draw the upload of a policy, and return the file and the chosen encoding."""
    with st.container(horizontal=True, wrap=False):
        file = st.file_uploader(
            f"{label}: Word (.docx), a text PDF, Markdown or text", key=key, max_upload_size=MAX_DOCUMENT_BYTES // MB
        )
        return file, encoding_picker(f"{key}:encoding")


def tables_upload(label: str, key: str) -> tuple[list[UploadedFile], str | None]:
    """Draw the upload of some tables, and return the files and the chosen encoding.

    The box keeps every upload, so a corrected file would stand beside the faulty one. Only the last of a name counts.
    """
    with st.container(horizontal=True, wrap=False):
        files = st.file_uploader(
            f"{label}: Excel, CSV or JSON", accept_multiple_files=True, key=key, max_upload_size=MAX_TABLE_BYTES // MB
        )
        encoding = encoding_picker(f"{key}:encoding")
    latest = {file.name: file for file in files}
    with st.container():  # It is always drawn, so that what follows keeps its place.
        if len(latest) < len(files):
            text("Where files have the same name, only the last to be uploaded is read.", "muted")
    return list(latest.values()), encoding


def read_once(key: str, asked: object, encoding: str | None, read: Callable[[], T], *, again: bool = False) -> T:
    """Return what `read` gives. It runs anew only when a choice changes.

    This says which encodings were guessed, unless the same files are being read `again`.
    """
    if st.session_state.get(key, (None,))[0] != (asked, encoding):
        with st.spinner("Reading"), choosing_encoding(encoding) as choice:
            st.session_state[key] = ((asked, encoding), read(), dict(choice.guesses))
    _, found, guesses = st.session_state[key]
    result: T = found
    if again:
        return result
    for guess in dict.fromkeys(guesses.values()):
        advice = "If its letters look wrong, choose another encoding above."
        st.info(escaped(f"A file is not UTF-8, and was read as {describe_encoding(guess)}. {advice}"))
    return result


def contents(files: Iterable[UploadedFile]) -> list[tuple[str, bytes]]:
    """Return the name and the content of each file."""
    return [(file.name, file.getvalue()) for file in files]


def details_to_replace(layout: Layout, key: str) -> dict[tuple[str, str], Detail]:
    """Offer to replace personal details, and return the chosen fields. With none, the tables stay as they are."""
    hint = "The real ones are then never stored. One person gets the same new details in every table."
    if not st.checkbox("Replace personal details with made-up ones", key=key, help=hint):
        return {}
    fields, guessed = _text_fields(layout), personal_fields(layout)
    chosen: dict[tuple[str, str], Detail] = {}
    with st.container(horizontal=True):
        for detail, label in _DETAILS.items():
            first = [name for name, field in fields.items() if guessed.get(field) == detail]
            picked = st.multiselect(
                label,
                fields,
                first,
                key=keyed(key, detail, list(fields)),
                width=300,
                placeholder="No column",
                wrap=True,
            )
            chosen.update({fields[name]: detail for name in picked})
    return chosen


def _text_fields(layout: Layout) -> dict[str, tuple[str, str]]:
    fields = {}
    for table, records in layout.tables.items():
        for path, value in leaves(list(records.values())):
            names = [part for part in path if isinstance(part, str)]
            if isinstance(value, str) and names:
                fields[f"{table} › {names[-1]}"] = (table, names[-1])
    return fields
