"""Picking a record, and a field of it."""

from authoring.start_and_end import fields_of
from authoring.wording import heading, path_words, value_words
from domains.kit import Json, State
from goldsmith.pages.editor.editing import Editing
from goldsmith.pages.parts.inputs import pick


def record_picker(editing: Editing, state: State, key: str) -> tuple[str, str] | None:
    """A table and an id. Where records have owners, only the customer's are offered."""
    domain = editing.domain
    table = pick("Kind of record", list(state.base.tables), lambda t: heading(state.base.nouns[t]), f"{key}:table")
    if table is None:
        return None
    ids = list(domain.records_of(state, editing.subject.customer, table))
    id = pick("Record", ids, lambda id: domain.label(state, table, id), f"{key}:id", ids[0] if len(ids) == 1 else None)
    return (table, id) if id else None


def field_picker(record: Json, key: str) -> tuple[tuple[str | int, ...], Json] | None:
    """A path and the value that it has now."""
    fields = list(fields_of(record).items())
    return pick("Field", fields, lambda field: f"{path_words(field[0])} ({value_words(field[1])})", f"{key}:field")
